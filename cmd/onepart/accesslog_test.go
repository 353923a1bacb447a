package main

import (
	"database/sql"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/onepart/onepart/internal/jobs/control/access"
)

// catalogReads are commands that read the demo's connection ck, and the entry that each leaves.
var catalogReads = []struct {
	args, stdin           string
	action, query, detail string
}{
	{"search garlic kraut", "", "search", "garlic kraut", ""},
	{"match -", "sku,upc,quantity\n1616RG,,1\n,869982000053,2\n", "match", "1616RG, 869982000053", "lines=2 "},
	{"compare -", "1616RG\n105GRG\n", "compare", "1616RG, 105GRG", "queries=2 "},
	{"export", "", "export", "", ""},
	{"audit", "", "audit", "", ""},
	{"suggest", "", "suggestions", "", ""},
	{"reconcile", "", "reconcile", "", ""},
	{"keys", "", "keys", "", ""},
	{"link list", "", "links", "", ""},
	{"customer list", "", "customers", "", ""},
	{"customer list --customer north", "", "customer_parts", "north", ""},
	{"customer export", "", "customer_parts", "", ""},
}

func TestCommandsThatReadACatalogAreInTheAccessLog(t *testing.T) {
	t.Parallel()
	folder, file := demoFolder(t, "")
	s := startServe(t, nil, "--demo", "--data", folder)
	defer s.stop()
	host, err := os.Hostname()
	if err != nil {
		t.Fatal(err)
	}

	var want []access.Entry
	for _, read := range catalogReads {
		mustRun(t, []string{"SUDO_USER=ann"}, read.stdin, append(strings.Fields(read.args), "--config", file, "-c", "ck")...)
		want = append(want, access.Entry{
			Actor: access.Principal{Subject: operator(), Role: access.Admin}.Actor(), Action: read.action, ConnectionID: "ck",
			Query: read.query, Detail: read.detail + "host=" + host + " sudo=ann",
		})
	}
	var log struct{ Entries []access.Entry }
	if err := json.Unmarshal([]byte(s.call("GET", "/api/admin/access-log?connectionId=ck", s.adminToken(), "")), &log); err != nil {
		t.Fatal(err)
	}
	slices.Reverse(log.Entries)
	if diff := cmp.Diff(want, log.Entries, cmpopts.IgnoreFields(access.Entry{}, "ID", "At")); diff != "" {
		t.Error(diff)
	}
}

func TestAReadThatCannotBeLoggedShowsNothing(t *testing.T) {
	t.Parallel()
	folder, file := demoFolder(t, "")
	startServe(t, nil, "--demo", "--data", folder).stop()
	db, err := sql.Open("sqlite", filepath.Join(folder, "onepart.db"))
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	if _, err := db.Exec(`CREATE TRIGGER refuse BEFORE INSERT ON access_log BEGIN SELECT RAISE(ABORT, 'the disk is full'); END`); err != nil {
		t.Fatal(err)
	}
	for _, read := range catalogReads {
		var stdout, stderr strings.Builder
		status := run(t.Context(), append(strings.Fields(read.args), "--config", file, "-c", "ck"), nil, strings.NewReader(read.stdin), &stdout, &stderr)
		if status != exitFailure || stdout.Len() > 0 || !strings.Contains(stderr.String(), "the access log cannot be written") {
			t.Errorf("%s: exit %d\n%s%s", read.args, status, &stdout, &stderr)
		}
	}
}
