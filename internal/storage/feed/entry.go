package feed

import (
	"cmp"
	"encoding/json"

	"github.com/onepart/onepart/internal/ground/text/gtin"
)

func (c *Catalog) gives(row *Row, field string) bool {
	if cells, isReplaced := row.replaced[field]; isReplaced {
		return cells[0].kind != absent
	}
	return c.Has(field) && (c.Whole || c.format != jsonObjects || row.cell(field).kind != absent)
}

// read makes the entry's record from its row.
func (c *Catalog) read(e *Entry) {
	row, record := &e.Row, &e.Record
	c.readID(e)
	if record.Source = row.Code("source"); row.Fault != "" {
		record.ID = ""
	}
	record.RawSource = row.Code("raw_source")
	for _, text := range textFields {
		if !c.gives(row, text.name) {
			continue
		}
		e.Given |= text.field
		if text.read != nil {
			*text.in(record) = text.read(row, text.name)
		}
	}
	record.SKU = c.code(row, "sku")
	record.Name = withOptions(record.Name, row.options())
	e.LacksOptions = c.rows != nil && c.rows.lacksOptions
	record.UPC, record.MoreUPCs = c.readBarcodes(e, "upc", "more_upcs", MoreUPCs)
	record.UPCCase, record.MoreUPCCases = c.readBarcodes(e, "upc_case", "more_upc_cases", MoreUPCCases)
	if c.gives(row, "list_price") {
		record.ListPrice, e.Given = c.price(e, "list_price"), e.Given|ListPrice
	}
	if c.gives(row, "price1") {
		record.Price1, e.Given = c.price(e, "price1"), e.Given|Price1
	}
	if c.gives(row, "reconciled_price") {
		record.ReconciledPrice, _, _ = row.Number("reconciled_price")
		record.ReconciledConflicts, e.Given = row.keyList("reconciled_conflicts"), e.Given|Reconciled
	}
	if c.gives(row, perCase) {
		count, isSound := unitsPerCase(*row)
		record.UnitsPerCase, e.Given = count, e.Given|UnitsPerCase
		if !isSound {
			c.odd.add(row)
		}
	}
	c.readStatus(e)
	record.FormerKeys = row.keyList("former_keys")
	for _, name := range c.extra {
		if c.gives(row, name) {
			if record.Extra == nil {
				record.Extra = make(map[string]json.RawMessage, len(c.extra))
			}
			record.Extra[name] = c.extraValue(e, name)
		}
	}
}

// readID takes the row's id, else its SKU, else its system's key for it, else its barcode.
func (c *Catalog) readID(e *Entry) {
	row, record := &e.Row, &e.Record
	if record.ID = c.code(row, "erp_product_id"); record.ID != "" || row.Fault != "" {
		return
	}
	sku, spare := c.code(row, "sku"), c.spareID(row)
	switch {
	case sku != "" && (c.rows == nil || !c.rows.isShared(row)):
		record.ID, e.IDIsSKU = sku, true
		e.OtherID, _ = spare.Code() // the row can do without one that is damaged
	case spare.Text != "":
		var flaw string
		record.ID, flaw = spare.Code()
		row.refuseCell(cmp.Or(c.columns[spareID].Header, c.columns["name"].Header), spare, flaw)
		if row.Text(spareID) == "" && flaw == "" {
			record.ID = c.rows.numbered(record.ID)
		}
	// Among rows with ids or SKUs, a barcode on its own is likelier a further one of the row above.
	case !c.Has("erp_product_id") && (!c.Has("sku") || row.Text("name") != ""):
		if first, _, _ := row.barcodes("upc"); gtin.Canonical(first) != "" {
			record.ID, e.IDIsBarcode = first, true
		}
	}
	if record.ID == "" && row.Fault == "" {
		advice := "name the id's column with --map erp_product_id=COLUMN"
		if c.isUpload {
			advice = "choose the id's column"
		}
		row.Fault = "the row has neither an id nor a SKU: fill one in, or " + advice
	}
}

// spareID is the key that the row's system has for it besides the SKU, if any.
func (c *Catalog) spareID(row *Row) Cell {
	if c.system == nil {
		return Cell{}
	}
	if cell := row.cell(spareID); cell.Text != "" || !c.system.NameAsID || c.Has("erp_product_id") {
		return cell
	}
	return Cell{Text: withOptions(row.cell("name").Words(), row.options())}
}
