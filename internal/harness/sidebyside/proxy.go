package main

import (
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
)

// proxy stands on loopback between onepart and Typesense, and counts what passes.
type proxy struct {
	*httptest.Server
	// sent is the bytes that onepart was given, headers included.
	sent atomic.Int64

	mu               sync.Mutex
	scans, mostScans int
}

func startProxy(typesense string) (*proxy, error) {
	target, err := url.Parse(typesense)
	if err != nil {
		return nil, err
	}
	forward := &httputil.ReverseProxy{
		Rewrite:   func(r *httputil.ProxyRequest) { r.SetURL(target) },
		Transport: &http.Transport{MaxIdleConnsPerHost: 1024, DisableCompression: true},
		// onepart gives up on requests that it no longer needs, which is no news.
		ErrorLog: slog.NewLogLogger(slog.DiscardHandler, slog.LevelError),
	}
	p := &proxy{}
	p.Server = httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, "/documents/export") && !strings.HasPrefix(r.URL.Query().Get("filter_by"), "id:") {
			p.countScan(1)
			defer p.countScan(-1)
		}
		forward.ServeHTTP(w, r)
	}))
	p.Listener = countingListener{p.Listener, &p.sent}
	p.Start()
	return p, nil
}

func (p *proxy) countScan(change int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.scans += change
	p.mostScans = max(p.mostScans, p.scans)
}

func (p *proxy) mostScansAtOnce() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.mostScans
}

type countingListener struct {
	net.Listener
	sent *atomic.Int64
}

func (l countingListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	return countingConn{conn, l.sent}, nil
}

type countingConn struct {
	net.Conn
	sent *atomic.Int64
}

func (c countingConn) Write(data []byte) (int, error) {
	n, err := c.Conn.Write(data)
	c.sent.Add(int64(n))
	return n, err
}
