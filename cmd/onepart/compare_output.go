package main

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/onepart/onepart/internal/jobs/adopt/compare"
)

func routePath(route compare.RouteName) string {
	if route == compare.Typesense {
		return "/typesense"
	}
	return "/api/erp/parts"
}

func (c *compareCommand) print(p *program, r *compare.Report) error {
	latency := func(l compare.Latency) string {
		return fmt.Sprintf("median %.1f ms, 95th percentile %.1f ms", l.Median, l.P95)
	}
	summary := [][]string{{"Route", routePath(r.Route)}}
	for _, name := range slices.Sorted(maps.Keys(r.Params)) {
		summary = append(summary, []string{"  " + name, r.Params[name]})
	}
	count := func(label string, n int) { summary = append(summary, []string{label, strconv.Itoa(n)}) }
	count("Queries", r.Queries)
	count("  answered only by onepart", r.NewlyAnswered)
	count("  answered by neither", r.Unanswered)
	if r.Route == compare.Typesense {
		count("Answers not exact", r.InexactAnswers())
		for _, reason := range slices.Sorted(maps.Keys(r.Inexact)) {
			count("  "+reason, r.Inexact[reason])
		}
	}
	count("Rows merged", r.RowsMerged)
	count("Prices gained", r.PricesGained)
	count("Prices changed", r.PricesChanged)
	count("Intermediates hidden", r.Hidden)
	count("Goods on a later page", r.LaterPage)
	if r.Route == compare.Typesense {
		count("Goods filtered by price", r.Filtered)
	} else {
		count("Guesses left out", r.Guesses)
	}
	count("Goods lost", r.Lost)
	err := p.printTable(nil, append(summary, []string{"Plain search", latency(r.Latency.Plain)}, []string{"onepart", latency(r.Latency.Onepart)}))
	rows, left := c.changeRows(r.Changes)
	if err != nil || len(rows) == 0 {
		return err
	}
	p.printf("")
	if err = p.printTable([]string{"CHANGE", "QUERY", "ID", "NAME", "DETAIL"}, rows); left > 0 {
		p.printf("and %d more; --all lists every change", left)
	}
	return err
}

// changeRows lists the gravest changes first, and counts those that it leaves out.
func (c *compareCommand) changeRows(changes []compare.Change) (rows [][]string, left int) {
	const shownOfAKind = 10
	kinds := []compare.Kind{compare.Lost, compare.PriceChanged, compare.Hidden, compare.Filtered, compare.LaterPage, compare.Guess}
	if c.All {
		kinds = append(kinds, compare.PriceGained, compare.Merged)
	}
	for _, kind := range kinds {
		shown := 0
		for _, change := range changes {
			switch {
			case change.Kind != kind:
			case shown == shownOfAKind && kind != compare.Lost && !c.All:
				left++
			default:
				shown++
				rows = append(rows, []string{string(kind), change.Query, change.ID, change.Name, change.Detail})
			}
		}
	}
	return rows, left
}
