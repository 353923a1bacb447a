// Package dropin holds the Typesense routes to Typesense's own answers on a collection with one document
// per good. With no server at hand, it plays both back from exchanges that were recorded on one.
package dropin

import (
	"cmp"
	"compress/gzip"
	"crypto/rand"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"iter"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/onepart/onepart/internal/storage/searchapi"
)

var record = flag.Bool("record", false, "record the exchanges in testdata again, from ONEPART_TEST_TYPESENSE_URL")

// The keys as the tests know them. The tape puts the real server's in their place.
const (
	ownKey   = "own-key-of-onepart"
	adminKey = "admin-key-of-the-team"
)

// namePrefix starts the name of all that a test makes. On a real server, each run has its own.
const namePrefix = "shop_"

var (
	timings  = regexp.MustCompile(`("(?:created_at|search_time_ms)":)\d+`)
	volatile = regexp.MustCompile(`&(search_cutoff_ms|onepart_key)=\w+`)
)

type answer struct {
	Status int    `json:"status"`
	Body   string `json:"body"`
	Origin string `json:"origin,omitempty"`
}

// tape stands where Typesense would. It passes each request on to a real one, or answers as that did.
type tape struct {
	t   *testing.T
	url string
	// live is the real server's URL, or empty.
	live, prefix string
	// parentKey is a search key, from which scoped ones are made.
	parentKey string

	mu        sync.Mutex
	exchanges map[string]answer
	writes    int
	asked     []string
	// fails, if set, picks the requests that are answered with a 500.
	fails func(request string) bool
}

func newTape(t *testing.T, isRecorded bool) *tape {
	tp := &tape{t: t, live: os.Getenv("ONEPART_TEST_TYPESENSE_URL"), prefix: namePrefix + rand.Text() + "_", parentKey: rand.Text(), exchanges: map[string]answer{}}
	file := "testdata/" + t.Name() + ".json.gz"
	switch {
	case tp.live == "" && (!isRecorded || *record):
		t.Skip("needs a Typesense: set ONEPART_TEST_TYPESENSE_URL")
	case tp.live == "":
		tp.load(file)
	case *record && isRecorded:
		t.Cleanup(func() { tp.save(file) })
	}
	server := httptest.NewServer(tp)
	t.Cleanup(server.Close)
	tp.url = server.URL
	return tp
}

func (tp *tape) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	request := tp.describe(r, string(body))
	tp.mu.Lock()
	if r.Method != http.MethodGet && r.URL.Path != "/multi_search" {
		tp.writes++
	}
	tp.asked = append(tp.asked, request)
	writes, fails := tp.writes, tp.fails
	tp.mu.Unlock()

	var a answer
	switch {
	case fails != nil && fails(request):
		a = answer{Status: http.StatusInternalServerError, Body: `{"message": "broken on purpose"}`}
	case tp.live != "":
		a = tp.pass(r, string(body))
		tp.mu.Lock()
		tp.exchanges[fmt.Sprint(writes, " ", request)] = a
		tp.mu.Unlock()
	default:
		// onepart checks the collection by the clock, so a slow run may repeat a check after a later write.
		for ; a.Status == 0 && writes >= 0; writes-- {
			a = tp.exchanges[fmt.Sprint(writes, " ", request)]
		}
		if a.Status == 0 {
			// The answer then fails its test, unless this was a head start that the recorded run had cancelled.
			tp.t.Logf("this request was not recorded; run the test with -record:\n%.2000s", request)
			a.Status = http.StatusNotImplemented
		}
	}
	w.Header().Set("Content-Type", "application/json; charset=utf-8")
	if a.Origin != "" {
		w.Header().Set("Access-Control-Allow-Origin", a.Origin)
	}
	w.WriteHeader(a.Status)
	_, _ = io.WriteString(w, a.Body)
}

// describe is a request without what differs from run to run. It starts with the key.
func (tp *tape) describe(r *http.Request, body string) string {
	secret := cmp.Or(r.Header.Get(searchapi.KeyName), r.URL.Query().Get(searchapi.KeyName))
	if key := searchapi.ParseKey(secret); key.Fixed != nil {
		secret = fmt.Sprintf("scoped(%s %v)", key.Filter, key.Fixed)
	}
	body = regexp.MustCompile(`[A-Za-z0-9+/]{70,}=*`).ReplaceAllStringFunc(body, func(key string) string { return searchapi.ParseKey(key).Filter })
	request := strings.Join([]string{secret, r.Method, volatile.ReplaceAllString(r.URL.RequestURI(), ""), body}, " ")
	return strings.ReplaceAll(request, tp.parentKey, "parent")
}

func (tp *tape) pass(r *http.Request, body string) answer {
	realKey := cmp.Or(os.Getenv("ONEPART_TEST_TYPESENSE_KEY"), "xyz")
	toReal := strings.NewReplacer(namePrefix, tp.prefix, ownKey, realKey, adminKey, realKey)
	request := must(http.NewRequest(r.Method, tp.live+toReal.Replace(r.URL.RequestURI()), strings.NewReader(toReal.Replace(body))))
	if key := r.Header.Get(searchapi.KeyName); key != "" {
		request.Header.Set(searchapi.KeyName, toReal.Replace(key))
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return answer{Status: http.StatusBadGateway}
	}
	defer response.Body.Close()
	text, _ := io.ReadAll(response.Body)
	fromReal := strings.NewReplacer(tp.prefix, namePrefix, tp.parentKey, "parent")
	return answer{response.StatusCode, timings.ReplaceAllString(fromReal.Replace(string(text)), "${1}0"), response.Header.Get("Access-Control-Allow-Origin")}
}

// during lists the requests that some work makes.
func (tp *tape) during(work func()) []string {
	tp.mu.Lock()
	before := len(tp.asked)
	tp.mu.Unlock()
	work()
	tp.mu.Lock()
	defer tp.mu.Unlock()
	return slices.Clone(tp.asked[before:])
}

func (tp *tape) fail(which func(request string) bool) {
	tp.mu.Lock()
	defer tp.mu.Unlock()
	tp.fails = which
}

func (tp *tape) load(name string) {
	file, err := os.Open(name)
	if err != nil {
		tp.t.Fatal(err)
	}
	defer file.Close()
	if err := json.NewDecoder(must(gzip.NewReader(file))).Decode(&tp.exchanges); err != nil {
		tp.t.Fatal(err)
	}
}

func (tp *tape) save(name string) {
	file := must(os.Create(name))
	packer := must(gzip.NewWriterLevel(file, gzip.BestCompression))
	encoder := json.NewEncoder(packer)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", " ")
	if err := cmp.Or(encoder.Encode(tp.exchanges), packer.Close(), file.Close()); err != nil {
		tp.t.Error(err)
	}
}

// inOrder goes through cases by name, since what onepart asks for one depends on those before it.
func inOrder[T any](cases map[string]T) iter.Seq2[string, T] {
	return func(yield func(string, T) bool) {
		for _, name := range slices.Sorted(maps.Keys(cases)) {
			if !yield(name, cases[name]) {
				return
			}
		}
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
