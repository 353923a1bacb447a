package xlsx

import (
	"testing"
)

func formatted(t *testing.T, code, stored string) Cell {
	t.Helper()
	plain, value, isNumber := plainNumber(stored)
	f := parseFormat(code, testOptions(t).Currency)
	if !isNumber {
		return f.textCell(stored)
	}
	return f.numberCell(plain, value, false)
}

func TestCodesAsShown(t *testing.T) {
	for _, c := range [][3]string{
		{`"SKU-"0000`, "32", "SKU-0032"},
		{`\S\K\U\-0000`, "123456", "SKU-123456"},
		{`"A1-"000;@`, "7", "A1-007"},
		{`"No. "General`, "7", "No. 7"},
		{`No. 000`, "7", "No. 007"},
		{`"SKU-"@`, "x7", "SKU-x7"},
		{`"RM"0000`, "32", "RM0032"},
		{`"RM-"0`, "32", "RM-32"},
		{`0"-B"`, "32", "32-B"},
		{`000\.000`, "12345", "012.345"},
		{`000"."000`, "12345", "012.345"},
		{`000.000`, "12.345", "012.345"},
		{`000,000`, "12345", "012,345"},
		{`00.00.00`, "1234", "00.12.34"},
		{`00/000`, "1234", "01/234"},
		{`0-00000-00000-0`, "12345678905", "0-12345-67890-5"},
		{`[<=99999]00000;00000\-0000`, "501", "00501"},
		{`[<=99999]00000;00000\-0000`, "5011234", "00501-1234"},
		{`[Blue][$-409]0000`, "0", "0000"},
		{`0.000`, "12.5", "12.500"},
		// Rounding loses no digit.
		{`0000`, "12.75", "0012.75"},
		{`"P"00.0"x"`, "1.275", "P01.275x"},
		{`0.0`, "12.75", ""},
		// These are no way to write a code.
		{`General`, "32", ""},
		{`@`, "32", ""},
		{`#,##0`, "12345", ""},
		{`0,000`, "12", ""},
		{`#,##0.00`, "1234.5", ""},
		{`0.00`, "32", ""},
		{`#\ ##0.00`, "1234.5", ""},
		{`# ?/?`, "0.75", ""},
		{`#,##0.00\ "€"`, "32.5", ""},
		{`[$€-407]\ 0`, "32", ""},
		{`_(* #,##0_);_(* \(#,##0\);_(* "-"??_);_(@_)`, "0", ""},
		{`_(* #,##0_);_(* \(#,##0\);_(* "-"??_);_(@_)`, "x7", ""},
		{`0.00E+00`, "869982000053", ""},
		{`000%`, "32", ""},
		{`0,"k"`, "32000", ""},
		{`;;;`, "32", ""},
	} {
		if got := formatted(t, c[0], c[1]); got.Code != c[2] || got.Text != c[1] {
			t.Errorf("%s under %s gave %+v, want %q", c[1], c[0], got, c[2])
		}
	}
}

func TestDatesAsShown(t *testing.T) {
	for _, c := range [][3]string{
		{`mm-dd-yy`, "45296", "01-05-24"},
		{`DD.MM.YYYY`, "45296", "05.01.2024"},
		{`[$-409]dddd, mmmm\ d;@`, "45296", "Friday, January 5"},
		{`yyyy"年"m"月"d"日"`, "45296", "2024年1月5日"},
		{`yyyymmdd`, "45296", "20240105"},
		{`m/d/yy h:mm AM/PM`, "45296.5625", "1/5/24 1:30 PM"},
		{`[h]:mm:ss`, "1.5", "36:00:00"},
		{`mm:ss.0`, "0.00071181", "01:01.5"},
		{`d-mmm`, "1", "1-Jan"},
	} {
		if got := formatted(t, c[0], c[1]); got != (Cell{Kind: Date, Text: c[2]}) {
			t.Errorf("%s under %s gave %+v, want %q", c[1], c[0], got, c[2])
		}
	}
	if got := parseFormat("yyyy-mm-dd", nil).numberCell("43834", 43834, true); got.Text != "2024-01-05" {
		t.Errorf("a workbook that counts from 1904 gave %+v", got)
	}
	for _, code := range []string{`0.00 USD`, `0 "days"`, `[Red]0`, `0\d`, `# ?/?`} {
		if got := formatted(t, code, "45296"); got.Kind != Number {
			t.Errorf("%s gave %+v", code, got)
		}
	}
}
