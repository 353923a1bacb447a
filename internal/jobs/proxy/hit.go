package proxy

import (
	"encoding/json"
	"slices"

	"github.com/shopspring/decimal"
	"github.com/tidwall/gjson"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/lookup"
	"github.com/onepart/onepart/internal/storage/collection"
	"github.com/onepart/onepart/merge"
)

// hitNote is what a merged hit adds.
type hitNote struct {
	PriceFrom *string          `json:"priceFrom"`
	MergedIDs []string         `json:"mergedIds"`
	Warnings  []domain.Warning `json:"warnings"`
	// TwinHighlight is the highlight of the twin that the words found, whole.
	TwinHighlight json.RawMessage `json:"twinHighlight,omitempty"`
}

// visibleGood is a family's good with only the records that the caller's key has read. It is nil for a
// record that is no good's.
func visibleGood(family *lookup.Family) *merge.Good {
	if family.Good == nil {
		return nil
	}
	good := *family.Good
	good.Absorbed = slices.DeleteFunc(slices.Clone(good.Absorbed), func(r *merge.Record) bool { return !slices.Contains(family.Members, r.Handle) })
	good.Lender, good.Price = nil, decimal.Decimal{}
	switch {
	case len(family.Priced) > 0:
		giver := family.Stored[slices.IndexFunc(family.Stored, func(r *merge.Record) bool { return r.Handle == family.PriceRecord() })]
		good.Price, _ = giver.Price()
		if giver.Handle != family.Kept() {
			good.Lender = giver
		}
	case !good.Has(merge.NoPrice):
		good.Warnings = append(slices.Clip(good.Warnings), merge.NoPrice)
	}
	if len(good.Absorbed) == 0 && len(family.Good.Absorbed) > 0 {
		// These two would tell of records that the key hides.
		good.Warnings = slices.DeleteFunc(slices.Clone(good.Warnings), func(w merge.Warning) bool { return w == merge.PriceConflict || w == merge.BarcodeDiffers })
	}
	return &good
}

// hitOf is a row as a hit: the kept document with the good's price, and what the words matched.
func (m *merger) hitOf(r *row, good *merge.Good) string {
	kept, by := m.documents.get(r.Kept()), m.documents.get(r.by.id)
	out := edit(kept.raw.Raw)
	var note hitNote
	if by.id != "" && by.id != kept.id && !m.isBrowse() {
		if !r.keptIsHit {
			out = withTwinHighlights(out, by, kept.document)
		}
		note.TwinHighlight = json.RawMessage(by.raw.Get("highlight").Raw)
		out = out.copy(by.raw, "text_match", "text_match_info")
	}
	out = out.copy(r.by.raw, "vector_distance", "hybrid_search_info", "search_index", "collection")
	if r.by.isPinned {
		out = out.set("curated", true).remove("text_match").remove("text_match_info")
	} else if kept.isPinned {
		out = out.remove("curated")
	}
	if r.PriceRecord() != kept.id {
		out = out.setRaw("document", m.withPrices(kept.document, m.documents.get(r.PriceRecord()).document))
	}
	if !m.search.Params.Shows("id") {
		out = out.remove("document.id")
	}
	if good == nil || len(good.Absorbed) == 0 && good.Lender == nil && !slices.ContainsFunc(good.Warnings, func(w merge.Warning) bool { return w != merge.NoPrice }) {
		return string(out)
	}
	m.describe(good, &note)
	return string(out.set("onepart", note))
}

// withPrices gives a document the price fields of the record that lends. A price that only the kept record
// has is taken away, or the good would show a mix of two records' prices.
func (m *merger) withPrices(kept, lender gjson.Result) string {
	document := edit(kept.Raw)
	for _, field := range m.fields.prices {
		own, ownPath := valueOf(kept, field)
		lent, path := valueOf(lender, field)
		if own.Exists() && (lent.Exists() && path != ownPath || !lent.Exists() && (own.Type == gjson.JSON || own.Float() > 0)) {
			document = document.remove(ownPath)
		}
		if lent.Exists() {
			document = document.setRaw(path, lent.Raw)
		}
	}
	return string(document)
}

// withTwinHighlights takes over the highlights that do not contradict the kept document. A client shows
// a highlight in place of its field, which would put the twin's outdated barcode on the good.
func withTwinHighlights(out editedJSON, twin hit, kept gjson.Result) editedJSON {
	fits := func(field string) bool {
		own, _ := valueOf(kept, field)
		theirs, _ := valueOf(twin.document, field)
		return own.String() == "" || own.Raw == theirs.Raw
	}
	highlight := edit("{}")
	for field, value := range twin.raw.Get("highlight").ForEach {
		if fits(field.Str) {
			highlight = highlight.setRaw(gjson.Escape(field.Str), value.Raw)
		}
	}
	out = out.setRaw("highlight", string(highlight))
	if older := twin.raw.Get("highlights"); older.Exists() {
		var fitting []string
		for _, value := range older.ForEach {
			if fits(value.Get("field").Str) {
				fitting = append(fitting, value.Raw)
			}
		}
		out = out.setRaw("highlights", jsonArray(fitting))
	}
	return out
}

// describe says no more of a good than the key lets the caller read.
func (m *merger) describe(good *merge.Good, note *hitNote) {
	shows := func(role collection.Role) bool { return m.search.Key.Fixed.Shows(m.fields.layout.Name(role)) }
	showsPrices := shows(collection.ListPrice) && (shows(collection.Price1) || m.search.Key.Fixed["include_fields"] != "")
	idOf := good.IDOf
	if !shows(collection.ID) {
		idOf = func(r *merge.Record) string { return r.Handle }
	}
	note.MergedIDs, note.Warnings = []string{}, []domain.Warning{}
	for _, absorbed := range good.Absorbed {
		note.MergedIDs = append(note.MergedIDs, idOf(absorbed))
	}
	if showsPrices && (good.Lender != nil || shows(collection.PriceFrom)) {
		note.PriceFrom = domain.Optional(good.PriceFrom())
		if good.Lender != nil {
			note.PriceFrom = new(idOf(good.Lender))
		}
	}
	for _, warning := range good.Warnings {
		tellsOfPrices := warning == merge.NoPrice || warning == merge.PriceConflict
		if showsPrices || !tellsOfPrices {
			note.Warnings = append(note.Warnings, domain.NewWarning(string(warning)))
		}
	}
}
