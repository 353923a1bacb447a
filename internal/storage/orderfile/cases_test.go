package orderfile

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/onepart/onepart/internal/storage/feed"
)

var update = flag.Bool("update", false, "write what is read into the cases in testdata, to be checked in the diff")

// In a case, the order stands above this row and what is read from it below.
const divider = "=>\n"

// summary has a row for each line, with a ? for each doubt, and one for the skipped rows, with a ! where they need review.
func summary(order *Order) string {
	var text strings.Builder
	for _, l := range order.Lines {
		fmt.Fprintf(&text, "%d:", l.Row)
		for _, field := range [][2]string{
			{"ref", strings.Trim(string(l.Ref), `"`)}, {"sku", l.SKU}, {"upc", l.UPC}, {"theirs", l.CustomerSKU}, {"name", l.Name}, {"pack", l.Pack},
			{"qty", strings.TrimSpace(string(l.Quantity) + " " + l.Unit)}, {"price", strings.TrimSpace(string(l.Price) + " " + l.Currency)},
			{"per", strings.TrimSpace(string(l.PricePer) + " " + l.PriceUnit)}, {"fault", l.Fault},
		} {
			if field[1] != "" {
				fmt.Fprintf(&text, " %s[%s]", field[0], field[1])
			}
		}
		fmt.Fprintln(&text, strings.Repeat(" ?", len(l.Doubts)))
	}
	if len(order.Skipped) > 0 {
		text.WriteString("skipped")
		for _, row := range order.Skipped {
			if fmt.Fprint(&text, " ", row.Row); row.NeedsReview {
				text.WriteString("!")
			}
		}
		text.WriteString("\n")
	}
	return text.String()
}

func readSummary(t *testing.T, file *feed.File, options feed.Options) string {
	order, err := Read(t.Context(), file, options)
	if err != nil {
		return "error: " + err.Error() + "\n"
	}
	return summary(order)
}

func archives(t testing.TB) map[string]*txtar.Archive {
	paths, err := filepath.Glob("testdata/*.txtar")
	must(t, err)
	byPath := map[string]*txtar.Archive{}
	for _, path := range paths {
		byPath[path], err = txtar.ParseFile(path)
		must(t, err)
	}
	return byPath
}

func TestOrdersAsTheyArrive(t *testing.T) {
	for path, archive := range archives(t) {
		for i, file := range archive.Files {
			input, want, _ := strings.Cut(string(file.Data), divider)
			got := readSummary(t, textFile(file.Name, input), feed.Options{})
			archive.Files[i].Data = []byte(input + divider + got)
			if diff := cmp.Diff(want, got); diff != "" && !*update {
				t.Errorf("%s: %s (-want +got):\n%s", path, file.Name, diff)
			}
			if fromWindows := readSummary(t, textFile(file.Name, "\ufeff"+strings.ReplaceAll(input, "\n", "\r\n")), feed.Options{}); fromWindows != got {
				t.Errorf("%s: %s, as Windows saves it:\n%s", path, file.Name, cmp.Diff(got, fromWindows))
			}
		}
		if *update {
			must(t, os.WriteFile(path, txtar.Format(archive), 0o644))
		}
	}
}

// Each row of the file is a sentence, and after the arrow what is read from it.
func TestSentences(t *testing.T) {
	const path, arrow = "testdata/sentences.txt", "  =>  "
	content, err := os.ReadFile(path)
	must(t, err)
	var updated strings.Builder
	for row := range strings.Lines(string(content)) {
		sentence, want, _ := strings.Cut(strings.TrimSpace(row), arrow)
		// Without a second line, all of a text would need review.
		order, err := Read(t.Context(), textFile("mail.txt", sentence+"\n\n4 x Z-9\n"), feed.Options{})
		must(t, err)
		order.Lines = order.Lines[:len(order.Lines)-1]
		got := strings.NewReplacer("1: ", "", "skipped 1!", "to review", "skipped 1", "skipped", "\n", "; ").Replace(strings.TrimSpace(summary(order)))
		if got != want && !*update {
			t.Errorf("%s\n got %s\nwant %s", sentence, got, want)
		}
		updated.WriteString(sentence + arrow + got + "\n")
	}
	if *update {
		must(t, os.WriteFile(path, []byte(updated.String()), 0o644))
	}
}
