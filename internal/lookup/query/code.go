package query

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/onepart/onepart/internal/ground/text/gtin"
	"github.com/onepart/onepart/internal/ground/text/words"
	"github.com/onepart/onepart/merge"
)

// Code is a SKU, or a query read as one.
type Code struct {
	Text   string // as written
	Folded string // in lower case, without separators
	breaks []int  // where in Folded a separator stood between two digits
}

// NewCode reads any text as a code.
func NewCode(text string) Code {
	c := Code{Text: strings.TrimSpace(text)}
	c.Folded = strings.ToLower(c.Text)
	if !strings.ContainsFunc(c.Folded, isSeparator) {
		return c
	}
	var folded strings.Builder
	folded.Grow(len(c.Folded))
	last, separated := rune(0), false
	for _, r := range c.Folded {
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
	c.Folded = folded.String()
	return c
}

// isSeparator leaves out the plus, which makes another product: S10 is not S10+.
func isSeparator(r rune) bool {
	return r != '+' && !words.IsWordRune(r)
}

// breaksFit reports whether the query parts two digits only where the stored code does, so that
// 125 finds 12.5 but 1.25 does not.
func (c Code) breaksFit(stored Code) bool {
	return !slices.ContainsFunc(c.breaks, func(at int) bool { return at < len(stored.Folded) && !slices.Contains(stored.breaks, at) })
}

// Equals reports whether the typed code is the stored one, written with other separators or none.
func (c Code) Equals(stored Code) bool {
	return c.Folded != "" && c.Folded == stored.Folded && c.breaksFit(stored)
}

// SameNumbers reports whether two equal codes also have their decimal points and fraction bars in the
// same places. HOSE-15 equals HOSE-1.5, but may be another hose.
func (c Code) SameNumbers(other Code) bool {
	return c.withNumberMarks() == other.withNumberMarks()
}

var numberMark = regexp.MustCompile(`(\d)\s*([.,/⁄])\s*(\d)|(^|[^\pL\d])(\.)(\d)`)

// withNumberMarks is Folded with the points and bars that are part of a number.
func (c Code) withNumberMarks() string {
	var marked strings.Builder
	for rest := c.Text; ; {
		at := numberMark.FindStringSubmatchIndex(rest)
		if at == nil {
			return marked.String() + NewCode(rest).Folded
		}
		from, to := max(at[4], at[10]), max(at[5], at[11])
		mark := "/"
		if strings.ContainsAny(rest[from:to], ".,") {
			mark = "."
		}
		marked.WriteString(NewCode(rest[:from]).Folded + mark)
		rest = rest[to:]
	}
}

func (c Code) starts(stored Code) bool {
	return c.Folded != "" && strings.HasPrefix(stored.Folded, c.Folded) && c.breaksFit(stored)
}

// cutAt is the code as a channel of that length shows it.
func (c Code) cutAt(length int) string {
	if utf8.RuneCountInString(c.Text) <= length {
		return c.Text
	}
	return strings.TrimSpace(string([]rune(c.Text)[:length]))
}

// Suffixes are a connection's re-registration suffixes, folded.
type Suffixes []string

// NewSuffixes takes them as they are written in the config.
func NewSuffixes(written []string) Suffixes {
	folded := make(Suffixes, len(written))
	for i, suffix := range written {
		folded[i] = NewCode(suffix).Folded
	}
	return folded
}

// stems lists what is left of a folded code once no more suffixes can go. Where one suffix ends
// another there may be several.
func (s Suffixes) stems(folded string) []string {
	if len(s) == 0 || folded == "" {
		return nil
	}
	var stems []string
	reached := []int{len(folded)}
	for i := 0; i < len(reached); i++ {
		rest, bare := folded[:reached[i]], true
		for _, suffix := range s {
			end := len(rest) - len(suffix)
			if end <= 0 || !strings.HasSuffix(rest, suffix) {
				continue
			}
			bare = false
			if !slices.Contains(reached, end) {
				reached = append(reached, end)
			}
		}
		if bare {
			stems = append(stems, rest)
		}
	}
	return stems
}

// StoredCodes are one record's codes, ready to compare.
type StoredCodes struct {
	Record       *merge.Record
	SKU          Code
	UPC, UPCCase string // the first of each, canonical
}

// CodesOf reads a record's codes.
func CodesOf(r *merge.Record) StoredCodes {
	return StoredCodes{Record: r, SKU: NewCode(r.SKU), UPC: gtin.Canonical(r.UPC), UPCCase: gtin.Canonical(r.UPCCase)}
}

// AppendKeys adds the keys under which a catalog view holds the record. A reading that matches the
// record by a whole code has one of them among its own.
func (c StoredCodes) AppendKeys(keys []string, suffixes Suffixes) []string {
	keys = append(append(keys, c.SKU.Folded, c.UPC, c.UPCCase), suffixes.stems(c.SKU.Folded)...)
	for _, barcode := range slices.Concat(c.Record.MoreUPCs, c.Record.MoreUPCCases) {
		keys = append(keys, gtin.Canonical(barcode))
	}
	for _, key := range c.Record.FormerKeys {
		keys = append(keys, NewCode(key).Folded, gtin.Canonical(key))
	}
	return AsKeys(keys)
}

// AsKeys turns folded codes into keys, in place. A key has no leading zeros, so that a near miss
// finds a SKU under any padding.
func AsKeys(folded []string) []string {
	keys := slices.DeleteFunc(folded, func(code string) bool { return code == "" })
	for i, code := range keys {
		keys[i] = cmp.Or(strings.TrimLeft(code, "0"), "0")
	}
	return keys
}
