package label

import (
	"math"
	"strconv"
	"strings"
)

// Kind is what a measure says of a good. Measures of one kind can contradict each other.
type Kind uint8

// The kinds. Mass and volume are both Contents: a 5 gallon pail is no 2 lb tub.
const (
	Contents Kind = iota + 1
	Length
	Count
	Voltage
	Power
	Storage
)

type unit struct {
	name string
	kind Kind
	// scale gives millilitres, millimetres, pieces, volts, watts or gigabytes, and grams gives a mass.
	// An ounce has both, since people leave the "fl" out.
	scale, grams float64
	isMetric     bool
}

var (
	pieces = &unit{name: "ct", kind: Count, scale: 1}
	noUnit = &unit{}
)

// units has the spellings of tills and price lists too, which the merge must not take for units.
var units = bySpelling(map[string]*unit{
	"mg milligram milligrams":                                 {kind: Contents, grams: 0.001, isMetric: true},
	"g gr gm gms grs grm gram grams gramm gramme grammes":     {kind: Contents, grams: 1, isMetric: true},
	"kg kgs kilo kilos kilogram kilograms":                    {kind: Contents, grams: 1000, isMetric: true},
	"oz z ozs onz ounce ounces":                               {kind: Contents, grams: 28.3495, scale: 29.5735},
	"lb # lbs pound pounds":                                   {kind: Contents, grams: 453.592},
	"ml mls cc milliliter milliliters millilitre millilitres": {kind: Contents, scale: 1, isMetric: true},
	"cl centiliter centiliters centilitre centilitres":        {kind: Contents, scale: 10, isMetric: true},
	"dl": {kind: Contents, scale: 100, isMetric: true},
	"l lt ltr ltrs lit liter liters litre litres litro litros": {kind: Contents, scale: 1000, isMetric: true},
	"floz fl fz fo fluid":                              {kind: Contents, scale: 29.5735},
	"pt pts pint pints":                                {kind: Contents, scale: 473.176},
	"qt qts quart quarts":                              {kind: Contents, scale: 946.353},
	"gal gl gals gallon gallons":                       {kind: Contents, scale: 3785.41},
	"mm millimeter millimeters millimetre millimetres": {kind: Length, scale: 1, isMetric: true},
	"cm centimeter centimeters centimetre centimetres": {kind: Length, scale: 10, isMetric: true},
	"m mtr meter meters metre metres":                  {kind: Length, scale: 1000, isMetric: true},
	`in " inch inches`:                                 {kind: Length, scale: 25.4},
	"ft ' foot feet":                                   {kind: Length, scale: 304.8},
	"yd yds yard yards":                                {kind: Length, scale: 914.4},
	"ct cnt count pk pks pck pak pack packs pc pcs piece pieces ea each stk stuck er uds": pieces,
	"dozen doz dz": {kind: Count, scale: 12},
	"v volt volts": {kind: Voltage, scale: 1},
	"w watt watts": {kind: Power, scale: 1},
	"kw":           {kind: Power, scale: 1000},
	"mb":           {kind: Storage, scale: 0.001},
	"gb":           {kind: Storage, scale: 1},
	"tb":           {kind: Storage, scale: 1000},
	"кг":           {kind: Contents, grams: 1000, isMetric: true},
	"г гр":         {kind: Contents, grams: 1, isMetric: true},
	"л":            {kind: Contents, scale: 1000, isMetric: true},
	"мл":           {kind: Contents, scale: 1, isMetric: true},
})

func bySpelling(rows map[string]*unit) map[string]*unit {
	all := map[string]*unit{}
	for row, u := range rows {
		spellings := strings.Fields(row)
		u.name = spellings[0]
		for _, spelling := range spellings {
			all[spelling] = u
		}
	}
	return all
}

