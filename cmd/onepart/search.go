package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/jobs/control/access"
	"github.com/onepart/onepart/internal/jobs/control/flags"
	"github.com/onepart/onepart/internal/storage/feed"
	"github.com/onepart/onepart/search"
)

type searchCommand struct {
	connectionFlag
	Limit    int    `default:"20" help:"Parts on a page, at most 100." placeholder:"N"`
	Page     int    `default:"1"  help:"The page, from 1."             placeholder:"N"`
	Explain  bool   `help:"Also show the readings tried, the stored records and each decision."`
	Customer string `help:"Put first the good that this customer knows by the query." placeholder:"ID"`
	jsonFlag

	Query []string `arg:"" help:"A name, SKU or barcode. None lists the catalog. Put -- before one that starts with a hyphen." optional:""`
}

func (c *searchCommand) Run(ctx context.Context, p *program) error {
	// The service reads zero as "not given".
	if c.Limit < 1 || c.Page < 1 {
		return usageErrorf("--limit and --page must be 1 or more")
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
	request := search.Request{Query: strings.Join(c.Query, " "), Page: c.Page, Limit: c.Limit, Explain: c.Explain, CustomerID: c.Customer}
	if err := p.logRead(ctx, a.store, access.Attempt{Action: access.ActionSearch, ConnectionID: scope.Connection.ID, Query: request.Query}); err != nil {
		return err
	}
	answer, err := a.newService(search.Options{}).Search(ctx, scope, request)
	if input, ok := errors.AsType[*search.InputError](err); ok {
		if input.Parameter == "q" {
			return usageErrorf("the query %s", input.Reason)
		}
		return usageErrorf("--%s: %s", strings.TrimSuffix(input.Parameter, "Id"), input.Reason)
	}
	switch {
	case err != nil:
		return err
	case c.JSON:
		return p.printJSON(answer)
	}
	if err := p.printAnswer(answer); err != nil {
		return err
	}
	// Whoever has chosen a mode needs no hint.
	if decision := a.flags.Decide(ctx, scope.Connection); decision.Mode == config.Off && decision.DecidedBy == flags.Type && len(answer.Parts) > 0 {
		p.notef("To turn the merge on and get one row per good: %s", p.mergeOnCommand(scope.Connection))
	}
	if answer.Explain == nil {
		return nil
	}
	return p.printExplanation(answer.Explain)
}

func (p *program) printAnswer(answer *search.Answer) error {
	var rows [][]string
	var warnings []string
	for _, warning := range answer.Warnings {
		warnings = append(warnings, fmt.Sprintf("%s: %s", warning.Code, warning.Message))
	}
	for _, part := range answer.Parts {
		id, price := sourcedID(part.Source, part.ID), "none"
		if part.Price != nil {
			price = strings.TrimSpace(part.Price.String() + " " + feed.OrBlank(part.Currency))
		}
		rows = append(rows, []string{
			id, feed.OrBlank(part.SKU), feed.OrBlank(cmp.Or(part.UPC, part.UPCCase)), strings.TrimSpace(part.Name + " " + feed.OrBlank(part.Pack)),
			feed.OrBlank(part.UnitOfMeasure), price, strings.Join(part.MergedIDs, " "), feed.OrBlank(part.MatchedBy),
		})
		for _, warning := range part.Warnings {
			warnings = append(warnings, fmt.Sprintf("%s, %s: %s", id, warning.Code, warning.Message))
		}
	}
	if len(rows) > 0 {
		if err := p.printTable([]string{"ID", "SKU", "BARCODE", "NAME", "UNIT", "PRICE", "MERGED", "MATCHED BY"}, rows); err != nil {
			return err
		}
		p.printf("")
	}
	for _, warning := range warnings {
		p.printf("warning: %s", printable(warning))
	}
	p.printf("%s The merge is %s.", pageSummary(answer), answer.Merge)
	return nil
}

func pageSummary(answer *search.Answer) string {
	first, total := (answer.Page-1)*answer.Limit+1, strconv.Itoa(answer.Total)
	if !answer.TotalIsExact {
		total = "about " + total
	}
	switch {
	case answer.Total == 0:
		return "No parts found."
	case len(answer.Parts) == 0:
		return fmt.Sprintf("Page %d is past the end: found %s.", answer.Page, total)
	case answer.HasMore:
		total += fmt.Sprintf("; --page %d has more", answer.Page+1)
	}
	return fmt.Sprintf("Parts %d to %d of %s.", first, first+len(answer.Parts)-1, total)
}

func (p *program) printExplanation(e *search.Explanation) error {
	readings := [][]string{{"RANK", "READING", "VALUES"}}
	for _, r := range e.Readings {
		readings = append(readings, []string{strconv.Itoa(r.Rank), r.Kind, strings.Join(r.Values, " ")})
	}
	records := [][]string{{"RECORD", "SKU", "UPC", "CASE UPC", "NAME", "UNIT", "PRICE", "MATCHED BY"}}
	for _, r := range e.Records {
		records = append(records, []string{
			sourcedID(r.Source, r.ID), feed.OrBlank(r.SKU), feed.OrBlank(r.UPC), feed.OrBlank(r.UPCCase), strings.TrimSpace(r.Name + " " + feed.OrBlank(r.Pack)),
			feed.OrBlank(r.UnitOfMeasure), feed.OrBlank(r.Price), feed.OrBlank(r.MatchedBy),
		})
	}
	decisions := [][]string{{"KEPT", "ABSORBED", "RULE", "PRICE", "PRICE FROM", "NOTES"}}
	for _, d := range e.Decisions {
		var notes []string
		if d.Hidden {
			notes = append(notes, "hidden")
		}
		for _, warning := range d.Warnings {
			notes = append(notes, warning.Code)
		}
		decisions = append(decisions, []string{
			sourcedID(d.Source, d.KeptID), strings.Join(d.AbsorbedIDs, " "), feed.OrBlank(d.Rule), feed.OrBlank(d.Price), feed.OrBlank(d.PriceFrom),
			strings.Join(notes, " "),
		})
	}
	for _, table := range [][][]string{readings, records, decisions} {
		if len(table) == 1 {
			continue
		}
		p.printf("")
		if err := p.printTable(table[0], table[1:]); err != nil {
			return err
		}
	}
	return nil
}

func sourcedID(source *string, id string) string {
	if source == nil {
		return id
	}
	return *source + ":" + id
}
