package suggest

import (
	"strconv"
	"strings"

	"github.com/onepart/onepart/internal/storage/feed"
)

// WriteReview writes a row for each candidate. A person fills in the first column with same or
// different, and links.ReadReviewed reads it back.
func (r *Report) WriteReview(rows feed.RowWriter) error {
	if err := rows.Write([]string{
		"decision", "score", "twin_name", "anchor_name", "evidence", "twin_price", "anchor_sku", "twin_id", "anchor_id", "reason",
	}); err != nil {
		return err
	}
	for _, twin := range r.Suggestions {
		for _, anchor := range twin.Candidates {
			if err := rows.Write([]string{
				"", strconv.FormatFloat(anchor.Score, 'f', 3, 64), twin.Record.Name, anchor.Record.Name, strings.Join(anchor.Evidence, ". "),
				feed.OrBlank(twin.Record.Price), feed.OrBlank(anchor.Record.SKU), twin.ID, anchor.ID, "",
			}); err != nil {
				return err
			}
		}
	}
	return rows.Flush()
}
