package collection

import (
	"context"
	"fmt"
	"net/http"
	"regexp"
	"strings"

	"github.com/onepart/onepart/config"
)

// ProbeID stands in for a connection where a key is tried on a pattern as a whole.
const ProbeID = "onepart"

// Aliases are the aliases whose names fit a pattern such as products_{connection}.
type Aliases struct {
	pattern *config.Typesense
	targets map[string]string // by connection
	// builds holds the id that an alias's target would be the collection of, by the alias's connection.
	builds map[string]string
}

// Aliases reads those that fit the settings' pattern.
func (c *Client) Aliases(ctx context.Context, pattern *config.Typesense) (Aliases, error) {
	body, err := answer(ActionListAliases, func() (*http.Response, error) { return c.api.GetAliases(ctx) })
	if err != nil {
		return Aliases{}, err
	}
	list := parseWhole(body).Get("aliases")
	if !list.IsArray() {
		return Aliases{}, errUnreadable(ActionListAliases)
	}
	aliases := Aliases{pattern, map[string]string{}, map[string]string{}}
	for _, alias := range list.Array() {
		connection, fits := pattern.ConnectionOf(alias.Get("name").Str)
		if !fits {
			continue
		}
		aliases.targets[connection] = alias.Get("collection_name").Str
		if built, fits := pattern.ConnectionOf(aliases.targets[connection]); fits {
			aliases.builds[connection] = built
		}
	}
	return aliases, nil
}

// ForeignBuild says that the name which the pattern gives a connection is that of a collection behind
// another connection's alias.
type ForeignBuild struct{ Name, Alias string }

func (b *ForeignBuild) Error() string {
	return fmt.Sprintf("the Typesense collection %q counts as a build of the alias %q, which is another connection's; "+
		"give this connection another id, or an alias of its own", b.Name, b.Alias)
}

// Check fails with a *ForeignBuild if the connection would read another's records. Beside the alias
// products_acme of products_acme_v2, that holds for acme_v2, and for acme_v1 and acme_v3 too.
func (a Aliases) Check(connection string) error {
	if a.targets[connection] != "" {
		return nil
	}
	for owner, built := range a.builds {
		if built == connection || isOtherBuild(owner, built, connection) {
			return &ForeignBuild{Name: a.pattern.CollectionOf(connection), Alias: a.pattern.CollectionOf(owner)}
		}
	}
	return nil
}

var numbers = regexp.MustCompile(`[0-9]+`)

// isOtherBuild reports whether both names add the same suffix to the owner's, but for its numbers.
func isOtherBuild(owner, built, other string) bool {
	suffix, isBuilt := strings.CutPrefix(built, owner)
	otherSuffix, isOther := strings.CutPrefix(other, owner)
	if !isBuilt || !isOther {
		return false
	}
	shape := numbers.ReplaceAllString(suffix, "0")
	// With a number straight after it, the owner t1 would claim the connection t12.
	return !strings.HasPrefix(shape, "0") && shape == numbers.ReplaceAllString(otherSuffix, "0")
}

// CountByCollection lists the connections that have a collection or an alias under the pattern, each
// with its number of documents. That is zero for an alias of a collection that the key cannot see.
func (c *Client) CountByCollection(ctx context.Context, pattern *config.Typesense) (map[string]int, error) {
	body, err := answer(ActionListCollections, func() (*http.Response, error) {
		return c.api.GetCollections(ctx, withQuery("exclude_fields=fields"))
	})
	if err != nil {
		return nil, err
	}
	list := parseWhole(body)
	if !list.IsArray() {
		return nil, errUnreadable(ActionListCollections)
	}
	aliases, err := c.Aliases(ctx, pattern)
	if err != nil {
		return nil, err
	}
	documents, counts := map[string]int{}, map[string]int{}
	for _, collection := range list.Array() {
		documents[collection.Get("name").Str] = int(collection.Get("num_documents").Int())
	}
	for connection, target := range aliases.targets {
		counts[connection] = documents[target]
	}
	for name, count := range documents {
		if connection, fits := pattern.ConnectionOf(name); fits && aliases.Check(connection) == nil {
			counts[connection] = count
		}
	}
	return counts, nil
}
