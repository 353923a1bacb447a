package xlsx

import (
	"bytes"
	"testing"

	"github.com/xuri/excelize/v2"
)

// BenchmarkRows opens a workbook and goes through its rows once, under their formats.
func BenchmarkRows(b *testing.B) {
	const length = 100_000
	content := longBook(length).Bytes()
	b.Run("xlsx", func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			book, err := Open(bytes.NewReader(content), int64(len(content)), testOptions(b))
			must(b, err)
			rows, err := book.Sheets[0].Rows()
			must(b, err)
			for _, err := range rows {
				if err != nil {
					b.Fatal(err)
				}
			}
			must(b, book.Close())
		}
	})
	b.Run("excelize", func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			book, err := excelize.OpenReader(bytes.NewReader(content))
			must(b, err)
			rows, err := book.Rows("Sheet1")
			must(b, err)
			for rows.Next() {
				if _, err := rows.Columns(); err != nil {
					b.Fatal(err)
				}
			}
			must(b, rows.Close())
			must(b, book.Close())
		}
	})
}
