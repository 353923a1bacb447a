package domain

import (
	"encoding/json"

	"github.com/shopspring/decimal"

	"github.com/onepart/onepart/internal/ground/text/gtin"
	"github.com/onepart/onepart/merge"
)

// PartOf shows a good as answers do. The reading is empty where there was no query to match.
func PartOf(good *merge.Good, by MatchedBy, policy *merge.Policy) Part {
	kept := good.Kept
	ref := policy.Ref(kept)
	return Part{
		ID: ref.ID, Source: Optional(ref.Source), Name: kept.Name, Pack: Optional(kept.Pack),
		SKU: Optional(kept.SKU), UPC: optionalBarcode(kept.UPC), UPCCase: optionalBarcode(kept.UPCCase),
		UnitOfMeasure: Optional(kept.Unit), UnitsPerCase: Optional(good.UnitsPerCase()),
		Price: OptionalPrice(good.Price), Currency: Optional(good.Currency),
		PriceFrom: Optional(good.PriceFrom()), MergedIDs: AbsorbedIDs(good), MatchedBy: Optional(by),
		Warnings: warningsOf(good), Extra: good.Extra(),
	}
}

// StoredRecordOf shows a record as answers do.
func StoredRecordOf(r *merge.Record, policy merge.Policy) StoredRecord {
	ref, good := policy.Ref(r), merge.Unmerged(r, policy)
	return StoredRecord{
		ID: ref.ID, Source: Optional(ref.Source), Name: r.Name, Pack: Optional(r.Pack),
		SKU: Optional(r.SKU), UPC: Optional(r.UPC), UPCCase: Optional(r.UPCCase), UnitOfMeasure: Optional(r.Unit),
		Price: OptionalPrice(good.Price), Currency: Optional(good.Currency), PriceFrom: Optional(good.PriceFrom()),
		FormerKeys: r.FormerKeys,
	}
}

// DecisionOf says what the merge made of a good's records.
func DecisionOf(good *merge.Good, policy *merge.Policy) Decision {
	ref := policy.Ref(good.Kept)
	var absorbedNames []string
	for _, record := range good.Absorbed {
		absorbedNames = append(absorbedNames, record.Name)
	}
	return Decision{
		KeptID: ref.ID, Source: Optional(ref.Source), AbsorbedIDs: AbsorbedIDs(good), Rule: Optional(string(good.Rule)),
		Price: OptionalPrice(good.Price), PriceFrom: Optional(good.PriceFrom()), Hidden: good.Intermediate == merge.Hide,
		Warnings: warningsOf(good), Name: good.Kept.Name, AbsorbedNames: absorbedNames, Currency: good.Currency,
	}
}

// AbsorbedIDs names the records that a good absorbed.
func AbsorbedIDs(good *merge.Good) []string {
	ids := make([]string, len(good.Absorbed))
	for i, record := range good.Absorbed {
		ids[i] = good.IDOf(record)
	}
	return ids
}

// Optional is nil for an empty value, which answers show as null.
func Optional[T comparable](value T) *T {
	var empty T
	if value == empty {
		return nil
	}
	return new(value)
}

func optionalBarcode(barcode string) *string {
	if gtin.Canonical(barcode) == "" {
		return nil
	}
	return new(barcode)
}

// OptionalPrice is nil for no price.
func OptionalPrice(price decimal.Decimal) *json.Number {
	if !price.IsPositive() {
		return nil
	}
	return new(json.Number(price.String()))
}
