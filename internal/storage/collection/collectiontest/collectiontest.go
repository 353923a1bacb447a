// Package collectiontest makes collections on the Typesense that ONEPART_TEST_TYPESENSE_URL names, as
// another team's pipeline would, and deletes them when the test ends.
package collectiontest

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/onepart/onepart/config"
)

// Pipeline is the schema of a collection that was made with no thought of onepart.
const Pipeline = `{"fields": [
	{"name": "connection_id", "type": "string", "facet": true},
	{"name": "erp_product_id", "type": "string"},
	{"name": "name", "type": "string"},
	{"name": "sku", "type": "string", "optional": true},
	{"name": "upc", "type": "string", "optional": true},
	{"name": "upc_case", "type": "string", "optional": true},
	{"name": "unit_of_measure", "type": "string", "optional": true},
	{"name": "list_price", "type": "float", "optional": true},
	{"name": "price1", "type": "float", "optional": true},
	{"name": "delete_flag", "type": "bool"}]}`

// Collection is a collection of the test's own, with the settings that reach it.
type Collection struct {
	config.Typesense
	t testing.TB
}

// Missing reserves a name that no collection has yet. It skips the test if there is no server.
func Missing(t testing.TB) *Collection {
	t.Helper()
	c := server(t)
	c.Collection = "test_" + rand.Text()
	c.deleteLater("/collections/" + c.Collection)
	return c
}

// server has no name yet, and only reaches the server.
func server(t testing.TB) *Collection {
	t.Helper()
	address := os.Getenv("ONEPART_TEST_TYPESENSE_URL")
	if address == "" {
		t.Skip("needs a Typesense: set ONEPART_TEST_TYPESENSE_URL")
	}
	return &Collection{t: t, Typesense: config.Typesense{Nodes: []string{address}, APIKey: cmp.Or(os.Getenv("ONEPART_TEST_TYPESENSE_KEY"), "xyz")}}
}

// New creates a collection from a schema that lacks only its name.
func New(t testing.TB, schema string) *Collection {
	t.Helper()
	c := Missing(t)
	c.create(schema)
	return c
}

func (c *Collection) create(schema string) {
	c.t.Helper()
	c.Call(http.MethodPost, "/collections", `{"name": "`+c.Collection+`", `+strings.TrimPrefix(schema, "{"))
}

// Put stores documents, each a line of JSON.
func (c *Collection) Put(documents ...string) {
	c.t.Helper()
	answer := c.Call(http.MethodPost, "/collections/"+c.Collection+"/documents/import?action=upsert", strings.Join(documents, "\n"))
	if strings.Contains(answer, `"success":false`) {
		c.t.Fatalf("Typesense refused a document: %s", answer)
	}
}

// Document returns a stored document as JSON.
func (c *Collection) Document(id string) string {
	c.t.Helper()
	return c.Call(http.MethodGet, "/collections/"+c.Collection+"/documents/"+id, "")
}

// Alias points the alias at the collection, and returns the settings that go through it.
func (c *Collection) Alias(name string) config.Typesense {
	c.t.Helper()
	c.Call(http.MethodPut, "/aliases/"+name, `{"collection_name": "`+c.Collection+`"}`)
	c.deleteLater("/aliases/" + name)
	settings := c.Typesense
	settings.Collection = name
	return settings
}

// WithKey returns the settings with a new key, which has only these actions.
func (c *Collection) WithKey(actions ...string) config.Typesense {
	c.t.Helper()
	request, _ := json.Marshal(map[string]any{"description": "test", "actions": actions, "collections": []string{c.Collection}})
	key := c.Call(http.MethodPost, "/keys", string(request))
	c.deleteLater("/keys/" + gjson.Get(key, "id").String())
	settings := c.Typesense
	settings.APIKey = gjson.Get(key, "value").Str
	return settings
}

// Call sends one request and returns the answer. It fails the test unless the call succeeds.
func (c *Collection) Call(method, path, body string) string {
	c.t.Helper()
	status, answer := c.Send(method, path, body)
	if status >= http.StatusMultipleChoices {
		c.t.Fatalf("%s %s: %d %s", method, path, status, answer)
	}
	return answer
}

func (c *Collection) deleteLater(path string) {
	c.t.Cleanup(func() { c.Send(http.MethodDelete, path+"?compact_store=false", "") })
}

// Send is Call for a request that may be refused.
func (c *Collection) Send(method, path, body string) (status int, answer string) {
	c.t.Helper()
	request, err := http.NewRequestWithContext(context.Background(), method, c.Nodes[0]+path, strings.NewReader(body))
	if err != nil {
		c.t.Fatal(err)
	}
	request.Header.Set("X-Typesense-Api-Key", c.APIKey)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		c.t.Fatal(err)
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	if err != nil {
		c.t.Fatal(err)
	}
	return response.StatusCode, string(text)
}
