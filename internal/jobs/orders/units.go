package orders

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"

	"github.com/onepart/onepart/internal/lookup/description"
	"github.com/onepart/onepart/merge"
)

const (
	each     = "each"
	caseUnit = "case"
)

// orderUnits are the spellings that orders add to the catalog's, most of them X12 codes. They are kept
// apart, since a new spelling there would regroup catalogs.
var orderUnits = map[string]string{
	"piece": each, "pce": each, "un": each, "unit": each, "units": each, "eaches": each,
	"ca": caseUnit, "cse": caseUnit, "c/s": caseUnit,
	"dozens": "dozen", "gs": "gross", "hu": "hundred", "hundreds": "hundred", "th": "thousand", "thousands": "thousand",
	"bo": "bottle", "cn": "can", "cans": "can", "jr": "jar", "jars": "jar", "tb": "tube", "tubes": "tube", "pouches": "pouch",
	"dr": "drum", "drums": "drum", "pa": "pail", "pl": "pallet", "ga": "gal", "mr": "m", "sq ft": "sf", "sqft": "sf",
}

var (
	eachesIn = map[string]int{each: 1, "dozen": 12, "hundred": 100, "gross": 144, "thousand": 1000}
	// A bottle is likely an each, but a case's eaches may also be six-packs of them.
	likelyEaches = []string{"bottle", "can", "jar", "tube", "pouch", "pail", "drum", "roll"}
	// One of these is likely the case that the good's count speaks of, if the good is sold by it.
	likelyCases   = []string{"box", "carton", "pack", "package", "bag"}
	measuredUnits = []string{"mg", "g", "kg", "oz", "lb", "ml", "cl", "l", "gal", "qt", "pt", "mm", "cm", "m", "in", "ft", "yd", "sf"}
)

func canonicalUnit(policy *merge.Policy, unit string) string {
	unit = policy.Unit(unit)
	return cmp.Or(orderUnits[unit], unit)
}

func isCounted(unit string) bool {
	return unit == each || unit == caseUnit || slices.Contains(likelyEaches, unit) || slices.Contains(likelyCases, unit)
}

// conversion is how many of a good's units one of another unit is.
type conversion struct {
	factor *big.Rat // nil where nothing says
	// guess says what the factor rests on, where that is not a stated count.
	guess string
}

// convert takes canonical units. No unit is the good's own.
func convert(from, own string, good *merge.Good) conversion {
	if from == "" || from == own || from == "ct" && own == "carton" { // CT is X12's carton
		return conversion{factor: whole(1)}
	}
	given, sold := inEaches(from, own, good), inEaches(own, own, good)
	bothNamed := slices.Contains(likelyEaches, from) && slices.Contains(likelyEaches, own)
	if given.factor == nil || sold.factor == nil || bothNamed {
		return conversion{}
	}
	return conversion{over(given.factor, sold.factor), cmp.Or(sold.guess, given.guess)}
}

func inEaches(unit, own string, good *merge.Good) conversion {
	if count, isNumber := eachesIn[unit]; isNumber {
		return conversion{factor: whole(count)}
	}
	if slices.Contains(likelyEaches, unit) {
		return conversion{whole(1), fmt.Sprintf("a %s is taken for an each", unit)}
	}
	isLikelyCase := unit == own && slices.Contains(likelyCases, unit)
	if unit != caseUnit && !isLikelyCase {
		return conversion{}
	}
	if count := good.UnitsPerCase(); count > 0 && isLikelyCase {
		return conversion{whole(count), fmt.Sprintf("a %s is taken for a case of %d", unit, count)}
	} else if count > 0 {
		return conversion{factor: whole(count)}
	}
	if count, isInName := description.PackCount(good.Kept.Name, good.Kept.Pack); isInName {
		return conversion{whole(count), fmt.Sprintf("the count of %d to a %s is read from the product's name or pack", count, unit)}
	}
	return conversion{}
}
