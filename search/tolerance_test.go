package search_test

import (
	"testing"
	"time"

	"github.com/onepart/onepart/search"
)

func TestANewPriceToleranceKeepsTheView(t *testing.T) {
	serving(t, search.Options{}, func(_ *testing.T, f *fixture) {
		f.expect("1616RG", "775252@18")
		changed := *f.scope.Connection
		changed.PriceTolerance = "1%"
		f.scope.Connection = &changed
		f.expect("1616RG", "775252@18")
		pass(time.Minute)
		f.expectScans(1)
	})
}
