package enginetest

import (
	"slices"
	"strings"
	"testing"

	"github.com/onepart/onepart/merge"
	"github.com/onepart/onepart/search"
)

// Typesense takes the first three of these ids for one, and finds the fourth by a prefix.
func testIsolation(t *testing.T, c catalog) {
	connections := []string{"a-11", "A11", "a_1-1", "a-11-b", "b"}
	const each = 30
	var handles []string
	for _, connection := range connections {
		records := numbered(each)
		for i := range records {
			records[i].Handle, records[i].Unit = "", connection
			handles = append(handles, search.NewHandle(connection, "", records[i].ID))
		}
		c.of(connection).write(t, records...)
	}
	for _, connection := range append(connections, "a") {
		own, want := c.of(connection), each
		if connection == "a" {
			want = 0
		}
		found := map[string][]merge.Record{"Scan": own.scan(t), "Get": own.get(t, handles...)}
		for name, query := range map[string]search.Query{
			"list": {}, "words": Words("kraut"), "typo": Words("kruat"), "terms": terms(start("bat")),
			"ids": ByID(ids(numbered(each))...), "SKU prefix": BySKUPrefix("KR"), "barcode prefix": ByBarcodePrefix("086998"),
		} {
			query.Limit = 20
			found[name] = own.hits(t, query)
			if first := own.search(t, query)[0]; len(first.Records)+first.Remaining > want {
				t.Errorf("%s, %s: %d hits and %d more, of %d records", connection, name, len(first.Records), first.Remaining, want)
			}
		}
		for name, records := range found {
			foreign := slices.ContainsFunc(records, func(r merge.Record) bool { return r.Unit != connection })
			if foreign || len(records) != want {
				t.Errorf("%s, %s: %d records, want %d; another connection's among them: %t", connection, name, len(records), want, foreign)
			}
		}
	}
}

func testNoOperators(t *testing.T, c catalog) {
	writeNames(t, c, "Garlic Kraut", "Dill Kraut", "Salt AND Pepper")
	writeNames(t, c.of("other"), "Secret Kraut")
	c.finds(t, Words("kraut", "-garlic"), "Garlic Kraut")
	c.finds(t, Words(`"kraut`, `garlic"`), "Garlic Kraut")
	c.finds(t, Words("(garlic)", "&", "kraut*"), "Garlic Kraut")
	c.finds(t, Words("garlic", "OR", "dill"))
	c.finds(t, Words("AND"), "Salt AND Pepper")
	for _, text := range []string{
		"*", "-", `"`, "`", `\`, "%", "_", "'", "[]", "", " ", "\x00", "\xff", "NEAR(", "name:zz", "{name}: ^zz",
		"zz` || connection_id:=`other", "zz] || connection_id:=[other", "zz' OR 1=1 --", strings.Repeat("z", 512),
	} {
		for _, query := range []search.Query{
			Words(text), terms(whole(text)), terms(start(text)),
			BySKU(text), ByBarcode(text), BySKUPrefix(text), ByBarcodePrefix(text),
		} {
			c.finds(t, query)
		}
		// An id may be all punctuation, which an engine may only find by listing the connection.
		if found := ids(c.hits(t, ByID(text))); slices.Contains(found, "Secret Kraut") {
			t.Errorf("the id %q found %q", text, found)
		}
	}
}
