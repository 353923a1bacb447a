package domain

import (
	"encoding/json"

	"github.com/onepart/onepart/config"
)

// Answer is one page of goods.
type Answer struct {
	Parts        []Part       `json:"parts"`
	Page         int          `json:"page"`
	Limit        int          `json:"limit"`
	Total        int          `json:"total"`
	TotalIsExact bool         `json:"totalIsExact"`
	HasMore      bool         `json:"hasMore"`
	Merge        config.Mode  `json:"merge"`
	Warnings     []Warning    `json:"warnings"`
	Explain      *Explanation `json:"explain,omitempty"`
}

// Part is a good as callers see it. A nil field is one that the good lacks.
type Part struct {
	ID            string       `json:"id"`
	Source        *string      `json:"source"`
	Name          string       `json:"name"`
	Pack          *string      `json:"pack"`
	SKU           *string      `json:"sku"`
	UPC           *string      `json:"upc"`
	UPCCase       *string      `json:"upcCase"`
	UnitOfMeasure *string      `json:"unitOfMeasure"`
	UnitsPerCase  *int         `json:"unitsPerCase"`
	Price         *json.Number `json:"price"`
	Currency      *string      `json:"currency"`
	PriceFrom     *string      `json:"priceFrom"`
	MergedIDs     []string     `json:"mergedIds"`
	// MatchedBy is nil where there was no query to match.
	MatchedBy *MatchedBy                 `json:"matchedBy"`
	Warnings  []Warning                  `json:"warnings"`
	Extra     map[string]json.RawMessage `json:"extra,omitempty"`
	// Sure says that a search's query is this good's code beyond doubt, so that a scan may add it unseen.
	Sure bool `json:"sure,omitempty"`
	// Score is how well an order line's description fits a candidate, from 0 to 1.
	Score *float64 `json:"score,omitempty"`
	// Records are the stored records behind the part, the kept one first. Only Get fills it.
	Records []StoredRecord `json:"records,omitempty"`
}

// MatchedBy names the reading of the query that found a part.
type MatchedBy string

// The readings. The last two are near misses.
const (
	BySKU          MatchedBy = "sku"
	ByUPC          MatchedBy = "upc"
	ByUPCCase      MatchedBy = "upc_case"
	ByFormerKey    MatchedBy = "former_key"
	BySKUSuffix    MatchedBy = "sku_suffix"
	BySKUTruncated MatchedBy = "sku_truncated"
	ByName         MatchedBy = "name" // order lines only
	ByCustomerSKU  MatchedBy = "customer_sku"
	ByCustomerName MatchedBy = "customer_name"
	ByPointer      MatchedBy = "pointer"
	ByPick         MatchedBy = "picked" // order lines only
	BySKUPrefix    MatchedBy = "sku_prefix"
	ByUPCPrefix    MatchedBy = "upc_prefix"
	ByText         MatchedBy = "text"
	ByTextPartial  MatchedBy = "text_partial"
	ByCodePartial  MatchedBy = "code_partial"
)

// Warning is a doubt, with a code for programs and a sentence for people.
type Warning struct {
	Code    string `json:"code"`
	Message string `json:"message"`
}

// Explanation shows how an answer came about.
type Explanation struct {
	Readings  []Reading      `json:"readings"`
	Records   []StoredRecord `json:"records"`
	Decisions []Decision     `json:"decisions"`
}

// Reading is one way in which the query was looked up.
type Reading struct {
	Rank   int      `json:"rank"`
	Kind   string   `json:"kind"`
	Values []string `json:"values"`
}

// StoredRecord is a record as the engine holds it, before any merge.
type StoredRecord struct {
	ID            string       `json:"id"`
	Source        *string      `json:"source"`
	Name          string       `json:"name"`
	Pack          *string      `json:"pack"`
	SKU           *string      `json:"sku"`
	UPC           *string      `json:"upc"`
	UPCCase       *string      `json:"upcCase"`
	UnitOfMeasure *string      `json:"unitOfMeasure"`
	Price         *json.Number `json:"price"`
	Currency      *string      `json:"currency"`
	PriceFrom     *string      `json:"priceFrom"`
	FormerKeys    []string     `json:"formerKeys,omitempty"`
	// MatchedBy is nil for a record that the query did not hit.
	MatchedBy *MatchedBy `json:"matchedBy"`
}

// Decision is what the merge made of one good's records.
type Decision struct {
	KeptID      string       `json:"keptId"`
	Source      *string      `json:"source"`
	AbsorbedIDs []string     `json:"absorbedIds"`
	Rule        *string      `json:"rule"`
	Price       *json.Number `json:"price"`
	PriceFrom   *string      `json:"priceFrom"`
	Hidden      bool         `json:"hidden"`
	Warnings    []Warning    `json:"warnings"`
	// Name is the kept record's, and AbsorbedNames are in the order of AbsorbedIDs. A shadow sample that an
	// earlier release stored has no names and no currency.
	Name          string   `json:"name,omitempty"`
	AbsorbedNames []string `json:"absorbedNames,omitempty"`
	Currency      string   `json:"currency,omitempty"`
}

// ShadowOutcome is what the merge would have made of one answer of a connection in shadow mode.
type ShadowOutcome struct {
	Query string
	// Decisions are the answer's goods that would have absorbed a record or been hidden.
	Decisions []Decision
}
