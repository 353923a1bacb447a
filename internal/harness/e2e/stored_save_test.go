package e2e

import (
	"database/sql"
	"errors"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/onepart/onepart/internal/storage/store/storetest"
)

const (
	// The log's entries must outlast the default retention.
	storedConfig = `
connections: [{id: ck, type: wherefour, currency: USD}, {id: pilot}]
pass_through: [brand]
search_fields: [brand]
access_log: {retention: 0}
`
	storedCatalog = `{"erp_product_id": "109031", "name": "Roasted Garlic Kraut", "upc": "036000291452", "unit_of_measure": "case", "list_price": 18.5}
{"erp_product_id": "775252", "name": "Roasted Garlic Kraut", "sku": "1616RG", "upc": "869982000053", "unit_of_measure": "case", "brand": "Hill Farm"}
{"erp_product_id": "300", "name": "Old Kimchi Label", "list_price": 24}
{"erp_product_id": "301", "name": "Mild Kimchi", "sku": "KIM"}
{"erp_product_id": "400", "name": "Crème Fraîche", "list_price": 31}
{"erp_product_id": "401", "name": "Crème Fraîche", "sku": "CF401"}
`
	grantsPath = "/api/support/grants"
)

// saveStored makes a fixture: the same history on each store, through commands and routes alone.
func saveStored(t *testing.T, folder string) {
	databaseURL := storetest.PostgresURL(t)
	check(t, os.Mkdir(folder, 0o755)) // one that exists may have been released

	onSQLite := newSite(t, embedded, storedConfig)
	makeHistory(onSQLite)
	for _, name := range storedFiles {
		db, err := sql.Open("sqlite", filepath.Join(onSQLite.folder, name))
		check(t, err)
		wantNoEmptyTable(t, db)
		check(t, db.Close())
		content, err := os.ReadFile(filepath.Join(onSQLite.folder, name))
		check(t, err)
		check(t, os.WriteFile(filepath.Join(folder, name), content, 0o644))
	}

	makeHistory(newSite(t, embedded, storedConfig, database(databaseURL)))
	check(t, os.WriteFile(filepath.Join(folder, storedDump), []byte(dump(t, databaseURL)), 0o644))
}

func makeHistory(shop *site) {
	t := shop.t
	s := shop.serve()
	check(t, errors.Join(
		s.post(s.admin, "/api/admin/connections", `{"id": "added", "merge": "on", "currency": "EUR", "accept_sure": true}`).is(201),
		s.do(s.admin, http.MethodPut, ckPath, `{"id": "ck", "type": "wherefour", "currency": "USD", "sku_suffixes": ["R"]}`).is(200),
		s.do(s.admin, http.MethodPut, "/api/admin/kill-switch", `{"engaged": true, "reason": "Drill"}`).is(200),
		s.do(s.admin, http.MethodPut, "/api/admin/kill-switch", `{"engaged": false, "reason": "Drill over"}`).is(200),
		s.do(s.admin, http.MethodPut, "/api/admin/connections/pilot/merge", `{"mode": "on", "reason": "Too early"}`).is(200),
		s.do(s.admin, http.MethodPut, "/api/admin/connections/pilot/merge", `{"mode": "shadow", "reason": "Pilot week"}`).is(200)))
	for _, connection := range []string{"ck", "pilot", "added"} {
		shop.load(connection, storedCatalog)
	}
	shop.run(storedCatalog, "import", "--connection", "pilot", "--decimal", "point", "--save-mapping", "nightly", "-")
	shop.load("added", `{"erp_product_id": "500", "name": "Green Tea", "sku": "TEA", "upc": ["712345000125", "712345000132"]}`+"\n")
	check(t, errors.Join(
		s.post(s.admin, "/api/erp/changes", `{"connectionId": "added", "ids": ["500"]}`).is(204),
		s.post(s.admin, "/api/admin/connections/added/pointers", `{"text": "OLD-TEA", "partId": "500"}`).is(201),
		s.post(s.admin, "/api/admin/connections/added/links", `{"kind": "same", "first": "301", "second": "300", "reason": "Relabelled"}`).is(201),
		s.post(s.admin, ckPath+"/links", `{"kind": "different", "first": "401", "second": "400", "reason": "Another dairy"}`).is(201)))
	check(t, s.do(s.user, http.MethodPut, "/api/erp/customers/north/parts?connectionId=ck",
		`{"parts": [{"customerSku": "78", "name": "Garlic kraut", "partId": "109031", "unit": "pallet", "factor": 40, "price": 700}]}`).is(200))
	mistake := s.post(s.admin, ckPath+"/links", `{"kind": "same", "first": "301", "second": "300"}`).at("id").Str
	check(t, s.do(s.admin, http.MethodDelete, ckPath+"/links/"+mistake, "").is(204))
	shop.run("", "reconcile", "--connection", "ck", "--apply")

	revoked := s.post(s.admin, grantsPath, `{"subject": "sam", "connectionId": "ck", "reason": "Ticket 1", "ttlSeconds": 3600}`).at("id").Str
	check(t, errors.Join(
		s.get(s.support, krautPath).is(200),
		s.do(s.admin, http.MethodDelete, grantsPath+"/"+revoked, "").is(204),
		s.post(s.admin, grantsPath, `{"subject": "sam", "connectionId": "pilot", "reason": "Ticket 2", "ttlSeconds": 1}`).is(201),
		s.get(s.user, "/api/erp/parts?connectionId=ck&q=choucroute").is(200, "parts", "[]")))
	eventually(t, func() error {
		return errors.Join(
			s.get(token("ann", "user", "pilot"), "/api/erp/parts?connectionId=pilot&q=1616RG").is(200),
			s.get(s.admin, "/api/admin/connections/pilot/shadow").is(200, "samples.#", "1"))
	})
	s.stop()
}

// wantNoEmptyTable keeps a new table from being left out of the history.
func wantNoEmptyTable(t *testing.T, db *sql.DB) {
	var tables string
	check(t, db.QueryRowContext(t.Context(), `SELECT group_concat(name, ' ') FROM pragma_table_list WHERE schema = 'main' AND type = 'table'`).Scan(&tables))
	for table := range strings.FieldsSeq(tables) {
		var rows int
		check(t, db.QueryRowContext(t.Context(), "SELECT count(*) FROM "+table).Scan(&rows))
		// A lease only lasts while a command writes.
		if rows == 0 && table != "write_leases" {
			t.Errorf("the table %s is empty", table)
		}
	}
}

// dump is the test's schema as plain SQL that loads into any other.
func dump(t *testing.T, databaseURL string) string {
	address, err := url.Parse(databaseURL)
	check(t, err)
	query := address.Query()
	schema := query.Get("search_path")
	query.Del("search_path")
	address.RawQuery = query.Encode()
	command := exec.CommandContext(t.Context(), "pg_dump", "--column-inserts", "--no-owner", "--no-privileges", "--schema", schema, address.String())
	command.Stderr = t.Output()
	text, err := command.Output()
	check(t, err)
	ofTheSession := regexp.MustCompile(`(?m)^(|--.*|\\.*|SET .*|SELECT pg_catalog.set_config.*|CREATE SCHEMA .*)\n`)
	return strings.ReplaceAll(ofTheSession.ReplaceAllString(string(text), ""), schema+".", "")
}
