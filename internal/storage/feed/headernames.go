package feed

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// headerRow is a row's cells in the form in which headers are compared.
type headerRow struct {
	header     []string
	places     map[string][]int
	currencies []string
	taken      []bool
}

func newHeaderRow(header []string) *headerRow {
	row := &headerRow{header: header, places: map[string][]int{}, currencies: make([]string, len(header)), taken: make([]bool, len(header))}
	for i, text := range header {
		if text != "" && len(text) <= MaxCodeLength {
			text, row.currencies[i] = cutHeaderCurrency(text)
			key := headerKey(text)
			row.places[key] = append(row.places[key], i)
		}
	}
	return row
}

// usualKeys saves folding the same several hundred names for each row that might be the header.
var usualKeys = sync.OnceValue(func() map[string]string {
	keys := map[string]string{}
	for _, field := range ownFields() {
		for _, name := range slices.Concat(field.allHeaders(), field.Fallbacks, field.foreignFallbacks) {
			keys[name] = headerKey(name)
		}
	}
	return keys
})

// placesOf lists the columns of that name.
func (r *headerRow) placesOf(name string) []int {
	if key, isUsual := usualKeys()[name]; isUsual {
		return r.places[key]
	}
	return r.places[headerKey(name)]
}

// first is the place of the first column of that name, or -1.
func (r *headerRow) first(name string) int {
	if places := r.placesOf(name); len(places) > 0 {
		return places[0]
	}
	return -1
}

// free lists the columns of that name that no field has taken, the one that is spelled so first.
func (r *headerRow) free(name string) []int {
	if !slices.Contains(r.taken, false) {
		return nil
	}
	places := slices.DeleteFunc(slices.Clone(r.placesOf(name)), func(i int) bool { return r.taken[i] })
	if exact := slices.IndexFunc(places, func(i int) bool { return r.header[i] == name }); exact > 0 {
		places[0], places[exact] = places[exact], places[0]
	}
	return places
}

// PlacesOf finds the column that a user named: as typed if there is one, else by its folded form.
func PlacesOf(header []string, name string) []int {
	var exact, folded []int
	wanted := foldHeader(name)
	for i, text := range header {
		if text == name {
			exact = append(exact, i)
		} else if text != "" && foldHeader(text) == wanted {
			folded = append(folded, i)
		}
	}
	if len(exact) > 0 {
		return exact
	}
	return folded
}

// foldHeader keeps letters and digits, and the signs that tell "Item #" from "Item".
func foldHeader(text string) string { return strings.Map(foldedRune, norm.NFKC.String(text)) }

// headerKey is foldHeader without accents, which exports often drop.
func headerKey(text string) string { return strings.Map(foldedRune, norm.NFKD.String(text)) }

func foldedRune(r rune) rune {
	if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '#' || r == '%' {
		return unicode.ToLower(r)
	}
	return -1
}

// pricedHeader has a price's name and the word after it, which may be a currency.
var pricedHeader = regexp.MustCompile(
	`(?i)^(.*(?:price|preis|prix|tarif|precio|prezzo|pre[cç]o|prijs|価|\bvk|\bpvp|\brate).*?)(?: (?:in|en|em))?(?:[(\[ _]+([^(\[ _]+?)|/?(\p{Sc}))[)\] ]*$`)

// cutHeaderCurrency splits "Price (EUR)", "Preis in €" and "price_eur".
func cutHeaderCurrency(header string) (name, currency string) {
	if parts := pricedHeader.FindStringSubmatch(norm.NFKC.String(header)); parts != nil {
		if currency, ok := currencyOf(parts[2] + parts[3]); ok {
			return parts[1], currency
		}
	}
	return header, ""
}

// QuoteAll lists the first few names that are not blank, for a message.
func QuoteAll(names []string) string {
	const most = 25
	var quoted []string
	for _, name := range names {
		if name != "" {
			quoted = append(quoted, quote(name))
		}
	}
	if len(quoted) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(quoted[:most], ", "), len(quoted)-most)
	}
	return strings.Join(quoted, ", ")
}
