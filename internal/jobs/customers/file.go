package customers

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/storage/feed"
	"github.com/onepart/onepart/internal/storage/store"
)

// eitherPartysNumber are the headers that do not say whose number it is. It is ours, unless another column is.
var eitherPartysNumber = slices.Concat([]string{"sku"}, feed.SKUHeaders, []string{"item", "code"})

// numbersOf spells each party's headers for its own number of a good, such as "Vendor Item #".
func numbersOf(parties ...string) (headers []string) {
	for _, party := range parties {
		for _, number := range []string{"sku", "sku #", "item", "part", "p/n", "product", "material", "article", "catalog"} {
			for _, suffix := range []string{"", " number", " no", " #", " num", " nr", " code", " id"} {
				headers = append(headers, party+" "+number+suffix)
			}
		}
	}
	return headers
}

var schema = feed.Schema{
	{Name: "customer", Headers: []string{"customer id", "customer number", "customer no", "customer #", "customer code", "account", "account number", "account no", "account #"}},
	{Name: "part_id", Key: true, Headers: []string{"erp product id", "erp id", "product id"}},
	{Name: "part_sku", Key: true, Headers: numbersOf("our", "vendor", "vendor's", "supplier", "supplier's", "seller", "seller's"), Fallbacks: eitherPartysNumber},
	{Name: "customer_sku", Headers: numbersOf("customer", "customer's", "cust", "buyer", "buyer's", "their", "your"), Fallbacks: eitherPartysNumber},
	{
		Name: "name", Headers: []string{"wording", "customer wording", "customer description", "customer item description", "customer part description", "buyer description"},
		Fallbacks: []string{"description", "item description", "product description", "desc"},
	},
	{Name: "source"},
	{Name: "unit", Headers: []string{"customer unit", "customer uom", "order unit", "order uom", "unit of measure", "uom", "u/m"}},
	{Name: "factor", Number: true, Headers: []string{"conversion factor", "conversion", "uom factor", "uom conversion"}},
	{Name: "price", Number: true, Headers: []string{"agreed price", "contract price", "customer price", "net price", "unit price"}},
	{Name: "currency", Headers: []string{"currency code"}},
	{Name: "part_unit"},
	{Name: "part_currency"},
}

// Source is a table of entries.
type Source struct {
	*feed.Table
	// Customer is whose they are. Where it is empty, each row must say.
	Customer string
	// IsList marks the list `parts` of a request, whose entries are named by index and not by line.
	IsList bool
}

// OpenTable opens a file of entries, for a Source.
func OpenTable(file *feed.File, options feed.Options) (*feed.Table, error) {
	return feed.OpenTable(file, schema, options)
}

func (s *Source) read(cells *feed.Row) row {
	oneLine := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	r := row{
		customer: cmp.Or(cells.Code("customer"), s.Customer), partSKU: cells.Code("part_sku"), position: cells.Line,
		CustomerPart: domain.CustomerPart{
			CustomerSKU: oneLine(cells.Code("customer_sku")), Name: oneLine(cells.Words("name")),
			PartID: cells.Code("part_id"), Source: cells.Words("source"), Unit: oneLine(cells.Unit("unit")),
		},
	}
	if s.IsList {
		// An entry that is sent back as it was listed must not pass old terms off as current.
		r.PartUnit, r.PartCurrency = cells.Text("part_unit"), cells.Text("part_currency")
	}
	if cells.Item > 0 {
		r.position = -cells.Item
	}
	r.key = store.EntryKey(r.CustomerPart)
	amountFault := r.readAmounts(cells)
	r.fault = cmp.Or(cells.Fault, amountFault, s.customerFault(r.customer), identityFault(&r.CustomerPart))
	return r
}

func (r *row) readAmounts(cells *feed.Row) (fault string) {
	if factor, mark, ok := cells.Number("factor"); mark != "" {
		return "the factor is an amount of money"
	} else if ok {
		r.Factor = json.Number(factor.String())
	}
	price, mark, ok := cells.Number("price")
	if !ok {
		return ""
	}
	r.Price, r.currencies[0] = json.Number(price.String()), feed.Mark(mark)
	if currency := cells.Text("currency"); currency != "" {
		if r.currencies[1], ok = feed.MarkOf(currency); !ok {
			return feed.Quote(currency) + " is no currency, such as USD"
		}
	}
	return ""
}

// place names a row by its line or, where the position is below zero, by its number in a JSON list.
func (s *Source) place(position int) string {
	switch {
	case position > 0:
		return fmt.Sprintf("line %d", position)
	case s.IsList:
		return fmt.Sprintf("parts[%d]", -position-1)
	}
	return fmt.Sprintf("item %d", -position)
}

// Unread tells of what a file holds that was passed over, once its rows have been read.
func (s *Source) Unread() []string {
	var headers []string
	for i, header := range s.Header {
		isRead := slices.ContainsFunc(s.Columns, func(column feed.Column) bool { return column.Reads(i) })
		if !isRead && header != "" && !slices.Contains(exportHeader, header) && !slices.Contains(EntryFields, header) {
			headers = append(headers, header)
		}
	}
	if len(headers) == 0 {
		return s.Notes
	}
	return append(slices.Clip(s.Notes), "these columns are not read: "+feed.QuoteAll(headers))
}

// EntryFields are those of an Entry in JSON.
var EntryFields = []string{
	"customerSku", "name", "partId", "source", "unit", "factor", "price", "partUnit", "partCurrency", "author", "updatedAt", "part",
}

// exportHeader names the cells of an Entry. Those after part_sku are for people, and are not read back.
var exportHeader = []string{
	"customer_sku", "name", "part_id", "source", "unit", "factor", "price",
	"part_sku", "part_name", "part_unit", "part_currency", "author", "updated_at",
}

func (e *Entry) cells() []string {
	part := cmp.Or(e.Part, &domain.Part{})
	return []string{
		e.CustomerSKU, e.Name, e.PartID, e.Source, e.Unit, feed.SheetNumber(string(e.Factor)), feed.SheetNumber(string(e.Price)),
		feed.OrBlank(part.SKU), part.Name, e.PartUnit, e.PartCurrency, e.Author, e.UpdatedAt.Format(time.RFC3339),
	}
}
