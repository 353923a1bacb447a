package e2e

import (
	"strings"
	"testing"

	"github.com/onepart/onepart/internal/storage/collection/collectiontest"
)

// checkFirstUpload imports through one replica into an engine that has nothing yet, and searches on both.
func checkFirstUpload(t *testing.T, shop *site) {
	t.Helper()
	s, other := shop.serve(), shop.serve()
	upload := func(route string) reply {
		got := s.post(s.admin, ckPath+route, shopCatalog)
		got.body = got.body[strings.LastIndexByte(strings.TrimSpace(got.body), '\n')+1:]
		return got
	}
	check(t, upload("/import/dry-run").is(200, "report.created", "7"))
	check(t, s.get(s.admin, ckPath+"/import").is(200, "isEmpty", "true"))
	check(t, upload("/import").is(200, "report.created", "7"))
	s.awaitKraut()
	other.awaitKraut()
	check(t, other.get(s.admin, ckPath+"/import").is(200, "isEmpty", "false"))
	check(t, other.get(s.admin, "/api/admin/connections/plain/import").is(200, "isEmpty", "true"))
}

func TestAnUploadReachesEveryReplica(t *testing.T) {
	eachEngine(t, func(t *testing.T, e engine) { checkFirstUpload(t, newSite(t, e, shopConfig)) })
}

func TestAnUploadCreatesAConnectionsOwnCollection(t *testing.T) {
	t.Parallel()
	fleet := collectiontest.NewFleet(t)
	checkFirstUpload(t, newSite(t, typesense, shopConfig).with("ONEPART_TYPESENSE_COLLECTION="+fleet.Collection))
}
