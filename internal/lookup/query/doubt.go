package query

import (
	"slices"
	"strings"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/ground/text/gtin"
	"github.com/onepart/onepart/merge"
)

// Doubt says why a code that found a good may yet mean another.
type Doubt int

// The doubts.
const (
	NoDoubt      Doubt = iota
	OtherCode          // the hit is of rank 3 or worse
	OtherNumber        // the SKUs differ by a point or a fraction bar
	BothValid          // two valid barcodes are only equal once one loses its check digit
	NoCheckDigit       // a few digits were filled up to a barcode, and nothing proves the result
)

// DoubtAbout judges a hit by the records of its good. It also returns the stored code that is at odds, if any.
func (r *Reading) DoubtAbout(ranking Ranking, records ...*merge.Record) (doubt Doubt, stored string) {
	switch {
	case ranking.Rank == AsTyped || ranking.By == domain.ByPointer:
		return NoDoubt, ""
	case ranking.Rank > EqualCode:
		return OtherCode, ""
	case ranking.Via == ViaUPCE || ranking.Via == ViaSKU || ranking.By == domain.ByUPC || ranking.By == domain.ByUPCCase:
		return r.doubtAboutBarcodes(ranking, records)
	}
	for _, record := range records {
		for _, key := range append([]string{record.SKU}, record.FormerKeys...) {
			if code := NewCode(key); r.SKU.Equals(code) {
				if r.SKU.SameNumbers(code) {
					return NoDoubt, ""
				}
				doubt, stored = OtherNumber, key
			}
		}
	}
	if doubt == NoDoubt {
		return r.doubtAboutBarcodes(ranking, records)
	}
	return doubt, stored
}

// doubtAboutBarcodes lets only a long barcode lose its check digit, and only if what is left is not valid too.
func (r *Reading) doubtAboutBarcodes(ranking Ranking, records []*merge.Record) (doubt Doubt, alike string) {
	if r.IsShortNumber() && !r.isShortScan() && !r.lacksOnlyAZero(records) {
		return NoCheckDigit, ""
	}
	if ranking.Via == ViaUPCE || ranking.Via == ViaSKU {
		return NoDoubt, ""
	}
	typed := r.Scan.Barcodes
	if typed == nil {
		typed = []string{gtin.Canonical(r.Typed)}
	}
	doubt = NoCheckDigit
	for _, record := range records {
		for _, stored := range slices.AppendSeq(slices.Clone(record.FormerKeys), record.AllUPCs()) {
			canonical := gtin.Canonical(stored)
			for _, given := range typed {
				switch {
				case !gtin.Equal(given, canonical):
				case given == canonical:
					return NoDoubt, ""
				case gtin.Checks(given) && gtin.Checks(canonical):
					doubt, alike = BothValid, stored
				case len(given) > len(canonical) || len(r.Scan.Digits) >= minLongBarcode:
					return NoDoubt, ""
				}
			}
		}
	}
	return doubt, alike
}

// IsShortNumber reports whether the query is a number with fewer digits than any barcode.
func (r *Reading) IsShortNumber() bool {
	return gtin.IsDigits(r.SKU.Folded) && len(r.SKU.Folded) < shortBarcode
}

// isShortScan reports whether a scanner says that it read a UPC, whose check digit it has then verified itself.
func (r *Reading) isShortScan() bool { return strings.HasPrefix(r.Typed, "]E") }

// lacksOnlyAZero reports whether the query is a record's short barcode, check digit included, as a spreadsheet leaves it.
func (r *Reading) lacksOnlyAZero(records []*merge.Record) bool {
	if len(r.Scan.Digits) != shortBarcode-1 {
		return false
	}
	whole := Read("0"+r.Scan.Digits, &config.Connection{})
	return !whole.Scan.BadCheckDigit && slices.ContainsFunc(records, func(record *merge.Record) bool {
		return whole.RankCode(CodesOf(record)).IsWholeCode()
	})
}

// MayBePiece reports whether a hit that is beyond other doubt rests on digits that could as well be a piece of a
// longer code. A SKU, a scan, a long former key and a long barcode with its check digit are whole.
func (r *Reading) MayBePiece(ranking Ranking, record *merge.Record) bool {
	digits := r.Scan.Digits
	switch {
	case ranking.Rank != EqualCode || digits == "" || r.Scan.Scanned:
		return false
	case ranking.By == domain.ByPointer || ranking.IsBySKU():
		return false
	case ranking.By == domain.ByFormerKey && !r.IsShortNumber() && r.SpellingIn(record) == AsWritten:
		return false
	}
	return len(digits) <= minLongBarcode || !gtin.Checks(digits)
}

// IsPieceOf reports whether the query's digits are some, but not all, of the record's SKU or of one of its barcodes.
func (r *Reading) IsPieceOf(record *merge.Record) bool {
	return slices.ContainsFunc(slices.AppendSeq([]string{record.SKU}, record.AllUPCs()), func(code string) bool {
		folded := NewCode(code).Folded
		return strings.Contains(folded, r.Scan.Digits) && gtin.Canonical(folded) != gtin.Canonical(r.Scan.Digits)
	})
}

// Spelling is how closely a SKU or former key is written like the query. A lower one is closer.
type Spelling int

// The spellings.
const (
	AsWritten Spelling = iota
	InOtherCase
	WithOtherSeparators
)

// SpellingIn is the closest spelling of the query among the record's SKU and former keys.
func (r *Reading) SpellingIn(record *merge.Record) Spelling {
	closest := r.spellingOf(record.SKU)
	for _, key := range record.FormerKeys {
		closest = min(closest, r.spellingOf(key))
	}
	return closest
}

// spellingOf looks past a scanner's prefix, which is no part of what the label says.
func (r *Reading) spellingOf(stored string) Spelling {
	switch stored = strings.TrimSpace(stored); {
	case stored == r.Typed || stored == r.SKU.Text:
		return AsWritten
	case strings.EqualFold(stored, r.Typed) || strings.EqualFold(stored, r.SKU.Text):
		return InOtherCase
	}
	return WithOtherSeparators
}
