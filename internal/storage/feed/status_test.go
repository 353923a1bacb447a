package feed

import (
	"testing"

	"github.com/onepart/onepart/internal/storage/feed/dialect"
)

func firstEntry(t *testing.T, text string, extras Extras, options Options) *Entry {
	t.Helper()
	catalog, err := OpenCatalogWith(textFile("items.csv", text), extras, options)
	must(t, err)
	entries, err := catalog.firstEntries(1)
	must(t, err)
	return entries[0]
}

func TestStatuses(t *testing.T) {
	const onSale, offSale, unsaid = "on sale", "off sale", "unsaid"
	for _, c := range []struct{ header, cell, want string }{
		{"Status", "Active", onSale}, {"Status", "INACTIVE", offSale}, {"Item Status", "Discontinued", offSale}, {"Status", "I", offSale},
		{"Status", "false", offSale}, {"Status", "Out of stock", onSale}, {"Status", "", unsaid}, {"Status", "Pending", unsaid},
		{"Status", "0", unsaid}, {"Status", "N", unsaid},
		{"Active", "0", offSale}, {"is_active", "N", offSale}, {"Active", "1.0", onSale}, {"Active", "-1", onSale}, {"Active", "", unsaid},
		{"Inactive", "Yes", offSale}, {"Inactive", "No", onSale}, {"Archived", "x", offSale}, {"Archived", "", onSale}, {"Discontinued", "Active", onSale},
		{"Aktiv", "Nein", offSale}, {"Gesperrt", "WAHR", offSale}, {"Statut", "Archivé", offSale}, {"Estado", "INACTIVO", offSale},
		{"Attivo", "sì", onSale}, {"Situação", "Inativo", offSale}, {"Actief", "nee", offSale}, {"ステータス", "販売終了", offSale},
		{"Tax Status", "disabled", unsaid},
	} {
		entry, got := firstEntry(t, "sku,"+c.header+"\nA,"+c.cell+"\n", Extras{}, Options{}), unsaid
		if entry.Inactive {
			got = offSale
		} else if entry.Given&Status != 0 {
			got = onSale
		}
		if got != c.want || entry.Record.Deleted != entry.Inactive || entry.Fault != "" {
			t.Errorf("%s %q: %s, deleted %t, fault %q; want %s", c.header, c.cell, got, entry.Record.Deleted, entry.Fault, c.want)
		}
	}
}

func TestAnUnknownStatusIsNamed(t *testing.T) {
	const text = "sku,Status\nA,1\nB,0\n"
	wantEntries(t, text, Options{}, "A | name kept | sku A", "B | name kept | sku B",
		`note: column "Status": the rows with "0" are not taken off sale, since that is no known status; if that is a no, map for_sale to the column`)
	wantEntries(t, text, Options{Map: map[string]string{"for_sale": "Status"}}, "A | name kept | sku A", "B | name kept | sku B | inactive")
}

func TestAStatusThatIsNotToBeRead(t *testing.T) {
	const text = "sku,status\nA,Inactive\n"
	for why, entry := range map[string]*Entry{
		"the connection's except names it": firstEntry(t, text, Extras{Matched: []string{"status"}}, Options{}),
		"it is left unread":                firstEntry(t, text, Extras{}, Options{Map: map[string]string{"for_sale": ""}}),
		"it is in an export":               firstEntry(t, "erp_product_id,delete_flag,status\nA,false,Inactive\n", Extras{PassThrough: []string{"status"}}, Options{}),
	} {
		if entry.Record.Deleted {
			t.Errorf("the record is deleted, although %s", why)
		}
	}
}

func TestNoStatusWordHasTwoMeanings(t *testing.T) {
	for _, language := range dialect.Languages() {
		words := language.Words
		for meaning, spellings := range map[statusWord][]string{saysYes: words.Yes, saysNo: words.No, saysForSale: words.ForSale, saysNotForSale: words.NotForSale} {
			for _, spelling := range spellings {
				if got := statusWords()[statusKey(spelling)]; got != meaning {
					t.Errorf("%s: %q means %d, not %d", language.ID, spelling, got, meaning)
				}
			}
		}
	}
}
