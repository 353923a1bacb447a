package xlsx

import (
	"bytes"
	"errors"
	"fmt"
	"iter"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/onepart/onepart/internal/harness/workbooktest"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func testOptions(t testing.TB) Options {
	return Options{
		Limits:     Limits{Bytes: 1 << 30, Text: 1 << 30, Cells: 1 << 24, TopCells: 1000, Entries: 1000, Columns: 100, RowBytes: 1 << 20},
		NewScratch: func() (Scratch, error) { return os.CreateTemp(t.TempDir(), "") },
		Currency: func(text string, isDeclared bool) string {
			if isDeclared || text == "€" || text == "RM" {
				return text
			}
			return ""
		},
	}
}

func open(t testing.TB, book workbooktest.Book) *Book {
	t.Helper()
	content := book.Bytes()
	opened, err := Open(bytes.NewReader(content), int64(len(content)), testOptions(t))
	must(t, err)
	t.Cleanup(func() { must(t, opened.Close()) })
	return opened
}

// linesOf spells each row as its line and its cells' texts.
func linesOf(t testing.TB, rows iter.Seq2[Row, error]) (lines []string) {
	t.Helper()
	for row, err := range rows {
		if err != nil {
			t.Fatal(err)
		}
		texts := make([]string, len(row.Cells))
		for i, cell := range row.Cells {
			if texts[i] = cell.Text; cell.Kind == Uncalculated {
				texts[i] = "?"
			}
		}
		lines = append(lines, fmt.Sprint(row.Line, ": ", strings.Join(texts, "|")))
	}
	return lines
}

func wantRows(t *testing.T, book workbooktest.Book, want ...string) {
	t.Helper()
	rows, err := open(t, book).Sheets[0].Rows()
	must(t, err)
	for range 2 {
		if diff := cmp.Diff(want, linesOf(t, rows)); diff != "" {
			t.Errorf("(-want +got):\n%s", diff)
		}
	}
}

func TestCellsAsWritersSpellThem(t *testing.T) {
	wantRows(t, workbooktest.Book{
		Strings: `<si><r><rPr><b/></rPr><t>Red </t></r><r><t xml:space="preserve">kraut </t></r></si><si/>` +
			`<si><t>東京</t><rPh><t>トウキョウ</t></rPh></si><si><t>a_x000D_&#10;b_x005F_x0041_ _xD83E__xDD6C_</t></si>`,
		Sheets: []string{`<!-- it's <row> --><x:sheetData>
			<x:row r="2" note='a > b'><x:c r="B2" t = "s"><x:v>0</x:v></x:c><c t="s"><v>1</v></c><c t="s"><v> 2 </v></c><c r="XFD2" s="9"/></x:row>
			<row><c t="s"><v>3</v></c><c t="inlineStr"><is><t><![CDATA[<b>&]]> &amp;&#x41;</t></is></c></row>
			<row r="5"/>
			<row r="9"><c t="b"><v>1</v></c><c t="e"><v>#N/A</v></c><c t="d"><v>2024-01-05</v></c><c t="str"><f>A1</f><v>x</v></c></row>
			<row><c><v>18.899999999999999</v></c><c><v>8.69982000053E+11</v></c><c><v>12.0</v></c><c><v>007</v></c><c><v>NaN</v></c><c><v>1E-3</v></c></row>
		</x:sheetData>`},
	}, "2: |Red kraut||東京", "3: a\r\nb_x0041_ 🥬|<b>& &A", "9: TRUE|#N/A|2024-01-05|x", "10: 18.9|869982000053|12|007|NaN|0.001")
}

func TestPartsInOtherEncodings(t *testing.T) {
	const sheet = `<worksheet><sheetData><row><c t="str"><v>Größe</v></c></row></sheetData></worksheet>`
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(`<?xml version="1.0" encoding="UTF-16"?>` + sheet)
	must(t, err)
	latin := `<?xml version="1.0" encoding="ISO-8859-1"?>` + strings.Replace(sheet, "öß", "\xf6\xdf", 1)
	for _, part := range []string{"\uFEFF" + sheet, wide, latin} {
		wantRows(t, workbooktest.Book{Sheets: []string{""}, Parts: map[string]string{"xl/worksheets/sheet1.xml": part}}, "1: Größe")
	}
}

func TestMergedCells(t *testing.T) {
	wantRows(t, workbooktest.Book{Sheets: []string{workbooktest.Sheet([][]any{
		{"Title"}, {},
		{"A", "Kraut", nil, 18.5}, {"B"}, {"C", nil, nil, 99},
		{"D", "Beets"}, {"D"},
		{"E"}, {"F", nil, nil, 7},
	}, "D3:D5", "A1:D2", "B3:C4", "A6:A7", "B6:B7", "D8:D9")}},
		"1: Title", "3: A|Kraut||18.5", "4: B|Kraut||18.5", "5: C|||18.5", "6: D|Beets", "8: E", "9: F|||7")
	wantRows(t, workbooktest.Book{Sheets: []string{workbooktest.Sheet([][]any{{"All"}, {}}, "A1:XFD1048576")}}, "1: All")
}

