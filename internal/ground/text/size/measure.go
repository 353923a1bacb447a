package size

import (
	"math"
	"strconv"
)

// Dimension is what a unit measures. It is zero for a unit that converts to no other, such as a bottle.
type Dimension int

const (
	mass Dimension = iota + 1
	volume
	distance
	pieces
	voltage
	power
)

var measures = map[string]struct {
	dimension Dimension
	factor    float64
}{
	"mg": {mass, 0.001}, "g": {mass, 1}, "kg": {mass, 1000}, "oz": {mass, 28.3495}, "lb": {mass, 453.592},
	"ml": {volume, 1}, "cl": {volume, 10}, "l": {volume, 1000},
	fluidOunce: {volume, 29.5735}, "pt": {volume, 473.176}, "qt": {volume, 946.353}, "gal": {volume, 3785.41},
	"mm": {distance, 1}, "cm": {distance, 10}, "m": {distance, 1000},
	"in": {distance, 25.4}, "ft": {distance, 304.8}, "yd": {distance, 914.4},
	"ct": {pieces, 1}, "pack": {pieces, 1}, "piece": {pieces, 1}, "dozen": {pieces, 12},
	"v": {voltage, 1}, "w": {power, 1},
}

// Dimension is what the size's unit measures.
func (s Size) Dimension() Dimension {
	return measures[s.Unit].dimension
}

// Amount is Each in grams, millilitres, millimetres, pieces, volts or watts. A size has none without
// a dimension, or with a number such as "1,500", which countries read differently.
func (s Size) Amount() (float64, bool) {
	measure, known := measures[s.Unit]
	if !known {
		return 0, false
	}
	each, err := strconv.ParseFloat(s.Each(), 64)
	return each * measure.factor, err == nil
}

// Fits reports whether two sizes may be one. Labels round when they convert, so "1 lb" is "454 g",
// and they may leave the count out, so "16 oz" is "6/16 oz".
func (s Size) Fits(other Size) bool {
	if s.Count() != other.Count() && s.Count() != "" && other.Count() != "" {
		return false
	}
	amount, known := s.Amount()
	otherAmount, otherKnown := other.Amount()
	switch {
	case !known || !otherKnown:
		return s.Unit == other.Unit && s.Each() == other.Each()
	case s.Unit == other.Unit:
		return amount == otherAmount
	}
	const rounding = 0.02
	return s.Dimension() == other.Dimension() && math.Abs(amount-otherAmount) <= rounding*amount
}
