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
)

type keyText struct {
	column column
	text   string
}

// key is a code or a name that some lines give, with the goods that have it.
type key struct {
	keyText
	reading *query.Reading // nil for a name
	lookup.Resolved
	goods goodList
}

func (k *key) hasHits() bool { return k != nil && len(k.Hits) > 0 }

func (o *order) key(c column, text string) *key {
	id := keyText{c, strings.TrimSpace(text)}
	if known := o.keysByText[id]; known != nil {
		return known
	}
	k := &key{keyText: id}
	if c != nameColumn {
		k.reading = query.Read(text, o.scope.Connection)
	}
	o.keys, o.keysByText[id] = append(o.keys, k), k
	return k
}

func (o *order) resolveKeys(ctx context.Context) error {
	probes := make([]lookup.Probe, len(o.keys))
	for i, k := range o.keys {
		switch k.column {
		case skuColumn:
			probes[i] = bySKU(k.reading)
		case upcColumn:
			probes[i] = byUPC(k.reading)
		case nameColumn:
			probes[i] = o.byName(k.text)
		}
	}
	resolved, err := o.Resolve(ctx, probes)
	for i := range resolved {
		o.keys[i].Resolved, o.keys[i].goods = resolved[i], newGoodList(resolved[i].Visible())
	}
	return err
}

// bestByCode keeps the records that any of the checks passes, at the best rank that one has.
func bestByCode(records []*merge.Record, checks ...func(query.StoredCodes) query.Ranking) []lookup.Hit {
	return lookup.BestAmong(records, func(record *merge.Record) (best query.Ranking) {
		stored := query.CodesOf(record)
		for _, check := range checks {
			best = best.Or(check(stored))
		}
		return best
	})
}

// byUPC never reads the column as a SKU.
func byUPC(r *query.Reading) lookup.Probe {
	probe := lookup.Probe{
		Candidates: func(v *view.View) view.Candidates { return v.ByCode(r) },
		Pick: func(records []*merge.Record) []lookup.Hit {
			return bestByCode(records, r.RankBarcode, r.RankFormerBarcode)
		},
	}
	r.AddBarcodes(&probe.Codes)
	return probe
}

// bySKU reads the column as a barcode only when it is no SKU. A former key outranks a drifted SKU.
func bySKU(r *query.Reading) lookup.Probe {
	probe := byUPC(r)
	probe.Pick = func(records []*merge.Record) []lookup.Hit {
		hits := bestByCode(records, r.RankSKU)
		if len(hits) > 0 && hits[0].Rank < query.Drifted {
			return hits
		}
		if other := bestByCode(records, r.RankBarcode, r.RankFormerKey); len(hits) == 0 || len(other) > 0 && other[0].By == domain.ByFormerKey {
			return other
		}
		return hits
	}
	r.AddSKUs(&probe.Codes)
	r.AddDrifted(&probe.Drifted)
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
		Words:      stableWords(text),
	}
}

// stableWords are those that every spelling of the name shares: not its sizes, unless it has no others.
func stableWords(name string) []string {
	all := slices.DeleteFunc(strings.Fields(name), func(word string) bool { return !words.HasText(word) })
	stable := slices.DeleteFunc(slices.Clone(all), func(word string) bool {
		return words.HasDigit(word) || words.IsUnit(words.Normalize(word))
	})
	if len(stable) == 0 {
		return all
	}
	return stable
}
