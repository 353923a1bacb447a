package api

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/jobs/control/access"
)

const changes = "POST /api/erp/changes"

func changedIDs(ids string) string {
	return `{"connectionId": "ck", "ids": ` + ids + `}`
}

func (s *site) wantRevision(want domain.Revision) {
	s.t.Helper()
	if got := must(s.Store.Revisions(s.t.Context()))["ck"]; got != want {
		s.t.Errorf("the revision is %+v, want %+v", got, want)
	}
}

func TestReportedIDsReachTheStoreExactly(t *testing.T) {
	s := newSite(t)
	s.do(s.pipeline, changes, changedIDs(`[" a ", "a\u0000b", "größe", "007", 7 , 8.0, -9, 123456789012345678901234567890, "7"]`)).want(204)
	s.wantRevision(domain.Revision{Changes: 1})
	got, whole, err := s.Store.ChangedHandles(t.Context(), "ck", 0, 1)
	if want := []string{" a ", "-9", "007", "123456789012345678901234567890", "7", "8", "a\x00b", "größe"}; !slices.Equal(got, want) || !whole {
		t.Errorf("got %q, whole %t and %v", got, whole, err)
	}
}

func TestNoIDsMeanAllAndAnEmptyListMeansNone(t *testing.T) {
	s := newSite(t)
	s.do(s.pipeline, changes, changedIDs(`[]`)).want(204)
	s.wantRevision(domain.Revision{})
	s.do(s.pipeline, changes, changedIDs(`null`)).want(204)
	s.do(s.pipeline, changes, `{"connectionId": "ck"}`).want(204)
	s.do(s.pipeline, "POST "+ck+"/refresh", "").want(204)
	s.wantRevision(domain.Revision{Catalog: 3})
}

func TestABadReportChangesNothing(t *testing.T) {
	s := newSite(t)
	for body, parameter := range map[string]string{
		``:                                    "body",
		`["a"]`:                               "body",
		`{"ids": ["a"]}`:                      "connectionId",
		`{"connectionId": "ck", "id": ["a"]}`: "id",
		changedIDs(`"a"`):                     "ids",
	} {
		s.do(s.pipeline, changes, body).want(400, "parameter", parameter)
	}
	for _, id := range []string{`""`, `null`, `true`, `1.5`, `1e21`, `["a"]`, `{"id": "a"}`, "\"gr\xf6\xdfe\""} {
		s.do(s.pipeline, changes, changedIDs(`["a", `+id+`]`)).want(400, "parameter", "ids[1]")
	}
	most := strings.Repeat(`"a", `, maxChangedIDs-1) + `"a"`
	s.do(s.pipeline, changes, changedIDs(`[`+most+`, "b"]`)).want(400, "parameter", "ids").wantText("10000")
	s.do(s.pipeline, changes, changedIDs(`["`+strings.Repeat("a", maxBodyBytes)+`"]`)).want(413)
	s.wantRevision(domain.Revision{})
	s.do(s.pipeline, changes, changedIDs(`[`+most+`]`)).want(204)
}

func TestAPipelineCannotTellAnUnknownConnectionFromAnothers(t *testing.T) {
	s := newSite(t)
	token := s.token("sync", access.Pipeline, "ck", "gone")
	forbidden := s.do(token, changes, `{"connectionId": "hardware"}`).want(403).Body.String()
	for _, id := range []string{"hardware", "gone", "CK"} {
		s.do(token, changes, `{"connectionId": "`+id+`", "ids": []}`).want(403).wantText(forbidden)
		s.do(token, "POST /api/admin/connections/"+id+"/refresh", "").want(403).wantText(forbidden)
	}
	if revisions := must(s.Store.Revisions(t.Context())); len(revisions) > 0 {
		t.Errorf("refusals left %v", revisions)
	}
	s.do(s.admin, changes, `{"connectionId": "gone"}`).want(404)
	s.do(s.admin, "POST /api/admin/connections/gone/refresh", "").want(404)
}

func TestAnAdminsReportsAndAPipelinesRefusalsAreLogged(t *testing.T) {
	s := newSite(t)
	s.do(s.pipeline, changes, changedIDs(`["a"]`)).want(204)
	s.do(s.pipeline, changes, `{"connectionId": "hardware", "ids": ["a"]}`).want(403)
	s.do(s.admin, changes, changedIDs(`["a", "b"]`)).want(204)
	s.do(s.admin, "POST "+ck+"/refresh", "").want(204)
	s.get(s.admin, "/api/admin/access-log").want(200, "entries.#.[role,action,connectionId,detail]", list{
		list{"admin", "refresh", "ck", "all"},
		list{"admin", "changes", "ck", "ids=2"},
		list{"pipeline", "refused", "hardware", "changes: ids=1"},
	})
}

func TestAPipelineIsRateLimitedAndAnAdminIsNot(t *testing.T) {
	s := newSite(t, func(c *config.Config) { c.Limits.RatePerSubject, c.Limits.BurstPerSubject = 0.001, 1 })
	for _, status := range []int{204, 429} {
		s.do(s.pipeline, changes, changedIDs(`["a"]`)).want(status)
		s.do(s.admin, "POST "+ck+"/refresh", "").want(204)
	}
}

func TestReportsInProgressAreBoundedApartFromLookups(t *testing.T) {
	s := newSite(t)
	limits := config.Default().Limits
	limits.MaxConcurrentPerConnection, limits.RequestTimeout = 1, time.Minute
	server := newServer(limits, s.Services)
	s.handler = server.router(config.CORS{})

	must(server.changeReports.take("ck"))
	s.do(s.pipeline, changes, changedIDs(`["a"]`)).want(429).wantHeader("Retry-After", "1")
	s.do(s.admin, changes, changedIDs(`["a"]`)).want(204)
	s.get(s.user, parts+"1616RG").want(200)
	server.changeReports.release("ck")
	for range 2 {
		s.do(s.pipeline, changes, changedIDs(`["a"]`)).want(204)
	}
}
