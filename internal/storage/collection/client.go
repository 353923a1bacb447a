// Package collection speaks to one Typesense collection, which someone else may own. It knows the
// server's calls, limits and ways of failing, and how a record is laid out in a document.
package collection

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"

	"github.com/typesense/typesense-go/v3/typesense/api"

	"github.com/onepart/onepart/config"
)

// maxQueryString is the longest query string that is sent. Typesense refuses one of 4,000 bytes.
const maxQueryString = 3900

// Client calls the collection. It returns raw JSON, because typesense-go's own types round numbers
// to float64 and hide the failures inside an answer.
type Client struct {
	name    string
	cluster *cluster
	api     *api.Client
}

// New makes no call, so neither the server nor the collection need exist yet.
func New(settings config.Typesense) (*Client, error) {
	cluster, err := newCluster(settings.Nodes)
	if err != nil {
		return nil, err
	}
	// The cluster puts a node in the place of this server.
	client, err := api.NewClient("http://node", api.WithAPIKey(settings.APIKey), api.WithHTTPClient(cluster))
	if err != nil {
		return nil, err
	}
	return &Client{name: settings.Collection, cluster: cluster, api: client}, nil
}

// Close drops the idle connections.
func (c *Client) Close() {
	c.cluster.pool.CloseIdleConnections()
}

// Health fails unless a node is ready to serve. It needs no key.
func (c *Client) Health(ctx context.Context) error {
	const action = "the health check"
	body, err := answer(action, func() (*http.Response, error) { return c.api.Health(ctx) })
	var health api.HealthStatus
	if err == nil && (json.Unmarshal([]byte(body), &health) != nil || !health.Ok) {
		return errUnreadable(action)
	}
	return err
}

// Describe reads the collection's schema, through an alias too.
func (c *Client) Describe(ctx context.Context) (*api.CollectionResponse, error) {
	body, err := answer(ActionSchema, func() (*http.Response, error) { return c.api.GetCollection(ctx, c.name) })
	if err != nil {
		return nil, err
	}
	var description api.CollectionResponse
	if json.Unmarshal([]byte(body), &description) != nil || description.Name == "" {
		return nil, errUnreadable(ActionSchema)
	}
	return &description, nil
}

// Create makes the collection with the layout's fields. It leaves alone one that exists.
func (c *Client) Create(ctx context.Context, layout *Layout) error {
	_, err := answer(ActionCreate, func() (*http.Response, error) { return c.api.CreateCollection(ctx, layout.newCollection(c.name)) })
	if Refused(err, http.StatusConflict) {
		return nil
	}
	return err
}

// answer makes a call and returns its body, or why it has none.
func answer(action Action, call func() (*http.Response, error)) (string, error) {
	response, err := call()
	if err != nil {
		return "", fmt.Errorf("calling Typesense: %w", err)
	}
	defer response.Body.Close()
	return bodyOf(action, response)
}

func bodyOf(action Action, response *http.Response) (string, error) {
	var body strings.Builder
	_, err := io.Copy(&body, response.Body)
	if err == nil && response.StatusCode != http.StatusOK && response.StatusCode != http.StatusCreated {
		err = refusalOf(action, response.StatusCode, body.String())
	}
	return body.String(), err
}

// withQuery sets a whole query string, since typesense-go's parameter types lack some of ours.
func withQuery(query string) api.RequestEditorFn {
	return func(_ context.Context, request *http.Request) error {
		request.URL.RawQuery = query
		return nil
	}
}

// escape is safe in a path too, where Typesense reads a plus as a space.
func escape(text string) string {
	return strings.ReplaceAll(url.QueryEscape(text), "+", "%20")
}
