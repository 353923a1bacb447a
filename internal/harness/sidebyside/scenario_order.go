package main

import (
	"context"
	"fmt"
	"strconv"

	"github.com/shopspring/decimal"
	"github.com/tidwall/gjson"

	"github.com/onepart/onepart/merge"
	"github.com/onepart/onepart/search"
)

// sharedBarcode is the placeholder that an ERP puts on every good without a barcode of its own.
const sharedBarcode = "999999999993"

// order has the shared barcode on every line. A line that also has a SKU must match, and any other is ambiguous.
type order struct {
	goods    []query
	withSKUs bool
}

// measureOrder finds a server's peak memory for one order, in which every line hits every record.
func measureOrder(ctx context.Context, o options) (*table, error) {
	var t *table
	for _, size := range []int{o.shared, 3 * o.shared} {
		_, err := onSite(ctx, o, func(s *site) (*table, error) {
			if t == nil {
				t = newOrderTable(s.engines())
			}
			return t, measureOrderOn(ctx, s, size, t)
		})
		if err != nil {
			return t, err
		}
	}
	return t, nil
}

func newOrderTable(engines []setup) *table {
	var names []string
	for _, engine := range engines {
		names = append(names, engine.name)
	}
	return newTable(fmt.Sprintf("Peak memory of a fresh server, before and after an order of %d lines with a barcode that all records share.",
		search.MaxLines), names...)
}

func measureOrderOn(ctx context.Context, s *site, size int, t *table) error {
	records, goods := sharedBarcodeCatalog(size)
	if err := s.write(ctx, soleConnection, records); err != nil {
		return err
	}
	for _, shape := range []struct {
		label string
		order
	}{{"a SKU and the barcode", order{goods, true}}, {"the barcode alone", order{goods, false}}} {
		var cells []string
		for _, engine := range s.engines() {
			onepart, err := s.serve(ctx, engine, goods, 1)
			if err != nil {
				return err
			}
			before := onepart.server.peakMemory()
			took := shape.send(ctx, onepart)
			cells = append(cells, fmt.Sprintf("%s to %s, %s", before, onepart.server.peakMemory(), t.cell("in %.2f s", took)))
			onepart.server.stop()
		}
		t.row(fmt.Sprintf("%d records, %s", size, shape.label), cells...)
	}
	return nil
}

func sharedBarcodeCatalog(size int) (records []merge.Record, goods []query) {
	inventor := newInventor()
	for i := range size {
		words, _ := inventor.product(i)
		record := merge.Record{
			ID: strconv.Itoa(i), Name: fmt.Sprintf("%s %s No %d", words[0], words[2], i), SKU: fmt.Sprintf("PH-%06d", i),
			UPC: sharedBarcode, Unit: "case", ListPrice: decimal.New(int64(100+i), -2),
		}
		records = append(records, record)
		goods = append(goods, query{connection: soleConnection, sku: record.SKU, price: record.ListPrice.String()})
	}
	return records, goods
}

// send gives the seconds that a right answer took.
func (o order) send(ctx context.Context, onepart *side) figure {
	lines := make([]map[string]string, search.MaxLines)
	for i := range lines {
		lines[i] = map[string]string{"upc": sharedBarcode}
		if o.withSKUs {
			lines[i]["sku"] = o.goods[i%len(o.goods)].sku
		}
	}
	took, err := onepart.order(ctx, lines, o.isRight)
	return figure{took.Seconds(), err}
}

func (o order) isRight(results []gjson.Result) bool {
	for i, result := range results {
		status := search.Status(result.Get("status").Str)
		isRight := status == search.Ambiguous && result.Get("candidates.0.upc").Str == sharedBarcode
		if o.withSKUs {
			isRight = status == search.Matched && o.goods[i%len(o.goods)].is(result.Get("part"))
		}
		if !isRight {
			return false
		}
	}
	return true
}
