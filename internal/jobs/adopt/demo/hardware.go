package demo

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/onepart/onepart/merge"
)

// hardwareRecords is a tidy catalog: one priced record for each good.
func hardwareRecords() []merge.Record {
	kinds := []struct{ name, code string }{
		{"Hex Bolt", "HB"}, {"Carriage Bolt", "CB"}, {"Lag Screw", "LS"}, {"Socket Cap Screw", "SC"}, {"Wedge Anchor", "WA"},
	}
	finishes := []struct{ name, code string }{{"Zinc", "ZN"}, {"Galvanized", "GV"}, {"Stainless", "SS"}}
	diameters := []string{"1/4", "5/16", "3/8", "1/2"}

	var records []merge.Record
	for k, kind := range kinds {
		for f, finish := range finishes {
			for d, diameter := range diameters {
				for length := 1; length <= 4; length++ {
					serial := len(records)
					records = append(records, merge.Record{
						ID:        strconv.Itoa(5000 + serial),
						Name:      fmt.Sprintf("%s %s %s x %d in", finish.name, kind.name, diameter, length),
						Pack:      "box of 50",
						SKU:       fmt.Sprintf("%s-%s-%d-%s", kind.code, strings.ReplaceAll(diameter, "/", ""), length, finish.code),
						UPC:       withCheckDigit(fmt.Sprintf("4558100%04d", serial)),
						Unit:      "box",
						ListPrice: cents(640 + 85*k + 420*f + 310*d + 125*length),
					})
				}
			}
		}
	}
	return records
}
