package api

import (
	"crypto/ed25519"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"
	"github.com/google/go-cmp/cmp"
	"go.opentelemetry.io/otel/propagation"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/jobs/control/access"
	"github.com/onepart/onepart/internal/jobs/proxy"
)

func TestTheSpecificationHasEveryRouteAndItsRule(t *testing.T) {
	if err := document().Validate(t.Context()); err != nil {
		t.Fatal(err)
	}
	specified, served := map[string]any{}, map[string]any{}
	for path, item := range document().Paths.Map() {
		for method, operation := range item.Operations() {
			specified[method+" "+path] = operation.Extensions["x-access"]
		}
	}
	s := newServer(config.Default().Limits, Services{Proxy: &proxy.Service{}})
	for _, r := range s.routes() {
		served[r.method+" "+r.path] = string(r.rule)
	}
	if diff := cmp.Diff(specified, served); diff != "" {
		t.Errorf("-openapi.yaml +routes:\n%s", diff)
	}
	for _, r := range s.router(config.CORS{}).Routes() {
		name := strings.Replace(r.Method, "HEAD", "GET", 1) + " " + r.Path
		for _, parameter := range []string{"id", "customerId", "grantId", "linkId", "pointerId", "path", "name"} {
			name = strings.ReplaceAll(name, ":"+parameter, "{"+parameter+"}")
		}
		if served[name] == nil && served[strings.Replace(name, " ", " "+typesensePrefix, 1)] == nil {
			t.Errorf("%s is served from outside the route table", name)
		}
	}
}

