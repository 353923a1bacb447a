package collection

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/typesense/typesense-go/v3/typesense/api"
)

const (
	oneHit   = `{"found":1,"hits":[{"document":{"id":"1"}}],"search_cutoff":false}`
	imported = `{"success":true}`
)

func answering(status int, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}
}

// cutting starts an answer and then drops the connection.
func cutting(start string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, start)
		_ = http.NewResponseController(w).Flush()
		panic(http.ErrAbortHandler)
	}
}

func counting(calls *atomic.Int32, handler http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		calls.Add(1)
		handler(w, r)
	}
}

func searchOnce(ctx context.Context, client *Client) error {
	_, err := client.Search(ctx, Params{"q": "kraut"})
	return err
}

func TestRequestsGoOnThroughTheNextNode(t *testing.T) {
	for name, broken := range map[string]http.HandlerFunc{
		"dead": func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
		"cut":  cutting(oneHit[:20]), "lagging": answering(http.StatusServiceUnavailable, `{"message":"Not Ready or Lagging"}`),
	} {
		t.Run(name, func(t *testing.T) {
			var tried atomic.Int32
			healthy := serve(t, func(w http.ResponseWriter, r *http.Request) {
				answer := oneHit
				if body, _ := io.ReadAll(r.Body); string(body) == `{"id":"1"}` {
					answer = imported
				}
				_, _ = io.WriteString(w, answer)
			})
			client := clientOf(t, healthy, serve(t, counting(&tried, broken)))
			// The second node has the first turn, so this body is sent twice.
			if _, err := client.Import(t.Context(), api.Emplace, [][]byte{[]byte(`{"id":"1"}`)}); err != nil {
				t.Error(err)
			}
			var group sync.WaitGroup
			for range 20 {
				group.Go(func() {
					if err := searchOnce(t.Context(), client); err != nil {
						t.Error(err)
					}
				})
			}
			group.Wait()
			if tried.Load() == 0 || client.cluster.nodes[1].restUntil.Load() == 0 {
				t.Errorf("the broken node was tried %d times, and is not at rest", tried.Load())
			}
		})
	}
}

func TestANodeAtRestIsTriedLastAndStillTried(t *testing.T) {
	var calls [3]atomic.Int32
	var nodes []string
	for i := range calls {
		nodes = append(nodes, serve(t, counting(&calls[i], answering(http.StatusOK, oneHit))))
	}
	client := clientOf(t, nodes...)
	for resting, want := range [][3]int32{{0, 3, 3}, {0, 0, 6}, {2, 2, 2}} {
		client.cluster.nodes[resting].restUntil.Store(time.Now().Add(time.Hour).UnixNano())
		for range 6 {
			if err := searchOnce(t.Context(), client); err != nil {
				t.Fatal(err)
			}
		}
		if got := [3]int32{calls[0].Swap(0), calls[1].Swap(0), calls[2].Swap(0)}; got != want {
			t.Errorf("with %d at rest the nodes had %v calls, want %v", resting+1, got, want)
		}
	}
}

func TestCancelledCallsCountAgainstNoNode(t *testing.T) {
	cancels := make(chan context.CancelFunc, 1)
	var calls atomic.Int32
	typedOver := counting(&calls, func(_ http.ResponseWriter, r *http.Request) {
		(<-cancels)()
		<-r.Context().Done()
	})
	client := clientOf(t, serve(t, typedOver), serve(t, typedOver))
	const keystrokes = 150
	for range keystrokes {
		ctx, cancel := context.WithCancel(t.Context())
		cancels <- cancel
		if err := searchOnce(ctx, client); !errors.Is(err, context.Canceled) {
			t.Fatalf("error %v", err)
		}
	}
	if calls.Load() != keystrokes || slices.ContainsFunc(client.cluster.nodes, func(n *node) bool { return n.restUntil.Load() != 0 }) {
		t.Errorf("%d calls of %d arrived, or a node is at rest", calls.Load(), keystrokes)
	}
}

func TestASilentNodeCostsOneDeadline(t *testing.T) {
	t.Parallel()
	var cutoff atomic.Value
	silent := serve(t, func(_ http.ResponseWriter, r *http.Request) {
		cutoff.Store(r.URL.Query().Get("search_cutoff_ms"))
		<-r.Context().Done()
	})
	client := clientOf(t, serve(t, answering(http.StatusOK, oneHit)), silent)
	ctx, cancel := context.WithTimeout(t.Context(), 2*silenceLimit)
	defer cancel()
	if err := searchOnce(ctx, client); !errors.Is(err, context.DeadlineExceeded) || cutoff.Load() == "" {
		t.Fatalf("error %v, and the server was told to stop after %q ms", err, cutoff.Load())
	}
	if last := client.cluster.inOrder()[1]; last != client.cluster.nodes[1] || last.restUntil.Load() == 0 {
		t.Error("the silent node is not tried last")
	}
}

