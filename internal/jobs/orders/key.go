package orders

import (
	"context"
	"slices"
	"strings"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/ground/text/words"
	"github.com/onepart/onepart/internal/lookup"
	"github.com/onepart/onepart/internal/lookup/query"
	"github.com/onepart/onepart/internal/lookup/view"
	"github.com/onepart/onepart/merge"
)

type column int

const (
	skuColumn column = iota
	upcColumn
	nameColumn
	pickedID
	rememberedID
)

type keyText struct {
	column column
	text   string
	source string // of an id
}

// key is a code, a name or an id that some lines give, with the goods that have it.
type key struct {
	keyText
	reading *query.Reading // nil but for a code
	lookup.Resolved
	goods goodList
	// pieceOf is a record of another good that has the code inside a longer one.
	pieceOf *merge.Record
}

// visible is empty for a key that the line lacks.
func (k *key) visible() goodList {
	if k == nil {
		return goodList{}
	}
	return k.goods
}

func (o *order) key(id keyText) *key {
	id.text = strings.TrimSpace(id.text)
	if known := o.keysByText[id]; known != nil {
		return known
	}
	k := &key{keyText: id}
	if id.column == skuColumn || id.column == upcColumn {
		k.reading = query.Read(id.text, o.scope.Connection)
	}
	o.keys, o.keysByText[id] = append(o.keys, k), k
	return k
}

func (o *order) resolveKeys(ctx context.Context) error {
	probes := make([]lookup.Probe, len(o.keys))
	for i, k := range o.keys {
		switch k.column {
		case skuColumn:
			probes[i] = o.bySKU(k.reading)
		case upcColumn:
			probes[i] = o.byUPC(k.reading)
		case nameColumn:
			probes[i] = o.byName(k.text)
		case pickedID:
			probes[i] = o.byPick(merge.Ref{Source: k.source, ID: k.text})
		case rememberedID:
			probes[i] = o.ByStoredRef(merge.Ref{Source: k.source, ID: k.text})
		}
	}
	resolved, err := o.Resolve(ctx, probes)
	for i := range resolved {
		o.keys[i].Resolved, o.keys[i].goods = resolved[i], newGoodList(resolved[i].Visible())
		o.findPiece(o.keys[i])
	}
	return err
}

// bestByCode keeps the records that any of the checks passes, at the best rank that one has. Of the doubtful
// readings of a barcode it keeps only the likeliest.
func (o *order) bestByCode(records []*merge.Record, checks ...func(query.StoredCodes) query.Ranking) []lookup.Hit {
	hits := lookup.AtBestRank(o.CodeHitsAmong(records, func(record *merge.Record) (best query.Ranking) {
		stored := query.CodesOf(record)
		for _, check := range checks {
			best = best.Or(check(stored))
		}
		return best
	}))
	if len(hits) == 0 || hits[0].Rank < query.Drifted {
		return hits
	}
	likeliest := hits[0].Via
	return slices.DeleteFunc(hits, func(hit lookup.Hit) bool { return hit.Via != likeliest })
}

// byUPC reads the column as a SKU only where that SKU is a barcode, and no record has it as its barcode.
func (o *order) byUPC(r *query.Reading) lookup.Probe {
	probe := lookup.Probe{
		Candidates: func(v *view.View) view.Candidates { return v.ByCode(r) },
		Pick: func(records []*merge.Record) []lookup.Hit {
			hits := o.bestByCode(records, r.RankBarcode, r.RankFormerBarcode)
			if len(hits) > 0 && hits[0].Rank < query.Drifted {
				return hits
			}
			return o.bestByCode(records, r.RankBarcode, r.RankFormerBarcode, r.RankSKUAsBarcode)
		},
	}
	r.AddBarcodes(&probe.Codes)
	return probe
}

// bySKU reads the column as a barcode only when it is no SKU. A former key outranks a drifted SKU.
func (o *order) bySKU(r *query.Reading) lookup.Probe {
	probe := o.byUPC(r)
	probe.Pick = func(records []*merge.Record) []lookup.Hit {
		hits := o.bestByCode(records, r.RankSKU)
		if len(hits) > 0 && hits[0].Rank < query.Drifted {
			return lookup.ClosestSpelled(r, append(hits, o.closerFormerKeys(r, records, hits[0])...))
		}
		other := o.bestByCode(records, r.RankBarcode, r.RankFormerKey, r.RankSKUAsBarcode)
		if len(hits) == 0 || len(other) > 0 && other[0].By == domain.ByFormerKey && other[0].Rank < query.Drifted {
			return lookup.ClosestSpelled(r, other)
		}
		return hits
	}
	r.AddSKUs(&probe.Codes)
	return probe
}

// closerFormerKeys finds the records that once had the code as it is written, where the SKUs only read like it.
func (o *order) closerFormerKeys(r *query.Reading, records []*merge.Record, bySKU lookup.Hit) []lookup.Hit {
	spelling := r.SpellingIn(bySKU.Record)
	if spelling == query.AsWritten {
		return nil
	}
	return slices.DeleteFunc(o.bestByCode(records, r.RankFormerKey), func(hit lookup.Hit) bool { return r.SpellingIn(hit.Record) >= spelling })
}

// byPick takes an id with no source as a part with none shows it, and failing that in any source.
func (o *order) byPick(ref merge.Ref) lookup.Probe {
	probe := o.ByID(ref)
	inAnySource := probe.Pick
	probe.Pick = func(records []*merge.Record) []lookup.Hit {
		hits := inAnySource(records)
		if i := slices.IndexFunc(hits, func(hit lookup.Hit) bool { return o.Policy.Ref(hit.Record) == ref }); i >= 0 {
			return hits[i : i+1]
		}
		return hits
	}
	return probe
}

// byName finds the records whose name, with or without their pack, is equal to the line's.
func (o *order) byName(text string) lookup.Probe {
	name := words.Normalize(text)
	check := func(record *merge.Record) query.Ranking {
		if words.Normalize(record.Name) != name && o.Policy.Key(record).Name != name {
			return query.Ranking{}
		}
		return query.Ranking{Rank: query.AsTyped, By: domain.ByName}
	}
	return lookup.Probe{
		Candidates: func(v *view.View) view.Candidates { return v.ByName(name) },
		Pick:       func(records []*merge.Record) []lookup.Hit { return lookup.HitsAmong(records, check) },
	}
}
