package search_test

import (
	"context"
	"fmt"
	"os"

	"github.com/shopspring/decimal"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/merge"
	"github.com/onepart/onepart/search"
	"github.com/onepart/onepart/search/embedded"
)

// fixedState is the least State: no links, and a catalog that is written before the first lookup.
// A program that writes later raises the connection's Revision.Catalog, and calls Sync.
type fixedState struct{}

func (fixedState) Revisions(context.Context) (map[string]search.Revision, error) { return nil, nil }

func (fixedState) Links(context.Context, string) ([]merge.Link, error) { return nil, nil }

// Search, Get and Match each answer with the one good that two records make.
func Example() {
	ctx := context.Background()
	folder, err := os.MkdirTemp("", "catalog")
	panicOn(err)
	defer os.RemoveAll(folder)
	engine, err := embedded.Open(ctx, folder)
	panicOn(err)
	defer engine.Close()
	panicOn(engine.Write(ctx, "ck", []merge.Record{
		{ID: "775252", Name: "Roasted Garlic Kraut 6/16 oz", SKU: "1616RG", Unit: "case"},
		{ID: "109031", Name: "Roasted Garlic Kraut 6/16 oz", Unit: "CS", ListPrice: decimal.NewFromInt(18)},
	}))

	service := search.New(engine, fixedState{}, search.Options{})
	defer service.Close()
	scope := search.Scope{Connection: &config.Connection{ID: "ck", Currency: "USD"}, Mode: config.On}

	answer, err := service.Search(ctx, scope, search.Request{Query: "garlic kra"})
	panicOn(err)
	for _, part := range answer.Parts {
		fmt.Println("found", *part.SKU, "at", *part.Price, *part.Currency)
	}

	part, err := service.Get(ctx, scope, merge.Ref{ID: "109031"})
	panicOn(err)
	fmt.Println("109031 is part of", part.ID)

	order, err := service.Match(ctx, scope, []search.Line{{SKU: "1616rg", Price: "18"}, {SKU: "1616RG", Price: "16.50"}})
	panicOn(err)
	for _, line := range order.Results {
		fmt.Println(line.Status, "and needs review:", line.NeedsReview)
	}
	// Output:
	// found 1616RG at 18 USD
	// 109031 is part of 775252
	// matched and needs review: false
	// matched and needs review: true
}

func panicOn(err error) {
	if err != nil {
		panic(err)
	}
}
