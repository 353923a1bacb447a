package importer

import (
	"fmt"
	"strings"
	"testing"

	"github.com/onepart/onepart/internal/harness/enginetest"
)

func TestAnUploadIsRefusedWithoutFlags(t *testing.T) {
	f := newFixture(t, enginetest.Embedded(t), marketsConnection())
	f.imports(catalogCSV(0, 4), Options{Source: "shop_id"}, "4/0/0/0")
	snapshot := Options{Source: "shop_id", Full: true, SkipBad: true}
	for _, c := range []struct {
		content string
		options Options
		want    string
	}{
		{"ID\n1", Options{}, "choose one of these sources: shop_id"},
		{"ID\n1", Options{Source: "shop"}, `nothing was written: "shop" is not a source`},
		{"ID,Source\n1,", Options{}, "skip the bad rows"},
		{"ID,Source\n1,shop_my", Options{Source: "shop_id"}, "leave the source column unread"},
		{"ID,Price\n" + strings.Repeat("1,x\n", maxRejections), Options{Source: "shop_id"}, "stopped at 1000 bad rows"},
		{"ID,Name\n1,Caf\xe9", Options{Source: "shop_id"}, "UTF-8"},
		{"Aisle,Bin\n1,2", Options{Source: "shop_id"}, "column"},
		{catalogCSV(0, 0), snapshot, "a snapshot cannot be empty"},
		{"ID,Price\n1,x", snapshot, "a snapshot cannot be empty"},
		{catalogCSV(0, 1), snapshot, "the snapshot would delete 3 of the 4"},
		{catalogCSV(0, 3) + "3,Cut", snapshot, "force the import"},
	} {
		c.options.Read.IsUpload = true
		report, err := f.try(c.options, c.content)
		if said := fmt.Sprint(err, report); err == nil || !strings.Contains(said, c.want) || strings.Contains(said, "--") {
			t.Errorf("got %.300s, want %q and no flag", said, c.want)
		}
	}
}
