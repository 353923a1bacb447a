package config_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/shopspring/decimal"

	"github.com/onepart/onepart/config"
)

// withTolerance reads a value in each way that it can be written in: only YAML takes 1% without quotes.
func withTolerance(t *testing.T, value string, check func(config.Tolerance, error)) {
	t.Helper()
	texts := []string{"connections:\n  - id: ck\n    price_tolerance: " + value, "connections: [{id: ck, price_tolerance: " + value + "}]"}
	if object := `{"id": "ck", "price_tolerance": ` + value + "}"; json.Valid([]byte(object)) {
		texts = append(texts, `{"connections": [`+object+"]}")
		var connection config.Connection
		if err := json.Unmarshal([]byte(object), &connection); err != nil {
			t.Fatal(err)
		}
		check(connection.PriceTolerance, connection.Validate())
	}
	for _, text := range texts {
		if loaded, err := load(t, text); err != nil {
			check("", err)
		} else {
			check(loaded.Connections[0].PriceTolerance, nil)
		}
	}
}

func TestPriceTolerance(t *testing.T) {
	for value, want := range map[string]string{
		`1%`: "2", `"1%"`: "2", `0.5 %`: "1", `100%`: "200", `0.05`: "0.05", `"0.05"`: "0.05", `.5`: "0.5", `5`: "5", `5000`: "5000",
		`0`: "0", `""`: "0", `null`: "0",
	} {
		withTolerance(t, value, func(tolerance config.Tolerance, err error) {
			if got := tolerance.Around(decimal.NewFromInt(200)).String(); err != nil || got != want {
				t.Errorf("%s around 200 is %s, %v, want %s", value, got, err, want)
			}
		})
	}
}

func TestABadPriceToleranceIsNamed(t *testing.T) {
	const junk = "must be a share such as 1%, or an amount"
	for value, want := range map[string]string{
		`-1%`: "cannot be negative", `-0.05`: "cannot be negative", `100.5%`: "cannot be over 100%", `"101%"`: "cannot be over 100%",
		`some`: junk, `true`: junk, `"$1"`: junk, `"0,5"`: junk, `"1%%"`: junk, `1e999999`: junk,
	} {
		withTolerance(t, value, func(_ config.Tolerance, err error) {
			if err == nil || !strings.Contains(err.Error(), "price_tolerance: ") || !strings.Contains(err.Error(), want) {
				t.Errorf("%s gave %v, want %s", value, err, want)
			}
		})
	}
}
