package collection

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"go.opentelemetry.io/contrib/instrumentation/net/http/otelhttp"
)

const (
	dialTimeout = time.Second
	// restPeriod is how long a node that failed is tried last.
	restPeriod = 5 * time.Second
	// silenceLimit is the least wait, ended by a deadline, that counts against a node.
	silenceLimit = time.Second
)

// cluster sends each request to one of the nodes, in turn, and on to the next when a node fails.
// It replaces typesense-go's own transport, whose breaker opens on cancelled calls and whose time-out
// cuts long exports. No node is ever shut out: one that failed only goes to the back of the line.
type cluster struct {
	nodes     []*node
	turn      atomic.Uint32
	pool      *http.Transport
	transport http.RoundTripper
}

type node struct {
	url       *url.URL
	restUntil atomic.Int64 // Unix nanoseconds
}

func newCluster(addresses []string) (*cluster, error) {
	if len(addresses) == 0 {
		return nil, errors.New("typesense.nodes: at least one node is required")
	}
	c := &cluster{pool: &http.Transport{
		Proxy:               http.ProxyFromEnvironment,
		DialContext:         (&net.Dialer{Timeout: dialTimeout}).DialContext,
		TLSHandshakeTimeout: 2 * dialTimeout,
		MaxIdleConnsPerHost: 256,
		IdleConnTimeout:     50 * time.Second, // Typesense closes idle connections after 60
		DisableCompression:  true,
	}}
	c.transport = otelhttp.NewTransport(c.pool)
	for i, address := range addresses {
		parsed, err := url.Parse(strings.TrimRight(address, "/"))
		if err != nil || parsed.Host == "" || (parsed.Scheme != "http" && parsed.Scheme != "https") {
			return nil, fmt.Errorf("typesense.nodes[%d]: must be an http or https URL", i)
		}
		c.nodes = append(c.nodes, &node{url: parsed})
	}
	return c, nil
}

// streamed marks a request whose answer is too long to hold. Any other is read whole, so that a node
// that dies in the middle of its answer is failed over too.
type streamed struct{}

// Do implements typesense-go's HttpRequestDoer. Every request that onepart makes is safe to repeat.
// Redirects are not followed, since they would carry the key elsewhere.
func (c *cluster) Do(request *http.Request) (response *http.Response, err error) {
	ctx := request.Context()
	for _, node := range c.inOrder() {
		start := time.Now()
		response, err = c.send(node, request)
		if err == nil && !isNodeFault(response.StatusCode) {
			return response, nil
		}
		if ctx.Err() == nil || errors.Is(ctx.Err(), context.DeadlineExceeded) && time.Since(start) >= silenceLimit {
			node.restUntil.Store(time.Now().Add(restPeriod).UnixNano())
		}
		if ctx.Err() != nil {
			return nil, fmt.Errorf("%s: %w", node.url.Host, ctx.Err())
		}
		if err != nil {
			err = fmt.Errorf("%s: %w", node.url.Host, err)
		}
	}
	return response, err
}

func isNodeFault(status int) bool {
	return status >= http.StatusInternalServerError
}

// inOrder lists the nodes from the one whose turn it is, with those at rest last.
func (c *cluster) inOrder() []*node {
	if len(c.nodes) == 1 {
		return c.nodes
	}
	var ready, resting []*node
	now := time.Now().UnixNano()
	for _, node := range c.nodes {
		if node.restUntil.Load() > now {
			resting = append(resting, node)
		} else {
			ready = append(ready, node)
		}
	}
	if len(ready) == 0 {
		ready, resting = resting, nil
	}
	first := int(c.turn.Add(1)) % len(ready)
	return append(append(ready[first:len(ready):len(ready)], ready[:first]...), resting...)
}

func (c *cluster) send(node *node, original *http.Request) (*http.Response, error) {
	request := original.WithContext(original.Context())
	target := *node.url
	target.Path, target.RawPath = node.url.Path+original.URL.Path, node.url.EscapedPath()+original.URL.EscapedPath()
	target.RawQuery = original.URL.RawQuery
	request.URL, request.Host = &target, ""
	if original.GetBody != nil {
		var err error
		if request.Body, err = original.GetBody(); err != nil {
			return nil, err
		}
	}
	response, err := c.transport.RoundTrip(request)
	if err != nil || response.StatusCode == http.StatusOK && request.Context().Value(streamed{}) != nil {
		return response, err
	}
	defer response.Body.Close()
	whole := &heldBody{}
	whole.Grow(int(min(max(response.ContentLength, 0), 1<<20)) + bytes.MinRead)
	if _, err := whole.ReadFrom(response.Body); err != nil {
		return nil, err
	}
	held := *response
	held.Body = whole
	return &held, nil
}

// heldBody is an answer that was read to its end.
type heldBody struct{ bytes.Buffer }

func (*heldBody) Close() error { return nil }
