package orderfile

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/storage/feed"
)

func TestAskedColumns(t *testing.T) {
	const table = "Item,Tuote,Määrä,Description,Price\n1,1616RG,4,Kraut,18\n2,1616NK,2,Kimchi,21\n"
	for _, test := range []struct {
		asked map[string]string
		want  string
	}{
		{map[string]string{"sku": "tuote", "Qty": "Määrä", "price": ""}, "2: ref[1] sku[1616RG] name[Kraut] qty[4]\n3: ref[2] sku[1616NK] name[Kimchi] qty[2]\n"},
		{map[string]string{"sku": "Item", "customerSku": "Tuote", "name": ""}, "2: sku[1] theirs[1616RG] price[18]\n3: sku[2] theirs[1616NK] price[21]\n"},
		{map[string]string{"sku": "Nr"}, `error: line 1: --map sku: there is no column "Nr", only "Item", "Tuote", "Määrä", "Description", "Price"` + "\n"},
	} {
		if diff := cmp.Diff(test.want, readSummary(t, textFile("po.csv", table), feed.Options{Map: test.asked})); diff != "" {
			t.Errorf("%v (-want +got):\n%s", test.asked, diff)
		}
	}
}

func TestWorkbooks(t *testing.T) {
	order := [][]any{
		{"Corner Market", nil, "PO", 4471}, {}, {"Item", "Vendor Item #", "Description", "Cases", "Price"},
		{1, "1616RG", "Kraut", 4, 1.125}, {2, 7.1e21, "Kimchi", "TBD"}, {3}, {nil, nil, "Total", 4}, {"And for the second store:"},
		{"SKU", "Qty"}, {"105GBR", 1},
	}
	const lines = "4: ref[1] sku[1616RG] name[Kraut] qty[4 case] price[1.125]\n5: ref[2] name[Kimchi] qty[case] ? ?\n10: sku[105GBR] qty[1]\n"
	notes, bare := [][]any{{"Terms"}, {"Net 30"}}, [][]any{{"1616RG", 4}, {"1616NK", 2}}
	for name, test := range map[string]struct {
		sheets [][][]any
		want   string
	}{
		"one sheet":       {[][][]any{order}, lines + "skipped 1 6 7 8\n"},
		"beside notes":    {[][][]any{notes, order, {}}, lines + "skipped 1 1 6 7 8\n"},
		"beside cells":    {[][][]any{order, bare}, lines + "skipped 1! 1 6 7 8\n"},
		"with no header":  {[][][]any{notes, bare}, "1: sku[1616RG] qty[4]\n2: sku[1616NK] qty[2]\nskipped 1\n"},
		"beside an order": {[][][]any{order, order}, `error: several sheets could hold the table: choose with --sheet among "Sheet1", "Sheet2"` + "\n"},
	} {
		if diff := cmp.Diff(test.want, readSummary(t, workbookOf(t, test.sheets...), feed.Options{})); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestADoubtQuotesWhatWasNotUnderstood(t *testing.T) {
	for text, want := range map[string]string{
		"SKU,Qty,Price\nA-1,4,TBD\n":           `The price "TBD" is not a number.`,
		"SKU;Qty\nA-1;1,800\n":                 `The quantity "1,800" could be 1800 or 1.800: write it without a thousands separator, or set the decimal mark.`,
		"SKU,Price,Currency\nA-1,€4,USD\n":     "The price is in EUR, but the currency is given as USD.",
		"Item,Qty\n1,4\n2,5\n":                 `The cell "1" may be the line's number, and no SKU.`,
		"4 x A-1\nSorry, cancel the A-1.\n":    `Row 2 says "Sorry, cancel the A-1", which may be about this line.`,
		"4 x A-1 if you have it\n":             `The word "if" in "4 x A-1 if you have it" may change what is ordered.`,
		"BEG*01*SA*77~PO1*1*4*CA***VN*A-1~":    `Segment 1 (BEG) marks order "77" as a cancellation, not as a new order.`,
		"BEG*00*SA*77~PO1*1*four*CA***VN*A-1~": `The quantity "four" in segment 2 (PO1) is not a number.`,
	} {
		order, err := Read(t.Context(), textFile("", text), feed.Options{})
		must(t, err)
		if diff := cmp.Diff([]string{want}, order.Lines[0].Doubts); diff != "" {
			t.Errorf("%q (-want +got):\n%s", text, diff)
		}
	}
}

func TestWhatIsNoOrderIsRefusedWithItsCause(t *testing.T) {
	for text, want := range map[string]string{
		",,\n,,\n": "the file is empty",
		strings.Repeat("SKU\n", maxUploadedOthers+1): "over the limit of 20000 rows that are no order lines",
		"%PDF-1.7\n":                      "this is a PDF",
		"<html><table>":                   "this is a web page",
		"S\x00K\x00U\x00\n\x00":           "UTF-16 without a byte order mark",
		"ST*850*1~\nPID*F****Gr\xf6\xdfe": "line 2: the text is not UTF-8",
	} {
		if got := readSummary(t, textFile("", text), feed.Options{}); !strings.Contains(got, want) {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestTheSkippedListSaysWhereItWasCut(t *testing.T) {
	text := strings.Repeat("Hello\n", maxSkipped+5) + strings.Repeat("Is A-1 any good?\n", maxSkipped+2) + "4 x A-1\n"
	order, err := Read(t.Context(), textFile("", text), feed.Options{})
	must(t, err)
	last := order.Skipped[len(order.Skipped)-1]
	if len(order.Lines) != 1 || len(order.Skipped) != 2*maxSkipped+1 || last.Row != maxSkipped+1 || !last.NeedsReview ||
		!strings.Contains(last.Reason, "7 more rows were skipped from here on, of which 2 may") {
		t.Errorf("%d lines and %d skipped rows, of which the last is %+v", len(order.Lines), len(order.Skipped), last)
	}
}

func TestRunningTextPastItsLimitIsListedUnread(t *testing.T) {
	order, err := Read(t.Context(), textFile("", "4 x A-1\n"+strings.Repeat("_"+strings.Repeat("x", 8<<10)+"\n", 64)+"4 x A-2\n"), feed.Options{})
	must(t, err)
	if last := order.Skipped[len(order.Skipped)-1]; len(order.Lines) != 1 || last.Text != "4 x A-2" || last.Reason != overBudget || !last.NeedsReview {
		t.Errorf("%d lines, and the last skipped row is %+v", len(order.Lines), last)
	}
}

func numberedTable(header string, lines int) string {
	var text strings.Builder
	text.WriteString(header)
	for i := 1; i <= lines; i++ {
		fmt.Fprintf(&text, "%d,A-%d,Hex Nut,%d\n", i, i, i%7+1)
	}
	return text.String()
}

func TestALongTableIsReadAlikeThroughoutInBoundedMemory(t *testing.T) {
	const lines = 5 * maxPendingRows
	liveBytes := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	for _, header := range []string{"Item,Part Number,Description,Qty\n", ""} {
		r, err := Open(t.Context(), textFile("po.csv", numberedTable(header, lines)), feed.Options{})
		must(t, err)
		var read int
		var early, late int64
		for batch, err := range r.Batches() {
			must(t, err)
			for _, l := range batch.Lines {
				if read++; l.SKU != fmt.Sprint("A-", read) || string(l.Quantity) != fmt.Sprint(read%7+1) || l.Doubts != nil || !batch.HasQuantities {
					t.Fatalf("line %d under %q is %+v", read, header, l)
				}
			}
			switch read {
			case domain.MaxLines:
				early = liveBytes()
			case lines - domain.MaxLines:
				late = liveBytes()
			}
		}
		if read != lines || late-early > 1<<19 {
			t.Errorf("under %q, %d lines were read and memory grew by %d bytes", header, read, late-early)
		}
	}
}

func BenchmarkRead(b *testing.B) {
	for name, text := range map[string]string{
		"table":   numberedTable("Line,SKU,Description,Qty\n", domain.MaxLines),
		"cells":   numberedTable("", domain.MaxLines),
		"printed": "Item     Description     Qty   Price\n" + strings.Repeat("1616RG   Garlic Kraut      4   18.00\n", domain.MaxLines),
		"mail":    strings.Repeat("2 cs 1616NK napa kimchi @ 21.00\n", domain.MaxLines),
		"x12":     strings.Repeat("PO1*1*3*CA*18**VN*1616RG~PID*F****GARLIC KRAUT~", domain.MaxLines),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				order, err := Read(b.Context(), textFile("", text), feed.Options{})
				if must(b, err); len(order.Lines) != domain.MaxLines {
					b.Fatal(len(order.Lines), "lines")
				}
			}
		})
	}
}
