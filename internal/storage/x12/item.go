package x12

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/shopspring/decimal"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/ground/text/gtin"
	"github.com/onepart/onepart/internal/storage/feed"
	"github.com/onepart/onepart/internal/storage/ordertext"
)

// item is a PO1 segment with those that describe it.
type item struct {
	start        *segment
	line         domain.Line
	ids          map[string]string // by qualifier
	descriptions []string
}

func newItem(s *segment) *item {
	it := &item{start: s, ids: map[string]string{}}
	if s.at(1) != "" {
		it.line.Ref, _ = json.Marshal(s.at(1)) // text always encodes
	}
	it.line.Quantity, it.line.Price = it.number(2, "quantity"), it.number(4, "price")
	if s.at(2) == "" {
		it.doubt(fmt.Sprintf("Segment %d (PO1) has no quantity.", s.number))
	}
	it.line.Unit = cmp.Or(units[s.at(3)], s.at(3))
	it.readBasis(s.at(5))
	const firstID = 6
	for i := firstID; i < len(s.elements); i += 2 {
		switch qualifier, id := s.at(i), s.at(i+1); {
		case qualifier == "" && id == "", len(qualifier) == 2 && ordertext.IsPlaceholder(id):
		case len(qualifier) != 2 || id == "" || it.ids[qualifier] != "" && it.ids[qualifier] != id:
			it.doubt(fmt.Sprintf("Segment %d (PO1) has %s and %s where one qualifier and its id belong.", s.number, feed.Quote(qualifier), feed.Quote(id)))
		default:
			it.ids[qualifier] = id
		}
	}
	return it
}

func (it *item) doubt(sentence string) {
	const most = 5
	if len(it.line.Doubts) < most {
		it.line.Doubts = append(it.line.Doubts, sentence)
	}
}

var plainNumber = regexp.MustCompile(`^-?(\d{1,15}(\.\d{0,15})?|\.\d{1,15})$`)

func (it *item) number(position int, name string) json.Number {
	text := it.start.at(position)
	if plainNumber.MatchString(text) {
		return json.Number(decimal.RequireFromString(text).String())
	}
	if text != "" {
		it.doubt(fmt.Sprintf("The %s %s in segment %d (PO1) is not a number.", name, feed.Quote(text), it.start.number))
	}
	return ""
}

func (it *item) readBasis(code string) {
	basis, isKnown := bases[code]
	switch {
	case code == "NC" && it.line.Price == "":
		it.line.Price = "0"
	case code == "" || it.line.Price == "":
	case !isKnown:
		it.doubt(fmt.Sprintf("The price basis %s in segment %d (PO1) is not known.", feed.Quote(code), it.start.number))
	case basis.unit != "each" || !measures[it.start.at(3)]:
		it.line.PricePer, it.line.PriceUnit = json.Number(basis.per), basis.unit
	}
}

// take reports whether the segment belongs to the line.
func (it *item) take(s *segment) bool {
	switch s.id() {
	case "PID":
		// Senders often leave out some of the empty elements before the description.
		description := cmp.Or(s.at(5), s.at(len(s.elements)-1))
		if s.at(5) == "" && (s.at(1) != "F" || len(s.elements) < 3 || len(description) < 3) {
			return false
		}
		it.descriptions = append(it.descriptions, description)
	case "PO4":
		pack := packOf(s)
		it.line.Pack = cmp.Or(it.line.Pack, pack)
		return pack != ""
	case "CUR":
		it.line.Currency = s.at(2)
	default:
		return false
	}
	return true
}

// packOf spells a PO4 as a catalog would, as in "24/12 oz".
func packOf(s *segment) string {
	plain := func(text string) string {
		if !plainNumber.MatchString(text) || !decimal.RequireFromString(text).IsPositive() {
			return ""
		}
		return decimal.RequireFromString(text).String()
	}
	count, size, unit := plain(s.at(1)), plain(s.at(2)), strings.ToLower(cmp.Or(units[s.at(3)], s.at(3)))
	switch hasSize := size != "" && measures[s.at(3)]; {
	case hasSize && count != "":
		return count + "/" + size + " " + unit
	case hasSize:
		return size + " " + unit
	case count != "" && size != "" && size != "1" && s.at(3) == "CT":
		return count + "/" + size + " ct"
	case count != "":
		return count + " pack"
	}
	return ""
}

// first is the id under the first of the qualifiers that the line has. Words in an id's place are no id.
func (it *item) first(qualifiers []string) (qualifier, id string) {
	for _, qualifier := range qualifiers {
		if id := it.ids[qualifier]; id != "" && !ordertext.IsWording(id) {
			return qualifier, id
		}
	}
	return "", ""
}

func (it *item) finish(currency string) *domain.Line {
	line := &it.line
	line.Name = cmp.Or(strings.Join(it.descriptions, " "), it.ids["PD"])
	for _, qualifier := range slices.Concat(sellersIDs, buyersIDs) {
		if line.Name == "" && ordertext.IsWording(it.ids[qualifier]) {
			line.Name = it.ids[qualifier]
		}
	}
	it.readBarcode()
	it.readNumbers()
	it.readCurrency(cmp.Or(line.Currency, currency))
	if line.SKU+line.UPC+line.CustomerSKU+line.Name == "" {
		line.Fault = fmt.Sprintf("segment %d (PO1) has no id of the seller or the buyer, no barcode and no description", it.start.number)
		if _, id := it.first(otherGoodsIDs); id != "" {
			line.Fault = fmt.Sprintf("segment %d (PO1) only has %s, the number of a superseded or substitute good", it.start.number, feed.Quote(id))
		}
	}
	return line
}

func (it *item) readNumbers() {
	line := &it.line
	_, line.SKU = it.first(sellersIDs)
	_, line.CustomerSKU = it.first(buyersIDs)
	if line.SKU == "" && line.UPC == "" {
		_, line.SKU = it.first(makersIDs)
	}
	switch qualifier, id := it.first(anyonesIDs); {
	case line.SKU != "" || line.UPC != "":
		line.CustomerSKU = cmp.Or(line.CustomerSKU, it.ids["SK"])
	case id != "":
		if line.SKU = id; line.Name == "" {
			it.doubt(fmt.Sprintf("The qualifier %s does not say whether %s is the seller's number or the buyer's.", qualifier, feed.Quote(id)))
		}
	}
}

func (it *item) readBarcode() {
	qualifier, barcode := it.first(barcodeIDs)
	switch digits, lacksCheck := uncheckedDigits[qualifier]; {
	case lacksCheck && len(barcode) == digits && gtin.IsDigits(barcode):
		barcode += string(gtin.CheckDigit(barcode))
	case lacksCheck && !gtin.Valid(barcode):
		it.doubt(fmt.Sprintf("The barcode %s does not have the %d digits of qualifier %s.", feed.Quote(barcode), digits, qualifier))
	}
	if it.line.UPC = barcode; qualifier == "UK" || qualifier == "UA" {
		it.line.Unit = cmp.Or(it.line.Unit, "case")
	}
}

func (it *item) readCurrency(code string) {
	mark, isKnown := feed.MarkOf(code)
	if it.line.Currency = ""; isKnown {
		it.line.Currency = string(mark)
	} else if code != "" {
		it.doubt(fmt.Sprintf("The currency %s is not known.", feed.Quote(code)))
	}
}
