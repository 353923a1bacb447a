package api

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/harness/enginetest"
	"github.com/onepart/onepart/internal/storage/store"
	"github.com/onepart/onepart/search"
)

const (
	shopParts = "/api/erp/parts?connectionId=shop&q="

	pantry     = "SKU,Name,Price\nTEA-1,Green Tea,4.50\nJAM-2,Plum Jam,3.25\nOIL-3,Olive Oil,12\n"
	oddFile    = "Zed,Wye,Count,Vol,Ex\nTEA-1,Green Tea,6,330,4.50\n"
	oddMapping = `{"name": "weekly", "header": ["Zed", "Wye", "Count", "Vol", "Ex"], "map": {"sku": "Zed", "name": "Wye", "list_price": "Ex"}}`
)

func withShop(settings *config.Config) {
	settings.Connections = append(settings.Connections, config.Connection{ID: "shop"})
}

// catalogForm is a request with a file, and fields as name and value in turn.
func (s *site) catalogForm(target, content string, fields ...string) *http.Request {
	var body strings.Builder
	form := multipart.NewWriter(&body)
	must(io.WriteString(must(form.CreateFormFile("file", "items.csv")), content))
	for i := 0; i < len(fields); i += 2 {
		must(io.WriteString(must(form.CreateFormField(fields[i])), fields[i+1]))
	}
	_ = form.Close()
	return newRequest(http.MethodPost, target, s.admin, body.String(), "Content-Type", form.FormDataContentType())
}

// upload keeps only the last line of the answer.
func (s *site) upload(target, content string, fields ...string) reply {
	s.t.Helper()
	return s.send(s.catalogForm(target, content, fields...)).lastLine()
}

func (r reply) lastLine() reply {
	r.Body.Next(bytes.LastIndexByte(bytes.TrimSpace(r.Body.Bytes()), '\n') + 1)
	return r
}

func TestImportFromPreviewToSearch(t *testing.T) {
	enginetest.Each(t, func(t *testing.T, engine search.Engine) {
		s := newSiteOn(t, engine, withShop)
		s.upload(shop+"/import/preview", pantry).want(200, "fault", nil, "header", list{"SKU", "Name", "Price"}, "rows.0", list{"TEA-1", "Green Tea", "4.50"},
			`fields.#(field=="list_price").columns`, list{"Price"}, "records.1.line", 3,
			"records.1.values", object{"erp_product_id": "JAM-2", "sku": "JAM-2", "name": "Plum Jam", "list_price": "3.25"})
		s.upload(shop+"/import/dry-run", pantry).want(200, "report.created", 3, "report.changes.0.id", "TEA-1", "report.refusal", nil)
		s.get(s.admin, shop+"/import").want(200, "isEmpty", true)
		s.get(s.admin, shopParts+"tea").want(200, "total", 0)

		s.upload(shop+"/import", pantry).wantHeader("X-Accel-Buffering", "no").want(200, "report.read", 3, "report.created", 3)
		s.get(s.admin, shop+"/import").want(200, "isEmpty", false)
		s.get(s.admin, shopParts+"tea&mode=on").want(200, "parts.0.price", 4.5)
		s.get(s.admin, ck+"/import").want(200, "isEmpty", true)

		s.do(s.admin, "POST "+shop+"/import", "SKU\tPrice\nTEA-1\t4.75\n", "Content-Type", "text/tab-separated-values").lastLine().
			want(200, "report.updated", 1, "report.changes.0.fields", list{object{"field": "list_price", "old": "4.5", "new": "4.75"}})
		s.get(s.admin, shopParts+"tea&mode=on").want(200, "parts.0.price", 4.75, "parts.0.name", "Green Tea")
		s.get(s.admin, "/api/admin/access-log?connectionId=shop").want(200, `entries.#(action%"import*")#.action`, list{"import", "import", "import_dry_run", "import_preview"},
			`entries.#(action=="import_dry_run").detail`, fmt.Sprintf(`"items.csv", %d bytes`, len(pantry)))
	})
}

