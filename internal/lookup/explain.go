package lookup

import (
	"slices"

	"github.com/onepart/onepart/internal/ground/domain"
)

// explain lists every good that was read, hidden ones too, with its records.
func (l *Lookup) explain(f *finding) *domain.Explanation {
	explanation := &domain.Explanation{Readings: f.reading.Explain(), Records: []domain.StoredRecord{}, Decisions: []domain.Decision{}}
	if f.nearMiss != nil {
		explanation.Readings = append(explanation.Readings, f.nearMiss.Explain()...)
	}
	for _, row := range slices.Concat(f.Visible(), f.hidden) {
		explanation.Decisions = append(explanation.Decisions, domain.DecisionOf(row.Good, &l.Policy))
		for _, record := range row.Good.Records() {
			stored := domain.StoredRecordOf(record, l.Policy)
			// A hit is not taken if its good was found before it.
			if ranking := f.rankings[record.Handle].Or(f.reading.Rank(record)); ranking.By != "" {
				stored.MatchedBy = &ranking.By
			}
			explanation.Records = append(explanation.Records, stored)
		}
	}
	return explanation
}
