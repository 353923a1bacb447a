package search

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/onepart/onepart/internal/ground/text/gtin"
	"github.com/onepart/onepart/internal/ground/text/words"
	"github.com/onepart/onepart/merge"
)

// code is a SKU, or a query read as one.
type code struct {
	text   string // as written
	folded string // in lower case, without separators
	breaks []int  // where in folded a separator stood between two digits
}

func newCode(text string) code {
	c := code{text: strings.TrimSpace(text)}
	c.folded = strings.ToLower(c.text)
	if !strings.ContainsFunc(c.folded, isSeparator) {
		return c
	}
	var folded strings.Builder
	last, separated := rune(0), false
	for _, r := range c.folded {
		if isSeparator(r) {
			separated = true
			continue
		}
		if separated && unicode.IsDigit(last) && unicode.IsDigit(r) {
			c.breaks = append(c.breaks, folded.Len())
		}
		folded.WriteRune(r)
		last, separated = r, false
	}
	c.folded = folded.String()
	return c
}

// isSeparator leaves out the plus, which makes another product: S10 is not S10+.
func isSeparator(r rune) bool {
	return r != '+' && !words.IsWordRune(r)
}

// breaksFit reports whether the query parts two digits only where the stored code does, so that
// 125 finds 12.5 but 1.25 does not.
func (c code) breaksFit(stored code) bool {
	return !slices.ContainsFunc(c.breaks, func(at int) bool { return at < len(stored.folded) && !slices.Contains(stored.breaks, at) })
}

func (c code) equals(stored code) bool {
	return c.folded != "" && c.folded == stored.folded && c.breaksFit(stored)
}

func (c code) starts(stored code) bool {
	return c.folded != "" && strings.HasPrefix(stored.folded, c.folded) && c.breaksFit(stored)
}

// cutAt is the code as a channel of that length shows it.
func (c code) cutAt(length int) string {
	if utf8.RuneCountInString(c.text) <= length {
		return c.text
	}
	return strings.TrimSpace(string([]rune(c.text)[:length]))
}

// suffixes are a connection's re-registration suffixes, folded.
type suffixes []string

func newSuffixes(written []string) suffixes {
	folded := make(suffixes, len(written))
	for i, suffix := range written {
		folded[i] = newCode(suffix).folded
	}
	return folded
}

// stems lists what is left of a folded code once no more suffixes can go. Where one suffix ends
// another there may be several.
func (s suffixes) stems(folded string) []string {
	if len(s) == 0 || folded == "" {
		return nil
	}
	var stems []string
	reached := []int{len(folded)}
	for i := 0; i < len(reached); i++ {
		rest, bare := folded[:reached[i]], true
		for _, suffix := range s {
			if end := len(rest) - len(suffix); end > 0 && strings.HasSuffix(rest, suffix) {
				if bare = false; !slices.Contains(reached, end) {
					reached = append(reached, end)
				}
			}
		}
		if bare {
			stems = append(stems, rest)
		}
	}
	return stems
}

// storedCodes are one record's codes, ready to compare.
type storedCodes struct {
	record       *merge.Record
	sku          code
	upc, upcCase string // canonical
}

func codesOf(r *merge.Record) storedCodes {
	return storedCodes{record: r, sku: newCode(r.SKU), upc: gtin.Canonical(r.UPC), upcCase: gtin.Canonical(r.UPCCase)}
}

// spacedStarts lists the starts of the record's codes that reach past a space. An engine that splits
// codes at spaces cannot find them.
func (c storedCodes) spacedStarts(starts []string) []string {
	const longest = 24
	for _, text := range [...]string{c.record.SKU, c.record.UPC, c.record.UPCCase} {
		if first, _, spaced := strings.Cut(text, " "); spaced {
			folded := newCode(text).folded
			for end := len(newCode(first).folded) + 1; end < min(len(folded), longest); end++ {
				starts = append(starts, folded[:end])
			}
		}
	}
	return starts
}

// keys lists the strings under which the twin index holds the record. Each reading's keys meet them.
func (c storedCodes) keys(keys []string, s suffixes) []string {
	keys = append(append(keys, c.sku.folded, c.upc, c.upcCase), s.stems(c.sku.folded)...)
	for _, key := range c.record.FormerKeys {
		keys = append(keys, newCode(key).folded, gtin.Canonical(key))
	}
	return slices.DeleteFunc(keys, func(key string) bool { return key == "" })
}
