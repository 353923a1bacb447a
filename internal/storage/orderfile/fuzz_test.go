package orderfile

import (
	"io"
	"os"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/shopspring/decimal"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/storage/feed"
)

// FuzzText holds that no row with a letter or digit is lost: it is part of a line, of a header or of what was skipped.
func FuzzText(f *testing.F) {
	for _, archive := range archives(f) {
		for _, file := range archive.Files {
			input, _, _ := strings.Cut(string(file.Data), divider)
			f.Add(input)
		}
	}
	sentences, err := os.ReadFile("testdata/sentences.txt")
	must(f, err)
	for row := range strings.Lines(string(sentences)) {
		sentence, _, _ := strings.Cut(row, "  =>")
		f.Add(sentence)
	}
	f.Fuzz(func(t *testing.T, text string) {
		file := textFile("order.txt", text)
		r, err := Open(t.Context(), file, feed.Options{})
		if err != nil || r.source.isX12 || r.source.objects != nil {
			return
		}
		isAccounted, isHeader, lines := map[int]bool{}, map[int]bool{}, 0
		must(t, r.source.walk(r.newWalker(&r.numbers, func(e entry) error {
			for number := e.first; number <= e.last; number++ {
				isAccounted[number] = true
			}
			switch {
			case e.line != nil:
				lines++
				checkLine(t, e.line)
			case e.skipped == nil:
				isHeader[e.first] = true
			case e.skipped.Reason == "" || e.skipped.Text == "" || !utf8.ValidString(e.skipped.Text):
				t.Errorf("skipped without its text or a reason: %+v", e.skipped)
			}
			return nil
		})))
		if lines != r.LineCount {
			t.Errorf("%d lines were counted, and %d read", r.LineCount, lines)
		}
		number := 0
		for row := range file.Lines("") {
			if number++; hasText(row) && !isAccounted[number] {
				t.Errorf("row %d, %q, is lost", number, row)
			}
			// A header must not be the way in which a line gets lost.
			if isHeader[number] && strings.Contains(row, "4 x 1616RG") && number > 1 {
				t.Errorf("row %d, %q, was taken for a header", number, row)
			}
		}
		for batch, err := range r.Batches() {
			must(t, err)
			must(t, batch.WriteCSV(io.Discard, make([]domain.LineResult, len(batch.Lines))))
		}
	})
}

func checkLine(t *testing.T, line *Line) {
	t.Helper()
	for _, number := range []string{string(line.Quantity), string(line.Price), string(line.PricePer)} {
		if value, err := decimal.NewFromString(number); number != "" && (err != nil || value.String() != number) {
			t.Errorf("row %d has the number %q", line.Row, number)
		}
	}
	if !utf8.ValidString(line.SKU + line.UPC + line.CustomerSKU + line.Name + line.Pack + line.Unit + line.Text) {
		t.Errorf("row %d has a broken character: %+v", line.Row, line)
	}
}