func TestAFailedSearchIsNeverAShortList(t *testing.T) {
	for name, test := range map[string]struct {
		handler   http.HandlerFunc
		isTimeOut bool
	}{
		"cut off":      {answering(http.StatusOK, strings.Replace(oneHit, "false", "true", 1)), true},
		"timed out":    {answering(http.StatusRequestTimeout, `{"message":"Request Timeout"}`), true},
		"cut JSON":     {answering(http.StatusOK, oneHit[:25]), false},
		"a proxy page": {answering(http.StatusOK, "<html>"), false},
		"no results":   {answering(http.StatusOK, `{"results":[]}`), false},
		"a redirect":   {func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, "/elsewhere", http.StatusFound) }, false},
		"overloaded":   {answering(http.StatusServiceUnavailable, ""), false},
	} {
		client := clientOf(t, serve(t, test.handler))
		err := searchOnce(t.Context(), client)
		if err == nil || errors.Is(err, context.DeadlineExceeded) != test.isTimeOut || strings.Contains(err.Error(), "secret-key") {
			t.Errorf("%s: error %v", name, err)
		}
		if _, err := client.Search(t.Context(), slices.Repeat([]Params{{}}, maxSeparate+1)...); err == nil {
			t.Errorf("%s: a multi_search passed", name)
		}
	}
}

func TestACutExportEndsInAnError(t *testing.T) {
	const two = `{"id":"1"}` + "\n" + `{"id":"2"}` + "\n"
	for name, handler := range map[string]http.HandlerFunc{
		"between lines":   cutting(two),
		"within a line":   cutting(two + `{"id":"3","list_price":18`),
		"with a message":  answering(http.StatusOK, two+`{"message":"Could not find the document"}`),
		"by a tidy proxy": answering(http.StatusOK, two+`{"id":"3","list_price":18`),
	} {
		client := clientOf(t, serve(t, handler))
		if documents, err := exported(t, client, "connection_id:ck"); documents != 2 || err == nil {
			t.Errorf("%s: %d documents, error %v", name, documents, err)
		}
		if _, err := client.Fetch(t.Context(), []string{"1", "2", "3"}); err == nil {
			t.Errorf("%s: Fetch passed", name)
		}
	}
}

func TestFetchKeepsEachQueryStringWithinTheLimit(t *testing.T) {
	var asked atomic.Int32
	client := clientOf(t, serve(t, func(_ http.ResponseWriter, r *http.Request) {
		asked.Add(int32(strings.Count(r.URL.Query().Get("filter_by"), ",") + 1))
		if len(r.URL.RawQuery) >= 4000 {
			t.Errorf("a query string of %d bytes", len(r.URL.RawQuery))
		}
	}))
	ids := make([]string, 3000)
	for i := range ids {
		ids[i] = fmt.Sprint("ck:a/", i)
	}
	if _, err := client.Fetch(t.Context(), ids); err != nil || int(asked.Load()) != len(ids) {
		t.Errorf("asked for %d of %d ids, error %v", asked.Load(), len(ids), err)
	}
}

func TestImportWaitsForABusyServer(t *testing.T) {
	var calls atomic.Int32
	client := clientOf(t, serve(t, func(w http.ResponseWriter, r *http.Request) {
		if calls.Add(1) <= 2 {
			w.WriteHeader(http.StatusServiceUnavailable)
		} else if body, _ := io.ReadAll(r.Body); string(body) == "{}" {
			_, _ = io.WriteString(w, imported)
		}
	}))
	start := time.Now()
	if _, err := client.Import(t.Context(), api.Create, [][]byte{[]byte("{}")}); err != nil || time.Since(start) < 3*firstPause {
		t.Errorf("error %v after %d calls in %v", err, calls.Load(), time.Since(start))
	}

	ctx, cancel := context.WithTimeout(t.Context(), firstPause/2)
	defer cancel()
	client = clientOf(t, serve(t, answering(http.StatusServiceUnavailable, "")))
	if _, err := client.Import(ctx, api.Create, [][]byte{[]byte("{}")}); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("waiting past the deadline gave %v", err)
	}
}

func TestANodeMayHaveAPathBeforeIt(t *testing.T) {
	client := clientOf(t, serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.EscapedPath() == "/search/collections/products/documents/a%2F%60%2B%20" {
			_, _ = io.WriteString(w, `{"id":"a/`+"`"+`+ "}`)
		}
	})+"/search/")
	if document, err := client.Document(t.Context(), "a/`+ "); err != nil || !document.Exists() {
		t.Errorf("got %v, %v", document, err)
	}
}
