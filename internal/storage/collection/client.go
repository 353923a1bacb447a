// Package collection speaks to one Typesense collection, which someone else may own. It knows the
// server's calls, limits and ways of failing, and how a record is laid out in a document.
package collection

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/typesense/typesense-go/v3/typesense"
	"github.com/typesense/typesense-go/v3/typesense/api"

	"github.com/onepart/onepart/config"
)

// Client calls the collection through typesense-go. Documents stay raw JSON, because that library's
// types round their numbers to float64.
type Client struct {
	name    string
	cluster *cluster

	server     *typesense.Client
	collection typesense.CollectionInterface[map[string]any]
	// api is typesense-go's lower layer, for the calls that its upper one lacks or would get wrong.
	api *api.ClientWithResponses
}

// New makes no call, so neither the server nor the collection need exist yet.
func New(settings config.Typesense) (*Client, error) {
	cluster, err := newCluster(&settings)
	if err != nil {
		return nil, err
	}
	lower, err := api.NewClientWithResponses(cluster.nodes[0].url.String(), api.WithAPIKey(settings.APIKey), api.WithHTTPClient(cluster))
	if err != nil {
		return nil, err
	}
	server := typesense.NewClient(typesense.WithAPIClient(lower))
	return &Client{
		name: settings.Collection, cluster: cluster,
		server: server, collection: server.Collection(settings.Collection), api: lower,
	}, nil
}

// In returns a client for another collection or alias of the same cluster. It makes no call, and shares
// this client's connections and what it knows of the nodes, so only one of them is closed.
func (c *Client) In(name string) *Client {
	other := *c
	other.name, other.collection = name, c.server.Collection(name)
	return &other
}

// Close drops the idle connections, and ends the trials of nodes at rest.
func (c *Client) Close() {
	c.cluster.close()
}

// Health fails unless a node is ready to serve. It needs no key.
func (c *Client) Health(ctx context.Context) error {
	const action = "the health check"
	isHealthy, err := c.server.Health(ctx, silenceLimit)
	if err == nil && !isHealthy {
		return errUnreadable(action)
	}
	return errorOf(action, err)
}

// Describe reads the collection's schema, through an alias too. It does not fail with ErrMissing for
// a name that it knows to be an alias, so that no collection is created under that.
func (c *Client) Describe(ctx context.Context) (*api.CollectionResponse, error) {
	description, err := c.collection.Retrieve(ctx)
	switch err = errorOf(ActionSchema, err); {
	case errors.Is(err, ErrMissing):
		return nil, c.explainMissing(ctx)
	case err != nil:
		return nil, err
	case description.Name == "":
		return nil, errUnreadable(ActionSchema)
	}
	return description, nil
}

// Create makes the collection with the layout's fields. It leaves alone one that exists.
func (c *Client) Create(ctx context.Context, layout *Layout) error {
	return c.create(ctx, layout.newCollection(c.name))
}

// CreateForOne is Create for a collection that is one connection's, and so has no field for that.
func (c *Client) CreateForOne(ctx context.Context, layout *Layout) error {
	schema := layout.newCollection(c.name)
	schema.Fields = slices.DeleteFunc(schema.Fields, func(field api.Field) bool { return field.Name == layout.Name(Connection) })
	return c.create(ctx, schema)
}

func (c *Client) create(ctx context.Context, schema api.CollectionSchema) error {
	_, err := c.server.Collections().Create(ctx, &schema)
	if err = errorOf(ActionCreate, err); Refused(err, http.StatusConflict) {
		return nil
	}
	return err
}

// answer makes a call of the lower layer and returns its body, or why it has none.
func answer(action Action, call func() (*http.Response, error)) (string, error) {
	response, err := call()
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	body := textOf(response.Body)
	if response.StatusCode != http.StatusOK {
		return body, refusalOf(action, response.StatusCode, body)
	}
	return body, nil
}

// withQuery sets a whole query string.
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
