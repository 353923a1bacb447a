package search

import (
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/width"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/ground/text/gtin"
	"github.com/onepart/onepart/internal/ground/text/words"
)

// rank orders the readings of a query. A lower one is a better hit, and zero is none.
type rank int

const (
	asTyped   rank = 1 + iota // a SKU or barcode as typed
	equalCode                 // the same code, written another way
	drifted                   // a SKU that gained a suffix or was cut short
	partial                   // the start of a code, or words of the name
	nearMiss
)

const (
	minBarcodePrefix = 6
	// Below this length a number with separators is a size.
	minSeparatedBarcode = 6
	// A former key may be an ERP id, which is no barcode. Ids are rarely this long.
	minFormerBarcode = 7
)

// reading is a query under all its readings. It is the one place that knows what a code means, so
// search, order lines and the command line agree.
type reading struct {
	typed     string
	sku       code
	scan      gtin.Reading
	barcodes  []string // every canonical barcode that equals the query
	suffixes  suffixes
	stems     []string
	cuts      []int // the channel lengths at which a SKU could have been cut to this
	fields    []string
	textWords []textWord
}

func read(query string, connection *config.Connection) *reading {
	r := &reading{typed: strings.TrimSpace(query), suffixes: newSuffixes(connection.SKUSuffixes)}
	if !words.HasText(r.typed) {
		return r
	}
	r.scan = gtin.Read(width.Fold.String(r.typed))
	if r.sku = newCode(r.scan.Payload); !words.HasText(r.sku.text) {
		r.sku = newCode(r.typed)
	}
	r.stems = r.suffixes.stems(r.sku.folded)
	for _, channel := range connection.Channels {
		// A cut that ends in a space arrives one character short.
		if short := channel.SKULength - utf8.RuneCountInString(r.sku.text); short == 0 || short == 1 {
			r.cuts = append(r.cuts, channel.SKULength)
		}
	}
	r.readBarcodes()
	if !r.scan.Scanned {
		r.fields = slices.DeleteFunc(strings.Fields(r.typed), func(field string) bool { return !words.HasText(field) })
		r.textWords = newTextWords(r.fields)
	}
	return r
}

func (r *reading) readBarcodes() {
	barcodes := r.scan.Barcodes
	if len(r.sku.breaks) > 0 && len(r.scan.Digits) < minSeparatedBarcode {
		barcodes = nil
	} else if other := gtin.Canonical(r.sku.text); barcodes == nil && other != "" && (gtin.IsDigits(other) && len(other) >= minSeparatedBarcode ||
		!gtin.IsDigits(other) && !strings.Contains(r.sku.text, " ")) {
		barcodes = []string{other}
	}
	for _, barcode := range barcodes {
		r.barcodes = append(r.barcodes, gtin.Equals(barcode)...)
	}
}

// listsAll reports whether the query is empty.
func (r *reading) listsAll() bool { return r.typed == "" }

// findsNothing reports whether the query has text but no letter or digit.
func (r *reading) findsNothing() bool { return r.typed != "" && !words.HasText(r.typed) }

func (r *reading) barcodePrefix() string {
	if len(r.scan.Digits) < minBarcodePrefix || r.scan.Scanned {
		return ""
	}
	return r.scan.Digits
}

// indexKeys are what the twin index is asked for.
func (r *reading) indexKeys() []string {
	if r.sku.folded == "" {
		return nil
	}
	return slices.Concat([]string{r.sku.folded}, r.stems, r.barcodes)
}

// addWholeCodes asks the engine for ranks 1 and 2. Barcodes with letters are rare and any SKU looks
// like one, so they are left to the twin index where there is one.
func (r *reading) addWholeCodes(codes *Codes, indexed bool) {
	codes.SKUs = append(codes.SKUs, r.sku.text)
	if r.typed != r.sku.text && !r.scan.Scanned {
		codes.SKUs = append(codes.SKUs, r.typed)
	}
	if len(r.barcodes) > 0 && (!indexed || gtin.IsDigits(r.barcodes[0])) {
		codes.Barcodes = append(codes.Barcodes, r.barcodes...)
	}
}

// addDriftedCodes asks the engine for rank 3.
func (r *reading) addDriftedCodes(codes *Codes) {
	for _, stem := range r.stems {
		if stem != r.sku.folded && words.HasText(stem) {
			codes.SKUs = append(codes.SKUs, stem)
		}
		for _, suffix := range r.suffixes {
			codes.SKUPrefixes = append(codes.SKUPrefixes, stem+suffix)
		}
	}
	if len(r.cuts) > 0 {
		codes.SKUPrefixes = append(codes.SKUPrefixes, r.sku.text)
	}
}

// partialQueries ask the engine for rank 4. Their hits are shown in this order.
func (r *reading) partialQueries() []Query {
	const maxSKUFields, maxWords = 4, 16
	if r.listsAll() {
		return []Query{{}}
	}
	var queries []Query
	if n := len(r.fields); n > 0 && (n <= maxSKUFields || r.barcodePrefix() != "") {
		codes := Codes{SKUPrefixes: []string{r.sku.text}}
		if prefix := r.barcodePrefix(); prefix != "" {
			codes.BarcodePrefixes = []string{prefix}
		}
		queries = append(queries, Query{Codes: codes})
	}
	if n := len(r.fields); n > 0 {
		queries = append(queries, Query{Words: r.fields[max(0, n-maxWords):]})
	}
	return queries
}
