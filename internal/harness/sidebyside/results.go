package main

import (
	"fmt"
	"io"
	"runtime"
	"strings"
)

type results struct {
	options
	// alone is the plain search before any onepart ran. The first of the sides is the same, beside them.
	alone *side
	sides []*side
}

// print writes a Markdown table, in which each of onepart's figures has its ratio to the plain search.
func (r *results) print(out io.Writer) error {
	var text strings.Builder
	fmt.Fprintf(&text, "%d documents in %d connections; %d searches of each kind on each side; %d cores, %s/%s\n\n",
		r.documents, r.connections, len(r.sides[0].times[bySKU]), runtime.NumCPU(), runtime.GOOS, runtime.GOARCH)
	row := func(label string, cell func(*side) string) {
		text.WriteString("| " + label + " |")
		for _, side := range r.sides {
			text.WriteString(" " + cell(side) + " |")
		}
		text.WriteString("\n")
	}
	compared := func(label, format string, figure func(*side) float64) {
		row(label, func(s *side) string {
			if s.server == nil {
				return fmt.Sprintf(format, figure(s))
			}
			return fmt.Sprintf(format+" (%.2f×)", figure(s), figure(s)/figure(r.sides[0]))
		})
	}
	tail := func(s *side) float64 { return s.percentile(99, bySKU, byBarcode, byWords) }

	row("", func(s *side) string { return s.name })
	row("---", func(*side) string { return "---" })
	for k := range kinds {
		compared("Median, "+k.String(), "%.2f ms", func(s *side) float64 { return s.percentile(50, k) })
	}
	compared("99th percentile", "%.1f ms", tail)
	compared(fmt.Sprintf("Throughput, %d clients", r.clients), "%.0f/s", func(s *side) float64 { return s.perSecond })
	row("Peak memory", func(s *side) string {
		if s.server == nil || s.server.peakMemory() == 0 {
			return "-"
		}
		return fmt.Sprintf("%d MB", s.server.peakMemory()/1e6)
	})
	fmt.Fprintf(&text, "\nWith no onepart running, the plain search's 99th percentile was %.1f ms.\n", tail(r.alone))
	_, err := io.WriteString(out, text.String())
	return err
}
