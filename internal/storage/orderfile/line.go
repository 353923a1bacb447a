package orderfile

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/ground/text/gtin"
	"github.com/onepart/onepart/internal/storage/feed"
	"github.com/onepart/onepart/internal/storage/ordertext"
)

// rowReader makes a line of one row's cells. An odd cell becomes a doubt, and the rest still count.
type rowReader struct {
	layout  layout
	names   []string // nil without a header
	cells   []feed.Cell
	numbers *feed.Numbers

	line domain.Line
	// keyFlaw is the first flaw of a cell that could have named the good.
	keyFlaw string
}

func (r *rowReader) read() domain.Line {
	for _, c := range r.layout {
		text := cellAt(r.cells, c.index).Shown()
		if _, isSmall := lineNumber(text); c.doubt != "" && text != "" && (isSmall || !c.onlySmallNumbers) {
			r.doubt("cell", text, c.doubt)
		}
		if c.role == remark && ordertext.Withdraws(text) {
			r.doubt("remark", text, "may take the line back")
		}
	}
	line := &r.line
	line.SKU, line.CustomerSKU = r.key(sku, "SKU", feed.Cell.Code), r.key(customerSKU, "customer's number", feed.Cell.Code)
	line.UPC, line.Name = r.key(upc, "barcode", barcodeOf), r.key(name, "name", wordsOf)
	impliedUnit := ""
	if line.UPC == "" {
		if line.UPC = r.key(caseUPC, "case barcode", barcodeOf); line.UPC != "" {
			impliedUnit = "case"
		}
	}
	line.Ref = r.ref()
	r.readUnitAndPack()
	r.readQuantity()
	r.readPrice()
	if line.Unit == "" && r.layout.first(unit) == nil {
		line.Unit = impliedUnit
	}
	if line.SKU+line.UPC+line.CustomerSKU+line.Name == "" && r.keyFlaw != "" {
		line.Fault = r.keyFlaw
	}
	return *line
}

func (r *rowReader) ref() (value json.RawMessage) {
	if text := r.cell(ref).Shown(); text != "" {
		value, _ = json.Marshal(text) // text always encodes
	}
	return value
}

var inThousands = regexp.MustCompile(`^\d{1,3}(?:,\d{3}){2,4}$`)

// barcodeOf undoes the commas of a sheet's number format, with which the cell would not read as a barcode.
func barcodeOf(cell feed.Cell) (code, flaw string) {
	if code, flaw = cell.Barcode(); inThousands.MatchString(code) {
		code = strings.ReplaceAll(code, ",", "")
	}
	return code, flaw
}

func wordsOf(cell feed.Cell) (words, flaw string) {
	if flaw = cell.Flaw(); flaw != "" {
		return "", flaw
	}
	return cell.Words(), ""
}

// cell is that of the role's likeliest column.
func (r *rowReader) cell(of role) feed.Cell { return r.layout.cell(r.cells, of) }

func (l layout) cell(cells []feed.Cell, of role) feed.Cell {
	if c := l.first(of); c != nil {
		return cellAt(cells, c.index)
	}
	return feed.Cell{}
}

func (r *rowReader) doubt(field, text, flaw string) {
	if flaw != "" {
		r.line.Doubts = append(r.line.Doubts, ordertext.Doubt(field, text, flaw))
	}
}

func (r *rowReader) key(of role, field string, read func(feed.Cell) (value, flaw string)) string {
	cell := r.cell(of)
	value, flaw := read(cell)
	if r.doubt(field, cell.Text, flaw); flaw != "" && r.keyFlaw == "" {
		r.keyFlaw = fmt.Sprintf("column %s: %s %s", r.columnName(r.layout.first(of).index), feed.Quote(cell.Text), flaw)
	}
	if of == customerSKU && ordertext.IsPlaceholder(value) {
		return ""
	}
	return value
}

func (r *rowReader) columnName(index int) string {
	if index < len(r.names) {
		return feed.Quote(r.names[index])
	}
	return fmt.Sprint(index + 1)
}

func (r *rowReader) readUnitAndPack() {
	cell := r.cell(unit)
	if r.doubt("unit", cell.Text, cell.Flaw()); cell.Flaw() == "" {
		r.line.Unit, r.line.Pack = ordertext.ReadUnit(cell.Unit())
	}
	count, each := r.cell(pack), r.cell(size).Words()
	if count.IsDate() {
		r.doubt("pack", count.Text, "was turned into a date")
		return
	}
	inPack := count.Words()
	if _, stated := ordertext.ReadUnit(inPack); stated != "" && !ordertext.IsSize(strings.Replace(inPack, "/", " ", 1)) {
		inPack = stated
	}
	switch {
	case gtin.IsDigits(inPack) && startsWithDigit(each):
		r.line.Pack = inPack + "/" + each
	case gtin.IsDigits(inPack):
		r.line.Pack = strings.TrimSpace(inPack + " pack " + each)
	default:
		r.line.Pack = strings.TrimSpace(cmp.Or(inPack, r.line.Pack) + " " + each)
	}
}
