package merge

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/shopspring/decimal"
)

// Record is one stored row of an ERP catalog.
type Record struct {
	// Handle is the engine's own id for the row. It is opaque, and empty until the row is stored.
	Handle string

	ID        string
	Source    string
	RawSource string // the source as a feed gave it, where that was an alias

	Name        string
	Pack        string
	Description string
	SKU         string
	UPC         string
	UPCCase     string
	Unit        string
	// UnitsPerCase is how many eaches a case holds, or zero where the catalog does not say.
	UnitsPerCase int
	// FoldedCountDiffers is never stored. Policy.Restorer sets it, in place of UnitsPerCase, where the record
	// and those that were folded into it state different counts.
	FoldedCountDiffers bool `json:"-"`
	// MoreUPCs and MoreUPCCases are the barcodes after the first, where a record has several.
	MoreUPCs, MoreUPCCases []string

	ListPrice decimal.Decimal
	Price1    decimal.Decimal
	Currency  string

	// PriceFrom marks the price as borrowed by an earlier reconcile, and names the lender.
	PriceFrom string
	// FormerKeys holds the ids and codes of the records that a reconcile folded into this one.
	FormerKeys []string
	// ReconciledPrice is the price that the good had in that reconcile. PriceFrom and
	// ReconciledConflicts only hold while the record has that price.
	ReconciledPrice decimal.Decimal
	// ReconciledConflicts holds the ids of the folded records whose prices were in conflict.
	ReconciledConflicts []string
	// ReconciledInto is on a record that a reconcile flagged deleted. It is the Ref, as text, of the
	// record that was kept.
	ReconciledInto string
	// Imported is what earlier imports left for later ones. No search or merge reads it.
	Imported ImportMarks `json:",omitzero"`

	Deleted   bool
	Exclusion Exclusion `json:"-"`

	// Extra holds the stored fields that are not a record's own.
	Extra map[string]json.RawMessage
	// Uses is never stored. Without it, all of Extra is passed through.
	Uses *Uses `json:"-"`
	// SearchText is never stored. An engine fills it with the text of its search fields.
	SearchText string `json:"-"`
}

// ImportMarks are on the few records that a later import could not treat right by their values alone.
type ImportMarks struct {
	// Inactive says that a status column took the record off sale. It only holds while the record is deleted.
	Inactive bool
	// ID is the id that a file gave a record which was stored under its SKU or barcode.
	ID string
	// Source is the source that a file gave a record which was stored with none.
	Source string
}

// IsInactive reports whether the record is deleted because an import read that it is not for sale.
func (r *Record) IsInactive() bool {
	return r.Deleted && r.Imported.Inactive && r.ReconciledInto == ""
}

// Price is Price1 if above zero, else ListPrice if above zero. It reports false for neither.
func (r *Record) Price() (decimal.Decimal, bool) {
	switch {
	case r.Price1.IsPositive():
		return r.Price1, true
	case r.ListPrice.IsPositive():
		return r.ListPrice, true
	}
	return decimal.Decimal{}, false
}

// SameValues reports whether two records are equal, but for their handles and pass-through fields.
func (r *Record) SameValues(other *Record) bool {
	texts := func(r *Record) [13]string {
		return [...]string{
			r.ID, r.Source, r.RawSource, r.Name, r.Pack, r.Description, r.SKU, r.UPC, r.UPCCase, r.Unit, r.Currency, r.PriceFrom, r.ReconciledInto,
		}
	}
	return texts(r) == texts(other) && r.Deleted == other.Deleted && r.UnitsPerCase == other.UnitsPerCase && r.Imported == other.Imported &&
		r.ListPrice.Equal(other.ListPrice) && r.Price1.Equal(other.Price1) && r.ReconciledPrice.Equal(other.ReconciledPrice) &&
		slices.Equal(r.MoreUPCs, other.MoreUPCs) && slices.Equal(r.MoreUPCCases, other.MoreUPCCases) &&
		slices.Equal(r.FormerKeys, other.FormerKeys) && slices.Equal(r.ReconciledConflicts, other.ReconciledConflicts)
}

// IsAnchor reports whether the record has a SKU or a case UPC. Any other record is a twin.
func (r *Record) IsAnchor() bool {
	return r.sku() != "" || r.caseBarcode() != ""
}

func (r *Record) id() string  { return strings.TrimSpace(r.ID) }
func (r *Record) sku() string { return strings.TrimSpace(r.SKU) }

// Ref is a record's identity within its connection. Source is canonical, and may be empty.
type Ref struct {
	Source string
	ID     string
}

// String writes the identity as "source:id", or as the id alone where there is no source.
func (r Ref) String() string {
	if r.Source == "" {
		return r.ID
	}
	return r.Source + ":" + r.ID
}

// comparePreference orders equals by which is kept: the highest price, then the lowest id.
// The rest only breaks ties between copies of one identity, so that input order never decides.
func comparePreference(a, b *Record) int {
	if order := comparePrices(b, a); order != 0 {
		return order
	}
	return compareIdentity(a, b)
}

func comparePrices(a, b *Record) int {
	priceA, pricedA := a.Price()
	priceB, pricedB := b.Price()
	if pricedA && pricedB {
		return priceA.Cmp(priceB)
	}
	return compareBools(pricedA, pricedB)
}

func compareIdentity(a, b *Record) int {
	if order := strings.Compare(a.id(), b.id()); order != 0 {
		return order
	}
	return cmp.Or(
		strings.Compare(a.Source, b.Source), strings.Compare(a.Handle, b.Handle), strings.Compare(a.Name, b.Name),
		strings.Compare(a.SKU, b.SKU), strings.Compare(a.UPC, b.UPC), strings.Compare(a.UPCCase, b.UPCCase),
	)
}

// compareBools orders false before true.
func compareBools(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}
