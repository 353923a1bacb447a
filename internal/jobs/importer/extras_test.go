package importer

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/harness/enginetest"
	"github.com/onepart/onepart/internal/storage/collection/collectiontest"
	"github.com/onepart/onepart/internal/storage/feed"
	"github.com/onepart/onepart/search/typesense"
)

func extraSettings(connection *config.Connection) *config.Config {
	connection.Only, connection.Except = config.Conditions{"is_active": true}, config.Conditions{"uom": "pallet"}
	return &config.Config{SearchFields: []string{"brand"}, PriceFields: []string{"price2"}, Connections: []config.Connection{*connection}}
}

func newExtrasFixture(t testing.TB, engine domain.Engine, settings *config.Config) fixture {
	f := newFixture(t, engine, &settings.Connections[0])
	f.PassThrough, f.SearchFields, f.PriceFields = nil, settings.SearchFields, settings.PriceFields
	return f
}

func withExtras(t *testing.T, connection *config.Connection, test func(fixture)) {
	settings := extraSettings(connection)
	enginetest.EachWith(t, settings.ExtraFields(), func(t *testing.T, engine domain.Engine) { test(newExtrasFixture(t, engine, settings)) })
}

// reads wants each record as its id, unit, search text and tier price, and whether it is flagged or left out.
func (f fixture) reads(want ...string) {
	f.Helper()
	var got []string
	for _, r := range f.stored() {
		state := map[[2]bool]string{{true, true}: "deleted", {true, false}: "out"}[[2]bool{r.Deleted, r.AsStored().Deleted}]
		got = append(got, strings.Join(strings.Fields(fmt.Sprint(r.ID, " ", r.Unit, " ", r.SearchText, " ", feed.ValueText(r.Extra["price2"]), " ", state)), " "))
	}
	slices.Sort(got)
	if diff := cmp.Diff(want, got); diff != "" {
		f.Errorf("stored (-want +got):\n%s", diff)
	}
}

const extrasCSV = `ID;Name;UOM;Price;Brand;Price 2;Is Active
1;Kraut;case;18,50;Hill;4,125;Y
2;Dill;case;5;"[""Hill"", ""Acme""]";;N
3;Beets;pallet;900;4711;1.200,00;Y
`

func TestAnImportStoresTheExtraFields(t *testing.T) {
	withExtras(t, plainConnection(), func(f fixture) {
		f.imports(extrasCSV, Options{}, "3/0/0/0")
		f.reads("1 case Hill 4.125", "2 case Hill; Acme out", "3 pallet 4711 1200 out")
		f.imports(extrasCSV, Options{Full: true}, "0/0/3/0")
		for _, name := range []string{"all.jsonl", "all.csv"} {
			var content strings.Builder
			f.must(f.Export(f.Context(), feed.NewRecordWriterWith(&content, name, f.Extras())))
			f.imports(content.String(), Options{Full: true}, "0/0/3/0")
		}

		f.imports("ID,Price\n2,6\n", Options{}, "0/1/0/0")
		f.reads("1 case Hill 4.125", "2 case Hill; Acme out", "3 pallet 4711 1200 out")
		f.imports("ID,is_active\n1,no\n2,yes\n", Options{}, "0/2/0/0")
		f.reads("1 case Hill 4.125 out", "2 case Hill; Acme", "3 pallet 4711 1200 out")

		f.refuses("ID,price2\n1,call us\n", Options{}, `"call us"`)
		f.notes(f.imports("ID,Name\n4,Kvass\n", Options{}, "1/0/0/0"), "has no column is_active")
	})
}

func TestARekeyMovesARecordThatIsLeftOut(t *testing.T) {
	withExtras(t, marketsConnection(), func(f fixture) {
		record, err := feed.ParseRecord([]byte(`{"erp_product_id": "1", "source": "shop_id_new", "name": "Kraut", "is_active": false}`))
		f.must(err)
		f.put(record)
		report, err := f.Rekey(f.Context(), true)
		f.must(err)
		if f.reads("1 out"); report.Moved != 1 || f.stored()[0].Source != "shop_id" {
			f.Errorf("moved %d, and stored %+v", report.Moved, f.stored())
		}
	})
}

func TestBorrowedTierPricesStayAndGoWithTheLoan(t *testing.T) {
	withExtras(t, plainConnection(), func(f fixture) {
		f.imports("erp_product_id,name,list_price,price_from,price2,is_active\n1,Kraut,18,9,17,true\n", Options{}, "1/0/0/0")
		f.imports("ID,Price,price2\n1,0,0\n", Options{}, "0/0/1/0")
		f.reads("1 17")
		f.imports("ID,Price\n1,20\n", Options{}, "0/1/0/0")
		f.reads("1")
	})
}

func TestCellsTakeTheTypesOfAPipelinesCollection(t *testing.T) {
	declared := `[{"name": "is_active", "type": "bool"}, {"name": "price2", "type": "float"}, {"name": "brand", "type": "string[]"},`
	c, settings := collectiontest.New(t, strings.Replace(collectiontest.Pipeline, "[", declared, 1)), extraSettings(plainConnection())
	engine, err := typesense.NewWith(c.Typesense, settings.ExtraFields())
	f := newExtrasFixture(t, engine, settings)
	f.must(err)
	defer engine.Close()
	f.imports(extrasCSV, Options{}, "3/0/0/0")
	f.imports(extrasCSV, Options{}, "0/0/3/0")
	f.reads("1 case Hill 4.125", "2 case Hill; Acme 0 out", "3 pallet 4711 1200 out")
}