func TestFormulasThatWereNeverCalculated(t *testing.T) {
	const rows = `<sheetData><row><c><f>1-1</f><v>0</v></c><c><v>0</v></c><c><f>2*9</f><v>18</v></c><c><f>2*9</f><v/></c>` +
		`<c t="str"><f>""</f><v/></c><c><f t="array" ref="F1:F2">A1:A2</f><v>0</v></c></row><row><c r="F2"><v>0</v></c></row></sheetData>`
	for _, book := range []workbooktest.Book{
		{Sheets: []string{rows}, Settings: `<calcPr calcId="124519" fullCalcOnLoad="1"/>`},
		{Sheets: []string{rows}, Settings: `<calcPr calcId="124519" calcMode="manual" calcOnSave="0"/>`},
		{Sheets: []string{rows + `<sheetCalcPr fullCalcOnLoad="true"/>`}},
	} {
		wantRows(t, book, "1: ?|0|18|?||?", "2: |||||?")
	}
	wantRows(t, workbooktest.Book{Sheets: []string{rows}, Settings: `<calcPr calcId="191029"/>`}, "1: 0|0|18|?||0", "2: |||||0")
}

func TestDamagedSheets(t *testing.T) {
	for _, rows := range []string{
		`<row r="2"/><row r="2"/>`, `<row><c r="B1"/><c r="A1"/></row>`, `<row><c></row>`, `<row><c t="s"><v>5</v></c></row>`,
		`<row><c><v>a & b</v></c></row>`, "<row><c><v>\xff</v></c></row>", `<row r=1/>`, `<row><c s="-1"/></row>`, `<row a="/>`,
	} {
		sequence, err := open(t, workbooktest.Book{Sheets: []string{"<sheetData>" + rows + "</sheetData>"}}).Sheets[0].Rows()
		if err == nil {
			for _, err = range sequence { //nolint:revive // an error is the last item
			}
		}
		if !errors.Is(err, ErrDamaged) {
			t.Errorf("%s gave %v", rows, err)
		}
	}
}

// countingReader notes how much of a file is read.
type countingReader struct {
	*bytes.Reader
	read int
}

func (r *countingReader) ReadAt(into []byte, offset int64) (int, error) {
	r.read += len(into)
	return r.Reader.ReadAt(into, offset)
}

// longBook has a shared string and a number in each row.
func longBook(rows int) workbooktest.Book {
	var texts, sheet strings.Builder
	for i := range rows {
		fmt.Fprintf(&texts, "<si><t>Roasted garlic kraut, jar number %d</t></si>", i)
		fmt.Fprintf(&sheet, `<row r="%d"><c r="A%[1]d" t="s"><v>%d</v></c><c r="B%[1]d" s="1"><v>%[3]d.25</v></c></row>`, i+1, i*7919%rows, i)
	}
	return workbooktest.Book{Sheets: []string{"<sheetData>" + sheet.String() + "</sheetData>"}, Strings: texts.String(), Styles: workbooktest.Formats(4)}
}

func TestASheetIsReadOnce(t *testing.T) {
	const length = 120_000 // enough for the rows and the strings to go to temporary files
	file := &countingReader{Reader: bytes.NewReader(longBook(length).Bytes())}
	book, err := Open(file, file.Size(), testOptions(t))
	must(t, err)
	defer book.Close()
	opened := file.read
	for range book.Sheets[0].Top() {
		break
	}
	if top := file.read - opened; top > 64<<10 {
		t.Errorf("the first row took %d bytes", top)
	}
	for range 2 {
		rows, err := book.Sheets[0].Rows()
		must(t, err)
		lines := linesOf(t, rows)
		for i := range length {
			if want := fmt.Sprintf("%d: Roasted garlic kraut, jar number %d|%d.25", i+1, i*7919%length, i); lines[i] != want {
				t.Fatalf("got %q, want %q", lines[i], want)
			}
		}
	}
	if book.rows.file == nil || book.strings.text.file == nil || int64(file.read) > file.Size()*11/10 {
		t.Errorf("%d bytes were read of %d, with the files %v and %v", file.read, file.Size(), book.rows.file, book.strings.text.file)
	}
}

func TestTooManyParts(t *testing.T) {
	for _, count := range []int{maxParts, 5 * maxParts} {
		book := workbooktest.Book{Sheets: []string{""}, Parts: map[string]string{}}
		for i := range count {
			book.Parts[fmt.Sprint(i, "/")] = ""
		}
		content := book.Bytes()
		if _, err := Open(bytes.NewReader(content), int64(len(content)), testOptions(t)); err == nil || !strings.Contains(err.Error(), "more parts than the limit") {
			t.Errorf("%d parts gave %v", count, err)
		}
	}
}

func TestZerosThatNothingVouchesFor(t *testing.T) {
	const zeros = `<sheetData><row><c><v>4</v></c><c><f>A1*2</f><v>0</v></c><c t="str"><f>A1</f><v></v></c></row></sheetData>`
	for _, settings := range []string{"", `<calcPr/>`, `<calcPr calcId="0"/>`, `<calcPr calcId="191029" calcMode="manual"/>`, `<calcPr calcId="191029" calcCompleted="0"/>`} {
		wantRows(t, workbooktest.Book{Sheets: []string{zeros}, Settings: settings}, "1: 4|?")
	}
	wantRows(t, workbooktest.Book{Sheets: []string{zeros}, Settings: `<calcPr calcId="191029"/>`}, "1: 4|0")
	wantRows(t, workbooktest.Book{Sheets: []string{`<sheetData><row><c><f>1-1</f><v>0</v></c><c><f>1+1</f><v>2</v></c></row></sheetData>`}}, "1: 0|2")
}
