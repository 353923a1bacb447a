package main

import (
	"database/sql"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// fleetSite has the connections a, b and c, on the embedded engine.
type fleetSite struct {
	t      *testing.T
	folder string
}

func newFleetSite(t *testing.T, furtherConfig string) fleetSite {
	s := fleetSite{t, t.TempDir()}
	if err := os.WriteFile(filepath.Join(s.folder, "onepart.yaml"), []byte("connections: [{id: a}, {id: b}, {id: c}]\n"+furtherConfig), 0o600); err != nil {
		t.Fatal(err)
	}
	return s
}

// want runs a command, and holds its exit status and all that it prints to the patterns.
func (s fleetSite) want(status int, command string, patterns ...string) (stdout string) {
	s.t.Helper()
	var out, notes strings.Builder
	args := append(strings.Fields(command), "--config", filepath.Join(s.folder, "onepart.yaml"), "--data", s.folder)
	if got := run(s.t.Context(), args, nil, strings.NewReader("erp_product_id,name,sku\n1,Kraut,K1\n"), &out, &notes); got != status {
		s.t.Errorf("%s: exit status %d, want %d\n%s", command, got, status, &notes)
	}
	for _, pattern := range patterns {
		if !regexp.MustCompile("(?m)" + pattern).MatchString(out.String() + notes.String()) {
			s.t.Errorf("%s: no %s in\n%s%s", command, pattern, &out, &notes)
		}
	}
	return out.String()
}

// breakAccessLog makes the store refuse the entries of one connection.
func (s fleetSite) breakAccessLog(connection string) {
	db, err := sql.Open("sqlite", filepath.Join(s.folder, "onepart.db"))
	if err != nil {
		s.t.Fatal(err)
	}
	defer db.Close()
	if _, err := db.Exec(`CREATE TRIGGER refuse BEFORE INSERT ON access_log WHEN NEW.connection_id = '` + connection + `'
		BEGIN SELECT RAISE(ABORT, 'the disk is full'); END`); err != nil {
		s.t.Fatal(err)
	}
}

func TestAFailingConnectionStopsNoOtherAudit(t *testing.T) {
	s := newFleetSite(t, "")
	for _, id := range []string{"a", "b", "c"} {
		s.want(exitOK, "import - -c "+id)
	}
	s.breakAccessLog("b")
	s.want(exitFailure, "audit --all", `^a +1 `, `^b +failed$`, `^c +1 `, `^In all +2 `,
		`^b: the access log cannot be written`, `1 of 3 connections \(b\) could not be audited`)
	if csv := s.want(exitFailure, "audit --all --csv", `^a,1,no_price`, `^c,1,no_price`); strings.Contains(csv, "\nb") {
		t.Errorf("the CSV has a row for b:\n%s", csv)
	}
	var report struct{ Connections []map[string]any }
	if err := json.Unmarshal([]byte(s.want(exitFailure, "audit --all --json")), &report); err != nil {
		t.Fatal(err)
	}
	if b := report.Connections[1]; len(b) != 2 || b["connectionId"] != "b" || b["error"] == nil {
		t.Errorf("b is reported as %v", b)
	}
}

func TestFlagAllChangesEveryConnectionOrNone(t *testing.T) {
	s := newFleetSite(t, "")
	s.want(exitOK, "flag --all shadow")
	s.breakAccessLog("c")
	s.want(exitFailure, "flag --all on", "the disk is full")
	s.want(exitOK, "flag", `^a +shadow`, `^b +shadow`, `^c +shadow`)
}

func TestAllTakesInTheConnectionsThatFollowTheDefaults(t *testing.T) {
	s := newFleetSite(t, "connection_defaults: {merge: shadow}")
	s.want(exitOK, "import - -c unlisted")
	s.want(exitOK, "audit --all", `^unlisted +1 `)
	s.want(exitOK, "flag", `^unlisted +shadow +config$`)
	s.want(exitOK, "flag --all on", `^unlisted +on +was shadow`, `Stored for 4 of 4`)
}

func TestTheKillSwitchHidesNoOwnMode(t *testing.T) {
	s := newFleetSite(t, "")
	s.want(exitOK, "flag -c a on")
	s.want(exitOK, "flag --kill-switch engage", `^a +off +kill_switch$`, `released, the mode is on for a\b`)
	s.want(exitOK, "flag -c a --json", `"ownMode": ?"on"`)
}

func TestOnlyTheKillSwitchWorksOnAFleetThatCannotBeListed(t *testing.T) {
	engine := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusUnauthorized) }))
	defer engine.Close()
	s := newFleetSite(t, "connection_defaults: {}\ntypesense: {api_key: key, collection: parts, nodes: ['"+engine.URL+"']}")
	s.want(exitFailure, "audit --all", "list the connections")
	s.want(exitFailure, "flag --all on", "no mode was changed")
	s.want(exitOK, "flag", `^a +off +type$`, "are not shown")
	s.want(exitOK, "flag --kill-switch engage", `^a +off +kill_switch$`, "are not shown")
}

func TestFlagAllSaysWhatAProviderDecides(t *testing.T) {
	provider := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		value := ""
		if body, _ := io.ReadAll(r.Body); strings.Contains(string(body), `"b"`) {
			value = "on"
		}
		fmt.Fprintf(w, `{"key": "merge-duplicate-goods", "value": %q, "reason": "STATIC"}`, value)
	}))
	defer provider.Close()
	s := newFleetSite(t, "flags: {ofrep: {timeout: 30s, url: '"+provider.URL+"'}}")
	s.want(exitFailure, "flag --all shadow", `^a +shadow +was off +runtime$`, `^b +on +refused +provider$`, `^c +shadow +was off`,
		`Stored for 2 of 3`, `a flag provider decides 1 of 3 connections \(b\)`)
	s.want(exitFailure, "flag --all clear --json", `"decidedBy": "provider",\s+"previousMode": "on",\s+"stored": false`)
}
