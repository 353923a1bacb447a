package compare

import (
	"slices"
	"strings"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/storage/collection"
	"github.com/onepart/onepart/internal/storage/searchapi"
)

const connectionPlaceholder = "{connection}"

// completed is the team's parameters as a search of one connection, which lacks only its query and its page.
func completed(team Params, schema *collection.Schema, settings *config.Typesense, connection string) Params {
	params := Params{}
	for name, value := range team {
		// A pasted request has its own query and page, and a cached answer would have no latency to compare.
		if !slices.Contains([]string{"q", "page", "per_page", "offset", "limit", "limit_hits", "use_cache", "enable_analytics"}, name) {
			params[name] = strings.ReplaceAll(value, connectionPlaceholder, connection)
		}
	}
	params["collection"] = settings.CollectionOf(connection)
	if params["preset"] == "" && params["query_by"] == "" {
		fields := searchapi.SplitList(schema.PlainSearch(connection, "", 0)["query_by"])
		for _, field := range schema.SearchFields() {
			if !slices.Contains(fields, field) {
				fields = append(fields, field)
			}
		}
		params["query_by"] = strings.Join(fields, ",")
	}
	if params["preset"] == "" && params["filter_by"] == "" {
		params["filter_by"] = schema.LiveFilter()
	}
	if !settings.HasCollectionPerConnection() {
		params["filter_by"] = heldTo(connection, schema.Name(collection.Connection), params["filter_by"])
	}
	return showing(params, "id", schema.Name(collection.ListPrice), schema.Name(collection.Price1))
}

// heldTo adds the connection to a filter that does not test its field. It takes the place of another
// connection, so that one pasted request serves for them all.
func heldTo(connection, field, filter string) string {
	own := field + ":=" + connection
	tree, _ := searchapi.ParseFilter(filter) // Typesense says what is wrong with one that cannot be read.
	parts := tree.Conjuncts()
	at := slices.IndexFunc(parts, func(part *searchapi.Filter) bool { return part.Field() == field })
	if at < 0 {
		return searchapi.And(own, filter)
	}
	if named, isOne := parts[at].Value(); !isOne || named == connection {
		return filter
	}
	parts[at] = &searchapi.Filter{Clause: own}
	return searchapi.Join(parts)
}

// showing widens the choice of fields to those that a comparison reads.
func showing(params Params, fields ...string) Params {
	included, excluded := searchapi.SplitList(params["include_fields"]), searchapi.SplitList(params["exclude_fields"])
	for _, field := range fields {
		covers := func(name string) bool { return searchapi.Covers(name, field) }
		excluded = slices.DeleteFunc(excluded, covers)
		if len(included) > 0 && !slices.ContainsFunc(included, covers) {
			included = append(included, field)
		}
	}
	// With drops what is empty, which the filter may be too.
	return params.With(Params{"include_fields": strings.Join(included, ","), "exclude_fields": strings.Join(excluded, ","), "filter_by": params["filter_by"]})
}
