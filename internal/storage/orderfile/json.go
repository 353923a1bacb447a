package orderfile

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/shopspring/decimal"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/storage/feed"
)

// orderSchema is the keys of a JSON line.
var orderSchema = feed.Schema{
	{Name: "sku", Key: true, Headers: feed.SKUHeaders, Fallbacks: []string{"code", "item id", "product id", "item", "part"}},
	{Name: "upc", Key: true, Headers: slices.Concat(feed.UPCHeaders, []string{"upc case"}, feed.CaseUPCHeaders)},
	{Name: "name", Key: true, Headers: feed.NameHeaders, Fallbacks: feed.NameFallbacks},
	{Name: "customer_sku"},
	{Name: "pack"},
	{Name: "unit", Headers: append([]string{"unit of measure"}, feed.UnitHeaders...)},
	{Name: "price", Number: true, Headers: []string{"unit price", "price each", "unit cost", "list price", "cost", "rate"}},
	{Name: "price_per", Number: true},
	{Name: "price_unit"},
	{Name: "currency"},
	{Name: "quantity", Number: true, Headers: []string{"qty", "order qty", "order quantity", "qty ordered", "quantity ordered", "ordered"}},
	{Name: "ref", Headers: []string{"reference", "line ref", "line", "line number", "line no", "line #", "po line"}},
	{Name: "pick"},
}

// DecodeLine reads one JSON order line. A code that is a JSON number stays exact text, and a line
// that is malformed comes back with its Fault.
func DecodeLine(value json.RawMessage) domain.Line {
	row := feed.DecodeRow(value, orderSchema)
	return objectLine(&row)
}

// DecodeOrder reads the lines of a request.
func DecodeOrder(values []json.RawMessage) *Order {
	order := &Order{Lines: make([]Line, len(values))}
	for i, value := range values {
		order.Lines[i].Line = DecodeLine(value)
		order.HasQuantities = order.HasQuantities || order.Lines[i].Quantity != ""
	}
	return order
}

// objectLine is strict where a table's row is not: a program wrote the object, and is told of its fault.
func objectLine(row *feed.Row) domain.Line {
	line := domain.Line{
		SKU: row.Code("sku"), UPC: row.Barcode("upc"), CustomerSKU: row.Code("customer_sku"), Name: row.Words("name"),
		Pack: row.Words("pack"), Unit: row.Unit("unit"), PriceUnit: row.Unit("price_unit"), Ref: row.JSON("ref"),
	}
	var mark string
	line.Price, mark = objectNumber(row, "price")
	line.Quantity, _ = objectNumber(row, "quantity")
	line.PricePer, _ = objectNumber(row, "price_per")
	line.Currency, line.Doubts = settleCurrency(mark, row.Words("currency"))
	// A warehouse's export may have a plain value under this key, which is no decision.
	if pick := row.JSON("pick"); bytes.HasPrefix(pick, []byte("{")) {
		var err error
		if line.Pick, err = DecodePick(pick); err != nil {
			row.Fault = cmp.Or(row.Fault, "pick: "+err.Error())
		}
	}
	if row.Fault != "" {
		return domain.Line{Ref: line.Ref, Pick: line.Pick, Fault: row.Fault}
	}
	return line
}

func objectNumber(row *feed.Row, field string) (_ json.Number, currency string) {
	value, currency, ok := row.Number(field)
	if !ok {
		return "", ""
	}
	return json.Number(value.String()), currency
}

// settleCurrency joins the mark beside a price with the currency that the line states apart from it.
func settleCurrency(mark, stated string) (currency string, doubts []string) {
	named, known := feed.MarkOf(stated)
	switch {
	case stated == "":
		return mark, nil
	case !known:
		return mark, []string{fmt.Sprintf("The currency %s is not known.", feed.Quote(stated))}
	case feed.Mark(mark).Fits(string(named)):
		return string(named), nil
	case named.Fits(mark):
		return mark, nil
	}
	return mark, []string{fmt.Sprintf("The price is in %s, but the currency is given as %s.", mark, named)}
}

// DecodePick reads a person's decision on a line. Its error names the field at fault.
func DecodePick(value json.RawMessage) (*domain.Pick, error) {
	var fields map[string]json.RawMessage
	if json.Unmarshal(value, &fields) != nil || fields == nil {
		return nil, errors.New("must be an object")
	}
	var pick domain.Pick
	for _, field := range []struct {
		name, kind string
		into       any
	}{
		{"partId", "text", &pick.PartID}, {"source", "text", &pick.Source},
		{"leaveOut", "true or false", &pick.LeaveOut}, {"agreesPrice", "true or false", &pick.AgreesPrice},
		{"quantity", "a number above zero", &pick.Quantity}, {"factor", "a number above zero", &pick.Factor},
	} {
		given, has := fields[field.name]
		delete(fields, field.name)
		if has && json.Unmarshal(given, field.into) != nil || !isCount(pick.Quantity) || !isCount(pick.Factor) {
			return nil, fmt.Errorf("%s must be %s", field.name, field.kind)
		}
	}
	for name := range fields {
		return nil, fmt.Errorf("%s is not a known field", feed.Quote(name))
	}
	if strings.TrimSpace(pick.PartID) == "" && !pick.LeaveOut {
		return nil, errors.New("needs partId or leaveOut")
	}
	return &pick, nil
}

// isCount allows a number that is left out. The bounds keep 1e999999999 from being spelled out.
func isCount(number json.Number) bool {
	const longest, widestExponent = 64, 30
	if number == "" || len(number) > longest {
		return number == ""
	}
	value, err := decimal.NewFromString(string(number))
	return err == nil && value.IsPositive() && max(value.Exponent(), -value.Exponent()) <= widestExponent
}
