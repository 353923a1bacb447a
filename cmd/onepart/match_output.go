package main

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/storage/feed"
	"github.com/onepart/onepart/internal/storage/orderfile"
	"github.com/onepart/onepart/search"
)

// runToJSON prints the route's answer a result to a line, so that no order is too long for memory.
func (m *matching) runToJSON(sinks ...resultSink) error {
	out := bufio.NewWriter(m.stdout)
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	fmt.Fprintln(out, `{"results": [`)
	lead := " "
	err := m.run(append(sinks, func(batch *orderfile.Order, results []search.LineResult) error {
		for _, result := range batch.Beside(results) {
			fmt.Fprint(out, lead)
			if err := encoder.Encode(&result); err != nil {
				return err
			}
			lead = ","
		}
		return out.Flush()
	})...)
	if err != nil {
		return err
	}
	fmt.Fprint(out, `], "skipped": `)
	if err := encoder.Encode(m.skipped.Rows()); err != nil {
		return err
	}
	fmt.Fprintln(out, "}")
	return out.Flush()
}

func (m *matching) runToTable() error {
	header := []string{"LINE", "ORDERED", "STATUS", "REVIEW", "ID", "SKU", "NAME", "PRICE", "BOOKING", "NOTES"}
	return m.run(func(batch *orderfile.Order, results []search.LineResult) error {
		if len(results) == 0 {
			return nil
		}
		rows := make([][]string, len(results))
		for i := range results {
			line := &batch.Lines[i]
			ordered := cmp.Or(line.SKU, line.UPC, line.CustomerSKU, line.Name)
			rows[i] = append([]string{strconv.Itoa(cmp.Or(line.Item, line.Row)), ordered}, resultColumns(&results[i])...)
		}
		return m.printTable(header, rows)
	})
}

func resultColumns(result *search.LineResult) []string {
	part, review := cmp.Or(result.Part, &search.Part{}), ""
	if result.NeedsReview {
		review = "yes"
	}
	var notes []string
	for _, warning := range result.Warnings {
		if warning.Code == domain.InvalidLine || warning.Code == domain.LineUnclear {
			warning.Code = warning.Message
		}
		notes = append(notes, warning.Code)
	}
	for _, candidate := range result.Candidates {
		notes = append(notes, *cmp.Or(candidate.SKU, &candidate.ID)+"?")
	}
	price := cmp.Or(part.Price, new(json.Number(""))).String()
	return []string{string(result.Status), review, part.ID, *cmp.Or(part.SKU, new("")), part.Name, price, bookingColumn(result.Booking), strings.Join(notes, " ")}
}

func bookingColumn(booking *search.Booking) string {
	if booking == nil {
		return ""
	}
	text := strings.TrimSpace(booking.Quantity.String() + " " + feed.OrBlank(booking.Unit))
	if booking.UnitPrice != nil {
		text += " at " + booking.UnitPrice.String()
	}
	return text
}

// noteSkipped lists what was not read as a line.
func (m *matching) noteSkipped() {
	for _, row := range m.skipped.Rows() {
		verb := "skipped"
		if row.NeedsReview {
			verb = "skipped, to review"
		}
		m.notef("line %d %s: %s %s", row.Row, verb, feed.Quote(row.Text), row.Reason)
	}
}
