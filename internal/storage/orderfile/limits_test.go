package orderfile

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/harness/workbooktest"
	"github.com/onepart/onepart/internal/storage/feed"
)

func TestAnUploadedWorkbookHoldsNoMoreThanAnOrder(t *testing.T) {
	sheetOf := func(rows int, name string) string {
		return workbooktest.Sheet(append([][]any{{"SKU", "Name"}}, slices.Repeat([][]any{{"A", name}}, rows)...))
	}
	long := strings.Repeat("kraut ", 1000)
	for _, c := range []struct {
		sheets []string
		want   error
	}{
		{[]string{sheetOf(400, long)}, errTooMuchText},
		{slices.Repeat([]string{sheetOf(20, long)}, 20), errTooMuchInSheets},
		{slices.Repeat([]string{sheetOf(99, "Kraut")}, 220), errTooMuchInSheets},
	} {
		file := feed.NewFile("po.xlsx", workbooktest.Book{Sheets: c.sheets}.Bytes())
		if _, err := Read(t.Context(), file, feed.Options{}); !errors.Is(err, c.want) {
			t.Errorf("got %v, want %v", err, c.want)
		}
	}
}

func TestAnAnswerRepeatsOnlyTheStartOfALongCell(t *testing.T) {
	long := strings.Repeat("x", 100_000)
	order, err := Read(t.Context(), textFile("po.csv", "SKU,Name,Unit,Pack\nA,"+long+","+long+","+long+"\n"), feed.Options{})
	must(t, err)
	line, want := order.Beside(make([]domain.LineResult, 1))[0].Line, long[:maxSkippedText]+"…"
	if line.Name != want || line.Unit != want || line.Pack != want {
		t.Errorf("the answer has %d, %d and %d bytes", len(line.Name), len(line.Unit), len(line.Pack))
	}
}

func TestAnUploadedX12DocumentIsBoundInSegments(t *testing.T) {
	file := textFile("po.edi", "ST*850*1~BEG*00*SA*1~"+strings.Repeat("Z~", maxUploadedSegments))
	if _, err := Read(t.Context(), file, feed.Options{}); !errors.Is(err, errTooManySegments) {
		t.Errorf("got %v", err)
	}
}
