package demo_test

import (
	"testing"

	"github.com/onepart/onepart/internal/ground/text/gtin"
	"github.com/onepart/onepart/internal/jobs/adopt/demo"
)

func TestCatalogsAreSound(t *testing.T) {
	for _, connection := range demo.Connections() {
		if err := connection.Validate(); err != nil {
			t.Errorf("%s: %v", connection.ID, err)
		}
		records := demo.Records(connection.ID)
		if isSandbox := connection.ID == "ck-sandbox"; isSandbox != (len(records) == 0) {
			t.Errorf("%s has %d records", connection.ID, len(records))
		}
		seen := map[string]bool{}
		for _, record := range records {
			if seen[record.ID] {
				t.Errorf("%s: the id %s repeats", connection.ID, record.ID)
			}
			seen[record.ID] = true
			if mistyped := record.ID == "777008"; record.IsAnchor() && record.UPC != "" && gtin.Valid(record.UPC) == mistyped {
				t.Errorf("%s: the check digit of %s, on record %s, is not as intended", connection.ID, record.UPC, record.ID)
			}
		}
	}
}
