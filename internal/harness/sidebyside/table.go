package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// none fills a cell that has nothing to measure.
const none = "-"

// table is a scenario's result in Markdown, with the failures that its cells show.
type table struct {
	text     strings.Builder
	failures []error
}

func newTable(caption string, columns ...string) *table {
	t := &table{}
	t.text.WriteString(caption + "\n\n")
	t.row("", columns...)
	t.row("---", slices.Repeat([]string{"---"}, len(columns))...)
	return t
}

func namesOf(sides []*side) (names []string) {
	for _, side := range sides {
		names = append(names, side.name)
	}
	return names
}

func (t *table) row(label string, cells ...string) {
	fmt.Fprintf(&t.text, "| %s | %s |\n", label, strings.Join(cells, " | "))
}

// compare adds a row in which each figure has its ratio to the first, which is the baseline.
func (t *table) compare(label, format string, figures []figure) {
	cells := make([]string, len(figures))
	for i, f := range figures {
		cells[i] = t.cell(format, f)
		if plain := figures[0]; i > 0 && f.err == nil && plain.err == nil {
			cells[i] += fmt.Sprintf(" (%.2f×)", f.value/plain.value)
		}
	}
	t.row(label, cells...)
}

// medians adds a row for each kind of search.
func (t *table) medians(measured latencies) {
	for place, k := range allKinds {
		t.compare("Median, "+k.String(), "%.2f ms", measured.median(place))
	}
}

// cell shows a figure, or its failure in a word or two.
func (t *table) cell(format string, f figure) string {
	if f.err == nil {
		return fmt.Sprintf(format, f.value)
	}
	if !slices.Contains(t.failures, f.err) {
		t.failures = append(t.failures, f.err)
	}
	if status, ok := errors.AsType[statusError](f.err); ok {
		return status.Error()
	}
	if errors.Is(f.err, errWrongAnswer) {
		return errWrongAnswer.Error()
	}
	return "failed"
}
