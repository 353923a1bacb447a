package feed

import (
	"slices"
	"sync"

	"github.com/onepart/onepart/internal/storage/feed/dialect"
	"github.com/onepart/onepart/merge"
)

// The usual names of columns, likeliest first, as far as catalogs and orders share them.
var (
	itemNumberHeaders = []string{"item number", "item no", "item #", "item num", "item nr", "product number", "product no", "product #", "article number", "article no"}
	SKUHeaders        = slices.Concat(
		[]string{"variant sku", "item sku", "product sku", "seller sku", "sku code", "sku number", "sku no", "sku #", "sku id", "item code", "product code", "stock code"},
		itemNumberHeaders,
		[]string{"part number", "part no", "part #", "catalog number", "internal reference"},
	)
	UPCHeaders = []string{
		"barcode", "gtin", "ean", "upc code", "upc number", "upc #", "upc-a", "ean code", "ean-13", "gtin-12", "gtin-13",
		"upc/ean", "ean/upc", "variant barcode", "item upc", "product upc", "unit upc", "item barcode", "product barcode",
	}
	CaseUPCHeaders = []string{"case upc", "case barcode", "case gtin", "case ean", "outer barcode", "gtin-14", "itf-14"}
	NameHeaders    = []string{"product name", "item name", "title", "product title", "item title", "display name", "part name"}
	NameFallbacks  = []string{"item description", "product description", "description", "desc", "product", "item"}
	UnitHeaders    = []string{"uom", "u/m", "units of measure", "unit of measurement", "sales unit of measure", "base unit of measure", "sales unit", "base unit"}
)

// The fields that say something of a record's others, and are not stored themselves.
const (
	variant    = "variant_option"
	pricePer   = "price_per"
	forSale    = "for_sale"
	notForSale = "not_for_sale"
)

// ownFields is the fields of a catalog.
var ownFields = sync.OnceValue(func() Schema {
	schema := Schema{
		{Name: "sku", Key: true, Headers: SKUHeaders, Fallbacks: []string{"no", "code"}},
		{
			Name: "erp_product_id", Key: true,
			Headers:   []string{"erp id", "product id", "item id", "id", "internal id", "record id"},
			Fallbacks: itemNumberHeaders,
		},
		// Beside an item's name, a product's is that of its whole family.
		{Name: "name", Headers: slices.Concat([]string{"item name"}, slices.DeleteFunc(slices.Clone(NameHeaders), isItemName)), Fallbacks: NameFallbacks},
		{Name: "upc", isSpareKey: true, Headers: UPCHeaders},
		{Name: "upc_case", Headers: CaseUPCHeaders},
		{Name: "unit_of_measure", Headers: append(slices.Clip(UnitHeaders), "unit")},
		{Name: "list_price", Number: true, Headers: []string{
			"price", "unit price", "regular price", "variant price", "sales price", "selling price", "sell price", "base price", "retail price",
		}},
		{Name: "price1", Number: true},
		{Name: "delete_flag", Headers: []string{"deleted", "is deleted"}},
		{Name: "pack", Headers: []string{"pack size", "case pack"}},
		{Name: "description", Fallbacks: []string{"long description", "item description", "product description"}},
		{Name: "source"},
		{Name: "raw_source"},
		{Name: "currency", Headers: []string{"currency code"}},
		{Name: "price_from"},
		{Name: "former_keys"},
		{Name: "more_upcs"},
		{Name: "more_upc_cases"},
		{Name: "reconciled_price", Number: true},
		{Name: "reconciled_conflicts"},
		{Name: perCase, Headers: perCaseHeaders},
		{Name: variant, isQualifier: true},
		{Name: pricePer, isQualifier: true},
		{Name: forSale, isQualifier: true},
		{Name: notForSale, isQualifier: true},
	}
	for i := range schema {
		field := &schema[i]
		for _, language := range dialect.Languages() {
			headers, fallbacks := &field.foreignHeaders, &field.foreignFallbacks
			if language.ID == dialect.English {
				headers, fallbacks = &field.Headers, &field.Fallbacks
			}
			*headers = slices.Concat(*headers, language.Headers[field.Name])
			*fallbacks = slices.Concat(*fallbacks, language.Fallbacks[field.Name])
			field.lastResorts = slices.Concat(field.lastResorts, language.LastResorts[field.Name])
		}
	}
	return schema
})

func isItemName(header string) bool { return header == "item name" }

// CatalogField is the field that a key of Options.Map or Options.Set stands for, or else the key itself.
func CatalogField(key string) string {
	if i := ownFields().indexOf(key); i >= 0 {
		return ownFields()[i].Name
	}
	return key
}

// recordSchema is the fields of a catalog, and the pass-through fields after them.
func recordSchema(extra []string) Schema {
	schema := slices.Clone(ownFields())
	for _, name := range extra {
		if !slices.ContainsFunc(schema, func(own Field) bool { return own.Name == name }) {
			schema = append(schema, Field{Name: name})
		}
	}
	return schema
}

// Fields is a set of a record's fields.
type Fields uint16

// The fields that a row may leave out, to keep what is stored.
const (
	Name Fields = 1 << iota
	SKU
	UPC
	UPCCase
	Unit
	Pack
	Description
	Currency
	ListPrice
	Price1
	PriceFrom
	MoreUPCs
	MoreUPCCases
	// Reconciled is the reconciled price with its conflicts.
	Reconciled
	UnitsPerCase
	// Status is whether it is for sale. It stands for no field of a record.
	Status
)

// textFields are those among Fields that hold text.
var textFields = []struct {
	field Fields
	name  string
	// read is nil for a field that takes more than its cell to read.
	read func(*Row, string) string
	in   func(*merge.Record) *string
}{
	{Name, "name", (*Row).words, func(r *merge.Record) *string { return &r.Name }},
	{SKU, "sku", nil, func(r *merge.Record) *string { return &r.SKU }},
	{UPC, "upc", nil, func(r *merge.Record) *string { return &r.UPC }},
	{UPCCase, "upc_case", nil, func(r *merge.Record) *string { return &r.UPCCase }},
	{Unit, "unit_of_measure", (*Row).unit, func(r *merge.Record) *string { return &r.Unit }},
	{Pack, "pack", (*Row).words, func(r *merge.Record) *string { return &r.Pack }},
	{Description, "description", (*Row).words, func(r *merge.Record) *string { return &r.Description }},
	{Currency, "currency", (*Row).currency, func(r *merge.Record) *string { return &r.Currency }},
	{PriceFrom, "price_from", (*Row).Code, func(r *merge.Record) *string { return &r.PriceFrom }},
}

// Copy sets these fields of one record from another.
func (f Fields) Copy(to, from *merge.Record) {
	for _, text := range textFields {
		if f&text.field != 0 {
			*text.in(to) = *text.in(from)
		}
	}
	if f&ListPrice != 0 {
		to.ListPrice = from.ListPrice
	}
	if f&Price1 != 0 {
		to.Price1 = from.Price1
	}
	if f&UnitsPerCase != 0 {
		to.UnitsPerCase = from.UnitsPerCase
	}
	if f&MoreUPCs != 0 {
		to.MoreUPCs = from.MoreUPCs
	}
	if f&MoreUPCCases != 0 {
		to.MoreUPCCases = from.MoreUPCCases
	}
	if f&Reconciled != 0 {
		to.ReconciledPrice, to.ReconciledConflicts = from.ReconciledPrice, from.ReconciledConflicts
	}
}
