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
		ID: ref.ID, Source: optional(ref.Source), Name: kept.Name, Pack: optional(kept.Pack),
		SKU: optional(kept.SKU), UPC: optionalBarcode(kept.UPC), UPCCase: optionalBarcode(kept.UPCCase),
		UnitOfMeasure: optional(kept.Unit), Price: optionalPrice(good.Price), Currency: optional(good.Currency),
		PriceFrom: optional(good.PriceFrom()), MergedIDs: AbsorbedIDs(good), MatchedBy: optional(by),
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

// DecisionOf says what the merge made of a good's records.
func DecisionOf(good *merge.Good, policy *merge.Policy) Decision {
	ref := policy.Ref(good.Kept)
	return Decision{
		KeptID: ref.ID, Source: optional(ref.Source), AbsorbedIDs: AbsorbedIDs(good), Rule: optional(string(good.Rule)),
		Price: optionalPrice(good.Price), PriceFrom: optional(good.PriceFrom()), Hidden: good.Intermediate == merge.Hide,
		Warnings: warningsOf(good),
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
