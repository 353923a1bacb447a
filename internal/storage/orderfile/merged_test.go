package orderfile

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/onepart/onepart/internal/harness/workbooktest"
	"github.com/onepart/onepart/internal/storage/feed"
)

func TestMergedCellsMakeNoLineAndDoubleNoQuantity(t *testing.T) {
	book := workbooktest.Book{Styles: workbooktest.Formats(`0.00\ "€"`), Sheets: []string{workbooktest.Sheet([][]any{
		{"SKU", "Description", "Qty", "Price", "Note"}, {},
		{"A-1", "Kraut", 2, workbooktest.Styled(1, 18.5)}, {"A-2", nil, 3},
		{"B-1", "Beets", 4, 7}, {},
		{"C-1", "Kimchi", 5, 9}, {nil, nil, nil, nil, "chilled"}, {nil, nil, nil, 8},
		{"D-1", "Carrots", 6}, {nil, nil, 7},
		{"E-1", "Red", 8}, {"E-2", "Green"},
	}, "A1:A2", "B1:B2", "C1:C2", "B3:B4", "D3:D4", "A5:A6", "B5:B6", "C5:C6", "D5:D6", "A7:A9", "B7:B9", "C7:C9", "A10:A11", "C12:C13")}}
	order, err := Read(t.Context(), feed.NewFile("po.xlsx", book.Bytes()), feed.Options{})
	must(t, err)
	var got []string
	for _, l := range order.Lines {
		got = append(got, fmt.Sprintf("%d: %s|%s|%s|%s%s %q", l.Row, l.SKU, l.Name, l.Quantity, l.Price, l.Currency, l.Doubts))
	}
	for _, row := range order.Skipped {
		got = append(got, fmt.Sprintf("%d: %s, to review: %v", row.Row, row.Text, row.NeedsReview))
	}
	want := []string{
		"3: A-1|Kraut|2|18.5EUR []", "4: A-2|Kraut|3|18.5EUR []",
		"5: B-1|Beets|4|7 []",
		"7: C-1|Kimchi|5|9 []",
		"10: D-1|Carrots|6| []", "11: D-1||7| []",
		"12: E-1|Red|8| []", `13: E-2|Green|| ["The quantity \"8\" is merged with the line above, and only counted there."]`,
		"8: chilled, to review: false", "9: 8, to review: true",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