func TestEveryRouteWithEveryRole(t *testing.T) {
	s := newSite(t)
	const grant = `{"subject": "gia", "connectionId": "ck", "reason": "ticket 7", "ttlSeconds": 600}`
	s.do(s.admin, "POST /api/support/grants", grant).want(201)
	spareGrant := s.do(s.admin, "POST /api/support/grants", grant).want(201).field("id").Str
	batch := s.do(s.admin, "POST "+ck+"/links/bulk", `{"links": [{"kind": "different", "first": "775249", "second": "775252"}]}`).want(201).field("batch").Str
	pointer := s.do(s.admin, "POST "+ck+"/pointers", `{"text": "OLD-1", "partId": "775252"}`).want(201).field("id").Str
	link := s.do(s.admin, "POST "+ck+"/links", `{"kind": "different", "first": "775249", "second": "348311"}`).want(201).field("id").Str

	callers := []struct {
		name, token string
		passes      []rule
	}{
		{"nobody", "", nil},
		{"another's user", s.token("otto", access.User, "hardware"), []rule{anyPerson}},
		{"another's pipeline", s.token("feed", access.Pipeline, "hardware"), nil},
		{"support", s.support, []rule{anyPerson}},
		{"user", s.user, []rule{anyPerson, catalogReader, entryEditor}},
		{"support with a grant", s.token("gia", access.Support), []rule{anyPerson, catalogReader}},
		{"pipeline", s.pipeline, []rule{changeReporter}},
		{"admin", s.admin, []rule{anyPerson, catalogReader, entryEditor, changeReporter, admin}},
	}

	type example struct {
		rule         rule
		target, body string
		status       int
	}
	const connection = "/api/admin/connections/{id}"
	examples := map[string]example{
		"GET /api/erp/parts":        {catalogReader, parts + "kraut&explain=true", "", 200},
		"GET /api/erp/parts/{id}":   {catalogReader, "/api/erp/parts/109031?connectionId=ck", "", 200},
		"POST /api/erp/parts/match": {catalogReader, "", `{"connectionId": "ck", "lines": [{"sku": "1616RG"}, {"name": "kraut"}]}`, 200},

		"GET /api/erp/customers":                       {catalogReader, customerList, "", 200},
		"GET /api/erp/customers/{customerId}/parts":    {catalogReader, north, "", 200},
		"PUT /api/erp/customers/{customerId}/parts":    {entryEditor, north, `{"parts": [{"customerSku": "1", "partId": "109031"}]}`, 200},
		"DELETE /api/erp/customers/{customerId}/parts": {entryEditor, north, "", 200},

		"POST /api/erp/changes":           {changeReporter, "", changedIDs(`["a"]`), 204},
		"POST " + connection + "/refresh": {changeReporter, "", "", 204},

		"POST /api/support/grants/{grantId}/extend": {admin, "/api/support/grants/" + spareGrant + "/extend", `{"reason": "r", "seconds": 60}`, 200},

		"GET /api/me":                          {anyPerson, "", "", 200},
		"GET /api/support/grants":              {admin, "", "", 200},
		"POST /api/support/grants":             {admin, "", grant, 201},
		"DELETE /api/support/grants/{grantId}": {admin, "/api/support/grants/" + spareGrant, "", 204},
		"GET /api/admin/access-log":            {admin, "", "", 200},
		"GET /api/admin/kill-switch":           {admin, "", "", 200},
		"PUT /api/admin/kill-switch":           {admin, "", `{"engaged": false}`, 200},
		"GET /api/admin/connections":           {admin, "", "", 200},
		"POST /api/admin/connections":          {admin, "", `{"id": "new"}`, 201},

		"GET " + connection:                              {admin, "", "", 200},
		"PUT " + connection:                              {admin, "", `{"id": "ck", "type": "wherefour"}`, 200},
		"PUT " + connection + "/merge":                   {admin, "", `{"mode": "on"}`, 200},
		"DELETE " + connection + "/merge":                {admin, "", "", 200},
		"POST " + connection + "/merge/preview":          {admin, "", `{"clear": true}`, 200},
		"GET " + connection + "/merge/history":           {admin, "", "", 200},
		"GET " + connection + "/shadow":                  {admin, "", "", 200},
		"DELETE " + connection + "/shadow":               {admin, "", "", 204},
		"GET " + connection + "/misses":                  {admin, "", "", 200},
		"DELETE " + connection + "/misses":               {admin, ck + "/misses?q=yuzu", "", 204},
		"GET " + connection + "/audit":                   {admin, "", "", 200},
		"GET " + connection + "/suggestions":             {admin, "", "", 200},
		"GET " + connection + "/links":                   {admin, "", "", 200},
		"POST " + connection + "/links":                  {admin, "", `{"kind": "same", "first": "775252", "second": "109031"}`, 201},
		"GET " + connection + "/duplicates":              {admin, "", "", 200},
		"POST " + connection + "/links/accept-sure":      {admin, "/api/admin/connections/hardware/links/accept-sure", "", 200},
		"DELETE " + connection + "/links":                {admin, ck + "/links?batch=" + batch, "", 200},
		"GET " + connection + "/pointers":                {admin, "", "", 200},
		"POST " + connection + "/pointers":               {admin, "", `{"text": "OLD-2", "partId": "775252"}`, 201},
		"DELETE " + connection + "/pointers/{pointerId}": {admin, ck + "/pointers/" + pointer, "", 204},
		"POST " + connection + "/links/bulk":             {admin, "", "kind,first,second\nsame,775251,109030\n", 201},
		"DELETE " + connection + "/links/{linkId}":       {admin, ck + "/links/" + link, "", 204},

		"GET " + connection + "/import":          {admin, "", "", 200},
		"POST " + connection + "/import/preview": {admin, "", pantry, 200},
		"POST " + connection + "/import/dry-run": {admin, "", pantry, 200},
		"POST " + connection + "/import":         {admin, "", pantry, 200},
		"GET " + connection + "/mappings":        {admin, "", "", 200},
		"PUT " + connection + "/mappings":        {admin, "", oddMapping, 204},
		"DELETE " + connection + "/mappings":     {admin, ck + "/mappings?name=weekly", "", 204},

		"GET /healthz":         {public, "", "", 200},
		"GET /readyz":          {public, "", "", 200},
		"GET /openapi.yaml":    {public, "", "", 200},
		"GET /":                {public, "", "", 200},
		"GET /parts-search.js": {public, "", "", 200},
		"GET /assets/{path}":   {public, "/assets/modal/parts-search.js", "", 200},
	}

	for _, r := range newServer(config.Default().Limits, Services{}).routes() {
		e, found := examples[r.method+" "+r.path]
		if !found {
			t.Errorf("%s %s is new: say here who may call it", r.method, r.path)
			continue
		}
		if e.target == "" {
			e.target = strings.Replace(r.path, "{id}", "ck", 1)
		}
		for _, caller := range callers {
			got := s.do(caller.token, r.method+" "+e.target, e.body)
			got.request += " as " + caller.name
			switch {
			case e.rule == public || slices.Contains(caller.passes, e.rule):
				got.want(e.status)
			case caller.token == "":
				got.want(401).wantHeader("WWW-Authenticate", `Bearer realm="onepart"`)
			default:
				got.want(403)
				s.get(s.admin, "/api/admin/access-log?limit=1").want(200, "entries.0.action", "refused",
					fmt.Sprintf(`entries.#(detail%%"%s*").action`, r.action), "refused")
			}
			if e.rule != public {
				got.wantHeader("Cache-Control", "no-store")
			}
		}
	}
	s.wantLoggedActionsListed()
}

