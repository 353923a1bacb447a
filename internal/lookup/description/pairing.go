package description

import (
	"cmp"
	"slices"
)

const (
	costOfJoining = 1.0 // two words are written as one, or one as two
	costOfInitial = 1.2 // for each letter of "GV" for Great Value
	costOfSynonym = 0.5
)

// wordSet holds the places of some words of a line or a name.
type wordSet uint64

func span(first, length int) wordSet { return (1<<length - 1) << first }

func (s wordSet) has(i int) bool { return s&(1<<i) != 0 }

// pairing explains some words of a line by some words of a name.
type pairing struct {
	first, length int // in the line
	named         wordSet
	cost          float64
	worth         float64
}

// pairings lists every way in which words of the name explain words of the line, the worthiest first.
func (m *Matcher) pairings(l *line, n *name) []pairing {
	p := pairer{line: l, name: n, found: m.scratch[:0]}
	for i := range l.words {
		w := &l.words[i]
		for j := range n.words {
			switch other := &n.words[j]; {
			case w.IsNumber() || other.isNumber:
				if w.Text == other.text || other.isNumber && w.Number == other.number && w.Number > 0 {
					p.add(i, 1, span(j, 1), 0)
				}
			case w.letters[0] == other.letters[0]:
				p.pairLetters(i, j)
			case len(w.all) == 0 || w.all[0].cost > costOfTypo:
				p.add(i, 1, span(j, 1), costOfWriting(w.spelling, other.spelling))
			}
		}
	}
	for _, s := range l.synonyms {
		p.add(s.first, s.length, n.find(s.phrase), costOfSynonym)
	}
	slices.SortStableFunc(p.found, func(a, b pairing) int { return cmp.Compare(b.worth, a.worth) })
	m.scratch = p.found
	return p.found
}

type pairer struct {
	line  *line
	name  *name
	found []pairing
}

func (p *pairer) add(first, length int, named wordSet, cost float64) {
	if cost >= never || named == 0 {
		return
	}
	worth := 0.0
	for i := first; i < first+length; i++ {
		w := &p.line.words[i]
		evidence := min(w.surprise-cost/float64(length), w.best)
		if evidence <= -costOfExtraWord {
			return
		}
		worth += w.worth(evidence)
	}
	p.found = append(p.found, pairing{first, length, named, cost, worth})
}

// pairLetters pairs words that start alike: one with one, two with one, and one with several.
func (p *pairer) pairLetters(i, j int) {
	w, other := &p.line.words[i], &p.name.words[j]
	if w.Text == other.text {
		p.add(i, 1, span(j, 1), 0)
		return
	}
	if len(w.letters) == 1 && len(other.letters) == 1 {
		return // Two characters may share a byte.
	}
	p.add(i, 1, span(j, 1), costOfWriting(w.spelling, other.spelling))
	if joined := w.withNext; joined.letters != "" && joined.mask&^other.mask == 0 && len(joined.letters) <= len(other.letters) {
		p.add(i, 2, span(j, 1), costOfWriting(joined, other.spelling)+costOfJoining)
	}
	if cost, length := costOfRunningTogether(w.letters, p.name.words[j:], 0); length > 1 {
		p.add(i, 1, span(j, length), cost)
	}
}

// costOfRunningTogether reads letters as the next few words, each whole or shortened: "CHKNBRST" or "EVOO".
func costOfRunningTogether(letters string, next []nameWord, joined int) (cost float64, length int) {
	const mostJoined = 4
	cost = never
	if joined > 0 {
		cost, length = costOfPart(letters, next[0]), 1
	}
	if joined+1 == mostJoined {
		return cost, length
	}
	for skipped := 0; skipped+1 < len(next) && (skipped == 0 || skipped == 1 && next[1].isGeneric); skipped++ {
		rest := next[skipped+1:]
		for at := 1; at < len(letters) && at <= len(next[0].letters); at++ {
			if letters[at] != rest[0].letters[0] {
				continue
			}
			if head := costOfPart(letters[:at], next[0]) + costOfJoining; head < cost {
				if tail, more := costOfRunningTogether(letters[at:], rest, joined+1); head+tail < cost {
					cost, length = head+tail, 1+skipped+more
				}
			}
		}
	}
	return cost, length
}

func costOfPart(letters string, word nameWord) float64 {
	switch {
	case letters == word.letters:
		return 0
	case len(letters) == 1:
		return costOfInitial
	}
	part := spelling{letters: letters, mask: maskOf(letters)}
	if part.mask&^word.mask != 0 && !isPlural(letters, word.letters) {
		return never
	}
	return costOfWriting(part, word.spelling)
}

// find gives the places of a phrase's words, or none unless the name has them all.
func (n *name) find(phrase []string) (found wordSet) {
	for _, text := range phrase {
		j := slices.IndexFunc(n.words, func(w nameWord) bool { return w.text == text || isPlural(w.text, text) })
		if j < 0 {
			return 0
		}
		found |= span(j, 1)
	}
	return found
}
