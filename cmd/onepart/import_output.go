package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/onepart/onepart/internal/jobs/cleanup/links"
	"github.com/onepart/onepart/internal/jobs/importer"
	"github.com/onepart/onepart/internal/storage/feed"
)

// shownRejections is how many bad rows are printed. With --json, all are in the answer.
const shownRejections = 50

// importResult is what --json prints.
type importResult struct {
	*importer.Report
	Accepted *links.Batch `json:"acceptedSure,omitempty"`
	// System names the systems that exported the files, as far as they were recognised.
	System            string `json:"system,omitempty"`
	Mapping           string `json:"mapping,omitempty"`
	SavedMapping      string `json:"savedMapping,omitempty"`
	CreatedConnection bool   `json:"createdConnection,omitempty"`
}

func systemsOf(readings []feed.Reading) string {
	var systems []string
	for _, reading := range readings {
		if reading.System != "" && !slices.Contains(systems, reading.System) {
			systems = append(systems, reading.System)
		}
	}
	return strings.Join(systems, ", ")
}

func (p *program) noteAbsentColumns(reading feed.Reading) {
	if !reading.Has("erp_product_id") {
		p.notef("  no id column: %s", describeIDs(reading))
	}
	if !reading.Has("list_price") && !reading.Has("price1") {
		p.notef("  no price column: --map list_price=COLUMN names one")
	}
}

// describeIDs says what stands in for an id column. Some systems' rows go by their names where they have no SKU.
func describeIDs(reading feed.Reading) string {
	switch hasSKU, hasSpare := reading.Has("sku"), reading.Has("spare_id"); {
	case hasSKU && hasSpare:
		return "each record's SKU is its id, or its spare_id where it has no SKU of its own"
	case hasSKU && reading.System != "":
		return "each record's SKU is its id, where it has one of its own"
	case hasSKU && reading.Has("upc"):
		return "each record's SKU is its id, or its barcode where it has no SKU"
	case hasSKU:
		return "each record's SKU is its id"
	case hasSpare:
		return "each record's spare_id is its id"
	case reading.System != "":
		return "each record's name or barcode is its id"
	}
	return "each record's barcode is its id"
}

func (r *importRun) noteFindings(refusal error) {
	report := r.result.Report
	for _, note := range report.Notes {
		r.notef("note: %s", note)
	}
	rejected := report.Rejected
	if errors.As(refusal, new(*feed.Error)) {
		rejected = rejected[:len(rejected)-1] // the error itself tells of the last
	}
	for _, row := range rejected[:min(len(rejected), shownRejections)] {
		r.notef("%s: line %d: %s", cmp.Or(row.File, r.Files[0]), row.Line, row.Reason)
	}
	if more := len(rejected) - shownRejections; more > 0 {
		r.notef("and %d more; --json lists them", more)
	}
}

func (r *importRun) print() error {
	report, accepted := r.result.Report, r.result.Accepted
	if r.DryRun {
		if err := printChanges(r.program, report); err != nil {
			return err
		}
		r.printf("Dry run, nothing was written: %s", importSummary(report))
		return nil
	}
	r.printf("%s", importSummary(report))
	if accepted != nil && accepted.Added > 0 {
		r.printf("Sure suggestions linked: %d.%s", accepted.Added, takeBack(r.target.Connection, accepted.Batch))
	}
	return nil
}

func printChanges(p *program, report *importer.Report) error {
	if len(report.Changes) == 0 {
		return nil
	}
	var rows [][]string
	for _, change := range report.Changes {
		rows = append(rows, []string{string(change.Action), change.Ref.String(), change.Name, strings.Join(change.Differences, ", ")})
	}
	if more := report.Created + report.Updated + *cmp.Or(report.Deleted, new(0)) - len(rows); more > 0 {
		rows = append(rows, []string{"…", "", fmt.Sprintf("and %d more", more)})
	}
	return p.printTable([]string{"ACTION", "ID", "NAME", "CHANGES"}, rows)
}

func importSummary(report *importer.Report) string {
	summary := fmt.Sprintf("%d read, %d created, %d updated, %d unchanged, %d rejected",
		report.Read, report.Created, report.Updated, report.Unchanged, len(report.Rejected))
	if report.Deleted != nil {
		summary += fmt.Sprintf(", %d deleted", *report.Deleted)
	}
	if report.Inactive > 0 {
		summary += fmt.Sprintf("; of those read, %d inactive", report.Inactive)
	}
	return summary
}
