package query

import (
	"slices"
	"strings"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/ground/text/gtin"
)

// Route says how a code led to a record, other than directly. Within a rank, a lower one is the better hit.
type Route int

// The routes. The zero value is for a direct hit.
const (
	ViaOtherCase Route = 1 + iota // the record has the SKU in another letter case
	ViaUPCE                       // the record has the barcode's UPC-E
	ViaTwin                       // the record has the barcode from a twin, and an anchor has it too
	ViaSKU                        // the record has the barcode as its SKU
	ViaAddOn                      // the query is the record's barcode with an add-on
	// ViaLabel is for a scale label of the record's item. It goes up by one for each shorter stem.
	ViaLabel
)

// IsLabel reports whether the query was read as a scale label.
func (r Route) IsLabel() bool { return r >= ViaLabel }

const (
	// A stored UPC-E has its six digits at least, and its check digit with one more.
	minUPCEDigits = 6
	// A GTIN-8 or a UPC-E has so many digits.
	shortBarcode = 8
	// A UPC-A has so many once it has lost two leading zeros. No SKU of that length equals one by chance.
	minLongBarcode = 10
)

// relatedBarcode is a canonical barcode under which a catalog may keep the query's product, though it does
// not equal the query.
type relatedBarcode struct {
	barcode string
	rank    Rank
	via     Route
}

func (r *Reading) readBarcodes() {
	barcodes := r.Scan.Barcodes
	if len(r.SKU.breaks) > 0 && len(r.Scan.Digits) < minSeparatedBarcode {
		barcodes = nil
	} else if other := gtin.Canonical(r.SKU.Text); barcodes == nil && other != "" && (gtin.IsDigits(other) && len(other) >= minSeparatedBarcode ||
		!gtin.IsDigits(other) && !strings.Contains(r.SKU.Text, " ")) {
		barcodes = []string{other}
	}
	for _, barcode := range barcodes {
		r.barcodes = append(r.barcodes, gtin.Equals(barcode)...)
	}
	r.readRelatedBarcodes()
}

// readRelatedBarcodes lists the better readings first.
func (r *Reading) readRelatedBarcodes() {
	for _, barcode := range r.Scan.Barcodes {
		r.relateUPCEs(barcode)
	}
	for _, barcode := range r.Scan.BeforeAddOn {
		r.relate(Drifted, ViaAddOn, gtin.Equals(barcode)...)
		r.relate(Drifted, ViaAddOn, gtin.CompressUPCA(barcode)...)
	}
	for i, stem := range gtin.LabelStems(gtin.Canonical(r.Scan.Digits)) {
		r.relate(Drifted, ViaLabel+Route(i), gtin.StemBarcodes(stem)...)
	}
}

// relateUPCEs is only sure of a UPC-E that has its check digit, and that is no GTIN-8 too. The barcode
// may lack its own check digit, which is in doubt where it is valid without.
func (r *Reading) relateUPCEs(barcode string) {
	for _, long := range [...]string{barcode, barcode + string(gtin.CheckDigit(barcode))} {
		for _, upce := range gtin.CompressUPCA(long) {
			if !gtin.MayBeGTIN8(upce) && (long == barcode || !gtin.Checks(barcode)) {
				r.relate(EqualCode, ViaUPCE, upce)
			}
			r.relate(Drifted, ViaUPCE, upce, upce[:len(upce)-1])
		}
	}
}

func (r *Reading) relate(rank Rank, via Route, barcodes ...string) {
	for _, barcode := range barcodes {
		barcode = gtin.Canonical(barcode)
		isKnown := slices.Contains(r.barcodes, barcode) || slices.ContainsFunc(r.related, func(b relatedBarcode) bool { return b.barcode == barcode })
		if barcode != "" && !isKnown {
			r.related = append(r.related, relatedBarcode{barcode, rank, via})
		}
	}
}

// relatedBarcodes lists those of a rank, or of any if it is zero.
func (r *Reading) relatedBarcodes(rank Rank) (barcodes []string) {
	for _, related := range r.related {
		if rank == 0 || related.rank == rank {
			barcodes = append(barcodes, related.barcode)
		}
	}
	return barcodes
}

// rankRelated checks a stored code, as it is written and in canonical form.
func (r *Reading) rankRelated(stored, canonical string, by domain.MatchedBy) Ranking {
	for _, related := range r.related {
		if related.barcode != canonical {
			continue
		}
		switch digits := gtin.CountDigits(stored); {
		case digits < minUPCEDigits:
			return Ranking{}
		case digits == minUPCEDigits:
			return Ranking{Rank: Drifted, By: by, Via: related.via}
		}
		return Ranking{Rank: related.rank, By: by, Via: related.via}
	}
	return Ranking{}
}

// RankSKUAsBarcode checks whether the record keeps the query's barcode as its SKU. That is only sure where
// the SKU is a whole barcode, with the right check digit.
func (r *Reading) RankSKUAsBarcode(stored StoredCodes) Ranking {
	sku := stored.SKU.Folded
	canonical := strings.TrimLeft(sku, "0")
	if len(r.barcodes) == 0 || !gtin.IsDigits(canonical) {
		return Ranking{}
	}
	related := r.rankRelated(sku, canonical, domain.BySKU)
	isEqual := slices.Contains(r.Scan.Barcodes, canonical)
	isLong := len(canonical) >= minLongBarcode && (len(r.Scan.Digits) > minLongBarcode || len(r.Scan.Digits) == shortBarcode)
	switch {
	case related.Via > ViaUPCE:
		return related
	case isLong && isEqual && gtin.Checks(canonical),
		isShortBarcode(stored.SKU) && (related.Rank == EqualCode || isEqual && r.isWholeBarcode()):
		return Ranking{Rank: EqualCode, By: domain.BySKU, Via: ViaSKU}
	case isLong && slices.Contains(r.barcodes, canonical):
		return Ranking{Rank: Drifted, By: domain.BySKU, Via: ViaSKU}
	}
	return Ranking{}
}

// isShortBarcode reports whether a SKU is a GTIN-8 or a UPC-E, and no smaller number that zeros make look like one.
func isShortBarcode(sku Code) bool {
	_, isUPCE := gtin.StoredUPCE(sku.Folded)
	significant := len(strings.TrimLeft(sku.Folded, "0"))
	return len(sku.breaks) == 0 && len(sku.Folded) >= shortBarcode &&
		(significant == shortBarcode && gtin.Checks(sku.Folded) || significant >= shortBarcode-1 && isUPCE)
}

// isWholeBarcode reports whether the query is a scan, or has a barcode's length and nothing between its digits.
func (r *Reading) isWholeBarcode() bool {
	digits := r.Scan.Digits
	return r.Scan.Scanned || len(r.SKU.breaks) == 0 && (len(digits) == shortBarcode || len(digits) > minLongBarcode+1)
}
