package proxy

import (
	"context"
	"slices"

	"github.com/onepart/onepart/internal/storage/searchapi"
)

// listWords finds the goods of which any record has the words, and which pass the filter as goods.
func (m *merger) listWords(ctx context.Context) (*listing, error) {
	const mostRounds = 8
	var failed []string
	for round := 1; ; round++ {
		rows, hits, err := m.matchWords(ctx, searchapi.NotIDs(failed))
		if err != nil || len(rows) > 0 || len(hits) == 0 || round == mostRounds {
			listing := m.newListing(rows, hits)
			listing.isAsFound = listing.isAsFound && round == 1
			return listing, err
		}
		// These hits, whose goods all fail, have kept Typesense from going on to typos and dropped words.
		if failed, err = filterable(append(failed, idsOf(hits)...)); err != nil {
			return nil, err
		}
	}
}

// matchWords gives the goods among the documents that pass a further filter, and the hits that it met.
func (m *merger) matchWords(ctx context.Context, further string) (rows []row, hits []hit, err error) {
	filter := searchapi.And(m.keptFilter(), further)
	var wider []hit
	err = together(
		func() (err error) { hits, err = m.listHits(ctx, filter, false); return err },
		func() (err error) {
			// A twin may have the words and lack what the filter asks for.
			if len(m.conditions.kept) > 0 {
				wider, err = m.listHits(ctx, searchapi.And(searchapi.Join(m.conditions.shared()), further), false)
			}
			return err
		},
	)
	if err != nil {
		return nil, nil, err
	}
	rows, twins, err := m.admittedRows(ctx, hits, wider)
	if found := setOf(idsOf(hits)); err == nil && slices.ContainsFunc(twins, func(id string) bool { return !found[id] }) {
		// With these twins in the filter, Typesense ranks them, and knows that it need not try typos.
		if twins, err = filterable(twins); err != nil {
			return nil, nil, err
		}
		if hits, err = m.listHits(ctx, "("+filter+") || "+searchapi.IDs(twins), false); err != nil {
			return nil, nil, err
		}
		rows, _, err = m.admittedRows(ctx, hits, nil)
	}
	if err == nil {
		rows, err = m.passingAll(ctx, m.conditions.others, rows)
	}
	return rows, hits, err
}

// admittedRows makes rows of the hits, without the goods that only a twin found and whose kept record
// fails. It also gives the twins that stand for a good, those among the wider hits too.
func (m *merger) admittedRows(ctx context.Context, hits, wider []hit) (rows []row, twins []string, err error) {
	all := slices.Concat(hits, wider)
	families, err := m.familiesOf(ctx, all)
	if err != nil {
		return nil, nil, err
	}
	if rows, err = m.collapse(hits, families); err != nil {
		return nil, nil, err
	}
	doubtful := slices.DeleteFunc(slices.Clone(rows), func(r row) bool { return !r.isByTwinAlone() })
	found := setOf(idsOf(all))
	for _, h := range wider {
		if family := families.Of(h.id); !found[family.Kept()] && !family.IsHidden {
			doubtful = append(doubtful, row{Family: family, by: h})
		}
	}
	admitted, err := m.admitKept(ctx, recordsOn(keptSide, doubtful))
	for _, r := range doubtful {
		if admitted[r.Kept()] {
			twins = append(twins, r.by.id)
		} else {
			m.leftOut = append(m.leftOut, r.by.id)
		}
	}
	return slices.DeleteFunc(rows, func(r row) bool { return r.isByTwinAlone() && !admitted[r.Kept()] }), twins, err
}

// admitKept picks the kept records that pass the filter and that nobody hid from this search. They lack
// its words, so they are pinned, which a hidden hit overrules.
func (m *merger) admitKept(ctx context.Context, ids []string) (map[string]bool, error) {
	// The owner's pins would take the same positions.
	const firstPosition = 1_000_000
	if slices.ContainsFunc(ids, func(id string) bool { return !searchapi.CanList(id) }) {
		return m.among(ctx, m.keptFilter(), ids, m.fresh.unseen)
	}
	ids, err := filterable(ids)
	if err != nil {
		return nil, err
	}
	hits, err := m.inChunks(ids, func(chunk []string) (*result, error) {
		return m.recallSearch(ctx, stretch(m.brief(m.matching()), 0, len(chunk)).With(params{
			"filter_by": searchapi.And(searchapi.IDs(chunk), m.keptFilter()), "pinned_hits": pins(chunk, firstPosition), "filter_curated_hits": "true",
			"num_typos": "0", "drop_tokens_threshold": "0", "split_join_tokens": "off", "prefix": "false", "infix": "",
		}), m.fresh.unseen, "")
	})
	return setOf(idsOf(hits)), err
}
