package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/jobs/adopt/compare"
	"github.com/onepart/onepart/internal/jobs/cleanup/catalog"
	"github.com/onepart/onepart/internal/jobs/control/access"
	"github.com/onepart/onepart/internal/jobs/proxy"
	"github.com/onepart/onepart/internal/storage/collection"
	"github.com/onepart/onepart/internal/storage/feed"
	"github.com/onepart/onepart/search"
)

type compareCommand struct {
	Connection *string  `help:"The connection's id." placeholder:"ID" short:"c"`
	File       string   `arg:"" help:"One query a line, or a CSV, XLSX or JSON Lines table with a query column. - is standard input."`
	Column     string   `help:"The table's query column, if its header is not a usual one." placeholder:"NAME"`
	Encoding   string   `help:"The file's encoding, if it is not UTF-8." placeholder:"NAME"`
	Sheet      string   `help:"The sheet to read, if several hold such a table." placeholder:"NAME"`
	Params     string   `help:"Your app's Typesense search, pasted as a URL, a query string or a JSON object." placeholder:"TEXT"`
	Param      []string `help:"One parameter of that search, as in query_by=name,brand. Repeatable. {connection} stands for the connection's id." placeholder:"NAME=VALUE" sep:"none"`
	Route      *string  `help:"The route to compare: typesense, or parts for /api/erp/parts. The default is typesense if typesense.proxy is on." placeholder:"NAME" enum:"typesense,parts"`
	Limit      *int     `help:"Rows on a page. The default is the search's per_page, or 20." placeholder:"N"`
	All        bool     `help:"Compare every connection. With --connection, list every change: otherwise merges and gained prices are only counted, and long lists are cut."`
	jsonFlag
}

// Validate is called by kong.
func (c *compareCommand) Validate() error {
	if c.Limit != nil && (*c.Limit < 1 || *c.Limit > search.MaxLimit) {
		return fmt.Errorf("--limit must be from 1 to %d", search.MaxLimit)
	}
	return nil
}

func (c *compareCommand) Run(ctx context.Context, p *program) error {
	if c.Connection == nil && !c.All {
		return usageErrorf("name a connection with --connection, or compare every one with --all")
	}
	params, err := compare.ReadParams(c.Params, c.Param)
	if err != nil {
		return usageError{err}
	}
	queries, err := c.readQueries(p)
	if err != nil {
		return err
	}
	a, err := p.open(ctx)
	if err != nil {
		return err
	}
	defer a.Close()
	comparer, err := c.newComparer(a, params, queries)
	switch {
	case err != nil:
		return err
	case c.Connection == nil:
		return c.compareAll(ctx, p, comparer)
	}
	return c.compareOne(ctx, p, comparer)
}

func (c *compareCommand) readQueries(p *program) ([]string, error) {
	file, err := p.openInput(c.File)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	queries, err := compare.ReadQueries(file, c.Column, feed.Options{Encoding: c.Encoding, Sheet: c.Sheet})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file.Name, err)
	}
	for _, note := range queries.Notes {
		p.notef("%s: %s", file.Name, note)
	}
	return queries.Texts, nil
}

func (c *compareCommand) compareOne(ctx context.Context, p *program, comparer *comparer) error {
	connection, err := comparer.connection(*c.Connection)
	if err != nil {
		return err
	}
	bar := p.progress("comparing", int64(len(comparer.queries)))
	report, err := comparer.compare(ctx, p, connection, func() { _ = bar.Add(1) })
	_ = bar.Finish()
	switch {
	case errors.Is(err, errNoRecords):
		err = fmt.Errorf("the connection %s has no records, so there is nothing to compare", connection.ID)
	case err != nil:
	case c.JSON:
		err = p.printJSON(report)
	default:
		err = c.print(p, report)
	}
	if err == nil && report.Lost > 0 {
		err = fmt.Errorf("goods that the plain search finds and onepart does not: %d", report.Lost)
	}
	return err
}

var errNoRecords = errors.New("the connection has no records")

// comparer is what the comparisons of all connections share.
type comparer struct {
	*app
	queries []string
	params  compare.Params
	limit   int
	route   compare.RouteName
	service *search.Service
	// client is nil on the embedded engine, and proxy is nil unless the Typesense routes are compared.
	client *collection.Client
	proxy  *proxy.Service
}

// newComparer returns one that is closed with the app.
func (c *compareCommand) newComparer(a *app, params compare.Params, queries []string) (_ *comparer, err error) {
	const usualLimit = 20
	shared := &comparer{
		app: a, queries: queries, params: params, route: compare.Parts, service: a.newService(search.Options{}),
		limit: min(cmp.Or(params.Number("per_page"), params.Number("limit"), usualLimit), search.MaxLimit),
	}
	if c.Limit != nil {
		shared.limit = *c.Limit
	}
	if c.Route != nil {
		shared.route = compare.RouteName(*c.Route)
	} else if a.config.Typesense.Proxy {
		shared.route = compare.Typesense
	}
	if len(a.config.Typesense.Nodes) == 0 {
		if len(params) > 0 || shared.route == compare.Typesense {
			return nil, usageErrorf("--param, --params and --route typesense need a Typesense, and typesense.nodes is not set")
		}
		return shared, nil
	}
	if shared.client, err = collection.New(a.config.Typesense); err != nil {
		return nil, err
	}
	a.closers = append(a.closers, func() error {
		shared.client.Close()
		return nil
	})
	if shared.route == compare.Typesense {
		shared.proxy, err = a.newProxy(shared.service, func(context.Context, *config.Connection) config.Mode { return config.On })
	}
	return shared, err
}

func (c *comparer) compare(ctx context.Context, p *program, connection *config.Connection, progress func()) (*compare.Report, error) {
	err := p.logRead(ctx, c.store, access.Attempt{
		Action: access.ActionCompare, ConnectionID: connection.ID, Query: strings.Join(c.queries, ", "), Detail: fmt.Sprintf("queries=%d", len(c.queries)),
	})
	if err != nil {
		return nil, err
	}
	merged, err := catalog.Load(ctx, c.engine, c.store, connection)
	if err != nil {
		return nil, err
	}
	if len(merged.Goods) == 0 {
		return nil, errNoRecords
	}
	parts := &compare.PartsRoute{Service: c.service, Connection: connection}
	comparison := compare.Comparison{
		Catalog: merged, Plain: &compare.EngineSearch{Engine: c.engine, Connection: connection.ID}, Route: parts, Limit: c.limit, Progress: progress,
	}
	if c.client != nil {
		plain, err := compare.NewTypesenseSearch(ctx, c.client, c.config, connection.ID, c.params)
		if err != nil {
			return nil, err
		}
		comparison.Plain = plain
		if c.proxy != nil {
			comparison.Route = &compare.TypesenseRoute{Proxy: c.proxy, Search: plain, Parts: parts}
		}
	}
	return comparison.Run(ctx, c.queries)
}
