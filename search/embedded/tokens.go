package embedded

import (
	"slices"
	"strings"

	"github.com/onepart/onepart/internal/ground/text/words"
)

// unspacedLength is how many characters of a script that is written without spaces make a token.
const unspacedLength = 8

// indexedTokens lists every token that finds the text, each behind the connection's tag. Stored
// catalogs hold them, so a change to how words are cut or folded needs a migration.
func indexedTokens(tag, text string) string {
	var out strings.Builder
	add := func(token string) {
		out.WriteString(tag)
		out.WriteString(token)
		out.WriteByte(' ')
	}
	for _, token := range words.Of(text) {
		if !words.IsUnspaced(token) {
			add(token)
			continue
		}
		// A word may start at any character.
		for at := range token {
			add(unspacedStart(token[at:]))
		}
	}
	return out.String()
}

func unspacedStart(token string) string {
	characters := 0
	for at := range token {
		if characters++; characters > unspacedLength {
			return token[:at]
		}
	}
	return token
}

// word is what was typed between two spaces. A record has it if it has all the pieces, or has them
// joined: "kraut" and "puree", or "krautpuree".
type word struct {
	pieces []string
	joined string // empty where there is nothing to join
}

func splitWords(text string) []word {
	var all []word
	for field := range strings.FieldsSeq(words.Fold(text)) {
		w := word{pieces: words.Pieces(field)}
		if joined, ok := words.Join(w.pieces); ok {
			w.joined = joined
		}
		if len(w.pieces) > 0 {
			all = append(all, w)
		}
	}
	return all
}

// correctable lists the pieces that may have a typo. "KRAUT-4418" and "GAR-P" are codes, so neither
// the letters beside a digit nor the joined form may.
func (w word) correctable() []string {
	if slices.ContainsFunc(w.pieces, words.HasDigit) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(w.pieces), func(token string) bool {
		return words.TyposAllowed(token) == 0 || words.IsUnspaced(token)
	})
}
