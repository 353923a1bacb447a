package main

import (
	"context"
	"fmt"
	"hash/crc32"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/onepart/onepart/merge"
	"github.com/onepart/onepart/search"
)

const (
	commonWord = "pack"
	// innerWord is only found inside longer words, since Chinese is written without spaces.
	innerWord = "泡菜"
)

var namesWithInnerWord = []string{"韩式泡菜汤", "四川泡菜鱼调料", "老坛泡菜牛肉面", "自制泡菜坛", "辣白菜泡菜饼"}

// measurePages times searches that could cost in step with the catalog, and should cost in step with the page.
func measurePages(ctx context.Context, o options) (*table, error) {
	return onSite(ctx, o, func(s *site) (*table, error) {
		records, queries := commonWordCatalog(o.records)
		if err := s.write(ctx, soleConnection, records); err != nil {
			return nil, err
		}
		sides, err := s.sides(ctx, queries)
		if err != nil {
			return nil, err
		}
		goods := merge.MergeDuplicateGoods(records, merge.Policy{})
		requests := []request{
			pageOf(goods, commonWord, 1), pageOf(goods, commonWord, 10), pageOf(goods, commonWord, 100),
			pageOf(goods, innerWord, 1),
		}
		t := newTable(fmt.Sprintf("%d records in one connection; medians, at %d goods a page.", len(records), search.MaxLimit), namesOf(sides)...)
		// Each is timed by itself, since Typesense goes on with a search that onepart has given up on.
		for _, r := range requests {
			measured := measureLatency(ctx, sides, [][]request{{r}}, o.latency/4)
			t.compare(fmt.Sprintf("`%s`, page %d, %d searches", r.text, r.page, measured.samples()), "%.2f ms", measured.median(0))
		}
		return t, nil
	})
}

func commonWordCatalog(size int) ([]merge.Record, []query) {
	records, queries := newInventor().catalog(soleConnection, 1, size-len(namesWithInnerWord))
	for i := range records {
		// The name decides, so that twins keep equal names. About one in twenty goes without.
		if crc32.ChecksumIEEE([]byte(records[i].Name))%20 != 0 {
			records[i].Name += " " + commonWord
		}
	}
	for i, name := range namesWithInnerWord {
		records = append(records, merge.Record{ID: fmt.Sprint("zh", i), Name: name, SKU: fmt.Sprint("ZH-", i), Unit: "case"})
	}
	return records, queries
}

// pageOf expects as many different goods with the word as a merge of the whole catalog leaves for the page.
func pageOf(goods []merge.Good, word string, page int) request {
	left := -(page - 1) * search.MaxLimit
	for _, good := range goods {
		if strings.Contains(good.Kept.Name, word) {
			left++
		}
	}
	return request{connection: soleConnection, text: word, limit: search.MaxLimit, page: page, isRight: func(parts []gjson.Result) bool {
		holders := map[string]bool{}
		for _, part := range parts {
			if strings.Contains(part.Get("name").Str, word) {
				holders[part.Get("id").Str] = true
			}
		}
		return len(holders) == len(parts) && len(parts) == min(max(left, 0), search.MaxLimit)
	}}
}
