package workbooktest

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
)

// Swollen is a workbook that fits in a request, and would cost far more than its size to read.
type Swollen struct {
	Name string
	// Refusal is part of the message that an upload of it gets.
	Refusal string
	Bytes   func() []byte
}

var (
	header = []any{"SKU", "Name", "Qty"}
	order  = Sheet([][]any{header, {"A", "Kraut", 1}})
)

const firstShared = Cell(`<c t="s"><v>0</v></c>`)

// rowsOf is a header with the XML of more rows under it.
func rowsOf(rows string) []string {
	return []string{strings.Replace(Sheet([][]any{header}), "</sheetData>", rows+"</sheetData>", 1)}
}

// besideOrder is a sound sheet, and a thousand others.
func besideOrder(sheet string) []string {
	return append([]string{order}, slices.Repeat([]string{sheet}, 1000)...)
}

func numbered(format string, count int) string {
	var xml strings.Builder
	for i := range count {
		fmt.Fprintf(&xml, format, i)
	}
	return xml.String()
}

func swollen(name, refusal string, book func() Book) Swollen {
	return Swollen{name, refusal, func() []byte { return book().Bytes() }}
}

var (
	repeat   = strings.Repeat
	longText = repeat("kraut ", 20_000)
)

// SwollenBooks has one for each way in which a workbook can expand.
var SwollenBooks = []Swollen{
	swollen("one long string in every row", "text is over the limit of 16 MiB", func() Book {
		rows := slices.Repeat([][]any{{"A", firstShared, 1}}, 1000)
		return Book{Sheets: []string{Sheet(append([][]any{header}, rows...))}, Strings: "<si><t>" + longText + "</t></si>"}
	}),
	swollen("one long string in every column", "the row is over the limit of 1 MiB", func() Book {
		return Book{Sheets: rowsOf("<row>" + repeat(string(firstShared), 2000) + "</row>"), Strings: "<si><t>" + longText + "</t></si>"}
	}),
	swollen("one long string in every sheet", "limit of 16 MiB", func() Book {
		sheet := Sheet(slices.Repeat([][]any{{1, firstShared}}, 20))
		return Book{Sheets: besideOrder(sheet), Strings: "<si><t>" + longText + "</t></si>"}
	}),
	swollen("one long cell merged over every row", "text is over the limit of 16 MiB", func() Book {
		rows := slices.Repeat([][]any{{"A", nil, 1}}, 999)
		return Book{Sheets: []string{Sheet(append([][]any{header, {"A", longText, 1}}, rows...), "B2:B1048576")}}
	}),
	swollen("styles", "more styles than the limit of 100,000", func() Book {
		return Book{Sheets: []string{order}, Styles: "<cellXfs>" + repeat("<xf/>", 3_000_000) + "</cellXfs>"}
	}),
	swollen("number formats", "number formats are over the limit", func() Book {
		return Book{Sheets: []string{order}, Styles: "<numFmts>" + numbered(`<numFmt numFmtId="164" formatCode="%d`+repeat("0-", 400)+`"/>`, 20_000) + "</numFmts>"}
	}),
	swollen("empty cells in one row", "more columns than the limit of 2000", func() Book {
		return Book{Sheets: rowsOf("<row>" + repeat("<c/>", 7_000_000) + "</row>")}
	}),
	swollen("empty cells in many rows", "more cells than the limit of 1,000,000", func() Book {
		return Book{Sheets: rowsOf(repeat("<row>"+repeat("<c/>", 1000)+"</row>", 7000))}
	}),
	swollen("empty rows", "more rows in a sheet than the limit of 1,048,576", func() Book {
		return Book{Sheets: rowsOf(repeat("<row/>", 5_000_000))}
	}),
	swollen("a cell in the last column", "more columns than the limit of 2000", func() Book {
		return Book{Sheets: rowsOf(repeat(`<row><c r="XFD"><v>1</v></c></row>`, 100_000))}
	}),
	swollen("a far cell in every row", "more cells than the limit of 1,000,000", func() Book {
		return Book{Sheets: rowsOf(repeat(`<row><c r="BXX"><v>1</v></c></row>`, 100_000))}
	}),
	swollen("a far cell in every sheet", "first rows than the limit of 300,000", func() Book {
		return Book{Sheets: besideOrder("<sheetData>" + repeat(`<row><c r="BXX"><v>1</v></c></row>`, 29) + "</sheetData>")}
	}),
	swollen("runs of rich text", "a cell is over the limit of 1 MiB", func() Book {
		return Book{Sheets: rowsOf("<row>" + string(firstShared) + "</row>"), Strings: "<si>" + repeat("<r><t>a</t></r>", 2_000_000) + "</si>"}
	}),
	swollen("shared strings", "more shared strings than the limit of 1,000,000", func() Book {
		return Book{Sheets: rowsOf("<row>" + string(firstShared) + "</row>"), Strings: repeat("<si/>", 6_000_000)}
	}),
	swollen("sheets", "more sheets than the limit of 2,000", func() Book {
		return Book{Sheets: []string{order}, Settings: "<sheets>" + repeat(`<sheet name="a"/>`, 1_500_000) + "</sheets>"}
	}),
	swollen("one sheet under many names", "damaged", func() Book {
		return Book{Sheets: rowsOf(repeat("<x/>", 5_000_000)), Settings: "<sheets>" + numbered(`<sheet name="%d" r:id="s1"/>`, 1000) + "</sheets>"}
	}),
	swollen("merges", "more merged cells than the limit of 100,000", func() Book {
		return Book{Sheets: []string{Sheet([][]any{header, {"A"}}, slices.Repeat([]string{"A2:XFD1048576"}, 900_000)...)}}
	}),
	swollen("attributes", "a tag in the workbook's XML is over the limit of 1 MiB", func() Book {
		return Book{Sheets: rowsOf("<row" + repeat(` a=""`, 6_000_000) + "/>")}
	}),
	swollen("nesting", "nested over the limit of 100 levels", func() Book {
		return Book{Sheets: rowsOf(repeat("<a>", 10_000_000))}
	}),
	swollen("links", "more parts than the limit of 20,000", func() Book {
		return Book{Sheets: []string{order}, Parts: map[string]string{"_rels/.rels": "<Relationships>" + repeat("<Relationship/>", 2_000_000) + "</Relationships>"}}
	}),
	swollen("padding", "unpacks to over the limit of 32 MiB", func() Book {
		return Book{Sheets: rowsOf(repeat(" ", 40<<20))}
	}),
	{"a size that is understated", "damaged", func() []byte {
		content := Book{Sheets: rowsOf(repeat(" ", 40<<20))}.Bytes()
		// In the archive's directory, a part's unpacked size lies so many bytes before its name.
		const sizeBeforeName = 22
		binary.LittleEndian.PutUint32(content[bytes.LastIndex(content, []byte("xl/worksheets/sheet1.xml"))-sizeBeforeName:], 1000)
		return content
	}},
}
