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
	"github.com/onepart/onepart/internal/storage/feed"
	"github.com/onepart/onepart/internal/storage/store/storetest"
	"github.com/onepart/onepart/merge"
)

func plainConnection() *config.Connection { return &config.Connection{ID: "ck", Currency: "USD"} }

func marketsConnection() *config.Connection {
	return &config.Connection{ID: "shop", Sources: map[string]config.Source{
		"shop_id": {Market: "ID", Currency: "IDR", Aliases: []string{"shop_id_new", "shop_id_fast"}},
		"shop_my": {Market: "MY", Currency: "MYR"},
	}}
}

type fixture struct {
	testing.TB
	*Importer
}

func newFixture(t testing.TB, engine domain.Engine, connection *config.Connection) fixture {
	return fixture{t, &Importer{
		Engine: engine, Store: storetest.Open(t, ""), Connection: connection, PassThrough: []string{enginetest.PassThrough},
	}}
}

func onEachEngine(t *testing.T, connection *config.Connection, test func(fixture)) {
	t.Helper()
	enginetest.Each(t, func(t *testing.T, engine domain.Engine) { test(newFixture(t, engine, connection)) })
}

func (f fixture) must(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f fixture) try(options Options, contents ...string) (*Report, error) {
	var files []*feed.File
	for i, content := range contents {
		files = append(files, feed.NewFile(fmt.Sprintf("file%d", i+1), []byte(content)))
	}
	return f.Import(f.Context(), files, options)
}

// imports wants the counts as "created/updated/unchanged/rejected".
func (f fixture) imports(content string, options Options, want string) *Report {
	f.Helper()
	r, err := f.try(options, content)
	f.must(err)
	if got := fmt.Sprintf("%d/%d/%d/%d", r.Created, r.Updated, r.Unchanged, len(r.Rejected)); got != want {
		f.Fatalf("created/updated/unchanged/rejected = %s, want %s: %+v", got, want, r)
	}
	if r.Read != r.Created+r.Updated+r.Unchanged+len(r.Rejected) {
		f.Fatalf("not every row is accounted for: %+v", r)
	}
	return r
}

// settles is imports, and wants a second run to change nothing.
func (f fixture) settles(content string, options Options, want string) *Report {
	f.Helper()
	r := f.imports(content, options, want)
	if again := f.imports(content, options, fmt.Sprintf("0/0/%d/%d", r.Read-len(r.Rejected), len(r.Rejected))); again.Deleted != nil && *again.Deleted > 0 {
		f.Fatalf("a second run deleted %d", *again.Deleted)
	}
	return r
}

func (f fixture) tells(report *Report, want string) {
	f.Helper()
	if notes := strings.Join(report.Notes, "\n"); !strings.Contains(notes, want) {
		f.Errorf("the notes are %q, want %q", notes, want)
	}
}

// refuses wants the text in the error or in a rejection, and the catalog as it was.
func (f fixture) refuses(content string, options Options, want string) {
	f.Helper()
	before := f.stored()
	report, err := f.try(options, content)
	if report == nil || err == nil {
		f.Fatalf("got %+v and %v, want a refusal", report, err)
	}
	if said := fmt.Sprint(err, report.Rejected); !strings.Contains(said, want) {
		f.Errorf("got %s, want %q", said, want)
	}
	if diff := cmp.Diff(before, f.stored()); diff != "" {
		f.Errorf("a refused import wrote:\n%s", diff)
	}
}

func (f fixture) put(records ...merge.Record) {
	f.Helper()
	f.must(f.Engine.Write(f.Context(), f.Connection.ID, records))
}

func (f fixture) stored() (records []merge.Record) {
	f.Helper()
	for record, err := range f.Engine.Scan(f.Context(), f.Connection.ID) {
		f.must(err)
		records = append(records, record)
	}
	slices.SortFunc(records, func(a, b merge.Record) int { return strings.Compare(a.Handle, b.Handle) })
	return records
}

func (f fixture) named(word string) merge.Record {
	f.Helper()
	stored := f.stored()
	return stored[slices.IndexFunc(stored, func(r merge.Record) bool { return strings.Contains(r.Name, word) })]
}

// holds wants the stored records, in any order, each as its fields that are not empty.
func (f fixture) holds(want ...string) {
	f.Helper()
	var got []string
	for _, r := range f.stored() {
		words := []string{merge.Ref{Source: r.Source, ID: r.ID}.String(), r.Name, r.SKU, r.Unit}
		if price, priced := r.Price(); priced {
			words = append(words, price.String(), r.Currency)
		}
		for _, labelled := range [][2]string{
			{"from=", r.PriceFrom}, {"former=", strings.Join(r.FormerKeys, ",")}, {"raw=", r.RawSource},
			{"brand=", feed.ValueText(r.Extra[enginetest.PassThrough])},
		} {
			if labelled[1] != "" {
				words = append(words, labelled[0]+labelled[1])
			}
		}
		if r.IsInactive() {
			words = append(words, "inactive")
		} else if r.Deleted {
			words = append(words, "deleted")
		}
		got = append(got, strings.Join(strings.Fields(strings.Join(words, " ")), " "))
	}
	if diff := cmp.Diff(slices.Sorted(slices.Values(want)), slices.Sorted(slices.Values(got))); diff != "" {
		f.Fatalf("stored (-want +got):\n%s", diff)
	}
}

func (f fixture) revision() domain.Revision {
	f.Helper()
	revisions, err := f.Store.Revisions(f.Context())
	f.must(err)
	return revisions[f.Connection.ID]
}

func (f fixture) export(name string) string {
	f.Helper()
	var content strings.Builder
	f.must(f.Export(f.Context(), feed.NewRecordWriter(&content, name, f.PassThrough)))
	return content.String()
}

// catalogCSV is an invented catalog of the records numbered from first to before end.
func catalogCSV(first, end int) string {
	var content strings.Builder
	content.WriteString("ID,Name,Price\n")
	for i := first; i < end; i++ {
		fmt.Fprintf(&content, "%d,Kraut %d,5\n", i, i)
	}
	return content.String()
}
