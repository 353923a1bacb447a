package config

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// Typesense says where the production engine is. With no nodes, the embedded engine is used.
type Typesense struct {
	Nodes      []string `yaml:"nodes"`
	APIKey     string   `yaml:"api_key"`
	Collection string   `yaml:"collection"`
	// Fields maps onepart's field names to the collection's, where they differ. A dot reaches into
	// a nested object.
	Fields map[string]string `yaml:"fields"`
	// NearestNode is asked before the others while it is well. It may be one of them, or a load balancer.
	NearestNode string `yaml:"nearest_node"`
	// Proxy serves Typesense's own search routes, under /typesense.
	Proxy bool `yaml:"proxy"`
}

// connectionPlaceholder, in Collection, gives each connection a collection of its own.
const connectionPlaceholder = "{connection}"

// HasCollectionPerConnection reports whether Collection is a pattern, such as products_{connection}.
func (t *Typesense) HasCollectionPerConnection() bool {
	return strings.Contains(t.Collection, connectionPlaceholder)
}

// CollectionOf names the collection or alias that holds a connection's records.
func (t *Typesense) CollectionOf(connection string) string {
	return strings.Replace(t.Collection, connectionPlaceholder, connection, 1)
}

// ConnectionOf is the reverse of CollectionOf. It reports false for a name that does not fit the
// pattern, and where all connections share a collection.
func (t *Typesense) ConnectionOf(collection string) (string, bool) {
	prefix, suffix, isPattern := strings.Cut(t.Collection, connectionPlaceholder)
	id, hasPrefix := strings.CutPrefix(collection, prefix)
	id, hasSuffix := strings.CutSuffix(id, suffix)
	return id, isPattern && hasPrefix && hasSuffix && IsConnectionID(id)
}

func (t *Typesense) validate() error {
	if len(t.Nodes) == 0 {
		// Falling back to the embedded engine would answer from an empty catalog.
		isUnused := t.APIKey == "" && len(t.Fields) == 0 && t.NearestNode == "" && !t.Proxy &&
			(t.Collection == "" || t.Collection == Default().Typesense.Collection)
		return require(isUnused, "typesense.nodes: is required beside the other typesense settings")
	}
	for i, node := range t.Nodes {
		if err := checkURL(fmt.Sprintf("typesense.nodes[%d]", i), node); err != nil {
			return err
		}
	}
	if t.NearestNode != "" {
		if err := checkURL("typesense.nearest_node", t.NearestNode); err != nil {
			return err
		}
	}
	return cmp.Or(
		require(t.APIKey != "", "typesense.api_key: is required"),
		require(t.Collection != "", "typesense.collection: cannot be blank"),
		t.validatePattern(),
		checkFieldNames(t.Fields),
	)
}

var anyPlaceholder = regexp.MustCompile(`\{[^{}]*\}`)

// validatePattern also catches a misspelt placeholder, which would name one collection for everyone.
func (t *Typesense) validatePattern() error {
	rest := t.CollectionOf("")
	isFaulty := anyPlaceholder.MatchString(rest) || t.HasCollectionPerConnection() && strings.ContainsAny(rest, "{}")
	return require(!isFaulty, "typesense.collection: %q may hold %s once, and no other braces", t.Collection, connectionPlaceholder)
}

func checkFieldNames(fields map[string]string) error {
	known := []string{
		"connection_id", "erp_product_id", "name", "sku", "upc", "upc_case", "unit_of_measure", "list_price", "price1",
		"delete_flag", "pack", "description", "source", "raw_source", "currency", "price_from", "former_keys", "updated_at",
		"reconciled_into", "reconciled_price", "reconciled_conflicts", "more_upcs", "more_upc_cases", "units_per_case",
		"onepart_inactive", "onepart_other_id", "onepart_other_source",
	}
	for _, field := range slices.Sorted(maps.Keys(fields)) {
		if !slices.Contains(known, field) {
			return fmt.Errorf("typesense.fields.%s: unknown field; the fields are %s", field, strings.Join(known, ", "))
		}
		if strings.TrimSpace(fields[field]) == "" {
			return fmt.Errorf("typesense.fields.%s: cannot be blank", field)
		}
	}
	return nil
}
