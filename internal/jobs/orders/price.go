package orders

import (
	"cmp"
	"fmt"
	"math/big"
	"strings"

	"github.com/shopspring/decimal"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/storage/feed"
	"github.com/onepart/onepart/merge"
)

// agreedPlaces is how exact an agreed price is, once it has been stored for another unit.
const agreedPlaces = 6

// choosePrice takes the price that a person agrees to now, else the customer's, else the catalog's.
func (b *booker) choosePrice() {
	if covered := b.unitsPriced(); b.Pick != nil && b.Pick.AgreesPrice && b.isInGoodsCurrency() && covered != nil && b.price.Sign() > 0 {
		b.unitPrice, b.isAgreed = over(b.price, covered), true
	} else if agreed := b.agreedPrice(); agreed != nil {
		b.unitPrice, b.isAgreed = agreed, true
	} else if b.good().Price.IsPositive() {
		b.unitPrice = b.good().Price.Rat()
	} else {
		b.cannotBook = true // the part has the warning
	}
}

// agreedPrice is the entry's, for one of the good's units. A pallet's price holds only for pallets.
func (b *booker) agreedPrice() *big.Rat {
	if b.terms == nil || b.terms.Factor != "" && b.canonical(b.terms.Unit) != b.canonical(b.unit) {
		return nil
	}
	price, isAgreed := parseNumber(b.terms.Price)
	if !isAgreed || price.Sign() <= 0 {
		return nil
	}
	if b.terms.Unit == "" {
		return price
	}
	c := b.convert(b.terms.Unit)
	if (c.factor == nil || c.guess != "") && b.canonical(b.terms.Unit) != b.canonical(b.unit) {
		b.warn(domain.UnitDiffers, "The customer's price of %s is for one “%s”, and no stated count turns that into “%s”.", b.terms.Price, b.terms.Unit, b.good().Kept.Unit)
	}
	if c.factor == nil {
		return nil
	}
	// A sixth of 100 was stored rounded, and six of those must make 100 again.
	return decimal.NewFromBigRat(over(price, c.factor), agreedPlaces).Rat()
}

// hasSurePrice leaves it to the part's own warnings to say why not.
func (b *booker) hasSurePrice() bool {
	return b.isAgreed || b.unitPrice != nil && !b.good().Has(merge.PriceConflict) && !b.good().Has(merge.AmbiguousTwin)
}

func (b *booker) priceUnit() string { return cmp.Or(strings.TrimSpace(b.PriceUnit), b.unit) }

// unitsPriced is how many of the good's units the line's price is for. It is nil where that is unknown.
func (b *booker) unitsPriced() *big.Rat {
	if b.price == nil {
		return nil
	}
	factor := b.convert(b.priceUnit()).factor
	if factor == nil || b.pricePer == nil {
		return factor
	}
	return times(factor, b.pricePer)
}

func (b *booker) isInGoodsCurrency() bool {
	return b.good().Currency == "" || feed.Mark(strings.ToUpper(strings.TrimSpace(b.Currency))).Fits(b.good().Currency)
}

func (b *booker) checkPrice() {
	switch covered := b.unitsPriced(); {
	case !b.isInGoodsCurrency():
		b.warn(domain.CurrencyDiffers, "The line is in %s, and the product is priced in %s.", b.Currency, b.good().Currency)
	case b.price == nil || b.unitPrice == nil:
	case covered == nil && b.factor == nil && b.price.Cmp(b.unitPrice) == 0:
		// The unit has its warning, and the figure is the same.
	case covered == nil:
		b.warn(domain.PriceDiffers, "The line's price is %s, which cannot be compared with %s.", b.linePrice(), b.expectedPrice())
	case !b.priceFits(covered):
		given := b.linePrice()
		if !isOne(covered) {
			given += fmt.Sprintf(", or %s", per(money(over(b.price, covered)), b.good().Kept.Unit))
		}
		b.warn(domain.PriceDiffers, "The line's price is %s, against %s.", given, b.expectedPrice())
	case b.guess == "" && b.convert(b.priceUnit()).guess != "":
		b.warn(domain.UnitProposed, "The line's price is %s, against %s: %s.", b.linePrice(), b.expectedPrice(), b.convert(b.priceUnit()).guess)
	}
}

// priceFits allows the connection's tolerance, and the rounding of a price that was worked out for a
// smaller unit: a sixth of 100 is 16.67.
func (b *booker) priceFits(covered *big.Rat) bool {
	off := distance(over(b.price, covered), b.unitPrice)
	if off.Sign() == 0 || b.isAgreed && off.Cmp(decimal.New(1, -agreedPlaces).Rat()) < 0 {
		return true
	}
	tolerance := b.order.scope.Connection.PriceTolerance.Around(decimal.NewFromBigRat(b.unitPrice, storedPlaces))
	if off.Cmp(tolerance.Rat()) <= 0 {
		return true
	}
	const cents, roundingShare = 2, 200
	places, _ := b.price.FloatPrec()
	places = max(places, cents)
	isRounded := times(b.unitPrice, covered).FloatString(places) == b.price.FloatString(places)
	return covered.Cmp(whole(1)) < 0 && isRounded && times(off, whole(roundingShare)).Cmp(b.unitPrice) <= 0
}

func (b *booker) linePrice() string {
	unit := cmp.Or(b.priceUnit(), b.good().Kept.Unit)
	if b.pricePer != nil && !isOne(b.pricePer) {
		unit = strings.TrimSpace(string(b.PricePer) + " " + unit)
	}
	return per(money(b.price), unit)
}

func (b *booker) expectedPrice() string {
	whose := "the catalog's "
	if b.isAgreed {
		whose = "the agreed "
	}
	return whose + per(money(b.unitPrice), b.good().Kept.Unit)
}

func per(price, unit string) string {
	if unit == "" || unit == unstatedUnit {
		return price
	}
	return price + " per " + unit
}

func money(price *big.Rat) string {
	if places, isExact := price.FloatPrec(); isExact && places < 2 {
		return price.FloatString(2)
	}
	return string(spell(price, shownPlaces))
}
