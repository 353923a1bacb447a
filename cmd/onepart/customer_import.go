package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/onepart/onepart/internal/jobs/customers"
)

type customerImportCommand struct {
	tableFlags
	File string `arg:"" help:"CSV, TSV, XLSX, JSON or JSON Lines, or - for standard input."`
}

func (c *customerImportCommand) Run(ctx context.Context, p *program, customer *customerCommand) error {
	options, err := c.options()
	if err != nil {
		return err
	}
	file, err := p.openInput(c.File)
	if err != nil {
		return err
	}
	defer file.Close()
	table, err := customers.OpenTable(file, options)
	if err != nil {
		return fmt.Errorf("%s: %w", file.Name, err)
	}
	defer table.Close()
	p.noteReading(file, table.Reading())
	if customer.Customer == nil && !table.Has("customer") {
		return usageErrorf("%s has no customer column: give --customer, or --map customer=COLUMN", file.Name)
	}
	return customer.with(ctx, p, "", func(book *customers.Book) error {
		bar := &stageBar{program: p}
		report, err := book.Import(ctx, &customers.Source{Table: table, Customer: customer.id()}, bar.show)
		bar.clear()
		for _, note := range table.Notes {
			p.notef("note: %s", note)
		}
		switch {
		case err != nil:
			return explainEntryImport(file.Name, report, err)
		case customer.JSON:
			return p.printJSON(report)
		}
		p.printf("Entries saved: %d. Unchanged: %d. Customers: %d.", report.Saved, report.Unchanged, report.Customers)
		return nil
	})
}

func explainEntryImport(file string, report customers.Report, err error) error {
	faults, isRefused := errors.AsType[customers.Faults](err)
	switch {
	case len(faults) == customers.MaxFaults:
		return fmt.Errorf("no entry was saved, since %s has these faults, and may have more:\n%w", file, err)
	case isRefused:
		return fmt.Errorf("no entry was saved, since %s has faults:\n%w", file, err)
	case report.Saved > 0:
		return fmt.Errorf("only %d entries of %s were saved, so import it again: %w", report.Saved, file, err)
	}
	return fmt.Errorf("no entry was saved: %s: %w", file, err)
}
