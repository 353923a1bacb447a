package orders

import (
	"math"

	"github.com/onepart/onepart/internal/ground/domain"
)

func (o *order) result(l *line) domain.LineResult {
	result := domain.LineResult{Ref: l.Ref, Status: l.status, NeedsReview: l.Pick == nil || !l.Pick.LeaveOut, Candidates: o.Parts(l.candidates)}
	for i, row := range l.candidates {
		if score, isScored := l.scores[row.Good.Kept.Handle]; isScored {
			const hundredths = 100
			result.Candidates[i].Score = new(math.Round(score*hundredths) / hundredths)
		}
	}
	if l.good() != nil {
		b := o.book(l)
		result.Part, result.Booking = new(domain.PartOf(l.good(), l.row.By, &o.Policy)), b.booking()
		result.NeedsReview = b.cannotBook || l.Pick == nil && (len(l.warnings) > 0 || !b.hasSurePrice())
		if l.Pick != nil && o.hasCustomer && !b.cannotBook {
			result.Remember = b.entryToRemember()
		}
	}
	result.Warnings = l.warnings
	return result
}