func TestASnapshotDeletesNoMoreThanWasConfirmed(t *testing.T) {
	enginetest.Each(t, func(t *testing.T, engine search.Engine) {
		s := newSiteOn(t, engine, withShop)
		s.upload(shop+"/import", pantry).want(200, "report.created", 3)
		const onlyTea = "SKU,Name,Price\nTEA-1,Green Tea,4.50\n"
		s.upload(shop+"/import?full=true", onlyTea).wantText("over half", "force the import")
		s.upload(shop+"/import/dry-run?full=true&force=true", onlyTea).want(200, "report.deleted", 2, "report.changes.#.action", list{"delete", "delete"})
		s.upload(shop+"/import?full=true&force=true&maxDeleted=1", onlyTea).want(200, "report.deleted", 0).wantText("confirmed")
		s.get(s.admin, shopParts).want(200, "total", 3)
		s.upload(shop+"/import?full=true&force=true&maxDeleted=2", onlyTea).want(200, "report.deleted", 2)
		s.get(s.admin, shopParts).want(200, "parts.#.sku", list{"TEA-1"})
	})
}

func TestBadRowsStopAnImportUnlessTheyAreSkipped(t *testing.T) {
	s := newShop(t)
	file := pantry + strings.Repeat("NUT-4,Walnuts,ask\n", 300)
	refused := s.upload(shop+"/import", file).want(200, "report.created", 0, "report.rejected", 300, "report.rejections.#", maxShownRejections, "report.rejections.0.line", 5)
	refused.wantText("300 bad rows", "skip the bad rows")
	s.get(s.admin, shopParts).want(200, "total", 0)
	s.upload(shop+"/import", file, "skipBad", "true").want(200, "report.created", 3, "report.rejected", 300, "report.refusal", nil)
	s.upload(shop+"/import/dry-run?skipBad=true", pantry+strings.Repeat("N,N,ask\n", maxImportRejected+1)).want(200, "report.created", 0).wantText("100000")
}

func TestAFileThatCannotBeReadNamesTheParameterThatHelps(t *testing.T) {
	s := newShop(t)
	const latin = "SKU,Name\nTEA-1,Th\xe9 vert\n"
	for file, parameter := range map[string]string{latin: "encoding", oddFile: "map"} {
		for _, got := range []reply{
			s.upload(shop+"/import/preview", file).want(200, "fault.parameter", parameter),
			s.upload(shop+"/import", file).want(200, "report.refusal.parameter", parameter, "report.rejected", 0),
		} {
			if strings.Contains(got.Body.String(), "--") {
				t.Errorf("%s names a flag: %s", got.request, got.Body)
			}
		}
	}
	s.upload(shop+"/import/preview", latin, "encoding", "windows-1252").want(200, "records.0.values.name", "Thé vert")
	s.upload(shop+"/import/preview", oddFile).want(200, "header.0", "Zed", "rows.0.0", "TEA-1")
	s.upload(shop+"/import/preview", oddFile, "map", "sku=Zed", "map", "name=Wye", "map", "pack={Count}/{Vol} ml", "set", "unit_of_measure=case").
		want(200, "fault", nil, "records.0.values.pack", "6/330 ml", "records.0.values.unit_of_measure", "case")
}

