package feed

import (
	"archive/zip"
	"bytes"
	"io"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

// formatted is a number under a number format.
type formatted struct {
	value  float64
	format string
}

type formula string

type sheet struct {
	name   string
	hidden bool
	rows   [][]any
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func workbookOf(t *testing.T, sheets ...sheet) *File {
	t.Helper()
	book := excelize.NewFile()
	defer book.Close()
	must(t, book.SetSheetName("Sheet1", sheets[0].name))
	for _, s := range sheets {
		_, err := book.NewSheet(s.name)
		must(t, err)
		must(t, book.SetSheetVisible(s.name, !s.hidden))
		for y, row := range s.rows {
			for x, value := range row {
				cell, _ := excelize.CoordinatesToCellName(x+1, y+1)
				switch value := value.(type) {
				case formula:
					must(t, book.SetCellFormula(s.name, cell, string(value)))
				case formatted:
					style, err := book.NewStyle(&excelize.Style{CustomNumFmt: &value.format})
					must(t, err)
					must(t, book.SetCellValue(s.name, cell, value.value))
					must(t, book.SetCellStyle(s.name, cell, cell, style))
				default:
					must(t, book.SetCellValue(s.name, cell, value))
				}
			}
		}
	}
	content, err := book.WriteToBuffer()
	must(t, err)
	return NewFile("upload", content.Bytes())
}

// rewritten edits the XML of the first sheet.
func rewritten(t *testing.T, file *File, edit func(string) string) *File {
	t.Helper()
	archive, err := zip.NewReader(file.content, file.Size)
	must(t, err)
	var content bytes.Buffer
	out := zip.NewWriter(&content)
	for _, part := range archive.File {
		if part.Name != "xl/worksheets/sheet1.xml" {
			must(t, out.Copy(part))
			continue
		}
		old, err := part.Open()
		must(t, err)
		text, err := io.ReadAll(old)
		must(t, err)
		w, err := out.Create(part.Name)
		must(t, err)
		_, err = io.WriteString(w, edit(string(text)))
		must(t, err)
	}
	must(t, out.Close())
	return NewFile(file.Name, content.Bytes())
}

func TestSheetCells(t *testing.T) {
	file := workbookOf(t, sheet{name: "Items", rows: [][]any{
		{"Price list"},
		{},
		{nil, "SKU", "UPC", "Price"},
		{nil, formatted{31, "0000"}, 869982000053, formatted{18.456, "$#,##0.00"}},
		{nil, formatted{12.5, "0.000"}, formatted{12345678905, "0-00000-00000-0"}, 1.125},
		{nil, formatted{1234, "#,##0.00"}, formatted{869982000053, "0.00E+00"}, 0.30000000000000004},
		{nil, "123456789012345678", "0123", "$1,234.50"},
		{nil, "12.500", nil, "1,800"},
		{nil, formatted{45296, "d-mmm"}},
		{nil, 1234567890123450000.0},
		{nil, "A", "7.12345E+11"},
		{nil, "B", nil, formula("2*9")},
		{nil, "C", nil, formatted{45296, "yyyy-mm-dd"}},
		{nil, "Total", nil, formula("SUM(D4:D13)")},
	}})
	wantRows(t, file, Options{},
		"0031||0031|869982000053|18.456",
		"12.500||12.500|0-12345-67890-5|1.125",
		"1234||1234|869982000053|0.3",
		"123456789012345678||123456789012345678|0123|1234.5",
		"12.500||12.500||1800",
		`9: column "SKU": "5-Jan" was turned into a date…`,
		`10: column "SKU": "1234567890123450000" is stored as a number…`,
		`11: column "UPC": "7.12345E+11" is in scientific notation…`,
		`12: column "Price": "" is a formula with no saved value…`,
		`13: column "Price": "2024-01-05" is not a number`,
	)
}

func TestNumbersAsOtherWritersStoreThem(t *testing.T) {
	file := workbookOf(t, sheet{name: "Items", rows: [][]any{{"SKU", "UPC", "Price"}, {"A", 111, 222}}})
	wantRows(t, rewritten(t, file, strings.NewReplacer("<v>111", "<v>8.69982000053E+11", "<v>222", "<f>B2*2</f><v>18.899999999999999").Replace),
		Options{}, "A||A|869982000053|18.9")
}

func TestSheetChoice(t *testing.T) {
	notes := sheet{name: "Notes", rows: [][]any{{"Code"}, {"See the next sheet"}}}
	items := func(name, sku string, hidden bool) sheet {
		return sheet{name, hidden, [][]any{{"SKU", "Name"}, {sku, "Kraut"}}}
	}
	wantRows(t, workbookOf(t, notes, items("Old", "O", true), items("New", "N", false)), Options{}, "N|Kraut|N||0")
	two := workbookOf(t, items("East", "E", false), items("West", "W", false))
	wantError(t, two, Options{}, `choose with --sheet among "East", "West"`)
	wantRows(t, two, Options{Sheet: "west"}, "W|Kraut|W||0")
	wantError(t, two, Options{Sheet: "North"}, `there is no sheet "North", only "East", "West"`)
}

func TestDamagedWorkbooksAreRefused(t *testing.T) {
	file := workbookOf(t, sheet{name: "Items", rows: [][]any{{"SKU"}, {"A"}, {"B"}}})
	cut := rewritten(t, file, func(text string) string { return text[:strings.LastIndex(text, "<row")] })
	wantError(t, cut, Options{}, `sheet "Items" is damaged or cut short`)

	swollen := rewritten(t, file, func(text string) string { return text + strings.Repeat(" ", MaxUploadBytes) })
	wantError(t, swollen, Options{}, "unpacks to over the limit of 200 times its size")
	if _, err := OpenTable(swollen, recordSchema(nil), Options{IsUpload: true}); err == nil || !strings.Contains(err.Error(), "limit of 32 MiB") {
		t.Errorf("an upload gave %v", err)
	}
}
