package query

import (
	"cmp"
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
	Drifted                   // a SKU that gained a suffix or was cut short, or a barcode that may mean the record's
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

// Ranking is how a record answers a query. The zero value is for one that does not.
type Ranking struct {
	Rank Rank
	By   domain.MatchedBy
	Via  Route
}

// Found reports whether the record answers the query.
func (m Ranking) Found() bool { return m.Rank > 0 }

// IsWholeCode reports whether the record has the query as a code, however it is written.
func (m Ranking) IsWholeCode() bool { return m.Rank == AsTyped || m.Rank == EqualCode }

// IsBySKU reports whether the query was read as a SKU, and not as a barcode that is kept as one.
func (m Ranking) IsBySKU() bool { return m.By == domain.BySKU && m.Via <= ViaOtherCase }

// Compare puts the better of two found rankings first.
func (m Ranking) Compare(other Ranking) int {
	return cmp.Or(cmp.Compare(m.Rank, other.Rank), cmp.Compare(m.Via, other.Via))
}

// Or is the better of two rankings, and m where they tie.
func (m Ranking) Or(other Ranking) Ranking {
	if other.Found() && (!m.Found() || other.Compare(m) < 0) {
		return other
	}
	return m
}

// Rank checks a record's real values against ranks 1 to 4. Engines and hashes ignore more than the
// rules do, so a candidate is a hit only once it has passed here.
func (r *Reading) Rank(record *merge.Record) Ranking {
	if r.ListsAll() {
		return Ranking{Rank: Partial}
	}
	stored := CodesOf(record)
	switch whole := r.RankCode(stored); {
	case whole.Found():
		return whole
	case r.Scan.Scanned:
		return Ranking{}
	case r.SKU.starts(stored.SKU):
		return Ranking{Rank: Partial, By: domain.BySKUPrefix}
	case r.startsBarcode(record):
		return Ranking{Rank: Partial, By: domain.ByUPCPrefix}
	case r.matchesText(record):
		return Ranking{Rank: Partial, By: domain.ByText}
	}
	return Ranking{}
}

// RankCode checks ranks 1 to 3.
func (r *Reading) RankCode(stored StoredCodes) Ranking {
	return r.RankSKU(stored).Or(r.RankBarcode(stored)).Or(r.RankFormerKey(stored)).Or(r.RankSKUAsBarcode(stored))
}

// RankSKU checks the record's SKU, at ranks 1 to 3.
func (r *Reading) RankSKU(stored StoredCodes) Ranking {
	switch sku, spelling := stored.SKU, r.spellingOf(stored.SKU.Text); {
	case sku.Folded == "" || r.SKU.Folded == "":
		return Ranking{}
	case spelling == AsWritten:
		return Ranking{Rank: AsTyped, By: domain.BySKU}
	case spelling == InOtherCase:
		return Ranking{Rank: AsTyped, By: domain.BySKU, Via: ViaOtherCase}
	case r.SKU.Equals(sku):
		return Ranking{Rank: EqualCode, By: domain.BySKU}
	case r.sharesStem(sku):
		return Ranking{Rank: Drifted, By: domain.BySKUSuffix}
	case slices.ContainsFunc(r.cuts, func(length int) bool { return r.SKU.starts(sku) && strings.EqualFold(sku.cutAt(length), r.SKU.Text) }):
		return Ranking{Rank: Drifted, By: domain.BySKUTruncated}
	}
	return Ranking{}
}

func (r *Reading) sharesStem(sku Code) bool {
	return slices.ContainsFunc(r.stems, func(stem string) bool {
		return strings.HasPrefix(sku.Folded, stem) && slices.Contains(r.suffixes.stems(sku.Folded), stem) && r.SKU.breaksFit(sku)
	})
}

// RankBarcode checks the record's UPCs and case UPCs. A later one counts as much as the first.
func (r *Reading) RankBarcode(stored StoredCodes) Ranking {
	record := stored.Record
	upc := r.rankBarcodes(record.UPC, stored.UPC, record.MoreUPCs, domain.ByUPC)
	return upc.Or(r.rankBarcodes(record.UPCCase, stored.UPCCase, record.MoreUPCCases, domain.ByUPCCase))
}

func (r *Reading) rankBarcodes(first, canonical string, more []string, by domain.MatchedBy) Ranking {
	best := r.rankOneBarcode(first, canonical, by)
	for _, barcode := range more {
		best = best.Or(r.rankOneBarcode(barcode, gtin.Canonical(barcode), by))
	}
	return best
}

func (r *Reading) rankOneBarcode(stored, canonical string, by domain.MatchedBy) Ranking {
	switch {
	case canonical == "":
		return Ranking{}
	case strings.EqualFold(r.Typed, stored):
		return Ranking{Rank: AsTyped, By: by}
	case slices.Contains(r.barcodes, canonical):
		return Ranking{Rank: EqualCode, By: by}
	}
	return r.rankRelated(stored, canonical, by)
}

// RankFormerKey checks the ids and codes that a reconcile folded into the record.
func (r *Reading) RankFormerKey(stored StoredCodes) Ranking {
	if slices.ContainsFunc(stored.Record.FormerKeys, func(key string) bool { return r.SKU.Equals(NewCode(key)) }) {
		return Ranking{Rank: EqualCode, By: domain.ByFormerKey}
	}
	return r.RankFormerBarcode(stored)
}

// RankFormerBarcode checks only those former keys that are barcodes.
func (r *Reading) RankFormerBarcode(stored StoredCodes) (best Ranking) {
	for _, key := range stored.Record.FormerKeys {
		switch barcode := gtin.Canonical(key); {
		case len(barcode) < minFormerBarcode:
		case slices.Contains(r.barcodes, barcode):
			return Ranking{Rank: EqualCode, By: domain.ByFormerKey}
		default:
			best = best.Or(r.rankRelated(key, barcode, domain.ByFormerKey))
		}
	}
	return best
}

func (r *Reading) startsBarcode(record *merge.Record) bool {
	prefix := r.BarcodePrefix()
	if prefix == "" {
		return false
	}
	for barcode := range record.AllUPCs() {
		if strings.HasPrefix(NewCode(barcode).Folded, prefix) {
			return true
		}
	}
	return false
}
