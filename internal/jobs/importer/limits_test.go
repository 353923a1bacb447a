package importer

import (
	"context"
	"errors"
	"testing"

	"github.com/onepart/onepart/internal/harness/enginetest"
)

func TestACallersLimits(t *testing.T) {
	f := newFixture(t, enginetest.Embedded(t), plainConnection())
	f.refuses(catalogCSV(0, 4), Options{MaxRows: 3}, "over 3 rows")
	f.refuses("ID,Price\n1,x\n2,x\n3,1", Options{MaxRejected: 1, SkipBad: true}, "over 1 rows are bad")
	f.imports(catalogCSV(0, 3), Options{MaxRows: 3}, "3/0/0/0")
	f.refuses(catalogCSV(0, 1), Options{Full: true, Force: true, MaxDeleted: new(1)}, "only 1 were confirmed")
	f.imports(catalogCSV(0, 1), Options{Full: true, Force: true, MaxDeleted: new(2)}, "0/0/1/0")
}

func TestBeforeWriteHearsOnlyOfARunThatWrites(t *testing.T) {
	f := newFixture(t, enginetest.Embedded(t), plainConnection())
	var heard []int
	f.BeforeWrite = func(_ context.Context, report *Report) error {
		heard = append(heard, report.Created)
		return errDown
	}
	f.imports(monday, Options{DryRun: true}, "2/0/0/0")
	f.refuses("ID,Price\n1,x", Options{}, "bad row")
	if _, err := f.try(Options{}, monday); !errors.Is(err, errDown) || len(heard) != 1 || heard[0] != 2 {
		t.Errorf("got %v, and heard %v", err, heard)
	}
	f.holds()
}
