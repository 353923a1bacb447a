package doctor

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/storage/collection/collectiontest"
)

const kraut = `{"connection_id": "ck", "erp_product_id": "1", "name": "Kraut", "delete_flag": false}`

// finds checks that the faults and warnings are exactly those that the patterns match, in order. It
// passes over the warning of an older server's limits.
func finds(t *testing.T, settings config.Config, connections []string, want ...string) {
	t.Helper()
	var listed []*config.Connection
	for _, id := range connections {
		listed = append(listed, &config.Connection{ID: id})
	}
	var report Report
	report.CheckTypesense(t.Context(), &settings, listed)
	var got []string
	for _, check := range report.Checks {
		if check.Status == Warning && check.Subject == "version" {
			report.Warnings--
		} else if check.Status != OK {
			got = append(got, fmt.Sprintf("%s %s %s. %s", check.Status, check.Subject, check.Detail, check.Advice))
		}
	}
	matches := len(got) == len(want) && report.Faults+report.Warnings == len(want)
	for i := 0; matches && i < len(want); i++ {
		matches = regexp.MustCompile(want[i]).MatchString(got[i])
	}
	if !matches {
		t.Errorf("found\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

// soundSchema draws no warning.
func soundSchema(t *testing.T) string {
	collectiontest.NeedsVersion(t, 28, "token_separators on a field")
	return strings.Replace(collectiontest.Pipeline, `"name": "name",`, `"name": "name", "token_separators": ["-"],`, 1)
}

func soundCollection(t *testing.T) *collectiontest.Collection {
	c := collectiontest.New(t, soundSchema(t))
	c.Put(kraut)
	return c
}

func TestKeys(t *testing.T) {
	c, ck := soundCollection(t), []string{"ck"}
	finds(t, config.Config{Typesense: c.WithKey("collections:get", "documents:search", "documents:get", "documents:export")}, ck)
	finds(t, config.Config{Typesense: c.WithKey("documents:search")}, ck, `^fault key lacks collections:get, documents:get, documents:export\.`)
	finds(t, config.Config{Typesense: c.WithKey("collections:get", "documents:search", "documents:get")}, ck, `^fault key lacks documents:export\.`)
	wrong := c.Typesense
	wrong.APIKey = "wrong"
	finds(t, config.Config{Typesense: wrong}, ck, `^fault key is wrong`)
}

func TestNodes(t *testing.T) {
	notTypesense := httptest.NewServer(http.NotFoundHandler())
	defer notTypesense.Close()
	settings := config.Typesense{Nodes: []string{notTypesense.URL}, APIKey: "key", Collection: "products"}
	finds(t, config.Config{Typesense: settings}, nil, `^fault node 127\.0\.0\.1:\d+ .*404.*typesense\.nodes`)
}

func TestCollectionsAndConnections(t *testing.T) {
	finds(t, config.Config{Typesense: collectiontest.Missing(t).Typesense}, nil, `^fault collection .* does not exist`)

	c := soundCollection(t)
	c.Put(strings.Replace(kraut, "ck", "a-1", 1), strings.Replace(kraut, "ck", "A1", 1))
	finds(t, config.Config{Typesense: c.Alias(c.Collection + "_live")}, nil, `^warning connections .*discover`)
	finds(t, config.Config{Typesense: c.Typesense}, []string{"CK", "a-1", "empty"},
		`^fault connection CK has no records, but "ck" has`, `^warning connection a-1 .* like "A1"`, `^warning connection empty has no records`)
}

func TestFields(t *testing.T) {
	c := collectiontest.New(t, `{"token_separators": ["/"], "fields": [
		{"name": "tenant", "type": "string"}, {"name": "erp_product_id", "type": "int64"}, {"name": "title", "type": "string"},
		{"name": "sku", "type": "string"}, {"name": "upc", "type": "string", "index": false, "optional": true}]}`)
	c.Put(`{"tenant": "ck", "erp_product_id": 1, "title": "Kraut", "sku": "K1", "upc": "012", "pricing": {"list": "$18"}, "pack": "jar", "uom": "case"}`)
	always := []string{
		`^warning field sku is split`, `^fault field upc is stored but cannot be searched`, `^warning field upc_case is missing`,
	}
	finds(t, config.Config{Typesense: c.Typesense}, []string{"ck"},
		`^fault field connection_id is missing.*typesense.fields.connection_id. Its other fields: pricing.list, tenant, title, uom$`,
		`^fault field name is missing`, always[0], always[1], always[2], `^warning field unit_of_measure is missing`,
		`^warning field list_price is missing, so no part has a price`, `^warning field delete_flag is missing`, `^warning field pack .* not indexed`)

	c.Fields = map[string]string{"connection_id": "tenant", "name": "title", "list_price": "pricing.list", "unit_of_measure": "unit"}
	finds(t, config.Config{Typesense: c.Typesense, PassThrough: []string{"uom", "brand"}}, []string{"ck"},
		`^warning field title is not split at hyphens`, always[0], always[1], always[2], `^fault field unit is missing`,
		`^warning field pricing.list holds "\$18"`, `^warning field delete_flag`, `^warning field pack`, `^warning field brand is in pass_through`)
}

func TestAUnitsPerCaseThatIsNoCount(t *testing.T) {
	c := soundCollection(t)
	for _, value := range []string{`6`, `"6.0"`, `0`, `""`} {
		c.Put(strings.TrimSuffix(kraut, "}") + `, "units_per_case": ` + value + "}")
	}
	finds(t, config.Config{Typesense: c.Typesense}, []string{"ck"})
	c.Put(strings.TrimSuffix(kraut, "}") + `, "units_per_case": 2.5}`)
	finds(t, config.Config{Typesense: c.Typesense}, []string{"ck"}, `^warning field units_per_case holds 2.5, which is no whole number`)
}

func TestUpdatedAtMustBeAWholeNumberThatSorts(t *testing.T) {
	c := soundCollection(t)
	c.Call(http.MethodPatch, "/collections/"+c.Collection, `{"fields": [{"name": "changed", "type": "int64", "optional": true}]}`)
	c.Fields = map[string]string{"updated_at": "changed"}
	finds(t, config.Config{Typesense: c.Typesense}, []string{"ck"})
	for _, field := range []string{"list_price", "undeclared"} {
		c.Fields["updated_at"] = field
		finds(t, config.Config{Typesense: c.Typesense}, []string{"ck"}, `^fault field `+field+` is mapped as updated_at`)
	}
}

func TestAliases(t *testing.T) {
	gone := collectiontest.Missing(t)
	name := gone.Collection + "_live"
	finds(t, config.Config{Typesense: gone.Alias(name)}, nil, `^fault collection "`+name+`" is an alias of "`+gone.Collection+`", which does not exist`)
	reads := []string{"collections:get", "documents:search", "documents:get", "documents:export"}
	finds(t, config.Config{Typesense: gone.WithKey(reads...)}, nil, `^fault collection .* does not exist, or is an alias .*aliases:get`)

	// Typesense allows an alias only while no collection has its name.
	c := collectiontest.Missing(t)
	gone.Alias(c.Collection)
	c.Call(http.MethodPost, "/collections", `{"name": "`+c.Collection+`", `+soundSchema(t)[1:])
	c.Put(kraut)
	finds(t, config.Config{Typesense: c.WithKey(append(reads, "aliases:get")...)}, []string{"ck"},
		`^fault alias "`+c.Collection+`" points to "`+gone.Collection+`", but a collection of the same name hides it`)
}

func TestFieldsThatCannotBeRead(t *testing.T) {
	c := collectiontest.New(t, `{"enable_nested_fields": true, `+strings.TrimSuffix(soundSchema(t)[1:], "]}")+`,
		{"name": "price", "type": "float", "store": false}, {"name": "pack", "type": "string", "store": false},
		{"name": "changed", "type": "int64", "store": false}, {"name": "tenant", "type": "string", "store": false},
		{"name": "maker", "type": "object", "store": false}, {"name": "kept.unit", "type": "string", "store": false},
		{"name": "variants", "type": "object[]", "optional": true}, {"name": "codes.cases.gtin", "type": "string[]"}]}`)
	c.Put(strings.TrimSuffix(kraut, "}") + `, "price": 18, "pack": "jar", "changed": 1, "tenant": "ck", "maker": {"name": "Hill"}, ` +
		`"kept": {"unit": "case"}, "codes": {"cases": [{"gtin": "1"}]}, "tags": [{"label": "raw"}]}`)
	c.Fields = map[string]string{
		"connection_id": "tenant", "sku": "variants.sku", "upc_case": "codes.cases.gtin", "unit_of_measure": "kept.unit",
		"list_price": "price", "updated_at": "changed",
	}
	finds(t, config.Config{Typesense: c.Typesense, PassThrough: []string{"maker", "maker.name", "tags", "tags.label"}}, []string{"ck"},
		`^fault field tenant has store: false`, `^fault field variants.sku is inside variants, an array of objects`,
		`^fault field codes.cases.gtin is inside codes.cases, an array of objects`, `^fault field price has store: false, so no part has a price`,
		`^warning field pack has store: false`, `^fault field changed has store: false`, `^warning field maker has store: false`,
		`^warning field maker.name is inside maker, which has store: false`, `^warning field tags.label is inside tags, an array of objects`)
}

func TestOnlyAListOfSKUsLosesItems(t *testing.T) {
	lists := strings.NewReplacer(`"sku", "type": "string"`, `"sku", "type": "string[]"`, `"upc", "type": "string"`, `"upc", "type": "string[]"`)
	c := collectiontest.New(t, lists.Replace(soundSchema(t)))
	c.Put(strings.TrimSuffix(kraut, "}") + `, "sku": ["K1"], "upc": ["1", "2"]}`)
	finds(t, config.Config{Typesense: c.Typesense}, []string{"ck"})
	c.Put(strings.TrimSuffix(kraut, "}") + `, "sku": ["K2", "K3"]}`)
	finds(t, config.Config{Typesense: c.Typesense}, []string{"ck"}, `^warning field sku is a list, of which only the first item counts`)
}
