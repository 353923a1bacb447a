package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/tidwall/gjson"

	"github.com/onepart/onepart/internal/jobs/adopt/compare"
	"github.com/onepart/onepart/internal/storage/collection/collectiontest"
)

const teamSchema = `{"enable_nested_fields": true, "fields": [
	{"name": "connection_id", "type": "string", "optional": true, "facet": true},
	{"name": "erp_product_id", "type": "string"},
	{"name": "name", "type": "string"},
	{"name": "sku", "type": "string", "optional": true, "infix": true},
	{"name": "upc", "type": "string", "optional": true},
	{"name": "brand", "type": "string", "optional": true, "facet": true},
	{"name": "maker.codes", "type": "string[]", "optional": true},
	{"name": "active", "type": "bool", "optional": true},
	{"name": "list_price", "type": "float"}]}`

// teamCatalog has a split kraut and a split relish, whose SKU record is inactive.
func teamCatalog(connectionField string) (documents []string) {
	for _, fields := range [][2]string{
		{"kraut", `"name": "Garlic Kraut", "sku": "1616RG", "upc": "869982000053", "brand": "Hollis", "active": true, "list_price": 0`},
		{"kraut-twin", `"name": "Garlic Kraut", "upc": "086998200005", "active": true, "list_price": 18`},
		{"relish", `"name": "Beet Relish", "sku": "BR-4417", "maker": {"codes": ["ZX9001"]}, "active": false, "list_price": 0`},
		{"relish-twin", `"name": "Beet Relish", "active": true, "list_price": 9`},
		{"puree", `"name": "Kraut-Puree", "sku": "RG-P", "list_price": 0`},
	} {
		documents = append(documents, fmt.Sprintf(`{"id": %q, "erp_product_id": %[1]q, %s%s}`, fields[0], connectionField, fields[1]))
	}
	return documents
}

// team has a search of its own on a real Typesense, and gives onepart the key that the docs ask for.
type team struct {
	*collectiontest.Collection
	t      *testing.T
	folder string
	key    string
}

func newTeam(t *testing.T, isProxy bool) *team {
	c := collectiontest.New(t, teamSchema)
	c.Put(teamCatalog(`"connection_id": "ck", `)...)
	c.Put(`{"id": "other", "erp_product_id": "other", "connection_id": "shop", "name": "Dill Kraut", "sku": "DK", "list_price": 7}`)
	c.AddSynonyms("cabbage", "garlic")
	c.Curate(
		`{"id": "deal", "rule": {"query": "deal", "match": "exact"}, "includes": [{"id": "relish", "position": 1}]}`,
		`{"id": "purple", "rule": {"query": "purple", "match": "exact"}, "replace_query": "beet"}`,
	)
	s := &team{Collection: c, t: t, folder: t.TempDir(), key: c.WithKey("collections:get", "documents:search", "documents:get", "documents:export", "aliases:get").APIKey}
	s.configure(c.Collection, isProxy)
	return s
}

func (s *team) configure(collection string, isProxy bool) {
	settings := fmt.Sprintf("typesense: {nodes: [%q], api_key: %q, collection: %q, proxy: %t}\nconnections: [{id: ck}, {id: shop}]\n", s.Nodes[0], s.key, collection, isProxy)
	if err := os.WriteFile(filepath.Join(s.folder, "onepart.yaml"), []byte(settings), 0o600); err != nil {
		s.t.Fatal(err)
	}
}

// compare returns all that the command prints.
func (s *team) compare(status int, queries string, args ...string) (stdout, stderr string) {
	s.t.Helper()
	var out, notes strings.Builder
	args = append([]string{"compare", "-", "--config", filepath.Join(s.folder, "onepart.yaml"), "--data", s.folder}, args...)
	got := run(s.t.Context(), args, nil, strings.NewReader(queries), &out, &notes)
	if all := out.String() + notes.String(); got != status || strings.Contains(all, s.key) {
		s.t.Errorf("%q: exit status %d, want %d and no key, in\n%s", args, got, status, all)
	}
	return out.String(), notes.String()
}

// wantChanges compares ck, and holds its changes but for merges and gained prices to the list.
func (s *team) wantChanges(queries string, args []string, want ...string) (report compare.Report) {
	s.t.Helper()
	status := exitOK
	if slices.ContainsFunc(want, func(change string) bool { return strings.Contains(change, ": lost ") }) {
		status = exitFailure
	}
	stdout, _ := s.compare(status, queries, append(args, "-c", "ck", "--json")...)
	if err := json.Unmarshal([]byte(stdout), &report); err != nil {
		s.t.Fatal(err)
	}
	var got []string
	for _, change := range report.Changes {
		if change.Kind != compare.Merged && change.Kind != compare.PriceGained {
			got = append(got, fmt.Sprintf("%s: %s %s, %s", change.Query, change.Kind, change.ID, change.Detail))
		}
	}
	if diff := cmp.Diff(want, got); diff != "" {
		s.t.Errorf("%q (-want +got):\n%s", args, diff)
	}
	return report
}

