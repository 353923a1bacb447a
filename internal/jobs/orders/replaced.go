package orders

import (
	"slices"
	"strings"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/lookup/query"
	"github.com/onepart/onepart/internal/lookup/view"
	"github.com/onepart/onepart/merge"
)

// checkReplacedSKU warns of a SKU that a link has given up for another, also once a reconcile has folded its
// record. A customer's entry for that SKU says that a person has seen this before.
func (o *order) checkReplacedSKU(l *line) {
	good := l.good()
	if good == nil || l.Pick != nil || !l.sku.visible().has(good) || l.entries.sku.isFor(good) {
		return
	}
	hasSKU := func(record *merge.Record) bool {
		return l.sku.reading.RankSKU(query.CodesOf(record)).IsWholeCode()
	}
	if strings.TrimSpace(good.Kept.SKU) == "" || hasSKU(good.Kept) {
		return
	}
	if slices.ContainsFunc(o.View.WithFolded(view.Closure{Records: good.Records()}).Records, hasSKU) {
		l.warn(domain.SKUReplaced, "The SKU %s was replaced by %s.", l.sku.text, nameOf(good))
	}
}
