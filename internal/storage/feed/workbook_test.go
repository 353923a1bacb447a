package feed

import (
	"archive/zip"
	"bytes"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/onepart/onepart/internal/harness/workbooktest"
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

func fileOf(book workbooktest.Book) *File { return NewFile("items.xlsx", book.Bytes()) }

func TestAMergedPriceIsThatOfEachRow(t *testing.T) {
	file := fileOf(workbooktest.Book{Sheets: []string{workbooktest.Sheet([][]any{
		{"Price list"}, {},
		{"SKU", "Name", "Price"}, {nil, nil, nil, nil},
		{"A", "Kraut", 18.5}, {"B"}, {"C", "Beets"},
		{"D", "Kimchi", 21}, {},
		{"E", "Carrots"},
	}, "A1:C2", "A3:A4", "B3:B4", "C3:C4", "C5:C7", "B5:B6", "A8:A9", "B8:B9", "C8:C9")}})
	wantRows(t, file, Options{}, "A|Kraut|A||18.5", "B|Kraut|B||18.5", "C|Beets|C||18.5", "D|Kimchi|D||21", "E|Carrots|E||0")
}

func TestAMergedHeaderIsNoRecord(t *testing.T) {
	file := fileOf(workbooktest.Book{Sheets: []string{workbooktest.Sheet([][]any{
		{"SKU", "Name", "Weight"}, {nil, nil, "net", "gross"}, {"A", "Kraut"},
		{"SKU", "Name", "Weight"}, {nil, nil, "net", "gross"},
	}, "A1:A2", "B1:B2", "C1:D1", "A4:A5")}})
	wantRows(t, file, Options{}, "2: the row has n…", "A|Kraut|A||0", "5: the row has n…")
}

func TestTotalsUnderAMergedCell(t *testing.T) {
	file := fileOf(workbooktest.Book{Sheets: []string{workbooktest.Sheet([][]any{
		{"Group", "SKU", "Price"}, {"Ferments", "A", 18}, {nil, "Total", 18},
	}, "A2:A3")}})
	wantRows(t, file, Options{}, "A||A||18")
}

// sheetCellsOf has one cell under each format.
func sheetCellsOf(t *testing.T, value any, formats ...any) []Cell {
	t.Helper()
	var cells []any
	for i := range formats {
		cells = append(cells, workbooktest.Styled(i+1, value))
	}
	book, err := OpenWorkbook(fileOf(workbooktest.Book{Sheets: []string{workbooktest.Sheet([][]any{cells})}, Styles: workbooktest.Formats(formats...)}), Options{})
	must(t, err)
	defer book.Close()
	for row, err := range book.Preview("Sheet1") {
		must(t, err)
		return row.Cells
	}
	return nil
}

func TestTheCurrencyOfAFormat(t *testing.T) {
	for want, formats := range map[string][]any{
		"EUR": {
			`#,##0.00\ "€"`, `€0.00`, `\€\ 0`, `[$€-407]\ 0.00`, `0.00\ [$€-x-euro2]`, `[$EUR]\ 0`, `0.00 EUR`, `0.00" €/kg"`, `General" €"`,
			`_-* #,##0.00\ "€"_-;\-* #,##0.00\ "€"_-;_-* "-"??\ "€"_-;_-@_-`,
		},
		"USD": {`[$USD]\ #,##0.00`, `"US$"0`},
		"$":   {`$#,##0.00`, `[$$-409]0.00`, `_("$"* #,##0.00_)`},
		"CHF": {`"CHF"\ 0.00`, `[$CHF-807]\ 0`, `[$SFr.-807]\ 0`},
		"GBP": {`"£"0.00;[Red]\-"£"0.00`, `[$£-809]0`},
		"¥":   {`"¥"#,##0`, `[$￥-411]0`},
		"BRL": {`\R\$\ 0.00`},
		"HUF": {`0\ [$Ft-40E]`},
		"":    {`[$-409]0.00`, `0.00_€`, `0.0 "ft"`, `0 "kgs"`, `0.00`, 5, 7, 8, 42, 44},
	} {
		for i, cell := range sheetCellsOf(t, 18.5, formats...) {
			if value, currency, flaw := new(Numbers).Read(cell); value.String() != "18.5" || currency != want || flaw != "" {
				t.Errorf("%v gave %s, %q and %q, want %q", formats[i], value, currency, flaw, want)
			}
		}
	}
	if _, _, flaw := new(Numbers).Read(sheetCellsOf(t, 18.5, `[$₮-450]0`)[0]); !strings.Contains(flaw, "a currency that is not known") {
		t.Errorf("an unknown sign gave %q", flaw)
	}
}

func TestWhereAFormatsWordsCount(t *testing.T) {
	cells := sheetCellsOf(t, 750, `0" ml"`, `"EAN "00000`, `"EAN13 "0`)
	code, _ := cells[0].Code()
	padded, _ := cells[1].Barcode()
	plain, _ := cells[2].Barcode()
	if got, want := []string{code, cells[0].Shown(), cells[1].Shown(), padded, plain}, []string{"750 ml", "750", "EAN 00750", "00750", "750"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestCodesAndFormulasAsTheSheetShowsThem(t *testing.T) {
	const zero = workbooktest.Cell("<c><f>D2*2</f><v>0</v></c>")
	book := workbooktest.Book{Styles: workbooktest.Formats(`"SKU-"0000`, `000\.000`), Sheets: []string{workbooktest.Sheet([][]any{
		{"SKU", "Price"}, {workbooktest.Styled(1, 32), 0}, {workbooktest.Styled(2, 12345), zero},
	})}}
	book.Settings = `<calcPr calcId="191029"/>`
	wantRows(t, fileOf(book), Options{}, "SKU-0032||SKU-0032||0", "012.345||012.345||0")
	book.Settings = `<calcPr fullCalcOnLoad="1"/>`
	wantRows(t, fileOf(book), Options{}, "SKU-0032||SKU-0032||0", `3: column "Price": "" is a formula with no saved value…`)
}

func TestAnUploadCannotSwell(t *testing.T) {
	for _, book := range workbooktest.SwollenBooks {
		t.Run(book.Name, func(t *testing.T) {
			wantError(t, NewFile("upload", book.Bytes()), Options{IsUpload: true}, book.Refusal)
		})
	}
}

func TestALargerUploadMayUnpackFurther(t *testing.T) {
	picture := make([]byte, 2<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(picture) // it never fails
	sheet := workbooktest.Sheet([][]any{{"SKU"}, {"A"}}) + strings.Repeat(" ", MaxUploadBytes)
	wantRows(t, fileOf(workbooktest.Book{Sheets: []string{sheet}, Parts: map[string]string{"xl/media/a.png": string(picture)}}), Options{IsUpload: true}, "A||A||0")
}
