package words_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/onepart/onepart/internal/ground/text/words"
)

// The walk must find the very words that comparing each in turn finds.
func TestWithinAgreesWithPlainComparison(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	invent := func(shortest int) string {
		letters := make([]rune, shortest+random.IntN(5))
		for i := range letters {
			letters[i] = []rune("abя")[random.IntN(3)]
		}
		return string(letters)
	}
	var known []string
	for range 200 {
		known = append(known, invent(2))
	}
	slices.Sort(known)
	known = slices.Compact(known)

	for i := range 300 {
		token, typos, asPrefix := invent(4), i%3, i%2 == 0
		found := words.Within(words.Slice(known), token, typos, asPrefix)
		for _, word := range known {
			got := slices.ContainsFunc(found, func(near string) bool { return near == word || asPrefix && strings.HasPrefix(word, near) })
			if want := words.Typos(token, word, typos, asPrefix) <= typos; got != want {
				t.Fatalf("%q within %d of %q (prefix %t): got %t", word, typos, token, asPrefix, got)
			}
		}
	}
}
