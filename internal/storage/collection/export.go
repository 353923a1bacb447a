package collection

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"hash/maphash"
	"iter"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"

	"github.com/tidwall/gjson"
	"github.com/typesense/typesense-go/v3/typesense/api"

	"github.com/onepart/onepart/internal/storage/searchapi"
)

const maxDocument = 64 << 20

// Export yields the documents that pass the filter, with only these fields if any are named. If a node
// fails part-way, the next gives the rest. An export that was cut short ends in an error.
func (c *Client) Export(ctx context.Context, filter string, fields ...string) iter.Seq2[gjson.Result, error] {
	params := &api.ExportDocumentsParams{}
	if filter != "" {
		params.FilterBy = &filter
	}
	if len(fields) > 0 {
		params.IncludeFields = new("id," + strings.Join(fields, ","))
	}
	return func(yield func(gjson.Result, error) bool) {
		if err := c.exportFromAny(ctx, params, func(document gjson.Result) bool { return yield(document, nil) }); err != nil {
			yield(gjson.Result{}, err)
		}
	}
}

// exportFromAny starts over when a stream breaks, once for each further node, and passes over the
// documents that it has given. It knows them by a hash of their ids, which takes little memory.
func (c *Client) exportFromAny(ctx context.Context, params *api.ExportDocumentsParams, each func(gjson.Result) bool) error {
	var given []uint64
	seed := maphash.MakeSeed()
	for left := len(c.cluster.nodes) - 1; ; left-- {
		how := streamed
		if left > 0 {
			how = movable
		}
		response, err := c.api.ExportDocuments(withStreaming(ctx, how), c.name, params, withLargeBatches)
		if err != nil {
			return err
		}
		slices.Sort(given)
		earlier := len(given)
		err = readExport(response, func(id string, document gjson.Result) bool {
			hash := maphash.String(seed, id)
			if _, isGiven := slices.BinarySearch(given[:earlier], hash); isGiven {
				return true
			}
			if left > 0 {
				given = append(given, hash)
			}
			return each(document)
		})
		if _, isBroken := errors.AsType[*nodeError](err); !isBroken || left == 0 || ctx.Err() != nil {
			return err
		}
	}
}

// withLargeBatches spares the server a hand-over between threads for every hundred documents.
// typesense-go's export has no such parameter.
func withLargeBatches(_ context.Context, request *http.Request) error {
	request.URL.RawQuery = strings.TrimSuffix("batch_size=2000&"+request.URL.RawQuery, "&")
	return nil
}

func readExport(response *http.Response, each func(id string, document gjson.Result) bool) error {
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return refusalOf(ActionExport, response.StatusCode, textOf(response.Body))
	}
	lines := bufio.NewScanner(response.Body)
	lines.Buffer(nil, maxDocument)
	for lines.Scan() {
		if len(lines.Bytes()) == 0 {
			continue
		}
		document := parseWhole(lines.Text())
		id := document.Get("id")
		if id.Type != gjson.String {
			// An export that fails part-way has sent its 200, and gives its reason as the last line.
			if lines.Err() != nil {
				break
			}
			return fmt.Errorf("%w: %.200q", errUnreadable(ActionExport), document.Get("message").Str)
		}
		if !each(id.Str, document) {
			return nil
		}
	}
	if err := lines.Err(); err != nil {
		return fmt.Errorf("the export from Typesense was cut short: %w", err)
	}
	return nil
}

// IsFilterable reports whether an id filter reads the id as it is. It would end at a backtick, trim
// spaces, and take * for every document.
func IsFilterable(id string) bool {
	const longest = 502
	isOdd := func(r rune) bool {
		return (r < '0' || r > '9') && (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && !strings.ContainsRune("_.:/#@=,()+ -", r)
	}
	return id != "" && len(id) <= longest && id[0] != ' ' && id[len(id)-1] != ' ' && !strings.ContainsFunc(id, isOdd)
}

// Fetch returns the documents with these ids, in any order, and skips those that are gone.
func (c *Client) Fetch(ctx context.Context, ids []string) ([]gjson.Result, error) {
	var (
		mu        sync.Mutex
		documents []gjson.Result
		calls     []func(context.Context) error
	)
	keep := func(_ string, document gjson.Result) bool {
		mu.Lock()
		defer mu.Unlock()
		documents = append(documents, document)
		return true
	}
	lists, odd := idLists(ids)
	for _, list := range lists {
		calls = append(calls, func(ctx context.Context) error {
			// The list is escaped already, since its length decides what fits in one call.
			response, err := c.api.ExportDocuments(ctx, c.name, nil, withQuery("filter_by=id:%5B"+list+"%5D"))
			if err != nil {
				return err
			}
			return readExport(response, keep)
		})
	}
	for _, id := range odd {
		calls = append(calls, func(ctx context.Context) error {
			document, err := c.Document(ctx, id)
			if document.Exists() {
				keep(id, document)
			}
			return err
		})
	}
	err := together(ctx, calls)
	return documents, err
}

// idLists packs the distinct ids into escaped lists that each fit a query string. The odd ones
// cannot go in a filter.
func idLists(ids []string) (lists, odd []string) {
	const backtick = "%60"
	seen := make(map[string]bool, len(ids))
	var list strings.Builder
	for _, id := range ids {
		if seen[id] || id == "" {
			continue
		}
		seen[id] = true
		if !IsFilterable(id) {
			odd = append(odd, id)
			continue
		}
		escaped := url.QueryEscape(id)
		if list.Len()+len(escaped)+2*len(backtick) > searchapi.MaxQueryString {
			lists = append(lists, list.String())
			list.Reset()
		}
		if list.Len() > 0 {
			list.WriteByte(',')
		}
		list.WriteString(backtick)
		list.WriteString(escaped)
		list.WriteString(backtick)
	}
	if list.Len() > 0 {
		lists = append(lists, list.String())
	}
	return lists, odd
}

// Document returns the document with this id, or one that does not exist.
func (c *Client) Document(ctx context.Context, id string) (gjson.Result, error) {
	body, err := answer(ActionGet, func() (*http.Response, error) {
		// typesense-go would resolve an id of dots as a path, and leave a plus for Typesense to read as a space.
		return c.api.GetDocument(ctx, c.name, "id", func(_ context.Context, request *http.Request) error {
			request.URL.RawPath = strings.TrimSuffix(request.URL.EscapedPath(), "id") + escape(id)
			request.URL.Path = strings.TrimSuffix(request.URL.Path, "id") + id
			return nil
		})
	})
	if Refused(err, http.StatusNotFound) && strings.Contains(body, "Could not find a document") {
		return gjson.Result{}, nil
	}
	document := parseWhole(body)
	if err == nil && document.Get("id").Str != id {
		err = errUnreadable(ActionGet)
	}
	if err != nil {
		return gjson.Result{}, err
	}
	return document, nil
}

// IDFilter passes the documents with these ids, leaving out the ids that a filter cannot hold. It is
// empty if that leaves none.
func IDFilter(ids []string) string {
	ids = slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return !IsFilterable(id) })
	if len(ids) == 0 {
		return ""
	}
	return "id:[`" + strings.Join(ids, "`,`") + "`]"
}
