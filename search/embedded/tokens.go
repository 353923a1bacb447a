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

// correctable lists the pieces that may have a typo. "KRAUT-4418" and "GAR-P" are codes, so neither
// the letters beside a digit nor the joined form may.
func correctable(w words.Typed) []string {
	if slices.ContainsFunc(w.Pieces, words.HasDigit) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(w.Pieces), func(token string) bool {
		return words.TyposAllowed(token) == 0 || words.IsUnspaced(token)
	})
}
