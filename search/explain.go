package search

import (
	"slices"

	"github.com/onepart/onepart/internal/ground/domain"
)

// explain lists every good that was read, hidden ones too, with its records.
func (l *lookup) explain(f *finding) *Explanation {
	explanation := &Explanation{Readings: f.readings(), Records: []StoredRecord{}, Decisions: []Decision{}}
	matches := map[string]MatchedBy{}
	for _, h := range slices.Backward(f.hits) {
		matches[l.records[h.at].Handle] = h.by
	}
	for _, r := range slices.Concat(f.rows.visible(), f.rows.hidden) {
		explanation.Decisions = append(explanation.Decisions, domain.DecisionOf(r.good, &l.policy))
		for _, record := range r.good.Records() {
			stored := StoredRecordOf(record, l.policy)
			stored.MatchedBy = domain.PartOf(r.good, matches[record.Handle], &l.policy).MatchedBy
			explanation.Records = append(explanation.Records, stored)
		}
	}
	return explanation
}

func (f *finding) readings() []Reading {
	readings := []Reading{}
	add := func(rank rank, kind string, values ...string) {
		if len(values) > 0 && values[0] != "" {
			readings = append(readings, Reading{Rank: int(rank), Kind: kind, Values: values})
		}
	}
	r := f.reading
	if r.sku.folded == "" {
		return readings
	}
	add(asTyped, "code", r.typed)
	add(equalCode, string(BySKU), r.sku.folded)
	add(equalCode, "barcode", r.barcodes...)
	add(drifted, string(BySKUSuffix), r.stems...)
	if len(r.cuts) > 0 {
		add(drifted, string(BySKUTruncated), r.sku.text)
	}
	for _, query := range r.partialQueries() {
		add(partial, string(BySKUPrefix), query.Codes.SKUPrefixes...)
		add(partial, string(ByUPCPrefix), query.Codes.BarcodePrefixes...)
		add(partial, string(ByText), query.Words...)
	}
	if f.near != nil {
		add(nearMiss, string(ByTextPartial), f.near.texts()...)
		add(nearMiss, string(ByCodePartial), f.near.loneCode)
	}
	return readings
}
