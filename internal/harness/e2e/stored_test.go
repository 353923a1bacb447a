package e2e

import (
	"database/sql"
	"errors"
	"flag"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/onepart/onepart/internal/storage/store/storetest"
)

var saveAs = flag.String("save-stored", "", "write testdata/stored/NAME in today's format; needs PostgreSQL and pg_dump")

// A fixture holds a data folder's files, and the store again as PostgreSQL has it.
var storedFiles = []string{"onepart.db", "catalog.db"}

const storedDump = "postgres.sql"

func TestWhatEarlierReleasesStored(t *testing.T) {
	t.Parallel()
	root := filepath.Join("testdata", "stored")
	if *saveAs != "" {
		saveStored(t, filepath.Join(root, *saveAs))
	}
	formats, err := os.ReadDir(root)
	if err != nil || len(formats) == 0 {
		t.Fatalf("%s holds no fixture: %v", root, err)
	}
	for _, format := range formats {
		fixture := os.DirFS(filepath.Join(root, format.Name()))
		t.Run(format.Name()+"/sqlite", func(t *testing.T) {
			t.Parallel()
			shop := newSite(t, embedded, storedConfig)
			check(t, os.CopyFS(shop.folder, fixture))
			checkStored(shop)
		})
		t.Run(format.Name()+"/postgres", func(t *testing.T) {
			t.Parallel()
			databaseURL := storetest.PostgresURL(t)
			shop := newSite(t, embedded, storedConfig, database(databaseURL))
			check(t, os.CopyFS(shop.folder, fixture))
			statements, err := os.ReadFile(filepath.Join(shop.folder, storedDump))
			check(t, err)
			db, err := sql.Open("pgx", databaseURL)
			check(t, err)
			defer db.Close()
			_, err = db.ExecContext(t.Context(), string(statements))
			check(t, errors.Join(err, os.Remove(filepath.Join(shop.folder, "onepart.db"))))
			checkStored(shop)
		})
	}
}

