package query

import (
	"slices"
	"strings"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/ground/text/gtin"
	"github.com/onepart/onepart/merge"
)

// A former key may be an ERP id, which is no barcode. Ids are rarely this long.
const minFormerBarcode = 7

// Rank orders the readings of a query. A lower one is a better hit, and zero is none.
type Rank int

// The ranks.
const (
	AsTyped   Rank = 1 + iota // a SKU or barcode as typed
	EqualCode                 // the same code, written another way
	Drifted                   // a SKU that gained a suffix or was cut short
	Partial                   // the start of a code, or words of the name
	NearMiss
)

// AppendReading adds a reading of this rank to an explanation, if it has a value.
func (r Rank) AppendReading(readings []domain.Reading, kind domain.MatchedBy, values ...string) []domain.Reading {
	if len(values) == 0 || values[0] == "" {
		return readings
	}
	return append(readings, domain.Reading{Rank: int(r), Kind: string(kind), Values: values})
}

// Match is how a record answers a query. The zero value is no match.
type Match struct {
	Rank Rank
	By   domain.MatchedBy
}

// Found reports whether there is a match.
func (m Match) Found() bool { return m.Rank > 0 }

// Or is the better of two matches, and m where they tie.
func (m Match) Or(other Match) Match {
	if other.Found() && (!m.Found() || other.Rank < m.Rank) {
		return other
	}
	return m
}

// Match checks a record's real values against ranks 1 to 4. Engines and hashes ignore more than the
// rules do, so a candidate is a hit only once it has passed here.
func (r *Reading) Match(record *merge.Record) Match {
	if r.ListsAll() {
		return Match{Rank: Partial}
	}
	stored := CodesOf(record)
	switch whole := r.MatchCode(stored); {
	case whole.Found():
		return whole
	case r.Scan.Scanned:
		return Match{}
	case r.SKU.starts(stored.SKU):
		return Match{Partial, domain.BySKUPrefix}
	case r.startsBarcode(record.UPC) || r.startsBarcode(record.UPCCase):
		return Match{Partial, domain.ByUPCPrefix}
	case r.matchesText(record):
		return Match{Partial, domain.ByText}
	}
	return Match{}
}

// MatchCode checks ranks 1 to 3.
func (r *Reading) MatchCode(stored StoredCodes) Match {
	return r.MatchSKU(stored).Or(r.MatchBarcode(stored)).Or(r.MatchFormerKey(stored))
}

// MatchSKU checks the record's SKU, at ranks 1 to 3.
func (r *Reading) MatchSKU(stored StoredCodes) Match {
	switch sku := stored.SKU; {
	case sku.Folded == "" || r.SKU.Folded == "":
		return Match{}
	case strings.EqualFold(r.Typed, sku.Text):
		return Match{AsTyped, domain.BySKU}
	case r.SKU.Equals(sku):
		return Match{EqualCode, domain.BySKU}
	case r.sharesStem(sku):
		return Match{Drifted, domain.BySKUSuffix}
	case slices.ContainsFunc(r.cuts, func(length int) bool { return r.SKU.starts(sku) && strings.EqualFold(sku.cutAt(length), r.SKU.Text) }):
		return Match{Drifted, domain.BySKUTruncated}
	}
	return Match{}
}

func (r *Reading) sharesStem(sku Code) bool {
	return slices.ContainsFunc(r.stems, func(stem string) bool {
		return strings.HasPrefix(sku.Folded, stem) && slices.Contains(r.suffixes.stems(sku.Folded), stem) && r.SKU.breaksFit(sku)
	})
}

// MatchBarcode checks the record's UPC and case UPC.
func (r *Reading) MatchBarcode(stored StoredCodes) Match {
	switch {
	case stored.UPC != "" && strings.EqualFold(r.Typed, stored.Record.UPC):
		return Match{AsTyped, domain.ByUPC}
	case stored.UPCCase != "" && strings.EqualFold(r.Typed, stored.Record.UPCCase):
		return Match{AsTyped, domain.ByUPCCase}
	case slices.Contains(r.barcodes, stored.UPC):
		return Match{EqualCode, domain.ByUPC}
	case slices.Contains(r.barcodes, stored.UPCCase):
		return Match{EqualCode, domain.ByUPCCase}
	}
	return Match{}
}

// MatchFormerKey checks the ids and codes that a reconcile folded into the record.
func (r *Reading) MatchFormerKey(stored StoredCodes) Match {
	if slices.ContainsFunc(stored.Record.FormerKeys, func(key string) bool { return r.SKU.Equals(NewCode(key)) }) {
		return Match{EqualCode, domain.ByFormerKey}
	}
	return r.MatchFormerBarcode(stored)
}

// MatchFormerBarcode checks only those former keys that are barcodes.
func (r *Reading) MatchFormerBarcode(stored StoredCodes) Match {
	for _, key := range stored.Record.FormerKeys {
		if barcode := gtin.Canonical(key); len(barcode) >= minFormerBarcode && slices.Contains(r.barcodes, barcode) {
			return Match{EqualCode, domain.ByFormerKey}
		}
	}
	return Match{}
}

func (r *Reading) startsBarcode(stored string) bool {
	prefix := r.BarcodePrefix()
	return prefix != "" && strings.HasPrefix(NewCode(stored).Folded, prefix)
}
