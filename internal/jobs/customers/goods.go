package customers

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/lookup"
	"github.com/onepart/onepart/internal/lookup/query"
	"github.com/onepart/onepart/internal/lookup/view"
	"github.com/onepart/onepart/merge"
)

// goodName is how an entry or a row names a good: by a record's id, or by our SKU.
type goodName struct {
	text, source string
	isSKU        bool
	// isStored marks the identity that an entry was saved with, in which no source means none.
	isStored bool
}

func (n goodName) String() string {
	text := fmt.Sprintf("the id %q", n.text)
	if n.isSKU {
		text = fmt.Sprintf("the SKU %q", n.text)
	}
	if n.source != "" {
		text += fmt.Sprintf(" in the source %q", n.source)
	}
	return text
}

// good is what a goodName leads to. It has a part, or else a fault that says why not.
type good struct {
	part  *domain.Part
	fault string
	// record is the one that was named, which need not be the one that the merge keeps.
	record merge.Ref
	// unit is the part's, in its canonical spelling.
	unit string
	// skus are those of all the good's records, with their former keys.
	skus []string
}

// findGoods looks up all the names together.
func (b *Book) findGoods(ctx context.Context, names []goodName) (map[goodName]*good, error) {
	goods := make(map[goodName]*good, len(names))
	var distinct []goodName
	for _, name := range names {
		if _, isListed := goods[name]; !isListed {
			goods[name], distinct = nil, append(distinct, name)
		}
	}
	if len(distinct) == 0 {
		return goods, nil
	}
	return lookup.ForOrder(ctx, b.Lookups, b.Scope, func(l *lookup.Lookup) (map[goodName]*good, error) {
		probes := make([]lookup.Probe, len(distinct))
		for i, name := range distinct {
			switch ref := (merge.Ref{Source: name.source, ID: name.text}); {
			case name.isSKU:
				probes[i] = b.bySKU(l, name)
			case name.isStored:
				probes[i] = l.ByStoredRef(ref)
			default:
				probes[i] = l.ByID(ref)
			}
		}
		resolved, err := l.Resolve(ctx, probes)
		for i := range resolved {
			goods[distinct[i]] = goodOf(l, distinct[i], &resolved[i])
		}
		return goods, err
	})
}

// bySKU takes no other spelling of the SKU but its letter case, since nobody looks at what a row is bound to.
func (b *Book) bySKU(l *lookup.Lookup, name goodName) lookup.Probe {
	reading := query.Read(name.text, b.Scope.Connection)
	source, _ := l.Policy.CanonicalSource(name.source)
	check := func(record *merge.Record) query.Ranking {
		if !strings.EqualFold(strings.TrimSpace(record.SKU), name.text) || source != "" && source != l.Policy.Ref(record).Source {
			return query.Ranking{}
		}
		return query.Ranking{Rank: query.AsTyped}
	}
	probe := lookup.Probe{
		Candidates: func(v *view.View) view.Candidates { return v.ByKeys(reading.Keys()) },
		Pick:       func(records []*merge.Record) []lookup.Hit { return lookup.HitsAmong(records, check) },
	}
	reading.AddSKUs(&probe.Codes)
	return probe
}

func goodOf(l *lookup.Lookup, name goodName, resolved *lookup.Resolved) *good {
	rows := resolved.Visible()
	switch {
	case len(rows) == 0 && resolved.HasHidden():
		return &good{fault: fmt.Sprintf("the good with %s is not for sale", name)}
	case len(rows) == 0:
		return &good{fault: fmt.Sprintf("no good has %s", name)}
	case len(rows) > 1:
		first, second := l.Policy.Ref(rows[0].Good.Kept), l.Policy.Ref(rows[1].Good.Kept)
		remedy := "give the id of one"
		if first.Source != second.Source {
			remedy = "give the source"
		}
		return &good{fault: fmt.Sprintf("several goods have %s, such as %q and %q: %s", name, first, second, remedy)}
	}
	found := &good{part: new(domain.PartOf(rows[0].Good, "", &l.Policy)), unit: l.Policy.Unit(rows[0].Good.Kept.Unit)}
	records := rows[0].Good.Records()
	for _, record := range records {
		found.skus = append(append(found.skus, strings.TrimSpace(record.SKU)), record.FormerKeys...)
	}
	// The other hits are of hidden goods.
	hit := resolved.Hits[slices.IndexFunc(resolved.Hits, func(hit lookup.Hit) bool {
		return slices.ContainsFunc(records, func(record *merge.Record) bool { return record.Handle == hit.Record.Handle })
	})]
	found.record = l.Policy.Ref(hit.Record)
	if hit.Rank == query.Drifted {
		found.record = foldedRef(&l.Policy, name, hit.Record)
	}
	return found
}

// foldedRef is the identity of the record that a former key stands for, which an undo would bring back.
// A reconcile keeps the id of a record from another source twice: alone, and as "source:id".
func foldedRef(policy *merge.Policy, name goodName, kept *merge.Record) merge.Ref {
	ref := merge.Ref{Source: name.source, ID: name.text}
	if source, id, isQualified := strings.Cut(ref.ID, ":"); isQualified && ref.Source == "" && slices.Contains(kept.FormerKeys, id) {
		ref = merge.Ref{Source: source, ID: id}
	}
	if ref.Source == "" {
		ref.Source = kept.Source
		for _, key := range kept.FormerKeys {
			if source, isQualified := strings.CutSuffix(key, ":"+ref.ID); isQualified {
				ref.Source = source
			}
		}
	}
	ref.Source, _ = policy.CanonicalSource(ref.Source)
	return ref
}

func (g *good) hasSKU(sku string) bool {
	return slices.ContainsFunc(g.skus, func(own string) bool { return strings.EqualFold(own, sku) })
}
