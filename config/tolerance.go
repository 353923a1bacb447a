package config

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/shopspring/decimal"
)

// Tolerance is how far an order's price may be from the good's: a share such as "1%", or an amount
// such as "0.05". Empty is none.
type Tolerance string

var toleranceSpelling = regexp.MustCompile(`^(\d{1,15}(\.\d{0,15})?|\.\d{1,15}) ?%?$`)

// Around is the tolerance for one price, as an amount.
func (t Tolerance) Around(price decimal.Decimal) decimal.Decimal {
	if !toleranceSpelling.MatchString(string(t)) {
		return decimal.Zero
	}
	number, isShare := strings.CutSuffix(string(t), "%")
	amount := decimal.RequireFromString(strings.TrimSpace(number))
	if isShare {
		return price.Mul(amount).Shift(-2)
	}
	return amount
}

func (t Tolerance) validate() error {
	if t != "" && !toleranceSpelling.MatchString(string(t)) {
		return fmt.Errorf("price_tolerance: %q must be a share such as 1%%, or an amount such as 0.05", t)
	}
	return nil
}
