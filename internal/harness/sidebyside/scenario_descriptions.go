package main

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/onepart/onepart/merge"
	"github.com/onepart/onepart/search"
)

const orderRounds = 15

// orderKind is a way to write the lines of an order.
type orderKind struct {
	label string
	line  func(good *merge.Record) map[string]string
}

var orderKinds = []orderKind{
	{"SKUs", func(good *merge.Record) map[string]string { return map[string]string{"sku": good.SKU} }},
	{"SKUs with descriptions", func(good *merge.Record) map[string]string {
		return map[string]string{"sku": good.SKU, "name": abbreviated(good.Name)}
	}},
	{"Descriptions alone", func(good *merge.Record) map[string]string { return map[string]string{"name": abbreviated(good.Name)} }},
}

var innerVowel = regexp.MustCompile(`\B[AEIOU]`)

// abbreviated cuts the brand short and takes the vowels out of the style, so that no name is whole.
func abbreviated(name string) string {
	words := strings.Fields(strings.ToUpper(name))
	words[0], words[1] = words[0][:5], innerVowel.ReplaceAllString(words[1], "")
	return strings.Join(words, " ")
}

// measureDescriptions sets an order of descriptions against one of the same goods' SKUs.
func measureDescriptions(ctx context.Context, o options) (*table, error) {
	var labels []string
	for _, kind := range orderKinds {
		labels = append(labels, kind.label)
	}
	t := newTable(fmt.Sprintf("An order of up to %d lines, each for another good; the median of %d.", search.MaxLines, orderRounds), labels...)
	for _, size := range []int{o.documents / o.connections, o.documents} {
		if _, err := onSite(ctx, o, func(s *site) (*table, error) { return t, measureDescriptionsOn(ctx, s, size, t) }); err != nil {
			return t, err
		}
	}
	return t, nil
}

func measureDescriptionsOn(ctx context.Context, s *site, size int, t *table) error {
	records, queries := newInventor().catalog(soleConnection, 2, size)
	if err := s.write(ctx, soleConnection, records); err != nil {
		return err
	}
	goods := slices.DeleteFunc(records, func(r merge.Record) bool { return r.SKU == "" || r.Deleted })
	goods = goods[:min(len(goods), search.MaxLines)]
	for _, engine := range s.engines() {
		onepart, err := s.serve(ctx, engine, queries, 1)
		if err != nil {
			return err
		}
		measured := make(latencies, len(orderKinds))
		for i := range measured {
			measured[i] = make([]series, 1)
		}
		for range orderRounds {
			for i, kind := range orderKinds {
				lines := make([]map[string]string, len(goods))
				for j := range goods {
					lines[j] = kind.line(&goods[j])
				}
				took, err := onepart.order(ctx, lines, func(results []gjson.Result) bool { return isAnsweredWhole(results, goods) })
				measured[i][0] = series{append(measured[i][0].times, took), cmp.Or(measured[i][0].err, err)}
			}
		}
		t.compare(fmt.Sprintf("%d records, %s", size, engine.name), "%.0f ms", measured.median(0))
		onepart.server.stop()
	}
	return nil
}

// isAnsweredWhole wants a good for every line, and the right one first for 95 in 100.
func isAnsweredWhole(results []gjson.Result, goods []merge.Record) bool {
	right := 0
	for i, result := range results {
		first := cmp.Or(result.Get("part.sku").Str, result.Get("candidates.0.sku").Str)
		if first == "" {
			return false
		}
		if first == goods[i].SKU {
			right++
		}
	}
	return 100*right >= 95*len(goods)
}
