package embedded

import (
	"database/sql"
	"encoding/json"
	"fmt"
	"iter"
	"strings"

	"github.com/shopspring/decimal"

	"github.com/onepart/onepart/merge"
)

const recordColumns = `handle, id, source, raw_source, name, pack, description, sku, upc, upc_case, unit_of_measure,
	list_price, price1, currency, price_from, former_keys, extra, deleted, rare_fields`

// recordValues lists what a record stores in recordColumns.
func recordValues(r *merge.Record) ([]any, error) {
	var formerKeys string
	if len(r.FormerKeys) > 0 {
		formerKeys = jsonList(r.FormerKeys)
	}
	var extra strings.Builder
	if len(r.Extra) > 0 {
		encoder := json.NewEncoder(&extra)
		encoder.SetEscapeHTML(false)
		if err := encoder.Encode(r.Extra); err != nil {
			return nil, fmt.Errorf("record %q: %w", r.ID, err)
		}
	}
	rare, err := rareText(r)
	if err != nil {
		return nil, fmt.Errorf("record %q: %w", r.ID, err)
	}
	return []any{
		r.Handle, r.ID, r.Source, r.RawSource, r.Name, r.Pack, r.Description, r.SKU, r.UPC, r.UPCCase, r.Unit,
		priceText(r.ListPrice), priceText(r.Price1), r.Currency, r.PriceFrom, formerKeys, extra.String(), r.Deleted, rare,
	}, nil
}

// rareFields is the JSON in the column rare_fields.
type rareFields struct {
	MoreUPCs            []string        `json:"more_upcs,omitempty"`
	MoreUPCCases        []string        `json:"more_upc_cases,omitempty"`
	ReconciledPrice     decimal.Decimal `json:"reconciled_price,omitzero"`
	ReconciledConflicts []string        `json:"reconciled_conflicts,omitempty"`
	ReconciledInto      string          `json:"reconciled_into,omitempty"`
	UnitsPerCase        int             `json:"units_per_case,omitempty"`
	ImportedInactive    bool            `json:"onepart_inactive,omitempty"`
	ImportedID          string          `json:"onepart_other_id,omitempty"`
	ImportedSource      string          `json:"onepart_other_source,omitempty"`
}

func rareText(r *merge.Record) (string, error) {
	if len(r.MoreUPCs)+len(r.MoreUPCCases)+len(r.ReconciledConflicts) == 0 && r.ReconciledPrice.IsZero() && r.ReconciledInto == "" && r.UnitsPerCase == 0 &&
		r.Imported == (merge.ImportMarks{}) {
		return "", nil
	}
	text, err := json.Marshal(rareFields{
		r.MoreUPCs, r.MoreUPCCases, r.ReconciledPrice, r.ReconciledConflicts, r.ReconciledInto, r.UnitsPerCase,
		r.Imported.Inactive, r.Imported.ID, r.Imported.Source,
	})
	return string(text), err
}

func priceText(price decimal.Decimal) string {
	if price.IsZero() {
		return ""
	}
	return price.String()
}

// readRecords yields rows of recordColumns once complete has seen each, and closes them.
func readRecords(rows *sql.Rows, complete func(*merge.Record)) iter.Seq2[merge.Record, error] {
	return func(yield func(merge.Record, error) bool) {
		defer rows.Close()
		var r merge.Record
		var encoded encodedFields
		into := []any{
			&r.Handle, &r.ID, &r.Source, &r.RawSource, &r.Name, &r.Pack, &r.Description, &r.SKU, &r.UPC, &r.UPCCase, &r.Unit,
			&encoded.listPrice, &encoded.price1, &r.Currency, &r.PriceFrom, &encoded.formerKeys, &encoded.extra, &encoded.deleted,
			&encoded.rare,
		}
		for rows.Next() {
			r = merge.Record{}
			err := rows.Scan(into...)
			if err == nil {
				err = encoded.decode(&r)
			}
			if err != nil {
				yield(merge.Record{}, fmt.Errorf("read record %q: %w", r.ID, err))
				return
			}
			complete(&r)
			if !yield(r, nil) {
				return
			}
		}
		if err := rows.Err(); err != nil {
			yield(merge.Record{}, err)
		}
	}
}

func collectRecords(rows *sql.Rows, expected int, complete func(*merge.Record)) ([]merge.Record, error) {
	records := make([]merge.Record, 0, expected)
	for record, err := range readRecords(rows, complete) {
		if err != nil {
			return nil, err
		}
		records = append(records, record)
	}
	return records, nil
}

// encodedFields are the columns that are not plain text. An empty one holds the zero value.
type encodedFields struct {
	listPrice, price1, formerKeys, extra, rare string
	deleted                                    bool
}

func (f *encodedFields) decode(r *merge.Record) (err error) {
	r.Deleted = f.deleted
	if f.listPrice != "" {
		r.ListPrice, err = decimal.NewFromString(f.listPrice)
	}
	if f.price1 != "" && err == nil {
		r.Price1, err = decimal.NewFromString(f.price1)
	}
	if f.formerKeys != "" && err == nil {
		err = json.Unmarshal([]byte(f.formerKeys), &r.FormerKeys)
	}
	if f.extra != "" && err == nil {
		err = json.Unmarshal([]byte(f.extra), &r.Extra)
	}
	if f.rare != "" && err == nil {
		var rare rareFields
		err = json.Unmarshal([]byte(f.rare), &rare)
		r.MoreUPCs, r.MoreUPCCases, r.UnitsPerCase = rare.MoreUPCs, rare.MoreUPCCases, rare.UnitsPerCase
		r.ReconciledPrice, r.ReconciledConflicts, r.ReconciledInto = rare.ReconciledPrice, rare.ReconciledConflicts, rare.ReconciledInto
		r.Imported = merge.ImportMarks{Inactive: rare.ImportedInactive, ID: rare.ImportedID, Source: rare.ImportedSource}
	}
	return err
}

// jsonList passes any number of values as one argument, for json_each to unpack.
func jsonList[T string | int64](values []T) string {
	if len(values) == 0 {
		return "[]"
	}
	text, _ := json.Marshal(values) // strings and numbers always encode
	return string(text)
}
