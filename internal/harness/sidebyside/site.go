package main

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"strings"
	"time"

	sdk "github.com/typesense/typesense-go/v3/typesense"
	"github.com/typesense/typesense-go/v3/typesense/api"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/storage/collection"
	"github.com/onepart/onepart/search"
	"github.com/onepart/onepart/search/embedded"
	"github.com/onepart/onepart/search/typesense"
)

const pageSize = 20

// site is what one run sets up: a collection, a data folder and the servers on them.
type site struct {
	options
	folder  string
	admin   *sdk.Client
	schema  *collection.Schema
	servers []*server
}

// newSite makes the collection as an ERP pipeline would, with nothing in it for onepart's sake.
func newSite(ctx context.Context, o options, folder string) (*site, error) {
	o.typesense.Collection = "sidebyside_" + rand.Text()
	s := &site{options: o, folder: folder, admin: sdk.NewClient(
		sdk.WithServer(o.typesense.Nodes[0]), sdk.WithAPIKey(o.typesense.APIKey), sdk.WithConnectionTimeout(2*time.Minute))}
	fields := []api.Field{
		{Name: "connection_id", Type: "string", Facet: new(true)}, {Name: "erp_product_id", Type: "string"},
		{Name: "name", Type: "string"}, {Name: "delete_flag", Type: "bool"},
		{Name: "list_price", Type: "float", Optional: new(true)}, {Name: "price1", Type: "float", Optional: new(true)},
	}
	for _, name := range []string{"sku", "upc", "upc_case", "unit_of_measure"} {
		fields = append(fields, api.Field{Name: name, Type: "string", Optional: new(true)})
	}
	created, err := s.admin.Collections().Create(ctx, &api.CollectionSchema{Name: o.typesense.Collection, Fields: fields})
	if err != nil {
		return nil, fmt.Errorf("creating the collection: %w", err)
	}
	s.schema = collection.NewLayout(nil, nil).Schema(created)
	return s, nil
}

func (s *site) close() error {
	for _, server := range s.servers {
		server.stop()
	}
	_, err := s.admin.Collection(s.typesense.Collection).Delete(context.Background())
	return err
}

func (s *site) connectionIDs() []string {
	ids := make([]string, s.connections)
	for i := range ids {
		ids[i] = fmt.Sprint("shop", i)
	}
	return ids
}

// load writes the same catalogs into both engines, and returns queries of every connection, mixed.
func (s *site) load(ctx context.Context) (queries []query, err error) {
	production, err := typesense.New(s.typesense, nil)
	if err != nil {
		return nil, err
	}
	defer production.Close()
	engines := []search.Engine{production}
	if s.embedded {
		var local *embedded.Engine
		if local, err = embedded.Open(ctx, filepath.Join(s.folder, "embedded")); err != nil {
			return nil, err
		}
		defer func() { err = errors.Join(err, local.Close()) }()
		engines = append(engines, local)
	}
	inventor := newInventor()
	for i, id := range s.connectionIDs() {
		records, own := inventor.catalog(id, uint64(i+1), s.documents/s.connections)
		for _, engine := range engines {
			if err := engine.Write(ctx, id, records); err != nil {
				return nil, err
			}
		}
		queries = append(queries, own...)
	}
	seeded(0).Shuffle(len(queries), func(i, j int) { queries[i], queries[j] = queries[j], queries[i] })
	return queries, nil
}

// plain searches by GET, the cheapest way to ask Typesense one thing.
func (s *site) plain() *side {
	address := strings.TrimRight(s.typesense.Nodes[0], "/") + "/collections/" + s.typesense.Collection + "/documents/search?"
	return newSide("Plain search", "X-Typesense-Api-Key", s.typesense.APIKey, func(connection, text string) string {
		values := url.Values{}
		for name, value := range s.schema.PlainSearch(connection, text, pageSize) {
			values.Set(name, value)
		}
		return address + values.Encode()
	})
}

// start returns the plain side, and then onepart's once they merge in every connection.
func (s *site) start(ctx context.Context, queries []query) ([]*side, error) {
	sides := []*side{s.plain()}
	engines := []struct {
		name, folder string
		settings     *config.Typesense
	}{{"onepart on Typesense", "typesense", &s.typesense}, {"onepart embedded", "embedded", nil}}
	if !s.embedded {
		engines = engines[:1]
	}
	for _, engine := range engines {
		server, err := startServer(ctx, s.binary, filepath.Join(s.folder, engine.folder), engine.settings, s.connectionIDs())
		if err != nil {
			return nil, err
		}
		s.servers = append(s.servers, server)
		side := newSide(engine.name, "Authorization", "Bearer "+server.token, func(connection, text string) string {
			return fmt.Sprintf("%s/api/erp/parts?connectionId=%s&limit=%d&q=%s", server.url, connection, pageSize, url.QueryEscape(text))
		})
		side.server = server
		for _, id := range s.connectionIDs() {
			if err := server.await(ctx, func() error { return side.tryConnection(ctx, id, queries) }); err != nil {
				return nil, err
			}
		}
		sides = append(sides, side)
	}
	return sides, nil
}
