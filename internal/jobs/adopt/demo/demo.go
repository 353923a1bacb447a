// Package demo holds the invented catalogs behind `serve --demo`. They are the same on every run,
// so docs and tests can name their records.
package demo

import (
	"github.com/shopspring/decimal"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/ground/text/gtin"
	"github.com/onepart/onepart/merge"
)

const (
	kitchenID  = "ck"
	sandboxID  = "ck-sandbox"
	hardwareID = "hardware"
)

// Connections lists a WhereFour catalog full of twins, an empty sandbox to reconcile it into, and
// a plain catalog that needs no merge.
func Connections() []config.Connection {
	sandbox := kitchenConnection(sandboxID)
	sandbox.Merge = config.Off
	return []config.Connection{
		kitchenConnection(kitchenID),
		sandbox,
		{ID: hardwareID, Type: "plain", Currency: "USD"},
	}
}

func kitchenConnection(id string) config.Connection {
	return config.Connection{
		ID:          id,
		Type:        "wherefour",
		Currency:    "USD",
		SKUSuffixes: []string{"AB", "R"},
		Synonyms:    [][]string{{"kraut", "sauerkraut"}, {"pail", "bucket"}},
		Channels:    map[string]config.Channel{"marketplace": {SKULength: 20, NameLength: 25}},
	}
}

// Records is a connection's catalog. It is empty for the sandbox and for an unknown id.
func Records(connectionID string) []merge.Record {
	switch connectionID {
	case kitchenID:
		return kitchenRecords()
	case hardwareID:
		return hardwareRecords()
	}
	return nil
}

func cents(amount int) decimal.Decimal {
	return decimal.New(int64(amount), -2)
}

// withCheckDigit completes a barcode. The invented ones start with 4, which GS1 keeps for use
// within one company, so none is a real product's.
func withCheckDigit(digits string) string {
	return digits + string(gtin.CheckDigit(digits))
}
