package compare

import (
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/unicode"

	"github.com/onepart/onepart/internal/storage/feed"
)

func TestQueryFilesAsPeopleSaveThem(t *testing.T) {
	const lines = "086998200005\ncrème, 12\" pan\n"
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(lines)
	book := excelize.NewFile()
	_ = book.SetSheetCol("Sheet1", "A1", &[]string{"Search term", "086998200005", `crème, 12" pan`})
	workbook, _ := book.WriteToBuffer()

	for _, test := range []struct{ name, content, column, encoding string }{
		{name: "plain.txt", content: lines},
		{name: "windows.txt", content: "\ufeff" + strings.ReplaceAll(lines, "\n", "\r\n")},
		{name: "mac.txt", content: strings.ReplaceAll(lines, "\n", "\r")},
		{name: "unicode.txt", content: wide},
		{name: "latin.txt", content: "086998200005\ncr\xe8me, 12\" pan", encoding: "windows-1252"},
		{name: "untidy", content: "\n 086998200005\t\n\ncre\u0300me,  12\" pan\n086998200005\n" + strings.Repeat("x", 513)},
		{name: "headed.txt", content: "Query\tCount\n086998200005\t3\ncrème, 12\" pan\t1\n"},
		{name: "headed list.txt", content: "query\n" + lines},
		{name: "bare.csv", content: "086998200005\n\"crème, 12\"\" pan\"\n"},
		{name: "log.csv", content: "Searches in May\n\nat;q\n1;086998200005\n2;\"crème, 12\"\" pan\"\n"},
		{name: "named.csv", content: "typed,n\n086998200005,1\n\"crème, 12\"\" pan\",2\n", column: "typed"},
		{name: "standard input", content: `{"q": "086998200005"}` + "\n" + `{"q": "crème, 12\" pan"}`},
		{name: "book.xlsx", content: workbook.String()},
		{name: "piped workbook", content: workbook.String()},
	} {
		queries, err := ReadQueries(feed.NewFile(test.name, []byte(test.content)), test.column, feed.Options{Encoding: test.encoding})
		if err != nil || !slices.Equal(queries.Texts, []string{"086998200005", `crème, 12" pan`}) {
			t.Errorf("%s gave %q, %v", test.name, queries.Texts, err)
		}
	}
}

func TestQueryFilesThatAreRefused(t *testing.T) {
	for cause, file := range map[string]*feed.File{
		"holds no query":                feed.NewFile("q.txt", []byte("\n \n")),
		"line 1: the text holds a NUL":  feed.NewFile("q.txt", []byte("k\x00r\x00")),
		"line 2: the text is not UTF-8": feed.NewFile("q.txt", []byte("kraut\ncr\xe8me")),
		"--column":                      feed.NewFile("q.csv", []byte("typed,n\nkraut,1\n")),
		"scientific notation":           feed.NewFile("q.csv", []byte("query\n8.69982E+11\n")),
		"line 3: the row has 3 cells":   feed.NewFile("q.csv", []byte("query,n\nkraut,1\nkraut, dill,2\n")),
	} {
		if _, err := ReadQueries(file, "", feed.Options{}); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("error %v, want %s", err, cause)
		}
	}
}
