package orders

import (
	"context"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/lookup"
	"github.com/onepart/onepart/merge"
)

// holdUnmergedTwins warns of each line that is bound to a record which only stands alone because the
// merge is off. The ERP would take it, and ship nothing for it.
func (o *order) holdUnmergedTwins(ctx context.Context) error {
	if o.scope.Mode == config.On {
		return nil
	}
	var bound []*line
	var hits []lookup.Hit
	for _, l := range o.lines {
		if l.good() != nil {
			bound, hits = append(bound, l), append(hits, lookup.Hit{Record: l.good().Kept})
		}
	}
	goods, err := o.GoodsIfMerged(ctx, hits)
	if err != nil {
		return err
	}
	for _, l := range bound {
		record := l.good().Kept
		switch merged := goods[record.Handle]; {
		case merged == nil:
			l.warn(domain.CodeNotFound, "%s has just left the catalog.", nameOf(l.good()))
		case merged.Kept.Handle != record.Handle:
			l.warn(domain.UnmergedTwin, "%s is a duplicate of %s, and the merge is off.", nameOf(l.good()), nameOf(merged))
			anchor := lookup.Row{Good: new(merge.Unmerged(merged.Kept, o.Policy))}
			l.candidates = union(maxCandidates, []lookup.Row{anchor}, l.candidates)
		case merged.Has(merge.AmbiguousTwin) && !record.IsAnchor():
			l.warn(domain.UnmergedTwin, "%s has no SKU, and may be a duplicate of a product with the same name.", nameOf(l.good()))
		}
	}
	return nil
}
