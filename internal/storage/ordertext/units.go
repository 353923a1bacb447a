package ordertext

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/onepart/onepart/internal/ground/text/words"
)

// containers are what goods are counted in, so a number before one is a quantity.
var containers = words.Spellings(
	"each ea eaches", "unit units", "piece pieces pc pcs pce", "case cases cs cse ca css", "box boxes bx bxs", "carton cartons ctn ctns",
	"pack packs pk pks", "package packages pkg pkgs", "bag bags bg", "bottle bottles btl btls", "can cans", "jar jars", "pail pails",
	"bucket buckets", "tub tubs", "tube tubes", "drum drums", "keg kegs", "tray trays", "flat flats", "crate crates", "sack sacks",
	"roll rolls rl", "reel reels", "spool spools", "bundle bundles bdl", "sleeve sleeves", "pair pairs pr", "set sets", "kit kits",
	"sheet sheets", "ream reams", "pallet pallets plt plts skid skids", "dozen dozens doz dz", "gross",
)

// bulkMeasures are what goods are sold by as often as they are a good's size.
var bulkMeasures = words.Spellings(
	"lb lbs pound pounds", "kg kgs kilo kilos kilogram kilograms", "ft foot feet", "yd yds yard yards", "m meter meters metre metres",
)

// sizeMeasures nearly always give a good's size.
var sizeMeasures = words.Spellings(
	"oz ozs ounce ounces z", "floz", "g gr gram grams", "mg", "ml", "cl", "l lt ltr liter liters litre litres", "gal gals gallon gallons",
	"qt qts quart quarts", "pt pint pints", "mm", "cm", "in inch inches", "ct count cnt", "v volt volts", "w watt watts", "proof",
)

// UnitOf gives a unit of measure its plain name. It is empty for any other text.
func UnitOf(text string) string {
	word := strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(text), "."), "(s)")
	return cmp.Or(containers[word], bulkMeasures[word], sizeMeasures[word])
}

// IsContainer reports whether goods are counted in the unit, and not measured.
func IsContainer(unit string) bool { return containers[UnitOf(unit)] != "" }

// anyOf is a pattern for the words, which tries the longest first.
func anyOf(tables ...map[string]string) string {
	var all []string
	for _, table := range tables {
		all = slices.AppendSeq(all, maps.Keys(table))
	}
	slices.SortFunc(all, func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) })
	return "(?:" + strings.Join(all, "|") + ")"
}

func setOf(text string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(text) {
		set[word] = true
	}
	return set
}