func TestSavedMappingsBelongToTheirConnection(t *testing.T) {
	s := newShop(t)
	s.do(s.admin, "PUT "+shop+"/mappings", oddMapping).want(204)
	s.get(s.admin, shop+"/mappings").want(200, "mappings.#.name", list{"weekly"}, "mappings.0.savedBy", "ada")
	s.upload(shop+"/import/preview?useSaved=true", oddFile).want(200, "savedMapping.name", "weekly", "records.0.values.list_price", "4.5")
	s.upload(shop+"/import/preview?useSaved=true", pantry).want(200, "savedMapping", nil, "fault", nil)
	s.upload(shop+"/import/dry-run", oddFile).want(200, "report.refusal.parameter", "map")
	s.upload(shop+"/import?mapping=weekly&map=list_price=Vol", oddFile).want(200, "report.created", 1)
	s.get(s.admin, shopParts+"tea").want(200, "parts.0.price", 330)

	s.get(s.admin, ck+"/mappings").want(200, "mappings", list{})
	s.upload(ck+"/import/preview?useSaved=true", oddFile).want(200, "savedMapping", nil, "fault.parameter", "map")
	s.upload(ck+"/import?mapping=weekly", oddFile).want(404)
	s.do(s.admin, "DELETE "+ck+"/mappings?name=weekly", "").want(404)

	s.do(s.admin, "PUT "+shop+"/mappings", `{"name": " ", "header": ["Zed"]}`).want(400, "parameter", "name")
	s.do(s.admin, "DELETE "+shop+"/mappings?name=weekly", "").want(204)
	s.get(s.admin, shop+"/mappings").want(200, "mappings", list{})
	s.get(s.admin, "/api/admin/access-log?action=delete_mapping").want(200, "entries.0.detail", "weekly", "entries.0.connectionId", "shop")
}

func TestNoSavedMappingIsUsedWhereTwoDiffer(t *testing.T) {
	s := newShop(t)
	s.do(s.admin, "PUT "+shop+"/mappings", oddMapping).want(204)
	s.do(s.admin, "PUT "+shop+"/mappings", strings.NewReplacer("weekly", "by volume", `: "Ex"`, `: "Vol"`).Replace(oddMapping)).want(204)
	s.upload(shop+"/import/preview?useSaved=true", oddFile).want(200, "savedMapping", nil).wantText("savedMappingDoubt", "by volume", "weekly")
}

func TestSureSuggestionsAreAcceptedAfterAnImport(t *testing.T) {
	s := newSite(t)
	s.do(s.admin, "POST /api/admin/connections", `{"id": "shop", "merge": "on", "accept_sure": true}`).want(201)
	const file = "ID,Name,SKU,UPC,Price\ntwo,Jalapeño Kraut Pail 2 gal,P2,712345000125,0\ntwin,Jalapeño Kraut 2 gal Pail,,712345000125,30\n"
	s.upload(shop+"/import/dry-run", file).want(200, "report.created", 2, "report.acceptedSure", nil)
	s.upload(shop+"/import", file).want(200, "report.acceptedSure.added", 1)
	s.get(s.admin, shopParts+"P2").want(200, "parts.0.price", 30)
}

// letters never ends.
type letters struct{}

func (letters) Read(buffer []byte) (int, error) {
	return copy(buffer, bytes.Repeat([]byte{'a'}, len(buffer))), nil
}

func TestACatalogUploadIsBounded(t *testing.T) {
	s := newShop(t)
	for _, route := range []string{"/import", "/import/dry-run", "/import/preview"} {
		declared := newRequest(http.MethodPost, shop+route, s.admin, pantry)
		declared.ContentLength = 2 * maxCatalogBytes
		s.send(declared).want(413).wantText("128 MiB")
		s.do(s.admin, "POST "+shop+route, "").want(400, "parameter", "file")
		s.upload(shop+route+"?force=true", pantry).want(400, "parameter", "force")
		s.upload(shop+route+"?set=case", pantry).want(400, "parameter", "set")
		s.upload(shop+route, pantry, "source", strings.Repeat("x", maxFormBytes)).want(400, "parameter", "body")
		s.upload("/api/admin/connections/shpo"+route, pantry).want(404)
	}
	endless := newRequest(http.MethodPost, shop+"/import", s.admin, "")
	endless.Body, endless.ContentLength = io.NopCloser(letters{}), -1
	s.send(endless).want(413)

	cut := s.catalogForm(shop+"/import", pantry)
	cut.Body = io.NopCloser(io.LimitReader(cut.Body, cut.ContentLength-80))
	s.send(cut).want(400, "detail", "body: was cut short")
	s.get(s.admin, shopParts).want(200, "total", 0)
}

