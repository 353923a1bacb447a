package e2e

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/onepart/onepart/internal/harness/binarytest"
	"github.com/onepart/onepart/internal/storage/collection/collectiontest"
)

const secret = "the tests' own secret, of 32 bytes or more"

type engine string

const (
	embedded  engine = "embedded"
	typesense engine = "typesense"
)

func eachEngine(t *testing.T, test func(*testing.T, engine)) {
	t.Parallel()
	for _, e := range []engine{embedded, typesense} {
		t.Run(string(e), func(t *testing.T) {
			t.Parallel()
			test(t, e)
		})
	}
}

// site is one installation: a config, a data folder and an engine.
type site struct {
	t      testing.TB
	binary string
	folder string
	// env is all that onepart finds in its environment. Of two values for a name, the last counts.
	env []string
	// node is the real Typesense's URL, if that is the engine.
	node string
}

// newSite skips the test if the engine is not at hand.
func newSite(t testing.TB, e engine, config string, env ...string) *site {
	t.Helper()
	s := &site{t: t, folder: t.TempDir()}
	s.env = append([]string{"ONEPART_AUTH_SECRET=" + secret, "ONEPART_DATA=" + s.folder, "GORACE=atexit_sleep_ms=0"}, env...)
	if e == typesense {
		c := collectiontest.Missing(t)
		s.node = c.Nodes[0]
		s.env = append(s.env, nodes(s.node), "ONEPART_TYPESENSE_API_KEY="+c.APIKey, "ONEPART_TYPESENSE_COLLECTION="+c.Collection)
	}
	s.binary = binarytest.Path(t)
	check(t, os.WriteFile(filepath.Join(s.folder, "onepart.yaml"), []byte(config), 0o600))
	return s
}

func nodes(urls ...string) string { return "ONEPART_TYPESENSE_NODES=" + strings.Join(urls, ",") }

// with is the same site, for processes that have more variables.
func (s *site) with(env ...string) *site {
	other := *s
	other.env = slices.Concat(s.env, env)
	return &other
}

// try runs a command to its end. The reply's status is the exit status.
func (s *site) try(stdin string, args ...string) reply {
	var stdout, stderr bytes.Buffer
	command := exec.CommandContext(s.t.Context(), s.binary, args...)
	command.Dir, command.Env = s.folder, s.env
	command.Stdin, command.Stdout, command.Stderr = strings.NewReader(stdin), &stdout, &stderr
	err := command.Run()
	return reply{
		request: "onepart " + strings.Join(args, " "), status: command.ProcessState.ExitCode(),
		body: stdout.String(), trouble: fmt.Sprint(stderr.String(), err),
	}
}

// run is try for a command that must succeed.
func (s *site) run(stdin string, args ...string) reply {
	s.t.Helper()
	got := s.try(stdin, args...)
	check(s.t, got.is(0))
	return got
}

func (s *site) load(connection, csv string) {
	s.t.Helper()
	s.run(csv, "import", "--connection", connection, "-")
}

const (
	shopConfig = "connections: [{id: ck, merge: on}, {id: plain, merge: off}]\n"
	// Kraut is one good. Beets are two, and nothing says whose price the twin has: the first gets it
	// only from a merge that has missed the last record.
	shopCatalog = `ID,Name,SKU,UPC,UOM,Price
109031,Roasted Garlic Kraut,,086998200005,case,18
775252,Roasted Garlic Kraut,1616RG,869982000053,case,0
300,Old Kimchi Label,,,case,24
301,Mild Kimchi,KIM,,case,0
400,Pickled Beets,,,case,31
401,Pickled Beets,PB401,,case,0
402,Pickled Beets,LAST,,case,0
`
	krautPath  = "/api/erp/parts?connectionId=ck&q=1616RG"
	plainPath  = "/api/erp/parts?connectionId=plain&q=1616RG"
	matchPath  = "/api/erp/parts/match"
	krautOrder = `{"connectionId": "ck", "lines": [{"sku": "1616RG"}]}`
	ckPath     = "/api/admin/connections/ck"
)

// newShop is a site with the shop's catalog in both of its connections.
func newShop(t testing.TB, e engine, env ...string) *site {
	t.Helper()
	s := newSite(t, e, shopConfig, env...)
	s.load("ck", shopCatalog)
	s.load("plain", shopCatalog)
	return s
}

func isMergedKraut(got reply) error {
	return got.is(200, "parts.#.id", `["775252"]`, "parts.0.price", "18", "warnings", "[]")
}

func isUnmergedKraut(got reply) error {
	return got.is(200, "parts.#.id", `["775252"]`, "parts.0.price", "null", "warnings.#.code", `["twins_unavailable"]`)
}

// awaitKraut waits until the server has its catalog view.
func (s *server) awaitKraut() {
	s.t.Helper()
	eventually(s.t, func() error { return isMergedKraut(s.get(s.user, krautPath)) })
}
