package search

import (
	"encoding/json"

	"github.com/shopspring/decimal"

	"github.com/onepart/onepart/internal/gtin"
	"github.com/onepart/onepart/merge"
)

func (l *lookup) parts(rows []row) []Part {
	parts := make([]Part, len(rows))
	for i, r := range rows {
		parts[i] = l.part(r)
	}
	return parts
}

func (l *lookup) part(r row) Part {
	good, kept := r.good, r.good.Kept
	ref := l.policy.Ref(kept)
	return Part{
		ID: ref.ID, Source: optional(ref.Source), Name: kept.Name, Pack: optional(kept.Pack),
		SKU: optional(kept.SKU), UPC: optionalBarcode(kept.UPC), UPCCase: optionalBarcode(kept.UPCCase),
		UnitOfMeasure: optional(kept.Unit), Price: optionalPrice(good.Price), Currency: optional(good.Currency),
		PriceFrom: optional(good.PriceFrom()), MergedIDs: absorbedIDs(good), MatchedBy: optional(r.by),
		Warnings: warningsOf(good), Extra: kept.Extra,
	}
}

// StoredRecordOf shows a record as answers do.
func StoredRecordOf(r *merge.Record, policy merge.Policy) StoredRecord {
	ref, good := policy.Ref(r), merge.Unmerged(r, policy)
	return StoredRecord{
		ID: ref.ID, Source: optional(ref.Source), Name: r.Name, Pack: optional(r.Pack),
		SKU: optional(r.SKU), UPC: optional(r.UPC), UPCCase: optional(r.UPCCase), UnitOfMeasure: optional(r.Unit),
		Price: optionalPrice(good.Price), Currency: optional(good.Currency), PriceFrom: optional(good.PriceFrom()),
		FormerKeys: r.FormerKeys,
	}
}

func (l *lookup) decision(good *merge.Good) Decision {
	ref := l.policy.Ref(good.Kept)
	return Decision{
		KeptID: ref.ID, Source: optional(ref.Source), AbsorbedIDs: absorbedIDs(good), Rule: optional(string(good.Rule)),
		Price: optionalPrice(good.Price), PriceFrom: optional(good.PriceFrom()), Hidden: good.Intermediate == merge.Hide,
		Warnings: warningsOf(good),
	}
}

func absorbedIDs(good *merge.Good) []string {
	ids := make([]string, len(good.Absorbed))
	for i, record := range good.Absorbed {
		ids[i] = good.IDOf(record)
	}
	return ids
}

func optional[T ~string](value T) *T {
	if value == "" {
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

func optionalPrice(price decimal.Decimal) *json.Number {
	if !price.IsPositive() {
		return nil
	}
	return new(json.Number(price.String()))
}
