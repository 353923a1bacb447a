package collection

import (
	"bytes"
	"context"
	"errors"
	"io"
	"maps"
	"net/http"

	"github.com/tidwall/gjson"

	"github.com/onepart/onepart/internal/storage/searchapi"
)

// ActionPreset is needed to learn what a search that names a preset asks for.
const ActionPreset Action = "presets:get"

// Reply is Typesense's answer as it came.
type Reply struct {
	Status int
	Header http.Header
	Body   string
}

// Result is the answer to a request that holds one search.
func (r *Reply) Result(request *searchapi.Request) gjson.Result {
	if request.IsMulti() && r.Status == http.StatusOK {
		return gjson.Get(r.Body, "results.0")
	}
	return gjson.Parse(r.Body)
}

// Forward sends a request under its own key, with any further headers. It has the nodes' failover and
// nothing else of the client's.
func (c *Client) Forward(ctx context.Context, request *searchapi.Request, further http.Header) (*Reply, error) {
	header := http.Header{}
	maps.Copy(header, further)
	header.Set(searchapi.KeyName, request.Key)
	if request.IsMulti() {
		return c.send(ctx, http.MethodPost, "/multi_search", request.Query, header, bytes.NewReader(request.Body))
	}
	return c.send(ctx, http.MethodGet, "/collections/"+escape(request.Collection)+"/documents/search", request.Query, header, nil)
}

// ForwardHealth asks for the health of the first node that answers.
func (c *Client) ForwardHealth(ctx context.Context) (*Reply, error) {
	return c.send(ctx, http.MethodGet, "/health", "", http.Header{}, nil)
}

func (c *Client) send(ctx context.Context, method, path, rawQuery string, header http.Header, body io.Reader) (*Reply, error) {
	request, err := http.NewRequestWithContext(ctx, method, c.cluster.nodes[0].url.String()+path, body)
	if err != nil {
		return nil, err
	}
	request.URL.RawQuery, request.Header = rawQuery, header
	response, err := c.cluster.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	return &Reply{Status: response.StatusCode, Header: response.Header, Body: textOf(response.Body)}, nil
}

// Preset returns a preset's parameters as JSON. One that does not exist has none, as for a search.
func (c *Client) Preset(ctx context.Context, name string) (string, error) {
	body, err := answer(ActionPreset, func() (*http.Response, error) { return c.api.RetrievePreset(ctx, name) })
	if errors.Is(err, ErrMissing) {
		return "{}", nil
	}
	return gjson.Get(body, "value").Raw, err
}
