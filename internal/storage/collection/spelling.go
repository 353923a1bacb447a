package collection

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/shopspring/decimal"
	"github.com/tidwall/gjson"
)

// spell gives a value the form that its field has: the declared type, and within that the form of the
// value that it replaces. It returns nil for a value that is empty and need not be stored.
func (e *Encoder) spell(role Role, value any, stored *Document) (any, error) {
	field, old := &e.Fields[role], stored.Values[role]
	if field.Name == "" {
		return nil, nil // see Schema.OfOneConnection
	}
	switch value := value.(type) {
	case bool:
		return field.spellFlag(value, old, e.UsualFlag), nil
	case int:
		return field.spellCount(value, old), nil
	case decimal.Decimal:
		if role != ReconciledPrice {
			return field.spellPrice(value, old), nil
		}
		// As a number, a first price of 18 would have a schema that detects its fields refuse 18.5.
		return field.spellText(role, plainUnlessZero(value), old)
	case []string:
		if len(value) > 0 || field.Required {
			return append([]string{}, value...), nil
		}
	case barcodeList:
		return e.spellBarcodes(role, value, stored)
	case string:
		return field.spellText(role, value, old)
	}
	return nil, nil
}

func plainUnlessZero(price decimal.Decimal) string {
	if price.IsZero() {
		return ""
	}
	return price.String()
}

// flagWords are the ways to write a flag as text, each as false and as true.
var flagWords = [][2]string{{"false", "true"}, {"f", "t"}, {"no", "yes"}, {"n", "y"}, {"0", "1"}}

// spellFlag follows the first of the models that says how to write this flag. The owner's own filters
// may ask for delete_flag:=N, and would not find "false".
func (f *Field) spellFlag(flag bool, models ...gjson.Result) any {
	side := 0
	if flag {
		side = 1
	}
	for _, model := range models {
		switch {
		case f.Type != "" && f.Type != "string" || model.Type == gjson.Null:
		case model.Type == gjson.Number:
			return side
		case model.IsBool():
			return flag
		case model.Type == gjson.String:
			word := strings.TrimSpace(model.Str)
			if at := slices.IndexFunc(flagWords, func(pair [2]string) bool { return slices.Contains(pair[:], strings.ToLower(word)) }); at >= 0 {
				return inCaseOf(word, flagWords[at][side])
			} else if !flag {
				return model.Str // any other word reads as live
			}
		}
	}
	switch {
	case f.IsNumber():
		return side
	case f.Type == "string":
		return strconv.FormatBool(flag)
	}
	return flag
}

func inCaseOf(model, word string) string {
	switch {
	case model == strings.ToUpper(model):
		return strings.ToUpper(word)
	case unicode.IsUpper(rune(model[0])):
		return strings.ToUpper(word[:1]) + word[1:]
	}
	return word
}

var plainDecimal = regexp.MustCompile(`^-?[0-9]+\.([0-9]{1,20})$`)

func (f *Field) spellPrice(price decimal.Decimal, old gjson.Result) any {
	switch {
	case f.Type == "string" || f.Type == "" && old.Type == gjson.String:
		if match := plainDecimal.FindStringSubmatch(old.Str); match != nil {
			if places := int32(len(match[1])); price.Round(places).Equal(price) { //nolint:gosec // at most 20
				return price.StringFixed(places)
			}
		}
		return price.String()
	case price.IsZero() && f.Type == "" && old.Type == gjson.Null:
		return nil
	}
	return json.Number(price.String())
}

func (f *Field) holdsList(old gjson.Result) bool {
	return f.IsList || f.Type == "" && old.IsArray()
}

// spellText replaces only the first item of a list, which is the one that a record holds.
func (f *Field) spellText(role Role, text string, old gjson.Result) (any, error) {
	switch {
	case text == "" && !f.Required:
		return nil, nil
	case text == "" && f.IsList:
		return []any{}, nil
	}
	items := old.Array()
	value, err := f.spellItem(role, text, items)
	if err != nil || !f.holdsList(old) {
		return value, err
	}
	list := []any{value}
	for _, item := range items[min(1, len(items)):] {
		list = append(list, json.RawMessage(item.Raw))
	}
	return list, nil
}

// spellBarcodes puts all the barcodes in a field that is a list. Any other takes the first, and its
// overflow the rest.
func (e *Encoder) spellBarcodes(role Role, barcodes barcodeList, stored *Document) (any, error) {
	main := UPC
	if role == UPCCase || role == MoreUPCCases {
		main = UPCCase
	}
	field, old := &e.Fields[main], stored.Values[main]
	switch isList := field.holdsList(old); {
	case role != main && (isList || len(barcodes) < 2):
		return e.spell(role, []string(nil), stored)
	case role != main:
		return []string(barcodes[1:]), nil
	case len(barcodes) == 0:
		return field.spellText(role, "", old)
	case !isList:
		return field.spellText(role, barcodes[0], old)
	}
	list := make([]any, len(barcodes))
	for i, barcode := range barcodes {
		var err error
		if list[i], err = field.spellItem(role, barcode, old.Array()); err != nil {
			return nil, err
		}
	}
	return list, nil
}

var wholeNumber = regexp.MustCompile(`^(0|[1-9][0-9]*)$`)

// spellItem takes one of the stored items as it is, if that reads as the text.
func (f *Field) spellItem(role Role, value string, stored []gjson.Result) (any, error) {
	isBarcode := role == UPC || role == UPCCase
	for _, item := range stored {
		if isBarcode && value != "" && strings.TrimSpace(text(&item)) == value {
			return json.RawMessage(item.Raw), nil
		}
	}
	if !f.IsNumber() {
		const safeDigits = 15
		wasNumber := f.Type == "" && len(stored) > 0 && stored[0].Type == gjson.Number
		if wasNumber && len(value) <= safeDigits && wholeNumber.MatchString(value) {
			return json.Number(value), nil
		}
		return value, nil
	}
	// A barcode means the same without its leading zeros, and as zero it is none. No other code does.
	if isBarcode {
		if value = strings.TrimLeft(value, "0"); value == "" {
			value = "0"
		}
	}
	if role != ReconciledPrice && !wholeNumber.MatchString(value) {
		return nil, fmt.Errorf("the collection's field %s holds numbers, and cannot hold %q", f.Name, value)
	}
	return json.Number(value), nil
}
