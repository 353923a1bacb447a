package words

import (
	"cmp"
	"strings"
)

// unitSpellings maps each spelling of a unit to its canonical one, which leads its row. Spellings
// that mean different things in different trades, such as "gr" for gram and gross, are left out.
var unitSpellings = Spellings(
	"each ea",
	"case cases cs",
	"pack packs pk pks",
	"package packages pkg",
	"box boxes bx",
	"bag bags bg",
	"bottle bottles btl",
	"carton cartons ctn",
	"pail pails",
	"pallet pallets plt",
	"piece pieces pc pcs",
	"pair pairs pr",
	"roll rolls rl",
	"dozen doz dz",
	"ct count cnt",
	"oz ounce ounces ozs",
	"fl fluid",
	"floz",
	"lb lbs pound pounds",
	"mg milligram milligrams",
	"g gram grams gramme grammes",
	"kg kgs kilo kilos kilogram kilograms",
	"ml milliliter milliliters millilitre millilitres",
	"cl centiliter centiliters centilitre centilitres",
	"l lt ltr liter liters litre litres",
	"gal gals gallon gallons",
	"qt qts quart quarts",
	"pt pint pints",
	"mm millimeter millimeters millimetre millimetres",
	"cm centimeter centimeters centimetre centimetres",
	"m meter meters metre metres",
	"in inch inches",
	"ft foot feet",
	"yd yds yard yards",
	"v volt volts",
	"w watt watts",
)

// IsUnit reports whether a lower-case word is a built-in spelling of a unit of measure.
func IsUnit(word string) bool {
	return unitSpellings[word] != ""
}

// NormalizeUnit gives a unit of measure its canonical spelling. One that is not built in is only folded.
func NormalizeUnit(unit string) string {
	unit = strings.TrimSuffix(strings.TrimSpace(foldName(unit)), ".")
	if strings.Contains(unit, " ") {
		return Normalize(unit)
	}
	return cmp.Or(unitSpellings[unit], unit)
}

// Spellings maps each word of a row to the row's first.
func Spellings(rows ...string) map[string]string {
	canonical := map[string]string{}
	for _, row := range rows {
		words := strings.Fields(row)
		for _, word := range words {
			canonical[word] = words[0]
		}
	}
	return canonical
}
