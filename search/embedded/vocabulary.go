package embedded

import (
	"context"
	"math"
	"slices"
	"unicode"

	"github.com/onepart/onepart/internal/ground/text/words"
)

// vocabulary is the words of a connection's live records that a typo may be corrected to.
type vocabulary struct {
	revision int64
	words    words.Slice
}

func (v *vocabulary) bytes() uint32 {
	const perWord = 32
	return uint32(min(int64(len(v.words)+1)*perWord, math.MaxUint32)) //nolint:gosec // bounded by min
}

// vocabulary checks the cached one against the snapshot's revision, since any process may write.
func (s *snapshot) vocabulary(ctx context.Context) (*vocabulary, error) {
	if cached, ok := s.engine.vocabularies.GetIfPresent(s.number); ok && cached.revision == s.revision {
		return cached, nil
	}
	v, tag := &vocabulary{revision: s.revision}, s.tag()
	letters := bind(`SELECT term FROM vocabulary WHERE term >= ? AND term <= ?`, tag+"a", tag+string(unicode.MaxRune))
	err := eachValue(ctx, s, letters, func(term string) bool {
		if token := term[len(tag):]; !words.HasDigit(token) && !words.IsUnspaced(token) {
			v.words = append(v.words, token)
		}
		return true
	})
	if err != nil {
		return nil, err
	}
	s.engine.vocabularies.Set(s.number, v)
	return v, nil
}

func mayHaveTypos(typed []words.Typed) bool {
	return slices.ContainsFunc(typed, func(w words.Typed) bool { return len(correctable(w)) > 0 })
}

// corrector spells each token that no record has as the words nearest to it or, if lenient, as all
// the words within its allowance.
func (v *vocabulary) corrector(typed []words.Typed, lenient bool) spell {
	typos := map[string]int{}
	for i, w := range typed {
		for _, token := range correctable(w) {
			isLast := i == len(typed)-1 && token == w.Pieces[len(w.Pieces)-1]
			typos[token] = v.typosNeeded(token, isLast)
			if lenient && typos[token] > 0 {
				typos[token] = words.TyposAllowed(token)
			}
		}
	}
	return func(token string, asPrefix bool) []string {
		if typos[token] > 0 {
			if near := words.Within(v.words, token, typos[token], asPrefix); len(near) > 0 {
				return near
			}
		}
		return []string{token}
	}
}

// typosNeeded is the fewest with which the token finds a word, or zero if it finds none at all.
func (v *vocabulary) typosNeeded(token string, asPrefix bool) int {
	for typos := range words.TyposAllowed(token) + 1 {
		if len(words.Within(v.words, token, typos, asPrefix)) > 0 {
			return typos
		}
	}
	return 0
}
