package words

import "strings"

// Pieces splits folded text at spaces and punctuation. A number keeps its decimal point and fraction
// bar, and an apostrophe splits nothing.
func Pieces(folded string) []string {
	pieces := make([]string, 0, 8)
	start := -1
	for at, r := range folded {
		switch {
		case IsWordRune(r):
			if start < 0 {
				start = at
			}
		case start < 0, r == '\'', r == '`':
		case strings.ContainsRune("./,", r) && isDigitAt(folded, at-1) && isDigitAt(folded, at+1):
		default:
			pieces, start = append(pieces, dropApostrophes(folded[start:at])), -1
		}
	}
	if start >= 0 {
		pieces = append(pieces, dropApostrophes(folded[start:]))
	}
	return pieces
}

// Of lists every word under which a text can be found: its pieces, both sides of a fraction, and a
// word with inner punctuation as one, which is how Typesense indexes it.
func Of(text string) []string {
	all := make([]string, 0, 12)
	for field := range strings.FieldsSeq(Fold(text)) {
		if !strings.ContainsFunc(field, isPunctuation) {
			all = append(all, field)
			continue
		}
		pieces := Pieces(field)
		all = append(all, pieces...)
		for _, piece := range pieces {
			if strings.Contains(piece, "/") {
				all = append(all, strings.Split(piece, "/")...)
			}
		}
		if joined, ok := Join(pieces); ok {
			all = append(all, joined)
		}
	}
	return all
}

// Join runs several pieces together, unless that would make one number of two.
func Join(pieces []string) (string, bool) {
	for i := 1; i < len(pieces); i++ {
		if isDigitAt(pieces[i-1], len(pieces[i-1])-1) && isDigitAt(pieces[i], 0) {
			return "", false
		}
	}
	return strings.Join(pieces, ""), len(pieces) > 1
}

func dropApostrophes(piece string) string {
	return strings.ReplaceAll(strings.ReplaceAll(piece, "'", ""), "`", "")
}
