package words

import (
	"slices"
	"sort"
	"strings"
	"unicode/utf8"
)

// Sorted is a list of words in rising order.
type Sorted interface {
	Len() int
	Word(i int) string
}

// Within lists the words that are at most so many typos from the token. A typo adds, drops
// or changes a letter, or swaps two neighbours (Damerau). With asPrefix it lists the shortest
// beginnings of words that are that near.
//
// It walks the words as a trie, with one row of edit distances for each letter, and leaves a branch
// once no cell is within reach.
func Within(words Sorted, token string, typos int, asPrefix bool) []string {
	w := typoWalk{words: words, token: []rune(token), typos: typos, asPrefix: asPrefix}
	w.rows = make([][]int, 1, len(w.token)+typos+2)
	for distance := range len(w.token) + 1 {
		w.rows[0] = append(w.rows[0], distance)
	}
	w.descend(0, words.Len(), 0, 0, 0)
	return w.found
}

type typoWalk struct {
	words    Sorted
	token    []rune
	typos    int
	asPrefix bool
	rows     [][]int // rows[d][i] is the distance from a branch's first d letters to the token's first i
	found    []string
}

// descend visits a range of words that share their first depth letters, which take offset bytes and end in last.
func (w *typoWalk) descend(from, to, depth, offset int, last rune) {
	if from == to {
		return
	}
	isWord := len(w.words.Word(from)) == offset
	if w.rows[depth][len(w.token)] <= w.typos && (isWord || w.asPrefix) {
		w.found = append(w.found, w.words.Word(from)[:offset])
		if w.asPrefix {
			return
		}
	}
	if isWord {
		from++
	}
	for from < to {
		letter, size := utf8.DecodeRuneInString(w.words.Word(from)[offset:])
		next := w.words.Word(from)[offset : offset+size]
		end := from + sort.Search(to-from, func(i int) bool { return !strings.HasPrefix(w.words.Word(from + i)[offset:], next) })
		if slices.Min(w.fillRow(depth+1, last, letter)) <= w.typos {
			w.descend(from, end, depth+1, offset+size, letter)
		}
		from = end
	}
}

func (w *typoWalk) fillRow(depth int, before, letter rune) []int {
	if depth == len(w.rows) {
		w.rows = append(w.rows, make([]int, len(w.token)+1))
	}
	row, above := w.rows[depth], w.rows[depth-1]
	row[0] = depth
	for i, typed := range w.token {
		changed := above[i]
		if typed != letter {
			changed++
		}
		row[i+1] = min(changed, above[i+1]+1, row[i]+1)
		if depth > 1 && i > 0 && typed == before && w.token[i-1] == letter {
			row[i+1] = min(row[i+1], w.rows[depth-2][i-1]+1)
		}
	}
	return row
}

// Slice is a Sorted in memory.
type Slice []string

// Len implements Sorted.
func (s Slice) Len() int { return len(s) }

// Word implements Sorted.
func (s Slice) Word(i int) string { return s[i] }
