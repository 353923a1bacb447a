package search

import (
	"slices"
	"strconv"
	"strings"

	"github.com/onepart/onepart/internal/ground/text/gtin"
	"github.com/onepart/onepart/internal/ground/text/words"
)

// A UPC-A prints its middle ten digits large, and some systems keep only the last ten.
const tenDigits = 10

// partialCodes asks for the codes of which a lone word may be a part.
func partialCodes(lone string) Codes {
	const maxPaddedSKU, maxZeros = 18, 8
	if lone == "" {
		return Codes{}
	}
	codes := Codes{IDs: []string{lone}}
	typed := newCode(lone)
	if bare := strings.TrimLeft(typed.folded, "0"); words.HasDigit(typed.folded) && words.HasText(bare) {
		for zeros := range max(maxZeros, maxPaddedSKU-len(bare)) + 1 {
			codes.SKUs = append(codes.SKUs, strings.Repeat("0", zeros)+bare)
		}
	}
	if ten := typed.folded; len(ten) == tenDigits && gtin.IsDigits(ten) && gtin.Canonical(ten) != "" {
		// No engine finds the end of a code quickly, but the check digit leaves few whole ones to try.
		for lead := range 1000 {
			body := gtin.Canonical(strconv.Itoa(lead) + ten)
			if lead < 10 || gtin.Checks(body) {
				codes.Barcodes = append(codes.Barcodes, body)
			}
			if lead < 100 {
				codes.Barcodes = append(codes.Barcodes, body+string(gtin.CheckDigit(body)))
			}
		}
	}
	return codes
}

// matchesPartialCode reports whether a lone word is the record's id, its SKU with other leading
// zeros, or the last or middle ten digits of its barcode.
func matchesPartialCode(lone string, stored storedCodes) bool {
	if lone == "" {
		return false
	}
	if strings.EqualFold(lone, stored.record.ID) {
		return true
	}
	if newCode(strings.TrimLeft(lone, "0")).equals(newCode(strings.TrimLeft(stored.sku.text, "0"))) {
		return true
	}
	ten := newCode(lone).folded
	return len(ten) == tenDigits && slices.ContainsFunc([]string{stored.upc, stored.upcCase}, func(barcode string) bool {
		padded := strings.Repeat("0", tenDigits) + barcode
		return barcode != "" && (strings.HasSuffix(padded, ten) || strings.HasSuffix(padded[:len(padded)-1], ten))
	})
}
