package typesense

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/onepart/onepart/internal/storage/collection"
)

const (
	// maxLikelyCuts bounds the places of which every combination is tried.
	maxLikelyCuts = 6
	// maxCutAnywhere is the longest code in which any one or two places are tried.
	maxCutAnywhere = 16
)

// spellings lists the ways in which a field may have indexed a code, "PX-20 B" for example.
//
// By default Typesense drops punctuation, so the code is one token, or several if it was stored with
// spaces. Where the collection's owner made separators split tokens or stay in them, the tokens depend
// on where the stored code has them, and that has to be guessed.
func spellings(field *collection.Field, code string) []string {
	parts := strings.FieldsFunc(code, isSeparator)
	whole := strings.Join(parts, "")
	all := []string{whole}
	if len(parts) > 1 || whole != code {
		all = append(all, code)
	}
	for _, joiner := range field.Joiners() {
		all = append(all, strings.Join(parts, joiner))
		for _, cuts := range cutsOf(parts, whole) {
			all = append(all, cutAt(whole, cuts, joiner))
		}
	}
	return all
}

// cutsOf lists the sets of places where a code may hold separators: any of those where one was typed
// or a letter meets a digit, and any one or two places at all.
func cutsOf(parts []string, whole string) [][]int {
	var likely, every []int
	offset, wasDigit := 0, false
	for _, part := range parts {
		for i, r := range part {
			if offset+i > 0 {
				every = append(every, offset+i)
				if i == 0 || unicode.IsDigit(r) != wasDigit {
					likely = append(likely, offset+i)
				}
			}
			wasDigit = unicode.IsDigit(r)
		}
		offset += len(part)
	}
	sets := [][]int{nil}
	for _, place := range likely[:min(len(likely), maxLikelyCuts)] {
		for _, set := range sets {
			sets = append(sets, append(slices.Clone(set), place))
		}
	}
	if len(whole) <= maxCutAnywhere {
		for i, first := range every {
			sets = append(sets, []int{first})
			for _, second := range every[i+1:] {
				sets = append(sets, []int{first, second})
			}
		}
	}
	return sets
}

// printings lists a barcode, or the start of one, plain and grouped as it is printed under the bars.
func printings(field *collection.Field, digits string) []string {
	all := []string{digits}
	for _, joiner := range field.Joiners() {
		for _, cuts := range [][]int{{1, 6, 11}, {6, 11}, {1, 7}, {1, 3, 8, 13}} {
			all = append(all, cutAt(digits, cuts, joiner))
		}
	}
	return all
}

func cutAt(code string, cuts []int, joiner string) string {
	var spelling strings.Builder
	start := 0
	for _, cut := range cuts {
		if cut < len(code) {
			spelling.WriteString(code[start:cut])
			spelling.WriteString(joiner)
			start = cut
		}
	}
	return spelling.String() + code[start:]
}

// joined is a code without its separators.
func joined(code string) string {
	return strings.Join(strings.FieldsFunc(code, isSeparator), "")
}

func isSeparator(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsNumber(r) && !unicode.IsMark(r)
}

// survivesFolding reports whether every build of Typesense keeps the character in a token. Some drop
// what they cannot spell in ASCII.
func survivesFolding(r rune) bool {
	return isASCIIAlphanumeric(r) || unicode.In(r, unicode.Cyrillic, unicode.Greek)
}

func isASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf })
}

func isASCIIAlphanumeric(r rune) bool {
	return r < utf8.RuneSelf && !isSeparator(r)
}