func TestAnAnswerRepeatsLittleOfAFile(t *testing.T) {
	s := newShop(t)
	long := strings.Repeat("é", 50_000)
	file := "SKU,Name,Price," + long + "\n"
	for i := range 10 {
		file += fmt.Sprintf("A-%d,%s,1,%s\nB-%d,Bad,%s,\n", i, long, long, i, long)
	}
	for _, route := range []string{"/import/preview", "/import/dry-run?skipBad=true"} {
		if got := s.upload(shop+route, file).want(200); got.Body.Len() > 30_000 || !got.field(`{records.0.values.name,report.changes.0.name}.name`).Exists() {
			t.Errorf("%s answers with %d bytes: %.300s", route, got.Body.Len(), got.Body)
		}
	}
}

func TestAFailedImportEndsInAProblemThatHidesItsCause(t *testing.T) {
	s := newShop(t)
	s.engine.before(func(context.Context, string) error { return errors.New("dial 10.1.2.3") })
	if got := s.upload(shop+"/import", pantry).want(200, "problem.status", 503, "report", nil); strings.Contains(got.Body.String(), "10.1.2.3") {
		t.Errorf("the cause is shown: %s", got.Body)
	}
	s.get(s.admin, shop+"/import").want(503)
}

// lineWatcher is a response that tells when a text has been written to it.
type lineWatcher struct {
	*httptest.ResponseRecorder
	text string
	seen chan struct{}
}

func (w *lineWatcher) Write(line []byte) (int, error) {
	if w.text != "" && bytes.Contains(line, []byte(w.text)) {
		w.text = ""
		close(w.seen)
	}
	return w.ResponseRecorder.Write(line)
}

// startUntil returns once the request has reported the stage. Its last line follows on the channel.
func (s *site) startUntil(request *http.Request, stage string) <-chan reply {
	s.t.Helper()
	response, done := &lineWatcher{httptest.NewRecorder(), stage, make(chan struct{})}, make(chan reply, 1)
	go func() {
		s.handler.ServeHTTP(response, request)
		done <- reply{response.ResponseRecorder, s.t, request.URL.String()}.lastLine()
	}()
	select {
	case <-response.seen:
	case got := <-done:
		s.t.Fatalf("never %s: %s", stage, got.Body)
	}
	return done
}

func TestImportsWaitForEachOtherAndStopWithTheirCaller(t *testing.T) {
	s := newShop(t)
	turn := must(s.Store.TakeTurn(t.Context(), store.TurnRequest{Connection: "shop", Task: "a reconcile"}))
	ctx, hangUp := context.WithCancel(t.Context())
	defer hangUp()
	abandoned := s.startUntil(s.catalogForm(shop+"/import", "SKU,Name\nNUT-4,Walnuts\n").WithContext(ctx), "waiting for a reconcile of this connection")
	var waiting []<-chan reply
	for range maxCatalogUploads - 1 {
		waiting = append(waiting, s.startUntil(s.catalogForm(shop+"/import", pantry), "waiting for another import"))
	}
	s.upload(shop+"/import/preview", pantry).want(429)
	s.get(s.user, parts+"1616RG").want(200, "total", 1)

	hangUp()
	(<-abandoned).want(200, "report", nil)
	turn.End(t.Context())
	created := int64(0)
	for _, done := range waiting {
		created += (<-done).want(200, "report.read", 3).field("report.created").Int()
	}
	s.get(s.admin, shopParts).want(200, "total", 3)
	if created != 3 {
		t.Errorf("%d records were created", created)
	}
}
