package orders

import (
	"encoding/json"
	"fmt"
	"math/big"

	"github.com/shopspring/decimal"

	"github.com/onepart/onepart/internal/ground/domain"
)

// amounts are a line's numbers, nil where it has none. They are fractions, since an each may be a
// sixth of a case.
type amounts struct {
	quantity, price, pricePer, pickedFactor *big.Rat
}

// readAmounts takes a pick's quantity for the line's.
func readAmounts(l domain.Line) (a amounts, fault string) {
	read := func(field string, text json.Number, mustBePositive bool) *big.Rat {
		number, isNumber := parseNumber(text)
		switch {
		case text == "" || fault != "":
		case !isNumber:
			fault = fmt.Sprintf("%s %.64q is not a number", field, string(text))
		case mustBePositive && number.Sign() <= 0:
			fault = field + " must be above zero"
		}
		return number
	}
	a.price, a.pricePer = read("price", l.Price, false), read("pricePer", l.PricePer, true)
	// A quantity that cannot be read hides no good. It is missing from the booking, which says so.
	a.quantity, _ = parseNumber(l.Quantity)
	if l.Pick != nil && l.Pick.Quantity != "" {
		a.quantity = read("the pick's quantity", l.Pick.Quantity, false)
	}
	if l.Pick != nil && read("the pick's factor", l.Pick.Factor, true) != nil {
		a.pickedFactor = parseFactor(l.Pick.Factor)
	}
	return a, fault
}

func parseNumber(text json.Number) (*big.Rat, bool) {
	// Arithmetic costs time in a number's digits and exponent, so a wild one is refused.
	const maxLength, maxExponent = 512, 40
	if text == "" || len(text) > maxLength {
		return nil, false
	}
	number, err := decimal.NewFromString(string(text))
	if err != nil || max(number.Exponent(), -number.Exponent()) > maxExponent {
		return nil, false
	}
	return number.Rat(), true
}

// parseFactor reads 0.167 as a sixth and 0.6666666667 as two thirds, which no decimal can spell. It is
// nil for no factor.
func parseFactor(text json.Number) *big.Rat {
	factor, isNumber := parseNumber(text)
	if !isNumber || factor.Sign() <= 0 {
		return nil
	}
	const leastDigits, mostNumerator = 3, 100
	given := decimal.RequireFromString(string(text))
	if given.NumDigits() < leastDigits {
		return factor
	}
	// A typed factor is taken for one over something. Only a computed one is exact enough to say more.
	lastPlace, numerators := decimal.New(1, max(given.Exponent(), -storedPlaces)).Rat(), int64(1)
	if given.Exponent() <= -storedPlaces {
		numerators = mostNumerator
	}
	for numerator := int64(1); numerator <= numerators; numerator++ {
		if denominator := decimal.NewFromInt(numerator).DivRound(given, 0); !denominator.IsZero() {
			if fraction := over(big.NewRat(numerator, 1), denominator.Rat()); distance(fraction, factor).Cmp(lastPlace) < 0 {
				return fraction
			}
		}
	}
	return factor
}

func whole(n int) *big.Rat { return big.NewRat(int64(n), 1) }

func times(a, b *big.Rat) *big.Rat { return new(big.Rat).Mul(a, b) }

func over(a, b *big.Rat) *big.Rat { return new(big.Rat).Quo(a, b) }

func distance(a, b *big.Rat) *big.Rat {
	difference := new(big.Rat).Sub(a, b)
	return difference.Abs(difference)
}

func isOne(n *big.Rat) bool { return n.IsInt() && n.Num().IsInt64() && n.Num().Int64() == 1 }

// spell writes a fraction exactly if a decimal can, and else to so many places.
func spell(n *big.Rat, places int) json.Number {
	if exactPlaces, isExact := n.FloatPrec(); isExact {
		return json.Number(n.FloatString(exactPlaces))
	}
	return json.Number(n.FloatString(places))
}

// The places to which a number that never ends is written.
const (
	shownPlaces  = 4
	storedPlaces = 10
)
