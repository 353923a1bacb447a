package config

import (
	"encoding/json"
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

// UnmarshalJSON takes a number too. Any other value is kept as it is spelled, for validation to name.
func (t *Tolerance) UnmarshalJSON(value []byte) error {
	if value[0] == '"' || string(value) == "null" {
		return json.Unmarshal(value, (*string)(t))
	}
	*t = Tolerance(value)
	return nil
}

func (t Tolerance) validate() error {
	hundred := decimal.NewFromInt(100)
	switch {
	case t == "":
	case toleranceSpelling.MatchString(strings.TrimPrefix(string(t), "-")) && t[0] == '-':
		return fmt.Errorf("price_tolerance: %q cannot be negative; it holds both above and below the price", t)
	case !toleranceSpelling.MatchString(string(t)):
		return fmt.Errorf("price_tolerance: %q must be a share such as 1%%, or an amount such as 0.05", t)
	case strings.HasSuffix(string(t), "%") && t.Around(hundred).GreaterThan(hundred):
		return fmt.Errorf("price_tolerance: %q cannot be over 100%%", t)
	}
	return nil
}
