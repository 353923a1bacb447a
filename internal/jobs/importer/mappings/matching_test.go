package mappings_test

import (
	"errors"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/xuri/excelize/v2"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/jobs/importer/mappings"
	"github.com/onepart/onepart/internal/storage/feed"
	"github.com/onepart/onepart/internal/storage/store/storetest"
)

type fields = map[string]string

func TestAFileFindsTheNewestMappingOfItsHeader(t *testing.T) {
	service := mappings.New(storetest.Open(t, ""))
	for _, m := range []mappings.Mapping{
		{Name: "old", Header: []string{"Mark", "Wording"}, Map: fields{"sku": "Wording"}},
		{Name: "new", Header: []string{"Mark", "Wording"}, Map: fields{"sku": "Mark", "brand": "Wording"}},
		{Name: "euro", Header: []string{"SKU", "Cost €"}, Map: fields{"price": "Cost €"}},
		{Name: "latin", Header: []string{"SKU", "Größe"}, Encoding: "windows-1252"},
		{Name: "second sheet", Header: []string{"Tag", "Label"}, Map: fields{"sku": "Tag"}, Sheet: "Goods"},
	} {
		save(t, service, "ck", m)
	}
	save(t, service, "other", mappings.Mapping{Name: "theirs", Header: []string{"SKU", "Name"}})

	for _, c := range []struct{ about, content, want string }{
		{"as saved", "Mark,Wording\nA1,Beets\n", "new"},
		{"another order and separator", "Wording;Mark;\nBeets;A1;\n", "new"},
		{"under a title", "Stock list\n\nMark,Wording\nA1,Beets\n", "new"},
		{"as JSON", `{"Wording": "Beets", "Mark": "A1"}`, "new"},
		{"in the saved encoding", "SKU,Gr\xf6\xdfe\nA1,L\n", "latin"},
		{"on the saved sheet", twoSheets(t), "second sheet"},
		{"one more column", "Mark,Wording,Aisle\nA1,Beets,9\n", ""},
		{"another currency's sign", "SKU,Cost $\nA1,5\n", ""},
		{"another connection's", "SKU,Name\nA1,Beets\n", ""},
		{"empty", "", ""},
		{"a damaged workbook", "PK\x03\x04", ""},
	} {
		found, err := service.ForFile(t.Context(), "ck", feed.NewFile("items", []byte(c.content)))
		if got := nameOf(found); err != nil || got != c.want {
			t.Errorf("%s: got %q, %v, want %q", c.about, got, err, c.want)
		}
	}
}

func nameOf(m *mappings.Mapping) string {
	if m == nil {
		return ""
	}
	return m.Name
}

func twoSheets(t *testing.T) string {
	t.Helper()
	book := excelize.NewFile()
	defer book.Close()
	for sheet, header := range map[string][]string{"Sheet1": {"SKU", "Name"}, "Goods": {"Tag", "Label"}} {
		_, err := book.NewSheet(sheet)
		if err = errors.Join(err, book.SetSheetRow(sheet, "A1", &header), book.SetSheetRow(sheet, "A2", &[]string{"A1", "Beets"})); err != nil {
			t.Fatal(err)
		}
	}
	content, err := book.WriteToBuffer()
	if err != nil {
		t.Fatal(err)
	}
	return content.String()
}

func TestWhatIsGivenOverrulesWhatWasSaved(t *testing.T) {
	saved := mappings.Mapping{
		Map: fields{"sku": "Mark", "price": "Ours", "pack": "Size"}, Set: fields{"unit_of_measure": "case", "currency": "EUR"},
		System: "none", Sheet: "Old", Encoding: "windows-1252", Decimal: "comma",
	}
	got := saved.Under(feed.Options{Map: fields{"list_price": "Theirs", "UOM": "Unit"}, Set: fields{"pack": "6"}, Sheet: "New", IsUpload: true})
	want := feed.Options{
		Map: fields{"sku": "Mark", "list_price": "Theirs", "UOM": "Unit"}, Set: fields{"pack": "6", "currency": "EUR"},
		System: "none", Sheet: "New", Encoding: "windows-1252", Decimal: "comma", IsUpload: true,
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if saved.Map["price"] != "Ours" || len(saved.Set) != 2 {
		t.Errorf("the saved mapping was changed to %+v", saved)
	}
}

func TestNoMappingIsChosenThatCouldBeAnotherMarkets(t *testing.T) {
	const doubt = "a doubt"
	plain, markets := &config.Connection{}, &config.Connection{Sources: map[string]config.Source{"de": {}, "ch": {}}}
	de := mappings.Mapping{Name: "de", Source: "de", Set: fields{"currency": "EUR"}}
	ch := mappings.Mapping{Name: "ch", Source: "ch", Set: fields{"currency": "CHF"}}
	ours, theirs := mappings.Mapping{Name: "ours", Map: fields{"price": "Ours"}}, mappings.Mapping{Name: "theirs", Map: fields{"price": "Theirs"}}
	for i, c := range []struct {
		matching     []mappings.Mapping
		connection   *config.Connection
		given        feed.Options
		source, want string
	}{
		{nil, plain, feed.Options{}, "", ""},
		{[]mappings.Mapping{de}, plain, feed.Options{}, "", "de"},
		{[]mappings.Mapping{de}, markets, feed.Options{}, "", doubt},
		{[]mappings.Mapping{de}, markets, feed.Options{}, "ch", doubt},
		{[]mappings.Mapping{de}, markets, feed.Options{Set: fields{"currency": "CHF"}}, "ch", "de"},
		{[]mappings.Mapping{de, ch}, plain, feed.Options{}, "", doubt},
		{[]mappings.Mapping{de, ch}, markets, feed.Options{}, "ch", "ch"},
		{[]mappings.Mapping{ours, theirs}, plain, feed.Options{}, "", doubt},
		{[]mappings.Mapping{ours, theirs}, plain, feed.Options{Map: fields{"price": "Ours"}}, "", "ours"},
	} {
		chosen, why := mappings.Choose(c.matching, c.connection, c.given, c.source)
		got := nameOf(chosen)
		if why != "" {
			got += doubt
		}
		if got != c.want {
			t.Errorf("case %d: got %q (%s), want %q", i, got, why, c.want)
		}
	}
}
