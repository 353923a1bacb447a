package xlsx

import (
	"bytes"
	"encoding/xml"
	"strings"
	"testing"

	"github.com/onepart/onepart/internal/harness/workbooktest"
)

// FuzzSheet wants any sheet to be refused, or to give rows in order and within the limits.
func FuzzSheet(f *testing.F) {
	f.Add(workbooktest.Sheet([][]any{{"a", workbooktest.Styled(1, 1.5)}, {2}}, "B1:C9"), "<si><r><t>a</t></r></si>", `"SKU-"0000`)
	f.Add(`<sheetData><row r="3"><c r="B3" s="1" t="s"><f t="array" ref="B3:C4"/><v>0</v></c></row></sheetData>`, "<si><t>_x0041_</t></si>", `[h]:mm;@`)
	f.Fuzz(func(t *testing.T, sheet, shared, format string) {
		content, options := workbooktest.Book{Sheets: []string{sheet}, Strings: shared, Styles: workbooktest.Formats(format)}.Bytes(), testOptions(t)
		book, err := Open(bytes.NewReader(content), int64(len(content)), options)
		if err != nil {
			return
		}
		defer book.Close()
		rows, err := book.Sheets[0].Rows()
		if err != nil {
			return
		}
		last := 0
		for row, err := range rows {
			if err == nil && (row.Line <= last || len(row.Cells) == 0 || len(row.Cells) > options.Columns) {
				t.Fatalf("after line %d came %+v", last, row)
			}
			last = row.Line
		}
	})
}

// FuzzFormat wants no format to change a number, or to drop a digit from a code.
func FuzzFormat(f *testing.F) {
	for _, code := range []string{`"SKU-"0000`, `000\.0#`, `[<9]#,##0.00 [$€-407];General`, `d-mmm [h]:mm:ss.0 AM/PM`, `# ?/?`} {
		f.Add(code, "12345.678")
	}
	f.Fuzz(func(t *testing.T, code, stored string) {
		cell := formatted(t, code, stored)
		plain, _, _ := plainNumber(stored)
		if cell.Kind != Number {
			return
		}
		left := strings.ReplaceAll(plain, ".", "")
		for _, r := range cell.Code {
			left = strings.TrimPrefix(left, string(r))
		}
		if cell.Text != plain || cell.Code != "" && left != "" {
			t.Fatalf("%s gave %+v", plain, cell)
		}
	})
}

// FuzzScanner wants the same text as encoding/xml finds, wherever that finds the XML sound.
func FuzzScanner(f *testing.F) {
	f.Add(`a&amp;&#x41;<b c='>'>d<!-- ' --></b><![CDATA[<]]><?p ?>` + "\r\n")
	f.Fuzz(func(t *testing.T, inner string) {
		document := "<t>" + inner + "</t>"
		decoder, want := xml.NewDecoder(strings.NewReader(document)), ""
		for depth := 0; decoder.InputOffset() == 0 || depth > 0; {
			token, err := decoder.Token()
			switch token := token.(type) {
			case xml.StartElement:
				depth++
			case xml.EndElement:
				depth--
			case xml.CharData:
				want += string(token)
			case xml.Directive:
				return // a workbook has none
			}
			if err != nil || depth > maxDepth {
				return
			}
		}
		s := newScanner(strings.NewReader(document))
		s.enterRoot()
		if got := string(s.appendText(nil)); got != want || s.err != nil {
			t.Fatalf("got %q and %v, want %q", got, s.err, want)
		}
	})
}