// wholeUnits are those that people name with no number, as in "milk, gallon".
var wholeUnits = map[string]*unit{
	"gal": units["gal"], "gallon": units["gal"], "qt": units["qt"], "quart": units["qt"], "pint": units["pt"],
	"ltr": units["l"], "liter": units["l"], "litre": units["l"], "doz": units["doz"], "dozen": units["doz"],
}

// Implied is the measure that a word may stand for alone. It may also be a plain word: "pint" for pinto.
func Implied(word string) (Measure, bool) {
	u := wholeUnits[word]
	return Measure{Number: 1, unit: u}, u != nil
}

// Measure is a size or a count.
type Measure struct {
	// Number is as it was written, in the measure's own unit.
	Number float64
	unit   *unit
	// isDoubtful marks a count that may be something else, as the 6 of "6-8 oz" may start a range.
	isDoubtful bool
}

// Pieces is a count of eaches.
func Pieces(count int) Measure { return Measure{Number: float64(count), unit: pieces} }

// Plain is a number with no unit, which equals no measure.
func Plain(number float64) Measure { return Measure{Number: number, unit: noUnit} }

// Kind is what the measure says of a good.
func (m Measure) Kind() Kind { return m.unit.kind }

// Equals reports whether two measures are one in any spelling. Labels round when they convert between
// metric and other units, so 1 lb is 450 g, but 700 ml is not 710 ml.
func (m Measure) Equals(other Measure) bool {
	a, b := m.unit, other.unit
	if a == b || a.kind != b.kind {
		return a == b && isNear(m.Number, other.Number, 0)
	}
	rounding := 0.001
	if a.isMetric != b.isMetric {
		rounding = 0.02
	}
	return isNear(m.Number*a.scale, other.Number*b.scale, rounding) || isNear(m.Number*a.grams, other.Number*b.grams, rounding) ||
		m.Number == other.Number && (a.name == "g" && b.name == "gal" || a.name == "gal" && b.name == "g") // "5G" is either
}

// MayBe reports whether a number with no unit could be the measure, as 1.75 and 1750 could be 1.75 l.
func (m Measure) MayBe(number float64) bool {
	if isNear(number, m.Number, 0) {
		return true
	}
	amount := m.Number * max(m.unit.scale, m.unit.grams)
	isWhole := number == math.Trunc(number)
	return m.unit.kind == Contents && m.unit.isMetric && (isNear(number, amount, 0) || !isWhole && isNear(1000*number, amount, 0))
}

// Amount is a count's number of eaches.
func (m Measure) Amount() float64 { return m.Number * m.unit.scale }

func isNear(a, b, share float64) bool {
	const floatError = 1e-9
	return a > 0 && math.Abs(a-b) <= (share+floatError)*max(a, b)
}

// String writes the measure as a person would.
func (m Measure) String() string {
	const places = 1e4
	name := m.unit.name
	if name == "floz" {
		name = "fl oz"
	}
	return strings.TrimSpace(strconv.FormatFloat(math.Round(m.Number*places)/places, 'f', -1, 64) + " " + name)
}

// valueOf reads a number in any country's way. Three digits after a mark are thousands in "1,500 ml"
// and "1.500 g", and decimals in "1,750 l". The unit may be nil.
func valueOf(text string, u *unit) float64 {
	const group = 3
	if at := strings.LastIndexAny(text, ".,"); at >= 0 {
		whole, rest := text[:at], text[at+1:]
		isLargeUnit := u != nil && u.isMetric && max(u.scale, u.grams) >= 1000
		isSmallUnit := u != nil && (u.kind == Count || u.kind == Contents && u.isMetric && !isLargeUnit)
		marksThousands := len(rest) == group && whole != "" && whole[0] != '0' && (isSmallUnit || text[at] == ',' && !isLargeUnit)
		if strings.ContainsAny(whole, ".,") {
			whole = strings.NewReplacer(".", "", ",", "").Replace(whole)
		}
		if text = whole + "." + rest; marksThousands {
			text = whole + rest
		}
	}
	value, _ := strconv.ParseFloat(text, 64)
	return value
}