func TestCompareNamesWhatThePartsRouteLoses(t *testing.T) {
	s := newTeam(t, false)
	report := s.wantChanges("1616RG\ngarlik\nRG-P\nBR-4418\n8699\ncabbage\ndeal\npurple\nhollis", nil,
		"RG-P: hidden puree, an intermediate, which is not for sale",
		"BR-4418: guess relish, the plain search dropped a word or changed a code to find it",
		"8699: lost kraut, found by the start of its barcode, of which onepart needs six digits",
		"cabbage: lost kraut, found through a synonym",
		"deal: lost relish, pinned by an override or by pinned_hits",
		"purple: lost relish, found through an override",
	)
	if report.Route != compare.Parts || report.RowsMerged != 1 || report.PricesGained != 2 || report.Unanswered != 1 {
		t.Errorf("report %+v", report)
	}
	s.wantChanges("hollis\nholis\nhollis wrench\nZX9001\nZX9002\n16RG", []string{"--param", "query_by=name,brand,maker.codes,sku", "--param", "infix=off,off,off,always"},
		"hollis: lost kraut, found in another field: brand",
		"holis: lost kraut, found in another field: brand",
		"hollis wrench: guess kraut, the plain search dropped a word or changed a code to find it",
		"ZX9001: lost relish, found in another field: maker.codes",
		"ZX9002: guess relish, the plain search dropped a word or changed a code to find it",
		"16RG: lost kraut, found through infix search, stemming, a stopword or Typesense's query syntax",
	)
}

func TestCompareOnTheTypesenseRoutes(t *testing.T) {
	s := newTeam(t, true)
	pasted := "https://search.example/collections/products/documents/search?q=old&page=4&query_by=name,sku,brand&include_fields=name" +
		"&filter_by=connection_id:=shop&x-typesense-api-key=" + s.key
	// The last query is too long for a query string.
	queries := "cabbage\ndeal\npurple\nhollis\nBR-4418\n&filter_by=id:none {connection}\n" + strings.Repeat("zz語語語語語語語語語語語語語語語語語語語語 ", 22)
	report := s.wantChanges(queries, []string{"--params", pasted})
	if report.Route != compare.Typesense || report.PricesGained != 5 || report.Unanswered != 2 || len(report.Inexact) > 0 {
		t.Errorf("report %+v", report)
	}
	s.wantChanges("cabbage", []string{"--route", "parts"}, "cabbage: lost kraut, found through a synonym")
	s.wantChanges("*", []string{"--param", "filter_by=list_price:<10 && sku:!=RG-P"}, "*: filtered kraut, its merged price does not pass the filter")
	s.wantChanges("relish", []string{"--param", "filter_by=active:true"}, "relish: lost relish, only its twin passes the filter")
	s.wantChanges("*", []string{"--params", `{"filter_by": "sku:[1616RG,BR-4417]", "sort_by": "list_price:asc,_seq_id:asc", "per_page": 1}`}, "*: later_page kraut, on page 2")

	stdout, _ := s.compare(exitOK, "garlic\nbeet", "-c", "ck", "--param", "group_by=brand")
	if !strings.Contains(strings.Join(strings.Fields(stdout), " "), "Answers not exact 2 group_by 2 Rows merged 2") {
		t.Errorf("a grouped search gave\n%s", stdout)
	}
	if _, stderr := s.compare(exitFailure, "garlic", "-c", "ck", "--param", "query_by=colour"); !strings.Contains(stderr, "colour") {
		t.Errorf("a field that is missing gave %s", stderr)
	}
}

func TestCompareWithAPreset(t *testing.T) {
	s := newTeam(t, true)
	path, preset := "/presets/"+s.Collection.Collection, []string{"--param", "preset=" + s.Collection.Collection}
	s.Call(http.MethodPut, path, `{"value": {"query_by": "name,brand", "filter_by": "list_price:<10"}}`)
	t.Cleanup(func() { s.Send(http.MethodDelete, path, "") })

	s.wantChanges("hollis", append(preset, "--route", "parts"), "hollis: lost kraut, found in another field: brand")
	if report := s.wantChanges("hollis", preset); report.Inexact["preset_unreadable"] != 1 {
		t.Errorf("with a key that cannot read presets: %+v", report)
	}
	s.key = s.APIKey
	s.configure(s.Collection.Collection, true)
	s.wantChanges("hollis", preset, "hollis: filtered kraut, its merged price does not pass the filter")
}

func TestCompareEveryConnectionOfACollection(t *testing.T) {
	stdout, _ := newTeam(t, true).compare(exitOK, "kraut\ndill", "--all", "--json", "--param", "filter_by=connection_id:={connection}", "--param", "group_by=brand")
	const want = `[["ck","shop"],[1,0],[1,0],4]`
	if got := gjson.Get(stdout, "[connections.#.connectionId,connections.#.pricesGained,connections.#.unanswered,totals.inexact.group_by]|@ugly").Raw; got != want {
		t.Errorf("got %s, want %s, in\n%s", got, want, stdout)
	}
}

func TestCompareWithACollectionForEachConnection(t *testing.T) {
	s := newTeam(t, false)
	prefix := s.Collection.Collection + "_"
	for connection, documents := range map[string][]string{"ck": teamCatalog(""), "shop": teamCatalog("")[:1]} {
		own := collectiontest.New(t, strings.Replace(teamSchema, `{"name": "connection_id", "type": "string", "optional": true, "facet": true},`, "", 1))
		own.Put(documents...)
		own.Alias(prefix + connection)
		if connection == "ck" {
			own.AddSynonyms("cabbage", "garlic")
		}
	}
	s.key = s.APIKey
	s.configure(prefix+"{connection}", false)

	s.wantChanges("cabbage", nil, "cabbage: lost kraut, found through a synonym")
	stdout, _ := s.compare(exitOK, "cabbage\n1616RG", "--all", "--route", "typesense")
	if want := "ck 2 of 2 1 2 0 0 0 0 0 0 shop 1 of 2 0 0 0 0 0 0 0 0 In all"; !strings.Contains(strings.Join(strings.Fields(stdout), " "), want) {
		t.Errorf("no %s in\n%s", want, stdout)
	}
}
