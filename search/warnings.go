package search

import (
	"slices"

	"github.com/onepart/onepart/merge"
)

const (
	twinsUnavailable  = "twins_unavailable"
	notForSale        = "not_for_sale"
	badCheckDigit     = "bad_check_digit"
	resultsTruncated  = "results_truncated"
	codeNotFound      = "code_not_found"
	nameDiffers       = "name_differs"
	unitDiffers       = "unit_differs"
	priceDiffers      = "price_differs"
	invalidLine       = "invalid_line"
	candidatesSkipped = "candidates_skipped"
)

var warningMessages = map[string]string{
	string(merge.AmbiguousTwin):  "Another record has this name, and it is not clear which product it and its price belong to.",
	string(merge.BarcodeDiffers): "A merged record has a different barcode.",
	string(merge.GroupTooLarge):  "Over 1,000 records have this name and unit, so none of them were merged.",
	string(merge.NoPrice):        "This product has no price.",
	string(merge.PriceConflict):  "The records of this product have different prices.",

	twinsUnavailable:  "Duplicates could not be merged just now, so a product may show twice or without its price.",
	notForSale:        "This code belongs to a production intermediate, which is not for sale.",
	badCheckDigit:     "The last digit of this barcode does not fit the others. Check it for a typo.",
	resultsTruncated:  "More products match than could be read. Give more of the code.",
	codeNotFound:      "A code on this line is not in the catalog.",
	nameDiffers:       "The name on this line is not the name of any product.",
	unitDiffers:       "The unit on this line is not the product's unit.",
	priceDiffers:      "The price on this line is not the product's price.",
	invalidLine:       "This line could not be read.",
	candidatesSkipped: "There was no time to look for candidates. Send this line again in a shorter order.",
}

// NewWarning gives a warning code its message.
func NewWarning(code string) Warning {
	return Warning{Code: code, Message: warningMessages[code]}
}

func warnIf(warnings *[]Warning, applies bool, code string) {
	if applies && !hasWarning(*warnings, code) {
		*warnings = append(*warnings, NewWarning(code))
	}
}

func hasWarning(warnings []Warning, code string) bool {
	return slices.ContainsFunc(warnings, func(w Warning) bool { return w.Code == code })
}

func warningsOf(good *merge.Good) []Warning {
	warnings := make([]Warning, len(good.Warnings))
	for i, code := range good.Warnings {
		warnings[i] = NewWarning(string(code))
	}
	return warnings
}
