package collection

import (
	"context"
	"net/http"
)

// Tuning is how much the owner has of one means to steer searches: synonyms, or overrides.
type Tuning struct {
	Count int
	// InSets says that Count is of sets, which a collection names from version 30.
	InSets bool
	// Err is why there is no count.
	Err error
}

// Tuning counts the collection's synonyms and overrides.
func (c *Client) Tuning(ctx context.Context) (synonyms, overrides Tuning) {
	description, err := answer(ActionSchema, func() (*http.Response, error) { return c.api.GetCollection(ctx, c.name) })
	if err != nil {
		return Tuning{Err: err}, Tuning{Err: err}
	}
	count := func(action Action, list, sets string, call func() (*http.Response, error)) Tuning {
		if named := parseWhole(description).Get(sets); named.Exists() {
			return Tuning{Count: len(named.Array()), InSets: true}
		}
		body, err := answer(action, call)
		items := parseWhole(body).Get(list)
		if err == nil && !items.IsArray() {
			err = errUnreadable(action)
		}
		return Tuning{Count: len(items.Array()), Err: err}
	}
	return count(ActionSynonyms, "synonyms", "synonym_sets", func() (*http.Response, error) { return c.api.GetSearchSynonyms(ctx, c.name) }),
		count(ActionOverrides, "overrides", "curation_sets", func() (*http.Response, error) { return c.api.GetSearchOverrides(ctx, c.name) })
}
