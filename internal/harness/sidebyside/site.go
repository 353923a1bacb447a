package main

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	sdk "github.com/typesense/typesense-go/v3/typesense"
	"github.com/typesense/typesense-go/v3/typesense/api"

	"github.com/onepart/onepart/internal/storage/collection"
	"github.com/onepart/onepart/merge"
	"github.com/onepart/onepart/search/embedded"
	"github.com/onepart/onepart/search/typesense"
)

// soleConnection is the id of the connection on a site that has only one.
const soleConnection = "shop"

// site is what a scenario sets up: a collection, a data folder and the servers on them.
type site struct {
	options
	folder  string
	admin   *sdk.Client
	schema  *collection.Schema
	ids     []string // the connections written so far
	servers []*server
}

// onSite runs measure on an empty site, and removes the site afterwards.
func onSite(ctx context.Context, o options, measure func(*site) (*table, error)) (_ *table, err error) {
	folder, err := os.MkdirTemp("", "sidebyside-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	o.typesense.Collection = "sidebyside_" + rand.Text()
	s := &site{options: o, folder: folder, admin: sdk.NewClient(
		sdk.WithServer(o.typesense.Nodes[0]), sdk.WithAPIKey(o.typesense.APIKey), sdk.WithConnectionTimeout(2*time.Minute))}
	if err := s.createCollection(ctx); err != nil {
		return nil, fmt.Errorf("creating the collection: %w", err)
	}
	defer func() {
		for _, server := range s.servers {
			server.stop()
		}
		_, dropErr := s.admin.Collection(s.typesense.Collection).Delete(context.WithoutCancel(ctx))
		err = errors.Join(err, dropErr)
	}()
	return measure(s)
}

// createCollection does as an ERP pipeline would, and adds nothing for onepart's sake. With any
// facets, the price is one too.
func (s *site) createCollection(ctx context.Context, facets ...string) error {
	fields := []api.Field{
		{Name: "connection_id", Type: "string", Facet: new(true)}, {Name: "erp_product_id", Type: "string"},
		{Name: "name", Type: "string"}, {Name: "delete_flag", Type: "bool"},
		{Name: "list_price", Type: "float", Optional: new(true), Facet: new(len(facets) > 0)}, {Name: "price1", Type: "float", Optional: new(true)},
	}
	for _, name := range []string{"sku", "upc", "upc_case", "unit_of_measure"} {
		fields = append(fields, api.Field{Name: name, Type: "string", Optional: new(true)})
	}
	for _, name := range facets {
		fields = append(fields, api.Field{Name: name, Type: "string", Optional: new(true), Facet: new(true)})
	}
	created, err := s.admin.Collections().Create(ctx, &api.CollectionSchema{Name: s.typesense.Collection, Fields: fields})
	if err != nil {
		return err
	}
	s.schema = collection.NewLayout(nil, nil).Schema(created)
	return nil
}

// write stores a connection's records in each engine.
func (s *site) write(ctx context.Context, connection string, records []merge.Record) error {
	s.ids = append(s.ids, connection)
	production, err := typesense.New(s.typesense, nil)
	if err != nil {
		return err
	}
	defer production.Close()
	if err := production.Write(ctx, connection, records); err != nil || !s.embedded {
		return err
	}
	local, err := embedded.Open(ctx, s.onEmbedded().folder)
	if err != nil {
		return err
	}
	return errors.Join(local.Write(ctx, connection, records), local.Close())
}

// writeShops invents catalogs of one size, and returns queries of them all, mixed.
func (s *site) writeShops(ctx context.Context, count, size int) (queries []query, err error) {
	inventor := newInventor()
	for i := range count {
		id := fmt.Sprint("shop", i)
		records, own := inventor.catalog(id, uint64(i+1), size)
		if err := s.write(ctx, id, records); err != nil {
			return nil, err
		}
		queries = append(queries, own...)
	}
	seeded(0).Shuffle(len(queries), func(i, j int) { queries[i], queries[j] = queries[j], queries[i] })
	return queries, nil
}

// plain is the fastest search that Typesense has: one GET, filtered by the connection alone.
func (s *site) plain() *side {
	address := strings.TrimRight(s.typesense.Nodes[0], "/") + "/collections/" + s.typesense.Collection + "/documents/search?"
	return newSide("Plain search", "X-Typesense-Api-Key", s.typesense.APIKey, func(r request) string {
		values := url.Values{"page": {strconv.Itoa(r.page)}}
		for name, value := range s.schema.PlainSearch(r.connection, r.text, r.limit) {
			values.Set(name, value)
		}
		// An app's filter on the delete flag costs a pass over the collection, which would flatter onepart.
		values.Set("filter_by", s.schema.Name(collection.Connection)+":="+r.connection)
		return address + values.Encode()
	})
}

func (s *site) onTypesense() setup {
	return setup{name: "onepart on Typesense", folder: filepath.Join(s.folder, "typesense"), typesense: new(s.typesense)}
}

func (s *site) onEmbedded() setup {
	return setup{name: "onepart embedded", folder: filepath.Join(s.folder, "embedded")}
}

func (s *site) engines() []setup {
	if s.embedded {
		return []setup{s.onTypesense(), s.onEmbedded()}
	}
	return []setup{s.onTypesense()}
}

// serve starts onepart, and returns once it has priced a good in each connection of the queries.
func (s *site) serve(ctx context.Context, with setup, queries []query, atOnce int) (*side, error) {
	server, err := startServer(ctx, s.binary, with, s.ids)
	if err != nil {
		return nil, err
	}
	s.servers = append(s.servers, server)
	side := newSide(with.name, "Authorization", "Bearer "+server.token, func(r request) string {
		return fmt.Sprintf("%s/api/erp/parts?connectionId=%s&limit=%d&page=%d&q=%s", server.url, r.connection, r.limit, r.page, url.QueryEscape(r.text))
	})
	side.server = server
	return side, side.awaitPrices(ctx, queries, atOnce)
}

// sides returns the plain search, and then onepart on each engine.
func (s *site) sides(ctx context.Context, queries []query) ([]*side, error) {
	sides := []*side{s.plain()}
	for _, engine := range s.engines() {
		side, err := s.serve(ctx, engine, queries, 1)
		if err != nil {
			return nil, err
		}
		sides = append(sides, side)
	}
	return sides, nil
}
