package web_test

import (
	"net/http"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"

	"github.com/goccy/go-yaml"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/harness/binarytest"
	"github.com/onepart/onepart/internal/jobs/adopt/demo"
	"github.com/onepart/onepart/internal/storage/collection/collectiontest"
	"github.com/onepart/onepart/internal/storage/store/storetest"
	"github.com/onepart/onepart/search"
	"github.com/onepart/onepart/search/embedded"
	"github.com/onepart/onepart/search/typesense"
)

const replicas = 2

// onReplicas runs the test, once for each engine, on a site as it is deployed: two processes of the built binary that
// share PostgreSQL and the demo's catalogs, behind a balancer, with tokens from an OIDC issuer. That site has no engine
// and no services for the test to reach into.
func onReplicas(t *testing.T, test func(*testing.T, *site)) {
	t.Helper()
	needBrowser(t)
	t.Run("embedded", func(t *testing.T) {
		// The replicas share the catalog by sharing the data folder, as a command does with a server.
		folder := t.TempDir()
		engine, err := embedded.Open(t.Context(), folder)
		if err != nil {
			t.Fatal(err)
		}
		defer engine.Close()
		test(t, newReplicatedSite(t, engine, map[string]any{"data": folder}))
	})
	t.Run("typesense", func(t *testing.T) {
		collection := collectiontest.Missing(t)
		engine, err := typesense.New(collection.Typesense, nil)
		if err != nil {
			t.Fatal(err)
		}
		defer engine.Close()
		if err := engine.EnsureCollection(t.Context()); err != nil {
			t.Fatal(err)
		}
		test(t, newReplicatedSite(t, engine, map[string]any{
			"typesense": map[string]any{"nodes": collection.Nodes, "api_key": collection.APIKey, "collection": collection.Collection},
		}))
	})
}

// newReplicatedSite fills the engine, and adds the rest of the config to the settings that lead to it.
func newReplicatedSite(t *testing.T, engine search.Engine, settings map[string]any) *site {
	t.Helper()
	settings["database"] = storetest.PostgresURL(t)
	provider := newIssuer(t)
	s := &site{t: t, tokens: provider, held: map[string]*heldSearch{}}
	for _, connection := range demo.Connections() {
		s.must(engine.Write(t.Context(), connection.ID, demo.Records(connection.ID)))
	}
	s.listen(func() http.Handler {
		settings["auth"] = provider.settings()
		settings["connections"] = demo.Connections()
		settings["cors"] = map[string]any{"origins": []string{s.hostURL}}
		settings["limits"] = map[string]any{"request_timeout": patience.String()}
		text, err := yaml.Marshal(settings)
		s.must(err)
		var servers []*binarytest.Server
		for range replicas {
			servers = append(servers, s.startReplica(text))
		}
		return balancer(t, servers)
	})
	return s
}

func (s *site) startReplica(settings []byte) *binarytest.Server {
	s.t.Helper()
	folder := s.t.TempDir()
	s.must(os.WriteFile(filepath.Join(folder, config.DefaultFile), settings, 0o600))
	return binarytest.Serve(s.t, onepartIn(s.t, folder, "serve"))
}

// balancer sends each request to the next replica, so a page reads what it has written from the other one.
func balancer(t *testing.T, servers []*binarytest.Server) http.Handler {
	var addresses []string
	for _, server := range servers {
		addresses = append(addresses, server.AwaitAddress("api"))
	}
	var requests atomic.Int64
	transport := &http.Transport{}
	t.Cleanup(transport.CloseIdleConnections) // a replica that is stopping waits for a connection that was never used
	return &httputil.ReverseProxy{
		Transport: transport,
		Rewrite: func(r *httputil.ProxyRequest) {
			r.SetURL(&url.URL{Scheme: "http", Host: addresses[int(requests.Add(1))%len(addresses)]})
		},
		ErrorHandler: func(w http.ResponseWriter, r *http.Request, err error) {
			if r.Context().Err() == nil { // a page cancels the searches that it no longer needs
				t.Errorf("%s %s reached no replica: %v", r.Method, r.URL, err)
			}
			w.WriteHeader(http.StatusBadGateway)
		},
	}
}
