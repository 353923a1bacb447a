package search

import (
	"cmp"
	"slices"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/ground/text/words"
)

const (
	// A query with few surplus words is worth a long read, since it is likely to hold the answer.
	longRead  = 100
	shortRead = 20
)

// nearQuery is rank 5: the query as words of which any may be surplus.
type nearQuery struct {
	words    []*nearWord
	loneCode string // the query, if it could be part of a code
	capped   bool   // once it has run: there were more near misses than it kept
}

func newNearQuery(r *reading, connection *config.Connection) *nearQuery {
	const minPrintedBarcode = 8
	q := &nearQuery{}
	switch {
	case len(r.fields) > 1 && len(r.scan.Digits) >= minPrintedBarcode:
		q.loneCode = r.scan.Digits // a barcode in its printed groups, which are no words
	case len(r.fields) == 1:
		q.loneCode = r.typed
		fallthrough
	default:
		q.words = newNearWords(nearFields(r.fields), connection)
	}
	return q
}

func (q *nearQuery) texts() []string {
	texts := make([]string, len(q.words))
	for i, word := range q.words {
		texts[i] = word.text
	}
	return texts
}

// queries looks for runs of adjacent words. Surplus words then spoil only the runs that hold them,
// and those cost little, since they find nothing.
func (q *nearQuery) queries() []Query {
	var queries []Query
	var asked [][]*nearWord
	ask := func(run []*nearWord, limit int, term func(*nearWord) Term) {
		if len(run) == 0 || slices.ContainsFunc(asked, func(other []*nearWord) bool { return slices.Equal(other, run) }) {
			return
		}
		query := Query{Limit: limit}
		for _, word := range run {
			query.Terms = append(query.Terms, term(word))
		}
		asked, queries = append(asked, run), append(queries, query)
	}
	without := func(drop func(*nearWord) bool) []*nearWord { return slices.DeleteFunc(slices.Clone(q.words), drop) }

	all := without((*nearWord).tooShort)
	if slices.ContainsFunc(all, (*nearWord).canLoosen) {
		ask(all, longRead/2, (*nearWord).looseTerm)
		asked = nil
	}
	for length := len(all); length >= 2; length-- {
		for start := range len(all) - length + 1 {
			if run := all[start : start+length]; length >= len(all)-2 {
				ask(run, longRead, (*nearWord).term)
			} else if length <= 3 {
				ask(run, shortRead, (*nearWord).term)
			}
		}
	}
	// An engine may index a number in a way that no spelling finds, so try without them too.
	lettered := without(func(word *nearWord) bool { return word.tooShort() || words.HasDigit(word.text) })
	ask(lettered, longRead, (*nearWord).term)
	if len(all) <= 2 {
		lettered = all
	}
	for _, word := range longest(lettered, 4) {
		ask([]*nearWord{word}, shortRead, (*nearWord).term)
	}
	if codes := q.codes(); !codes.IsZero() {
		queries = append(queries, Query{Codes: codes, Limit: longRead})
	}
	return queries
}

func longest(all []*nearWord, count int) []*nearWord {
	all = slices.Clone(all)
	slices.SortStableFunc(all, func(a, b *nearWord) int { return cmp.Compare(len(b.text), len(a.text)) })
	return all[:min(count, len(all))]
}

func (q *nearQuery) codes() Codes {
	codes := partialCodes(q.loneCode)
	for _, word := range q.words {
		if word.code != nil {
			word.code.addWholeCodes(&codes, false)
			word.code.addDriftedCodes(&codes)
		}
	}
	return codes
}
