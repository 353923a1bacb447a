package words

import (
	"slices"
	"unicode/utf8"
)

// TyposAllowed is how many typos a typed word may have. A word with a digit may have none: it is a
// size or a code, and its neighbour is another product.
func TyposAllowed(word string) int {
	switch length := utf8.RuneCountInString(word); {
	case length < 4 || HasDigit(word):
		return 0
	case length < 7:
		return 1
	}
	return 2
}

// Typos counts the letters that were added, dropped, changed or swapped to turn word, or with
// asPrefix the best start of it, into typed. Any count above most is reported as most + 1.
func Typos(typed, word string, most int, asPrefix bool) int {
	a, b := []rune(typed), []rune(word)
	if len(a)-len(b) > most || !asPrefix && len(b)-len(a) > most {
		return most + 1
	}
	b = b[:min(len(b), len(a)+most)]
	width := len(b) + 1
	rows := make([]int, 0, 96)
	rows = append(rows, make([]int, 3*width)...)
	older, above, row := rows[:width], rows[width:2*width], rows[2*width:]
	for j := range above {
		above[j] = j
	}
	for i := 1; i <= len(a); i++ {
		row[0] = i
		for j := 1; j <= len(b); j++ {
			change := above[j-1]
			if a[i-1] != b[j-1] {
				change++
			}
			row[j] = min(change, above[j]+1, row[j-1]+1)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				row[j] = min(row[j], older[j-2]+1)
			}
		}
		if slices.Min(row) > most {
			return most + 1
		}
		older, above, row = above, row, older
	}
	if asPrefix {
		return slices.Min(above)
	}
	return min(above[len(b)], most+1)
}
