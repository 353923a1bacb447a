package lookup

import (
	"context"
	"slices"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/lookup/query"
	"github.com/onepart/onepart/merge"
)

// appendCodeHits leaves out a customer's wording, which ranks first but is no code.
func appendCodeHits(codeHits []Hit, hits ...Hit) []Hit {
	for _, hit := range hits {
		if hit.IsWholeCode() && hit.By != domain.ByCustomerName {
			codeHits = append(codeHits, hit)
		}
	}
	return codeHits
}

// ClosestSpelled drops the hits by SKU or former key that another is spelled more closely than, so that AB10 does
// not stand in the way of AB-10.
func ClosestSpelled(reading *query.Reading, hits []Hit) []Hit {
	isSpelled := func(hit Hit) bool {
		return hit.IsWholeCode() && (hit.IsBySKU() || hit.By == domain.ByFormerKey && !reading.RankFormerBarcode(query.CodesOf(hit.Record)).Found())
	}
	closest := query.WithOtherSeparators
	for _, hit := range hits {
		if hit.IsBySKU() || hit.By == domain.ByFormerKey {
			closest = min(closest, reading.SpellingIn(hit.Record))
		}
	}
	return slices.DeleteFunc(slices.Clone(hits), func(hit Hit) bool { return isSpelled(hit) && reading.SpellingIn(hit.Record) > closest })
}

// sureGood is the good that the query names beyond doubt, which a scan may add unseen. It is nil if there is none.
func (l *Lookup) sureGood(ctx context.Context, f *finding) *merge.Good {
	hits := ClosestSpelled(f.reading, f.codeHits)
	isGuess := func(hit Hit) bool {
		doubt, _ := f.reading.DoubtAbout(hit.Ranking, hit.Record)
		return doubt != query.NoDoubt
	}
	proven := slices.DeleteFunc(slices.Clone(hits), isGuess)
	if len(proven) == 0 {
		return nil
	}
	// A guess at another good is a rival too, unless the query is a code as written or a person has said what it means.
	if slices.ContainsFunc(proven, func(hit Hit) bool { return hit.Rank == query.AsTyped || hit.By == domain.ByPointer }) {
		hits = proven
	}
	rows := f.Visible()
	at := slices.IndexFunc(rows, func(row Row) bool { return hasRecord(row.Good, hits[0].Record) })
	if at < 0 || slices.ContainsFunc(hits, func(hit Hit) bool { return !hasRecord(rows[at].Good, hit.Record) }) {
		return nil
	}
	isWhole := slices.ContainsFunc(proven, func(hit Hit) bool { return !f.reading.MayBePiece(hit.Ranking, hit.Record) })
	if !isWhole && l.mayBeAnothersPiece(ctx, f.reading, rows[at].Good) {
		return nil
	}
	return rows[at].Good
}

// mayBeAnothersPiece needs a view, since no engine looks inside codes. If none can be had, the doubt remains.
func (l *Lookup) mayBeAnothersPiece(ctx context.Context, reading *query.Reading, good *merge.Good) bool {
	if l.View != nil {
		return l.OtherWithPiece(reading, good) != nil
	}
	viewing, err := l.service.withView(ctx, l.scope, false)
	return err != nil || viewing.OtherWithPiece(reading, good) != nil
}

// OtherWithPiece returns a record of another good that has the query's digits inside a longer code, or nil.
func (l *Lookup) OtherWithPiece(reading *query.Reading, good *merge.Good) *merge.Record {
	for record := range l.View.ByPiece(reading) {
		if !hasRecord(good, record) {
			return record
		}
	}
	return nil
}

func hasRecord(good *merge.Good, record *merge.Record) bool {
	return slices.ContainsFunc(good.Records(), func(own *merge.Record) bool { return own.Handle == record.Handle })
}
