package merge

import (
	"slices"

	"github.com/onepart/onepart/internal/ground/text/gtin"
)

// holdsBarcode reports whether the record's UPC or case UPC equals a canonical barcode.
func holdsBarcode(r *Record, barcode string) bool {
	return gtin.Equal(gtin.Canonical(r.UPC), barcode) || gtin.Equal(gtin.Canonical(r.UPCCase), barcode)
}

func hasBarcode(r *Record) bool {
	return gtin.Canonical(r.UPC) != "" || gtin.Canonical(r.UPCCase) != ""
}

// barcodesDisagree reports whether both records have a barcode and none is equal to the other's.
func barcodesDisagree(a, b *Record) bool {
	return hasBarcode(b) && hasBarcode(a) &&
		!holdsBarcode(a, gtin.Canonical(b.UPC)) && !holdsBarcode(a, gtin.Canonical(b.UPCCase))
}

// Barcodes lists, in canonical form, what makes an anchor the rival of a twin: its UPC, its case UPC
// and the numbers among its former keys. The last keep a doubt standing once a reconcile has folded
// away the record that raised it.
func (r *Record) Barcodes() []string {
	return r.appendBarcodes(nil)
}

func (r *Record) appendBarcodes(barcodes []string) []string {
	for _, code := range [...]string{r.UPC, r.UPCCase} {
		if barcode := gtin.Canonical(code); barcode != "" {
			barcodes = append(barcodes, barcode)
		}
	}
	for _, key := range r.FormerKeys {
		if barcode := gtin.Canonical(key); gtin.IsDigits(barcode) {
			barcodes = append(barcodes, barcode)
		}
	}
	return barcodes
}

// claim is how strongly an anchor's barcodes speak for a twin's.
type claim int

const (
	noClaim   claim = iota
	weakClaim       // a former key is merely equal: enough to keep the twin from others, not to take it
	fullClaim
)

// claimOf lets the records that are linked to an anchor speak for it too.
func (m *merger) claimOf(anchor int32, barcode string) claim {
	strongest := claimOn(m.nodes[anchor].record, barcode)
	if set := m.links.members[anchor]; set != nil {
		for _, linked := range set.records {
			strongest = max(strongest, claimOn(m.nodes[linked].record, barcode))
		}
	}
	return strongest
}

func claimOn(anchor *Record, barcode string) claim {
	if holdsBarcode(anchor, barcode) {
		return fullClaim
	}
	strongest := noClaim
	for _, key := range anchor.FormerKeys {
		if former := gtin.Canonical(key); former == barcode {
			return fullClaim
		} else if gtin.Equal(former, barcode) {
			strongest = weakClaim
		}
	}
	return strongest
}

type scopedBarcode struct {
	scope   int32
	barcode string
}

// hasRival reports whether an anchor in the twin's scope holds its barcode. The caller has ruled
// out the anchors of the twin's own group.
func (m *merger) hasRival(twin int32, barcode string) bool {
	if m.anchorBarcodes == nil {
		m.anchorBarcodes = make(map[scopedBarcode]struct{}, len(m.nodes)/2)
		var barcodes []string
		for _, n := range m.nodes {
			if n.anchor {
				barcodes = n.record.appendBarcodes(barcodes[:0])
				for _, held := range barcodes {
					m.anchorBarcodes[scopedBarcode{n.scope, held}] = struct{}{}
				}
			}
		}
	}
	return slices.ContainsFunc(gtin.Equals(barcode), func(form string) bool {
		_, held := m.anchorBarcodes[scopedBarcode{m.nodes[twin].scope, form}]
		return held
	})
}
