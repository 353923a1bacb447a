package main

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/jobs/control/access"
	"github.com/onepart/onepart/internal/jobs/customers"
	"github.com/onepart/onepart/internal/storage/feed"
	"github.com/onepart/onepart/search"
)

type customerCommand struct {
	connectionFlag
	// Customer is nil unless it was given, so that an unset shell variable never stands for all customers.
	Customer *string `help:"The customer's id." placeholder:"ID"`
	jsonFlag

	Import customerImportCommand `cmd:"" help:"Add or replace the entries of a file. Without --customer, it needs a customer column."`
	Export customerExportCommand `cmd:"" help:"Write a customer's entries, or without --customer everyone's, as a file that imports again."`
	List   customerListCommand   `cmd:"" help:"List a customer's entries or, without --customer, the customers."`
	Forget customerForgetCommand `cmd:"" help:"Forget some of a customer's entries, or all."`
}

type (
	customerExportCommand struct {
		Out string `default:"-" help:"Write to this file, as CSV or, by its extension, XLSX." placeholder:"FILE"`
	}
	customerListCommand struct {
		Query  string `arg:"" help:"Only those that hold this text." optional:""`
		Limit  int    `default:"100" help:"How many to show, 1000 at most."`
		Cursor string `help:"Go on where an earlier list stopped." placeholder:"NEXT"`
	}
	customerForgetCommand struct {
		Numbers []string `help:"The entry with this number. May be repeated."                name:"customer-sku" placeholder:"NUMBER" sep:"none"`
		Names   []string `help:"The entry with this wording and no number. May be repeated." name:"name"         placeholder:"TEXT"   sep:"none"`
		All     bool     `help:"All of the customer's entries."`
	}
)

func (c *customerCommand) id() string { return feed.OrBlank(c.Customer) }

// with gives work the connection's entries. Unless read is empty, it first logs a read under that action.
func (c *customerCommand) with(ctx context.Context, p *program, read string, work func(*customers.Book) error) error {
	if c.Customer != nil {
		if fault, isBad := errors.AsType[*domain.InputError](domain.CheckCustomerID(*c.Customer)); isBad {
			return usageErrorf("--customer: %s", fault.Reason)
		}
	}
	a, err := p.open(ctx)
	if err != nil {
		return err
	}
	defer a.Close()
	scope, err := a.scope(ctx, c.Connection)
	if err != nil {
		return err
	}
	if read != "" {
		if err := p.logRead(ctx, a.store, access.Attempt{Action: read, ConnectionID: scope.Connection.ID, Query: c.id()}); err != nil {
			return err
		}
	}
	return work(&customers.Book{
		Lookups: a.newService(search.Options{}).Lookups(), Store: a.store, Scope: scope, Author: operator(),
		Log: func(ctx context.Context, change access.Attempt) error { return p.logAccess(ctx, a.store, change) },
	})
}

func (c *customerExportCommand) Run(ctx context.Context, p *program, customer *customerCommand) error {
	if customer.JSON && c.Out != "-" {
		return usageErrorf("--json prints to standard output, and cannot be used with --out")
	}
	return customer.with(ctx, p, access.ActionCustomerParts, func(book *customers.Book) error {
		return p.saveAs(c.Out, func(w io.Writer) error {
			if customer.JSON {
				return book.ExportJSON(ctx, customer.id(), w)
			}
			return book.Export(ctx, customer.id(), feed.NewRowWriter(w, c.Out))
		})
	})
}

func (c *customerListCommand) Run(ctx context.Context, p *program, customer *customerCommand) error {
	if c.Limit < 1 || c.Limit > customers.MaxPageSize {
		return usageErrorf("--limit: must be from 1 to %d", customers.MaxPageSize)
	}
	page := customers.Page{Query: c.Query, Cursor: c.Cursor, Limit: c.Limit}
	if customer.Customer == nil {
		return customer.with(ctx, p, access.ActionCustomers, func(book *customers.Book) error { return customer.listCustomers(ctx, p, book, page) })
	}
	return customer.with(ctx, p, access.ActionCustomerParts, func(book *customers.Book) error { return customer.listEntries(ctx, p, book, page) })
}

func (c *customerCommand) listCustomers(ctx context.Context, p *program, book *customers.Book, page customers.Page) error {
	list, next, err := book.Customers(ctx, page)
	if err != nil {
		return err
	}
	if c.JSON {
		return p.printJSON(map[string]any{"customers": list, "next": domain.Optional(next)})
	}
	rows := make([][]string, len(list))
	for i, customer := range list {
		rows[i] = []string{customer.ID, strconv.FormatInt(customer.Entries, 10)}
	}
	return p.printPage([]string{"CUSTOMER", "ENTRIES"}, rows, next)
}

func (c *customerCommand) listEntries(ctx context.Context, p *program, book *customers.Book, page customers.Page) error {
	entries, next, err := book.Entries(ctx, c.id(), page)
	if err != nil {
		return err
	}
	if c.JSON {
		return p.printJSON(map[string]any{"parts": entries, "next": domain.Optional(next)})
	}
	rows := make([][]string, len(entries))
	for i, e := range entries {
		part := cmp.Or(e.Part, &search.Part{Name: "(gone)"})
		rows[i] = []string{e.CustomerSKU, e.Name, e.Unit, string(e.Factor), string(e.Price), e.PartID, feed.OrBlank(part.SKU), part.Name, e.Author}
	}
	return p.printPage([]string{"NUMBER", "WORDING", "UNIT", "FACTOR", "PRICE", "ID", "SKU", "GOOD", "AUTHOR"}, rows, next)
}

func (p *program) printPage(header []string, rows [][]string, next string) error {
	err := p.printTable(header, rows)
	if next != "" {
		p.notef("There are more: add --cursor=%s", next)
	}
	return err
}

func (c *customerForgetCommand) Run(ctx context.Context, p *program, customer *customerCommand) error {
	var entries []domain.CustomerPart
	for _, number := range c.Numbers {
		entries = append(entries, domain.CustomerPart{CustomerSKU: strings.TrimSpace(number)})
	}
	for _, name := range c.Names {
		entries = append(entries, domain.CustomerPart{Name: strings.TrimSpace(name)})
	}
	switch {
	case customer.Customer == nil:
		return usageErrorf("forget needs --customer")
	case c.All == (len(entries) > 0):
		return usageErrorf("name the entries with --customer-sku or --name, or else give --all")
	case slices.Contains(entries, domain.CustomerPart{}):
		return usageErrorf("--customer-sku and --name must not be empty")
	}
	return customer.with(ctx, p, "", func(book *customers.Book) (err error) {
		var forgotten int64
		if c.All {
			forgotten, err = book.ForgetAll(ctx, customer.id())
		} else {
			forgotten, err = book.Forget(ctx, customer.id(), entries)
		}
		switch {
		case err != nil:
			return err
		case customer.JSON:
			return p.printJSON(map[string]int64{"forgotten": forgotten})
		}
		p.printf("Entries forgotten: %d.", forgotten)
		return nil
	})
}