func TestBadTokens(t *testing.T) {
	s := newSite(t)
	sign := func(method jwt.SigningMethod, key any, name string, value any) string {
		claims := jwt.MapClaims{"sub": "ada", "role": "admin", "exp": time.Now().Add(time.Hour).Unix(), name: value}
		if value == nil {
			delete(claims, name)
		}
		return must(jwt.NewWithClaims(method, claims).SignedString(key))
	}
	hs256, key := jwt.SigningMethodHS256, []byte(secret)
	publicKey, privateKey, _ := ed25519.GenerateKey(nil)
	s.do("", "GET "+parts, "", "Authorization", "bearer  "+sign(hs256, key, "", nil)).want(200)

	for name, header := range map[string]string{
		"none":              "",
		"no scheme":         s.admin,
		"another scheme":    "Basic " + s.admin,
		"no token":          "Bearer ",
		"no JWT":            "Bearer hello",
		"cut short":         "Bearer " + s.admin[:len(s.admin)-4],
		"expired":           "Bearer " + sign(hs256, key, "exp", time.Now().Add(-time.Second).Unix()),
		"no exp":            "Bearer " + sign(hs256, key, "exp", nil),
		"no subject":        "Bearer " + sign(hs256, key, "sub", nil),
		"unknown role":      "Bearer " + sign(hs256, key, "role", "root"),
		"another audience":  "Bearer " + sign(hs256, key, "aud", "billing"),
		"alg none":          "Bearer " + sign(jwt.SigningMethodNone, jwt.UnsafeAllowNoneSignatureType, "", nil),
		"a public key":      "Bearer " + sign(hs256, []byte(publicKey), "", nil),
		"another algorithm": "Bearer " + sign(jwt.SigningMethodEdDSA, privateKey, "", nil),
	} {
		got := s.do("", "GET "+parts+"&access_token="+s.admin, "", "Authorization", header)
		if got.Code != http.StatusUnauthorized || strings.Contains(got.Body.String(), "eyJ") {
			t.Errorf("%s: %d %s", name, got.Code, got.Body)
		}
	}
	if log := s.get(s.admin, "/api/admin/access-log").Body.String(); strings.Contains(log, "eyJ") {
		t.Errorf("a token is in the access log: %s", log)
	}
}

func TestRequestsWithoutATokenCannotFillTheAccessLog(t *testing.T) {
	s := newSite(t)
	for range 100 {
		s.get("", parts).want(401)
	}
	log := s.get(s.admin, "/api/admin/access-log").want(200, "entries.0.action", "refused", "entries.0.connectionId", "ck")
	if entries := log.field("entries.#").Int(); entries > 25 {
		t.Errorf("%d entries", entries)
	}
}

func TestAnUnknownConnectionLooksForbidden(t *testing.T) {
	s := newSite(t)
	for _, token := range []string{s.token("uma", access.User, "ck", "gone"), s.support} {
		forbidden := s.get(token, "/api/erp/parts?connectionId=hardware").want(403)
		for _, id := range []string{"gone", "CK", "c-k", "ck%20", "ck%00"} {
			s.get(token, "/api/erp/parts?connectionId="+id).want(403).wantText(forbidden.Body.String())
		}
	}
	s.get(s.admin, "/api/erp/parts?connectionId=gone").want(404)
	s.get(s.admin, "/api/admin/connections/gone/audit").want(404)
}

func TestUnknownRoutesAreProblems(t *testing.T) {
	s := newSite(t)
	s.get(s.user, "/api/parts").want(404).wantHeader("Content-Type", "application/problem+json")
	s.do(s.user, "DELETE /api/erp/parts", "").want(405, "status", 405).wantHeader("Allow", "OPTIONS, GET")
	s.do("", "HEAD /healthz", "").want(200)
}

func TestOnlyListedOriginsMayCall(t *testing.T) {
	const erp, allowed = "https://erp.example.com", "Access-Control-Allow-Origin"
	preflight := func(s *site, origin string) reply {
		return s.do("", "OPTIONS /api/erp/parts", "", "Origin", origin, "Access-Control-Request-Method", "GET")
	}
	preflight(newSite(t), erp).wantHeader(allowed, "")

	s := newSite(t, func(c *config.Config) { c.CORS.Origins = []string{erp} })
	preflight(s, erp).want(204).wantHeader(allowed, erp).wantHeader("Access-Control-Allow-Credentials", "")
	s.Propagator = propagation.Baggage{}
	s.handler = New(&config.Config{CORS: config.CORS{Origins: []string{erp}}, Limits: config.Default().Limits}, s.Services)
	preflight(s, erp).wantHeader("Access-Control-Allow-Headers", "Authorization,Content-Type,If-Match,baggage,traceparent,tracestate")
	// A page must be able to read a refusal too, to show that it is signed out.
	s.do("", "GET "+parts, "", "Origin", erp).want(401).wantHeader(allowed, erp)
	for _, origin := range []string{erp + ".other.test", "http://erp.example.com", "https://erpxexample.com", "null"} {
		preflight(s, origin).wantHeader(allowed, "")
		s.do(s.user, "GET "+parts, "", "Origin", origin).wantHeader(allowed, "")
	}
}