// checkStored looks for all that makeHistory did, and then goes on from there.
func checkStored(shop *site) {
	t := shop.t
	s := shop.serve()
	admin := func(path string) reply { return s.get(s.admin, "/api/admin/"+path) }
	grants := s.get(s.admin, grantsPath+"?all=true")
	revoked := grants.at(`grants.#(reason=="Ticket 1")`)
	check(t, errors.Join(
		admin("connections/ck").is(200, "settings.sku_suffixes", `["R"]`, "overridden", `["sku_suffixes"]`),
		admin("connections/added").is(200, "settings.currency", "EUR", "mode", "on"),
		admin("connections/pilot").is(200, "mode", "shadow", "decidedBy", "runtime"),
		admin("connections/pilot/merge/history").is(200, "history.#.[mode,subject,reason]", `[["shadow","ada","Pilot week"],["on","ada","Too early"]]`),
		admin("kill-switch").is(200, "engaged", "false", "history.#.reason", `["Drill over","Drill"]`),
		admin("connections/pilot/shadow").is(200, "samples.#.query", `["1616RG"]`, "samples.0.decisions.#.[keptId,absorbedIds,price]", `[["775252",["109031"],18.5]]`),
		admin("connections/ck/misses").is(200, "misses.#.[query,count]", `[["choucroute",1]]`),
		admin("connections/ck/links").is(200, "links.#.[kind,first,second,author,reason]", `[["different","401","400","ada","Another dairy"]]`),
		grants.is(200, "grants.#.[subject,connectionId,grantedBy,revokedBy]", `[["sam","pilot","ada"],["sam","ck","ada","ada"]]`),
		admin("access-log?grantId="+revoked.Get("id").Str).is(200,
			"entries.#.[action,subject,connectionId,query]", `[["revoke","ada","ck",""],["search","sam","ck","1616RG"],["grant","ada","ck",""]]`),
		s.get(s.support, krautPath).is(403)))
	if life := revoked.Get("expiresAt").Time().Sub(revoked.Get("createdAt").Time()); life != time.Hour {
		t.Errorf("a grant of an hour is now one of %v", life)
	}

	user := token("ann", "user", "ck", "pilot", "added")
	finds := func(connection, query, rows string) error {
		return s.get(user, "/api/erp/parts?connectionId="+connection+"&q="+query).is(200, "warnings", "[]", "parts.#.[id,price,currency,mergedIds]", rows)
	}
	eventually(t, func() error {
		return errors.Join(
			finds("ck", "036000291452", `[["775252",18.5,"USD",[]]]`), // a former key
			finds("ck", "garlik", `[["775252",18.5,"USD",[]]]`),
			finds("ck", "CF401R", `[["401",null,"USD",[]]]`),
			finds("added", "KIM", `[["301",24,"EUR",["300"]]]`),
			finds("added", "fraiche", `[["401",31,"EUR",["400"]]]`),
			finds("pilot", "1616RG", `[["775252",null,null,[]]]`))
	})
	check(t, s.get(user, "/api/erp/parts/109031?connectionId=ck").is(200, "id", "775252", "priceFrom", "109031", "extra.brand", "Hill Farm"))

	// A fixture from before there were entries has none, and takes them all the same.
	const north = "/api/erp/customers/north/parts?connectionId=ck"
	if len(admin("access-log?action=remember").at("entries").Array()) > 0 {
		check(t, s.get(user, north).is(200, "parts.#.[customerSku,name,unit,factor,price,part.id]", `[["78","Garlic kraut","pallet",40,700,"775252"]]`))
	}
	check(t, errors.Join(
		s.do(user, http.MethodPut, north, `{"parts": [{"customerSku": "78", "partId": "401"}]}`).is(200),
		s.get(user, "/api/erp/customers?connectionId=ck").is(200, "customers.#.[id,entries]", `[["north",1]]`)))

	// The same goes for pointers.
	if len(admin("access-log?action=point").at("entries").Array()) > 0 {
		check(t, finds("added", "OLD-TEA", `[["500",null,"EUR",[]]]`))
	}
	check(t, errors.Join(
		s.post(s.admin, "/api/admin/connections/added/pointers", `{"text": "OLD-KIM", "partId": "300"}`).is(201),
		finds("added", "OLD-KIM", `[["301",24,"EUR",["300"]]]`)))

	again := shop.run(storedCatalog, "import", "--connection", "pilot", "--json", "-")
	if check(t, again.is(0, "unchanged", "6")); !strings.Contains(again.trouble, "the same content was imported at") {
		t.Errorf("the checkpoint is lost: %v", again)
	}
	// A fixture from before there were mappings has none, and takes them all the same.
	if saved := shop.run("", "mapping", "--connection", "pilot", "--json", "list"); len(saved.at("mappings").Array()) > 0 {
		check(t, errors.Join(saved.is(0, "mappings.#.[name,decimal]", `[["nightly","point"]]`), again.is(0, "mapping", "nightly")))
	}
	check(t, shop.run(storedCatalog, "import", "--connection", "pilot", "--save-mapping", "weekly", "--json", "-").is(0, "savedMapping", "weekly"))

	runs := shop.run("", "runs", "--json")
	check(t, runs.is(0, "runs.#.[connectionId,records]", `[["ck",2]]`))
	shop.run("", "undo", runs.at("runs.0.id").Str)
	if restored, untouched := shop.run("", "export", "--connection", "ck"), shop.run("", "export", "--connection", "pilot"); restored.body != untouched.body {
		t.Errorf("the undo left\n%s\nwant\n%s", restored.body, untouched.body)
	}
	eventually(t, func() error { return finds("ck", "1616RG", `[["775252",18.5,"USD",["109031"]]]`) })

	shop.load("added", "ID,Name,Price\n300,Old Kimchi Label,25\n")
	eventually(t, func() error { return finds("added", "KIM", `[["301",25,"EUR",["300"]]]`) })

	// A link from before there were batches is in none, and is in the way like any other.
	const addedLinks = "/api/admin/connections/added/links"
	sheet := shop.run("kind,first,second\ndifferent,401,300\n", "link", "--connection", "added", "--json", "import", "-")
	check(t, errors.Join(
		shop.run("", "link", "--connection", "added", "--json", "remove", "--batch", sheet.at("batch").Str).is(0, "removed", "1"),
		s.post(s.admin, addedLinks, `{"kind": "same", "first": "401", "second": "300"}`).is(409),
		s.get(s.admin, addedLinks+"?q=kimchi").is(200, "links.#.[firstRecord.name,reason]", `[["Mild Kimchi","Relabelled"]]`)))
}
