package collection

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"

	"github.com/tidwall/gjson"
)

// ActionPreset is needed to learn what a search that names a preset asks for.
const ActionPreset Action = "presets:get"

// Reply is Typesense's answer as it came.
type Reply struct {
	Status int
	Header http.Header
	Body   string
}

// Forward sends someone else's search: to the named collection, or with no name as a multi_search. It
// has the nodes' failover and nothing else of the client's, so the header must hold the key.
func (c *Client) Forward(ctx context.Context, name, rawQuery string, header http.Header, body []byte) (*Reply, error) {
	if name == "" {
		return c.send(ctx, http.MethodPost, "/multi_search", rawQuery, header, bytes.NewReader(body))
	}
	return c.send(ctx, http.MethodGet, "/collections/"+escape(name)+"/documents/search", rawQuery, header, nil)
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
