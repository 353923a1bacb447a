package orders

import (
	"fmt"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/ground/text/gtin"
	"github.com/onepart/onepart/internal/lookup/query"
	"github.com/onepart/onepart/merge"
)

func (k *key) label() string {
	if k.column == upcColumn {
		return "barcode"
	}
	return "SKU"
}

// isSureOf reports whether the code is the good's own, however it is written.
func (k *key) isSureOf(good *merge.Good) bool {
	return k.goods.has(good) && k.doubtAbout(good) == ""
}

// isInCatalog reports whether the code is some good's own, and does not only read like one.
func (k *key) isInCatalog() bool {
	return len(k.goods.rows) > 0 && k.isSureOf(k.goods.rows[0].Good)
}

// doubtAbout says why a code that found the good may yet mean another. It is empty where there is no doubt.
func (k *key) doubtAbout(good *merge.Good) string {
	ranking := k.goods.rankings[good.Kept.Handle]
	doubt, stored := k.reading.DoubtAbout(ranking, good.Records()...)
	switch {
	case doubt == query.OtherCode && ranking.Via != 0:
		return k.doubtAboutRoute(ranking.Via, good)
	case doubt == query.OtherCode:
		return fmt.Sprintf("The line has the SKU %s, and the product has %s.", k.text, good.Kept.SKU)
	case k.mayEqualByChance(ranking):
		return fmt.Sprintf("%s is no SKU. It may be by chance that it equals a former id or a short barcode of %s.", k.text, nameOf(good))
	case doubt == query.OtherNumber:
		return fmt.Sprintf("The line has the SKU %s, and the product has %s. They differ by a point or a fraction bar.", k.text, stored)
	case doubt == query.BothValid:
		return fmt.Sprintf("The line has the barcode %s, and the product has %s. Both are valid, and only equal once one loses its check digit.", k.text, stored)
	case doubt == query.NoCheckDigit:
		return fmt.Sprintf("%s may be short for the barcode of %s, but it has no check digit to prove that.", k.text, nameOf(good))
	case k.pieceOf != nil:
		return fmt.Sprintf("%s reads as a code of %s, but it is also a piece of a code of %s.", k.text, nameOf(good), k.pieceOf.Name)
	}
	return ""
}

// findPiece notes another good's record that has the code inside a longer one, where that is the only doubt left.
func (o *order) findPiece(k *key) {
	if k.reading == nil || len(k.goods.rows) != 1 {
		return
	}
	if row := k.goods.rows[0]; k.reading.MayBePiece(row.Ranking, row.Good.Kept) && k.isSureOf(row.Good) {
		k.pieceOf = o.OtherWithPiece(k.reading, row.Good)
	}
}

// doubtAboutRoute is for a barcode that leads to the good without being its own.
func (k *key) doubtAboutRoute(via query.Route, good *merge.Good) string {
	switch {
	case via.IsLabel():
		return fmt.Sprintf("%s reads as a scale label of %s, with a weight or price in its last digits. Check the product and the quantity.", k.text, nameOf(good))
	case via == query.ViaAddOn:
		return fmt.Sprintf("%s reads as the barcode of %s with add-on digits, which may stand for another issue, edition or price.", k.text, nameOf(good))
	case via == query.ViaSKU:
		return fmt.Sprintf("No product has the barcode %s. It reads like the SKU of %s, but one of the two lacks a right check digit.", k.text, nameOf(good))
	}
	return fmt.Sprintf("%s has a short code that may be the UPC-E of %s, but a check digit is missing, or it is a valid GTIN-8 too.", nameOf(good), k.text)
}

// checkPrintedExtras holds back a line with a scale label or an add-on, even where another code is sure of
// the good: the extra digits say something that the booking does not. A customer's entry or a pointer
// for those very digits is a person's decision, and stands.
func (l *line) checkPrintedExtras() {
	for _, k := range l.codes() {
		via := k.goods.rankings[l.good().Kept.Handle].Via
		isDecided := l.entries.of(k).isFor(l.good()) || l.pointedBy[k].visible().has(l.good())
		if (via.IsLabel() || via == query.ViaAddOn) && !isDecided && !domain.HasWarning(l.warnings, domain.CodeDiffers) {
			l.warn(domain.CodeDiffers, "%s", k.doubtAboutRoute(via, l.good()))
		}
	}
}

// mayEqualByChance is for the SKU column, where an unknown part number can equal an ERP id or a UPC-E.
func (k *key) mayEqualByChance(ranking query.Ranking) bool {
	return k.column == skuColumn && ranking.Rank > query.AsTyped && ranking.By != domain.BySKU && k.reading.IsShortNumber()
}

// caseBarcode is the line's code that is the barcode of a case of its good, or nil.
func (l *line) caseBarcode() *key {
	for _, k := range l.codes() {
		by := k.goods.rankings[l.good().Kept.Handle].By
		// Former keys and pointers do not say what a code was, but only a case has fourteen digits.
		isOldCode := by == domain.ByFormerKey || l.pointedBy[k].visible().has(l.good())
		if by == domain.ByUPCCase || isOldCode && len(gtin.Canonical(k.reading.Scan.Digits)) == gtin.MaxLength {
			return k
		}
	}
	return nil
}
