package config_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/onepart/onepart/config"
)

const secret = "0123456789abcdef0123456789abcdef"

func write(t *testing.T, folder, name, text string) string {
	t.Helper()
	path := filepath.Join(folder, name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func load(t *testing.T, text string, environ ...string) (*config.Config, error) {
	t.Helper()
	return config.Load(write(t, t.TempDir(), "onepart.yaml", text), environ)
}

func mustLoad(t *testing.T, text string, environ ...string) *config.Config {
	t.Helper()
	loaded, err := load(t, text, environ...)
	if err != nil {
		t.Fatal(err)
	}
	return loaded
}

const sample = `# A comment.
listen: :9090
auth:
  secret: ` + secret + `
  oidc: {issuer: "https://id.example.com", audience: parts}
  claims:
    role: realm_access.roles
database: postgres://onepart@db/onepart
cors:
  origins: [https://erp.example.com]
limits: {request_timeout: 2.5s, rate_per_subject: 0.5, twin_index_memory: 1GiB}
access_log:
  retention: 90d
flags:
  kill_switch: on
typesense:
  nodes: [http://127.0.0.1:8108]
  api_key: 1e5
  fields: {list_price: pricing.list_price}
pass_through: [brand]
connections:
  - id: 007 # not seven
    type: wherefour
    merge: off
    sku_suffixes: [AB, 01, 1.50, true]
    synonyms:
      - [jalapeño, chile]
    channels:
      marketplace_a: {sku_length: 20, name_length: "25"}
    sources:
      010: {market: NO, currency: NOK, aliases: [0x10]}
      plain:
    intermediates: {name_suffixes: [], sku_suffixes: [-X]}
  - id: ck
    merge: on
`

func sampleConfig() *config.Config {
	want := config.Default()
	want.Listen, want.Database = ":9090", "postgres://onepart@db/onepart"
	want.Auth.Secret, want.Auth.Claims.Role = secret, "realm_access.roles"
	want.Auth.OIDC = config.OIDC{Issuer: "https://id.example.com", Audience: "parts"}
	want.CORS.Origins = []string{"https://erp.example.com"}
	want.Limits.RequestTimeout, want.Limits.RatePerSubject, want.Limits.TwinIndexMemory = 2500*time.Millisecond, 0.5, 1<<30
	want.AccessLog.Retention = 90 * 24 * time.Hour
	want.Flags.KillSwitch = true
	want.Typesense.Nodes, want.Typesense.APIKey = []string{"http://127.0.0.1:8108"}, "1e5"
	want.Typesense.Fields = map[string]string{"list_price": "pricing.list_price"}
	want.PassThrough = []string{"brand"}
	want.Connections = []config.Connection{{
		ID: "007", Type: "wherefour", Merge: config.Off,
		SKUSuffixes:   []string{"AB", "01", "1.50", "true"},
		Synonyms:      [][]string{{"jalapeño", "chile"}},
		Channels:      map[string]config.Channel{"marketplace_a": {SKULength: 20, NameLength: 25}},
		Sources:       map[string]config.Source{"010": {Market: "NO", Currency: "NOK", Aliases: []string{"0x10"}}, "plain": {}},
		Intermediates: config.Intermediates{NameSuffixes: []string{}, SKUSuffixes: []string{"-X"}},
	}, {ID: "ck", Merge: config.On}}
	return want
}

func TestLoadReadsAFileHoweverItWasSaved(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(sample)
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"clean":            sample,
		"BOM":              "\uFEFF" + sample,
		"CRLF":             strings.ReplaceAll(sample, "\n", "\r\n"),
		"CR":               strings.ReplaceAll(sample, "\n", "\r"),
		"UTF-16":           utf16,
		"trailing spaces":  strings.ReplaceAll(sample, "\n", "  \n"),
		"no last newline":  strings.TrimSpace(sample),
		"document markers": "%YAML 1.2\n---\n" + sample + "...\n",
	} {
		t.Run(name, func(t *testing.T) {
			if diff := cmp.Diff(sampleConfig(), mustLoad(t, text)); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestLoadOfNothingGivesTheDefaults(t *testing.T) {
	for _, text := range []string{"", "# all commented out\n", "---\n", "{}", "connections:\nauth:\ntypesense: ~\n"} {
		if diff := cmp.Diff(config.Default(), mustLoad(t, text)); diff != "" {
			t.Errorf("%q: %s", text, diff)
		}
	}
}

func TestLoadReadsJSON(t *testing.T) {
	loaded := mustLoad(t, "{\n\t\"connections\": [\n\t\t{\"id\": \"ck\", \"merge\": \"on\", \"synonyms\": [[\"jalape\\u00f1o\", \"\\ud83c\\udf36 chile\"]]}\n\t]\n}")
	want := []config.Connection{{ID: "ck", Merge: config.On, Synonyms: [][]string{{"jalapeño", "🌶 chile"}}}}
	if diff := cmp.Diff(want, loaded.Connections); diff != "" {
		t.Error(diff)
	}
}

func TestLoadReadsWhatYAMLLibrariesDisagreeOn(t *testing.T) {
	for text, change := range map[string]func(*config.Config){
		"{listen: :9090}":                func(c *config.Config) { c.Listen = ":9090" },
		"pass_through: [in_stock?]":      func(c *config.Config) { c.PassThrough = []string{"in_stock?"} },
		`{"auth": {"audience": "a\/b"}}`: func(c *config.Config) { c.Auth.Audience = "a/b" },
		"limits: {max_concurrent: 0200}": func(c *config.Config) { c.Limits.MaxConcurrent = 200 },
		"flags: {kill_switch: 1}":        func(c *config.Config) { c.Flags.KillSwitch = true },
		"connections: [&a {id: a, type: x}, &b {id: b, type: y, merge: on}, {<<: [*a, *b], id: c}]": func(c *config.Config) {
			c.Connections = []config.Connection{{ID: "a", Type: "x"}, {ID: "b", Type: "y", Merge: config.On}, {ID: "c", Type: "x", Merge: config.On}}
		},
	} {
		want := config.Default()
		change(want)
		if diff := cmp.Diff(want, mustLoad(t, text)); diff != "" {
			t.Errorf("%q: %s", text, diff)
		}
	}
}

func TestLoadFollowsAnchors(t *testing.T) {
	loaded := mustLoad(t, `
connections:
  - &first
    id: a
    currency: &dollar USD
    units: {flat: case}
  - units: {tray: case}
    <<: *first
    id: !!str b
  - {id: c, currency: *dollar}
`)
	want := []config.Connection{
		{ID: "a", Currency: "USD", Units: map[string]string{"flat": "case"}},
		{ID: "b", Currency: "USD", Units: map[string]string{"tray": "case"}},
		{ID: "c", Currency: "USD"},
	}
	if diff := cmp.Diff(want, loaded.Connections); diff != "" {
		t.Error(diff)
	}
}

func TestLoadNamesTheFault(t *testing.T) {
	for text, want := range map[string]string{
		"lisen: :80":                                                       "line 1: lisen: unknown key; the keys here are listen,",
		"auth:\n  oidc:\n    isuer: x":                                     "line 3: auth.oidc.isuer: unknown key",
		"connections: [{id: a}, {id: b, mrge: on}]":                        "connections[1].mrge: unknown key",
		"connections: [{id: a, channels: {x: {sku_length: a}}}]":           `connections[0].channels.x.sku_length: "a" must be a whole number`,
		"connections: [{id: a, merge: true}]":                              `connections[0].merge: "true" must be off, shadow or on`,
		"connections: [{id: a, sku_suffixes: AB}]":                         "connections[0].sku_suffixes: must be a list",
		"connections: [{type: x}]":                                         "connections[0].id:",
		"connections: [ck]":                                                "connections[0]: must be keys with values",
		"connections: [{id: a}, {id: a}]":                                  `connections[1].id: "a" is listed twice`,
		"connections: [{id: a-1-1}, {id: A_11}]":                           `connections[1].id: "A_11" and "a-1-1" differ only`,
		"connections: [&a {<<: *a}]":                                       "connections[0]: merges itself",
		"listen: :80\nlisten: :81":                                         `line 2: not valid YAML: mapping key "listen" already defined`,
		"auth:\n\u00a0\u00a0audience: a":                                   "line 2 has a no-break space",
		"cors: {origins: ['https://a.example:443']}":                       "default port",
		"listen: [a]":                                                      "listen: must be a single value",
		"listen: 8080":                                                     "listen: \"8080\" must be a host and port",
		"listen: localhost:99999":                                          "listen:",
		"listen: *nowhere":                                                 "listen: no anchor",
		"listen: :80\n---\nlisten: :81":                                    "line 3: a second YAML document",
		"listen: :80\nmetrics_listen: :80":                                 "metrics_listen: must differ",
		"listen: caf\xe9":                                                  "save it as UTF-8",
		"listen_file: x":                                                   "listen_file: unknown key",
		"cors: {origins: ['*']}":                                           "cors.origins[0]:",
		"cors: {origins: ['https://a.example/']}":                          "cors.origins[0]:",
		"limits: {request_timeout: 10}":                                    `limits.request_timeout: "10" must be a duration`,
		"limits: {max_concurrent: 0}":                                      "limits.max_concurrent:",
		"limits: {rate_per_subject: NaN}":                                  "limits.rate_per_subject:",
		"limits: {twin_index_memory: 256}":                                 "limits.twin_index_memory:",
		"access_log: {retention: 6m}":                                      "access_log.retention:",
		"flags: {kill_switch: maybe}":                                      "flags.kill_switch:",
		"flags: {ofrep: {url: 'flagd:8016'}}":                              "flags.ofrep.url:",
		"auth: {oidc: {issuer: 'https://id.example'}}":                     "auth.oidc.audience:",
		"auth: {oidc: {audience: a}}":                                      "auth.oidc.issuer:",
		"auth: {secret: ''}":                                               "auth.secret:",
		"database: ''":                                                     "database: is empty",
		"typesense: {api_key: k}":                                          "typesense.nodes: is required",
		"typesense: {nodes: []}":                                           "typesense.nodes: is required",
		"typesense: {collection: products}":                                "typesense.nodes: is required",
		"typesense: {nodes: ['http://a']}":                                 "typesense.api_key: is required",
		"typesense: {nodes: ['a:8108'], api_key: k}":                       "typesense.nodes[0]:",
		"typesense: {nodes: ['http://a'], api_key: k, fields: {price: p}}": "typesense.fields.price: unknown field",
	} {
		if _, err := load(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestOnlyTheDefaultFileMayBeMissing(t *testing.T) {
	t.Chdir(t.TempDir())
	if _, err := config.Load("", nil); err != nil {
		t.Error(err)
	}
	if _, err := config.Load(config.DefaultFile, nil); err == nil {
		t.Error("a named file is missing, and it loaded")
	}
	if _, err := config.Load("", []string{"ONEPART_CONFIG=gone.yaml"}); err == nil {
		t.Error("ONEPART_CONFIG is missing, and it loaded")
	}
	write(t, ".", config.DefaultFile, "listen: :1")
	if loaded, err := config.Load("", nil); err != nil || loaded.Listen != ":1" {
		t.Errorf("got %v, %v", loaded, err)
	}
}

func TestVariablesOverrideTheFile(t *testing.T) {
	want := sampleConfig()
	want.Auth.OIDC.Audience = "other"
	want.Typesense.Nodes = []string{"http://a:8108", "http://b:8108"}
	want.Typesense.Fields = map[string]string{"name": "title"}
	want.Limits.MaxConcurrent, want.Flags.KillSwitch = 7, false
	want.Connections = []config.Connection{{ID: "only", Merge: config.Shadow}}
	got := mustLoad(t, sample,
		"ONEPART_LISTEN=",
		"ONEPART_AUTH_OIDC_AUDIENCE=other",
		"ONEPART_TYPESENSE_NODES=http://a:8108, http://b:8108",
		"ONEPART_TYPESENSE_FIELDS={name: title}",
		"ONEPART_LIMITS_MAX_CONCURRENT=7",
		"ONEPART_FLAGS_KILL_SWITCH=false",
		`ONEPART_CONNECTIONS=[{"id": "only", "merge": "shadow"}]`,
	)
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if _, err := load(t, "", "ONEPART_LIMITS_REQUEST_TIMEOUT=soon"); err == nil || !strings.HasPrefix(err.Error(), "ONEPART_LIMITS_REQUEST_TIMEOUT:") {
		t.Errorf("got %v", err)
	}
}

func TestUnknownVariables(t *testing.T) {
	got := config.UnknownVariables([]string{
		"HOME=/", "ONEPART_LISTEN=:1", "ONEPART_LISEN=:1", "ONEPART_AUTH_SECRET_FILE=x", "ONEPART_CONFIG=x",
		"ONEPART_TEST_POSTGRES_URL=x", "ONEPART_SERVICE_HOST=x", "ONEPART_PORT_8080_TCP=x",
	})
	if diff := cmp.Diff([]string{"ONEPART_LISEN"}, got); diff != "" {
		t.Error(diff)
	}
}
