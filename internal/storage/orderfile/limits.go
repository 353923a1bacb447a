package orderfile

import (
	"fmt"
	"iter"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/storage/feed"
)

// Text is slow to read and the answer repeats it, so a request has limits apart from that on its size.
const (
	// maxUploadedText is in bytes of running text.
	maxUploadedText = 256 << 10
	// maxUploadedOthers counts the rows that are headers or are skipped.
	maxUploadedOthers = 20_000
	// maxUploadedSegments bounds an X12 document, which is held whole.
	maxUploadedSegments = 50_000
	// maxUploadedSheetText is in bytes of a workbook's cells. No other format holds much more than its own size.
	maxUploadedSheetText = 2 << 20
)

var (
	// ErrTooManyLines is Read's error for an order that one call to Match cannot take.
	ErrTooManyLines = fmt.Errorf("the order is over the limit of %d lines", domain.MaxLines)

	errTooManyOthers   = fmt.Errorf("the order is over the limit of %d rows that are no order lines", maxUploadedOthers)
	errTooManySegments = fmt.Errorf("the X12 document is over the limit of %d segments", maxUploadedSegments)
	errTooMuchText     = fmt.Errorf("the order's cells are over the limit of %d MiB of text, counting a shared or merged cell each time that it is used", maxUploadedSheetText>>20)

	errTooMuchInSheets = feed.OptionError(0, "sheet", fmt.Sprintf(
		"the sheets' first rows are together over the limit of %d rows, %d MiB of text or %d KiB of running text: ",
		domain.MaxLines+maxUploadedOthers, maxUploadedSheetText>>20, maxUploadedText>>10), "choose one with --sheet", "choose the sheet by its name")
)

// sheetSize is how much of a workbook has been read.
type sheetSize struct{ rows, text, runningText int }

func (s *sheetSize) add(row feed.Row) {
	before := s.text
	for _, cell := range row.Cells {
		s.text += max(len(cell.Text), len(cell.Shown()))
	}
	if s.text > before {
		s.rows++
	}
}

func (s *sheetSize) isOverLimit() bool {
	return s.text > maxUploadedSheetText || s.runningText > maxUploadedText || s.rows > domain.MaxLines+maxUploadedOthers
}

// checkSheetSize leaves the rows to be counted as they are read, when it is known which are lines.
func checkSheetSize(rows iter.Seq2[feed.Row, error]) error {
	var size sheetSize
	for row, err := range rows {
		switch size.add(row); {
		case err != nil:
			return err
		case size.text > maxUploadedSheetText:
			return errTooMuchText
		}
	}
	return nil
}
