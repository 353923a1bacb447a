package main

import (
	"context"
	"fmt"
	"io"
	"strconv"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/jobs/control/access"
	"github.com/onepart/onepart/internal/storage/feed"
	"github.com/onepart/onepart/internal/storage/orderfile"
	"github.com/onepart/onepart/search"
)

type matchCommand struct {
	connectionFlag
	Customer string `help:"The customer who sent the order, whose own numbers and wording then count." placeholder:"ID"`
	tableFlags
	Out string `help:"Write the order back with each line's result beside it, as CSV or, by its extension, XLSX. - is standard output." placeholder:"FILE"`
	jsonFlag

	File string `arg:"" help:"The order: CSV, TSV, XLSX, JSON, JSON Lines, text or X12 850, or - for standard input."`
}

// matching is one order on its way through the service.
type matching struct {
	*program
	order *orderfile.Reader
	match func(*orderfile.Order) (*search.MatchAnswer, error)

	statuses map[search.Status]int
	review   int
	skipped  orderfile.SkipList
}

// resultSink takes the results of each batch of lines.
type resultSink func(*orderfile.Order, []search.LineResult) error

func (c *matchCommand) Run(ctx context.Context, p *program) error {
	options, err := c.options()
	if err != nil {
		return err
	}
	if c.JSON && c.Out == "-" {
		return usageErrorf("--json and --out - would both write to standard output")
	}
	if err := domain.CheckCustomerID(c.Customer); err != nil && c.Customer != "" {
		return usageErrorf("--customer: must be text of 1 to %d characters, with no space around it", domain.MaxCustomerIDLength)
	}
	file, err := p.openInput(c.File)
	if err != nil {
		return err
	}
	defer file.Close()
	m := &matching{program: p, statuses: map[search.Status]int{}}
	if m.order, err = orderfile.Open(ctx, file, options); err != nil {
		return fmt.Errorf("%s: %w", file.Name, err)
	}
	defer m.order.Close()
	for _, table := range m.order.Tables {
		p.noteReading(file, table.Reading())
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
	service := a.newService(search.Options{})
	m.match = func(batch *orderfile.Order) (*search.MatchAnswer, error) {
		request := batch.ToMatch(c.Customer)
		attempt := access.MatchAttempt(scope.Connection.ID, request.Lines)
		if c.Customer != "" {
			attempt.Detail += " customer=" + strconv.Quote(c.Customer)
		}
		if err := p.logRead(ctx, a.store, attempt); err != nil {
			return nil, err
		}
		return service.MatchOrder(ctx, scope, request)
	}
	if err := c.write(m); err != nil {
		return err
	}
	m.noteSkipped()
	p.notef("%d lines: %d matched, %d ambiguous, %d in conflict, %d unmatched; %d to review", m.order.LineCount,
		m.statuses[search.Matched], m.statuses[search.Ambiguous], m.statuses[search.Conflict], m.statuses[search.Unmatched], m.review)
	return nil
}

func (c *matchCommand) write(m *matching) error {
	finish := m.run
	if c.JSON {
		finish = m.runToJSON
	}
	writeBack := func(w io.Writer) error {
		rows := feed.NewRowWriter(w, c.Out)
		if err := rows.Write(m.order.Empty().ResultHeader()); err != nil {
			return err
		}
		if err := finish(func(batch *orderfile.Order, results []search.LineResult) error { return batch.WriteRows(rows, results) }); err != nil {
			return err
		}
		return rows.Flush()
	}
	switch {
	case c.Out != "":
		return m.saveAs(c.Out, writeBack)
	case c.JSON:
		return finish()
	}
	return m.runToTable()
}

func (m *matching) run(sinks ...resultSink) error {
	bar := stageBar{program: m.program}
	defer bar.clear()
	done := 0
	for batch, err := range m.order.Batches() {
		if err != nil {
			return err
		}
		bar.show("matching", int64(done), int64(m.order.LineCount))
		answer := &search.MatchAnswer{}
		if len(batch.Lines) > 0 {
			if answer, err = m.match(batch); err != nil {
				return fmt.Errorf("from line %d on: %w", batch.Lines[0].Row, err)
			}
		}
		for _, row := range batch.Skipped {
			m.skipped.Add(row)
		}
		bar.clear() // results may go to the same terminal
		for _, result := range answer.Results {
			if m.statuses[result.Status]++; result.NeedsReview {
				m.review++
			}
		}
		for _, sink := range sinks {
			if err := sink(batch, answer.Results); err != nil {
				return err
			}
		}
		done += len(batch.Lines)
	}
	return nil
}
