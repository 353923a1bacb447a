package collection

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"iter"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"

	"github.com/tidwall/gjson"
)

const maxDocument = 64 << 20

// Export yields the documents that pass the filter, with only these fields if any are named. An
// export that was cut short ends in an error.
func (c *Client) Export(ctx context.Context, filter string, fields ...string) iter.Seq2[gjson.Result, error] {
	// Large batches spare the server a hand-over between threads for every hundred documents.
	query := "batch_size=2000"
	if filter != "" {
		query += "&filter_by=" + url.QueryEscape(filter)
	}
	if len(fields) > 0 {
		query += "&include_fields=" + url.QueryEscape("id,"+strings.Join(fields, ","))
	}
	return func(yield func(gjson.Result, error) bool) {
		if err := c.export(context.WithValue(ctx, streamed{}, true), query, func(document gjson.Result) bool { return yield(document, nil) }); err != nil {
			yield(gjson.Result{}, err)
		}
	}
}

func (c *Client) export(ctx context.Context, query string, each func(gjson.Result) bool) error {
	response, err := c.api.ExportDocuments(ctx, c.name, nil, withQuery(query))
	if err != nil {
		return fmt.Errorf("calling Typesense: %w", err)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		_, err := bodyOf(ActionExport, response)
		return cmp.Or(err, errUnreadable(ActionExport))
	}
	lines := bufio.NewScanner(response.Body)
	lines.Buffer(nil, maxDocument)
	for lines.Scan() {
		if len(lines.Bytes()) == 0 {
			continue
		}
		document := parseWhole(lines.Text())
		if document.Get("id").Type != gjson.String {
			// An export that fails part-way has sent its 200, and gives its reason as the last line.
			if lines.Err() != nil {
				break
			}
			return fmt.Errorf("%w: %.200q", errUnreadable(ActionExport), document.Get("message").Str)
		}
		if !each(document) {
			return nil
		}
	}
	if err := lines.Err(); err != nil {
		return fmt.Errorf("the export from Typesense was cut short: %w", err)
	}
	return nil
}

// isFilterable reports whether an id filter reads the id as it is. It would end at a backtick, trim
// spaces, and take * for every document.
func isFilterable(id string) bool {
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
	keep := func(document gjson.Result) bool {
		mu.Lock()
		defer mu.Unlock()
		documents = append(documents, document)
		return true
	}
	lists, odd := idLists(ids)
	for _, list := range lists {
		calls = append(calls, func(ctx context.Context) error { return c.export(ctx, "filter_by=id:%5B"+list+"%5D", keep) })
	}
	for _, id := range odd {
		calls = append(calls, func(ctx context.Context) error {
			document, err := c.Document(ctx, id)
			if document.Exists() {
				keep(document)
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
	seen := make(map[string]bool, len(ids))
	var list strings.Builder
	for _, id := range ids {
		if seen[id] || id == "" {
			continue
		}
		seen[id] = true
		if !isFilterable(id) {
			odd = append(odd, id)
			continue
		}
		quoted := "%60" + url.QueryEscape(id) + "%60"
		if list.Len()+len(quoted) > maxQueryString {
			lists = append(lists, list.String())
			list.Reset()
		}
		if list.Len() > 0 {
			list.WriteByte(',')
		}
		list.WriteString(quoted)
	}
	if list.Len() > 0 {
		lists = append(lists, list.String())
	}
	return lists, odd
}

// Document returns the document with this id, or one that does not exist.
func (c *Client) Document(ctx context.Context, id string) (gjson.Result, error) {
	body, err := answer(ActionGet, func() (*http.Response, error) {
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
	ids = slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return !isFilterable(id) })
	if len(ids) == 0 {
		return ""
	}
	return "id:[`" + strings.Join(ids, "`,`") + "`]"
}
