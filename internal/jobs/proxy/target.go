package proxy

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
	"time"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/storage/collection"
	"github.com/onepart/onepart/internal/storage/searchapi"
)

// settingsLife is how long a schema or a preset is trusted.
const settingsLife = 10 * time.Second

// search is one search of a call, with its preset's parameters.
type search struct {
	searchapi.Search
	// hasUnreadPreset says that Params may lack any of the search's.
	hasUnreadPreset bool
	headStart       *headStart
}

// pageSize is the size that Typesense will give the page.
func (s *search) pageSize() int {
	const usual = 10
	switch p := s.Params; {
	case p["per_page"] != "":
		return p.Number("per_page")
	case p["facet_query"] != "":
		return 0
	case p["limit"] != "":
		return p.Number("limit")
	}
	return usual
}

func (e *exchange) unreadSearch() search {
	return search{Search: searchapi.Search{Params: searchapi.Params{}, Key: searchapi.ParseKey(e.Key)}, hasUnreadPreset: true}
}

func (e *exchange) searches(ctx context.Context) []search {
	if e.sent != nil {
		return e.sent
	}
	body := e.Body
	if name := e.Param("preset"); name != "" && e.IsMulti() {
		body = []byte(e.preset(ctx, name))
	}
	for _, sent := range e.Searches(body) {
		s := search{Search: sent}
		if name := s.Params["preset"]; name != "" {
			preset := searchapi.ParseParams([]byte(e.preset(ctx, name)))
			s.hasUnreadPreset = preset == nil
			if preset["searches"] == "" {
				s.Params.AddDefaults(preset)
			}
		}
		e.sent = append(e.sent, s)
	}
	return e.sent
}

// preset is empty for one that cannot be read.
func (s *Service) preset(ctx context.Context, name string) string {
	preset, _ := recall(ctx, s.memo, keyOf("preset", name), time.Now().Add(-settingsLife), func() (string, int, error) {
		preset, err := s.client.Preset(ctx, name)
		if collection.Refused(err, http.StatusUnauthorized) {
			err = nil // The refusal is remembered too.
		}
		return preset, len(preset), err
	})
	return preset
}

// schema is what a merge needs to know of a collection.
type schema struct {
	// name is the collection's own, where it was reached through an alias.
	name, defaultSort         string
	facets, vectors, unstored []string
}

func (s *Service) schemaOf(ctx context.Context, connection string) (schema, error) {
	name := s.settings.CollectionOf(connection)
	return recall(ctx, s.memo, keyOf("schema", name), time.Now().Add(-settingsLife), func() (schema, int, error) {
		description, err := s.client.In(name).Describe(ctx)
		if err != nil {
			return schema{}, 0, err
		}
		known := schema{name: description.Name, defaultSort: *cmp.Or(description.DefaultSortingField, new(""))}
		for _, field := range description.Fields {
			if field.Facet != nil && *field.Facet {
				known.facets = append(known.facets, field.Name)
			}
			if field.Store != nil && !*field.Store {
				known.unstored = append(known.unstored, field.Name)
			}
			if field.NumDim != nil || field.Embed != nil {
				known.vectors = append(known.vectors, field.Name)
			}
		}
		return known, 32 * len(description.Fields), nil
	})
}

// scopesOf finds the connections of a search. It reports whether the collection's name or a filter names
// the only one. Otherwise they are those of the hits.
func (e *exchange) scopesOf(ctx context.Context, s search, own *result) (scopes []domain.Scope, isNamed bool) {
	name := cmp.Or(s.Params["collection"], own.collection)
	ids, isNamed := e.connectionsOf(s, name, own)
	for _, id := range ids {
		scope, isKnown := e.scopeOf(ctx, id)
		if !isKnown || own.found == 0 && !e.Connections.IsListed(id) && !e.hasDocuments(ctx, s, name, id) {
			continue
		}
		if name == e.settings.CollectionOf(id) || scope.Mode != config.Off && e.isSameCollection(ctx, id, own.collection) {
			scopes = append(scopes, scope)
		}
	}
	return scopes, isNamed
}

func (s *Service) scopeOf(ctx context.Context, id string) (domain.Scope, bool) {
	connection, isKnown := s.Connections.Get(id)
	if !isKnown {
		return domain.Scope{}, false
	}
	return domain.Scope{Connection: connection, Mode: s.Mode(ctx, connection)}, true
}

// hasDocuments keeps an id that a caller has made up from getting a catalog view and metrics of its own.
func (e *exchange) hasDocuments(ctx context.Context, s search, collection, connection string) bool {
	if e.fields.connection == "" {
		return true // Typesense has found its collection.
	}
	_, err := recall(ctx, e.memo, keyOf("has documents", collection, connection), e.began.Add(-memoLife), func() (bool, int, error) {
		m := e.newMerger(s, &result{collection: collection}, domain.Scope{}, true)
		count, err := m.ask(ctx, stretch(m.plain(searchapi.Join(m.conditions.connection)), 0, 0))
		if err == nil && count.found == 0 {
			err = domain.ErrNotFound
		}
		return true, 0, err
	})
	return !errors.Is(err, domain.ErrNotFound)
}

// isSameCollection is for a caller who reaches the collection under another name than onepart does.
func (e *exchange) isSameCollection(ctx context.Context, connection, searched string) bool {
	schema, err := e.schemaOf(ctx, connection)
	return err == nil && schema.name == searched
}

func (e *exchange) connectionsOf(s search, collection string, own *result) (ids []string, isNamed bool) {
	if e.settings.HasCollectionPerConnection() {
		if id, fits := e.settings.ConnectionOf(collection); fits {
			return []string{id}, true
		}
		return nil, false
	}
	named := e.fields.namedConnection(searchapi.And(s.Key.Filter, s.Params["filter_by"]))
	if _, isKnown := e.Connections.Get(named); isKnown {
		return []string{named}, true
	}
	for _, hit := range own.allHits() {
		if id := e.fields.connectionOf(hit); id != "" && !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	if len(ids) == 0 && named == "" {
		if all := e.Connections.List(); len(all) == 1 {
			ids = []string{all[0].ID}
		}
	}
	// A filter finds a connection in any letter case.
	return ids, len(ids) == 1 && config.FoldID(ids[0]) == config.FoldID(named)
}
