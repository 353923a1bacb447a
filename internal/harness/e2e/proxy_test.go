package e2e

import (
	"bytes"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

// proxy stands before an HTTP server, and spoils the calls that it is told to.
type proxy struct {
	*httptest.Server
	t    testing.TB
	rule atomic.Pointer[rule]
}

// fault answers a call in the server's place. It may use the server.
type fault func(w http.ResponseWriter, r *http.Request, server http.Handler)

type rule struct {
	t     testing.TB
	picks func(*http.Request) bool
	fault fault
	calls atomic.Int64
}

func newProxy(t testing.TB, target string) *proxy {
	t.Helper()
	address, err := url.Parse(target)
	check(t, err)
	transport := &http.Transport{MaxIdleConnsPerHost: 256, DisableCompression: true}
	server := &httputil.ReverseProxy{
		Rewrite:   func(r *httputil.ProxyRequest) { r.SetURL(address) },
		Transport: transport, ErrorLog: log.New(io.Discard, "", 0),
	}
	p := &proxy{t: t}
	p.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// Until the body is read, net/http does not notice a caller that hangs up.
		body, _ := io.ReadAll(r.Body)
		r.Body = io.NopCloser(bytes.NewReader(body))
		if rule := p.rule.Load(); rule != nil && rule.picks(r) {
			rule.calls.Add(1)
			rule.fault(w, r, server)
			return
		}
		server.ServeHTTP(w, r)
	}))
	t.Cleanup(func() {
		p.die()
		p.Close()
		transport.CloseIdleConnections()
	})
	return p
}

// spoil replaces the rule before it.
func (p *proxy) spoil(picks func(*http.Request) bool, f fault) *rule {
	r := &rule{t: p.t, picks: picks, fault: f}
	p.rule.Store(r)
	return r
}

func (p *proxy) mend() { p.rule.Store(nil) }

// die cuts the calls in progress and refuses all others, as a killed process does.
func (p *proxy) die() {
	_ = p.Listener.Close()
	p.CloseClientConnections()
}

func (r *rule) await(calls int64) {
	r.t.Helper()
	eventually(r.t, func() error {
		if seen := r.calls.Load(); seen < calls {
			return fmt.Errorf("the proxy has had %d such calls, want %d", seen, calls)
		}
		return nil
	})
}

func everyCall(*http.Request) bool { return true }

// isSKUSearch picks one of the searches that a lookup with the merge off makes, so that calls count lookups.
func isSKUSearch(r *http.Request) bool {
	return strings.HasSuffix(r.URL.Path, "search") && strings.Contains(r.URL.Query().Get("filter_by"), "sku:=")
}

func isScan(r *http.Request) bool { return strings.HasSuffix(r.URL.Path, "/export") && !isFetch(r) }

func isFetch(r *http.Request) bool { return strings.HasPrefix(r.URL.Query().Get("filter_by"), "id:") }

func hangUp(http.ResponseWriter, *http.Request, http.Handler) { panic(http.ErrAbortHandler) }

func staySilent(_ http.ResponseWriter, r *http.Request, _ http.Handler) { <-r.Context().Done() }

func answer(status int, body string) fault {
	return func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}
}

func delay(wait time.Duration) fault {
	return func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		time.Sleep(wait)
		server.ServeHTTP(w, r)
	}
}

// hold keeps calls waiting until they are released.
func hold() (f fault, release func()) {
	released := make(chan struct{})
	return func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		select {
		case <-released:
			server.ServeHTTP(w, r)
		case <-r.Context().Done():
		}
	}, func() { close(released) }
}

// cut sends the start of the server's answer, and leaves the end to another fault.
func cut(start func(whole string) string, end fault) fault {
	return func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		whole := httptest.NewRecorder()
		server.ServeHTTP(whole, r)
		_, _ = io.WriteString(w, start(whole.Body.String()))
		_ = http.NewResponseController(w).Flush()
		end(w, r, server)
	}
}

func firstHalf(whole string) string { return whole[:len(whole)/2] }

// endWith ends an answer in good order, as a proxy may that has lost its server.
func endWith(text string) fault {
	return func(w http.ResponseWriter, _ *http.Request, _ http.Handler) { _, _ = io.WriteString(w, text) }
}
