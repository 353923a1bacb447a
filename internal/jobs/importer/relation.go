package importer

import (
	"slices"
	"strings"
	"unicode"

	"github.com/onepart/onepart/internal/ground/text/akin"
	"github.com/onepart/onepart/internal/ground/text/gtin"
	"github.com/onepart/onepart/internal/ground/text/size"
	"github.com/onepart/onepart/internal/ground/text/words"
	"github.com/onepart/onepart/merge"
)

// relation is how a row's codes lead to a stored record. An earlier one is the better reason.
type relation uint8

const (
	sameID relation = iota
	// importedID is an id that is not the stored one, but is known to stand for the same record.
	importedID
	sameSKU
	// otherCase is a SKU, or an id that is also one, in other letter case.
	otherCase
	sameBarcode
	// shorterBarcode is equal but for a check digit.
	shorterBarcode
	// The next three are a row that brings an id or a SKU for a record that is stored under a lesser code.
	newKeyBySKU
	newKeyByOtherCase
	newKeyByBarcode
	// doubtfulID is the same text, where one side has it as an id and the other as a SKU or barcode.
	doubtfulID
	// lookalike is never the row's record, but the user should hear of it.
	lookalike
	unrelated
)

func (r relation) bringsNewKey() bool { return r >= newKeyBySKU && r <= newKeyByBarcode }

// wholeBarcode is the least length at which a barcode is unlikely to equal another code by chance.
const wholeBarcode = 10

func isUnderSKU(stored *merge.Record) bool {
	return stored.SKU != "" && strings.EqualFold(stored.ID, stored.SKU)
}

func isUnderBarcode(stored *merge.Record) bool { return holdsBarcode(stored, stored.ID, isSame) }

func isSame(a, b string) bool { return a == b }

func holdsBarcode(record *merge.Record, barcode string, equal func(a, b string) bool) bool {
	wanted := gtin.Canonical(barcode)
	for held := range record.AllUPCs() {
		if wanted != "" && equal(gtin.Canonical(held), wanted) {
			return true
		}
	}
	return false
}

func differ(a, b string) bool { return a != "" && b != "" && !strings.EqualFold(a, b) }

// isDoubtful is for a row and a record with one id. Ids, SKUs and barcodes are often all numbers, so
// where they are of different kinds, they may be equal by chance.
func isDoubtful(key rowKey, row, stored *merge.Record) bool {
	switch {
	case stored.Deleted && !stored.IsInactive():
		return false
	case key == byBarcode:
		return !isUnderBarcode(stored)
	case key == byOwnID:
		return isUnderSKU(stored) && differ(row.SKU, stored.SKU)
	}
	return differ(row.SKU, stored.SKU) || differ(row.Imported.ID, stored.Imported.ID)
}

// relationOf leaves the sources aside.
func relationOf(key rowKey, row, stored *merge.Record) relation {
	switch other := row.Imported.ID; {
	case other != "" && (other == stored.ID || other == stored.Imported.ID), key == byOwnID && row.ID == stored.Imported.ID:
		return importedID
	case row.ID == stored.ID && isDoubtful(key, row, stored):
		return doubtfulID
	case row.ID == stored.ID:
		return sameID
	case key == byOwnID:
		return relationByID(row, stored)
	case key == byBarcode:
		return relationByBarcode(row.ID, stored)
	}
	return relationBySKU(key, row, stored)
}

// relationByID never takes an id in other letter case alone for the same, since some systems tell ids apart by it.
func relationByID(row, stored *merge.Record) relation {
	lacksID := stored.Imported.ID == "" && (isUnderSKU(stored) || isUnderBarcode(stored))
	switch {
	case strings.EqualFold(row.ID, stored.ID) && isUnderSKU(stored) && !differ(row.SKU, stored.SKU):
		return otherCase
	case lacksID && row.SKU != "" && row.SKU == stored.SKU:
		return newKeyBySKU
	case lacksID && row.SKU != "" && strings.EqualFold(row.SKU, stored.SKU):
		return newKeyByOtherCase
	case lacksID && !differ(row.SKU, stored.SKU) && isUnderBarcode(stored) && holdsBarcode(row, stored.ID, isSame):
		return newKeyByBarcode
	case strings.EqualFold(row.ID, stored.ID):
		return lookalike
	}
	return unrelated
}

func relationBySKU(key rowKey, row, stored *merge.Record) relation {
	switch {
	case differ(row.Imported.ID, stored.Imported.ID):
		return unrelated
	case row.ID == stored.SKU:
		return sameSKU
	case strings.EqualFold(row.ID, stored.SKU), strings.EqualFold(row.ID, stored.ID) && (stored.SKU == "" || key == byItemNumber):
		return otherCase
	case stored.SKU == "" && isUnderBarcode(stored) && holdsBarcode(row, stored.ID, isSame):
		return newKeyByBarcode
	}
	return unrelated
}

func relationByBarcode(barcode string, stored *merge.Record) relation {
	switch canonical := gtin.Canonical(barcode); {
	case canonical == gtin.Canonical(stored.ID) && isUnderBarcode(stored):
		return sameID
	case holdsBarcode(stored, barcode, isSame):
		return sameBarcode
	case len(canonical) >= wholeBarcode && holdsBarcode(stored, barcode, gtin.Equal):
		return shorterBarcode
	}
	return unrelated
}

// likeness is what a row's name says of whether it is a stored record's good.
type likeness uint8

const (
	otherGood likeness = iota
	noName
	akinName
	sameName
)

func likenessOf(row, stored *merge.Record) likeness {
	if row.Name == "" || stored.Name == "" {
		return noName
	}
	if row.Name == stored.Name {
		return sameName
	}
	switch given, held := words.Normalize(row.Name), words.Normalize(stored.Name); {
	case given == held:
		return sameName
	case akin.Names(given, held):
		return akinName
	}
	return otherGood
}

// measuresClash reports whether both state a unit, or a size, and those cannot be one.
func measuresClash(policy *merge.Policy, row, stored *merge.Record) bool {
	if row.Unit != "" && stored.Unit != "" && row.Unit != stored.Unit && policy.Unit(row.Unit) != policy.Unit(stored.Unit) {
		return true
	}
	if row.Name == stored.Name && row.Pack == stored.Pack {
		return false
	}
	sizesOf := func(r *merge.Record) []size.Size { return size.In(words.Normalize(r.Name + " " + r.Pack)) }
	given, held := sizesOf(row), sizesOf(stored)
	isComparable := false
	for _, one := range given {
		if slices.ContainsFunc(held, one.Fits) {
			return false
		}
		isComparable = isComparable || slices.ContainsFunc(held, func(other size.Size) bool { return other.Dimension() == one.Dimension() })
	}
	return isComparable
}

// numbersClash reports whether each name has a number that the other lacks, as M6 and M8 do.
func numbersClash(row, stored *merge.Record) bool {
	numbersOf := func(name string) []string {
		return strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsDigit(r) })
	}
	hasMore := func(these, those []string) bool {
		return slices.ContainsFunc(these, func(number string) bool { return !slices.Contains(those, number) })
	}
	given, held := numbersOf(row.Name), numbersOf(stored.Name)
	return hasMore(given, held) && hasMore(held, given)
}
