package compare

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/storage/feed"
)

const queryField = "query"

func queryHeaders() []string {
	return []string{"q", "queries", "search query", "search term", "search terms", "search", "searches", "term", "keyword", "keywords"}
}

// Queries are the distinct queries of a file, in its order.
type Queries struct {
	Texts []string
	// Notes tell of the lines that were passed over.
	Notes []string

	seen map[string]bool
}

// ReadQueries reads one query a line, or the query column of a CSV, XLSX or JSON table. Column names
// that column where its header is not a usual one.
func ReadQueries(file *feed.File, column string, options feed.Options) (*Queries, error) {
	q := &Queries{seen: map[string]bool{}}
	var err error
	if column != "" {
		options.Map = map[string]string{queryField: column}
	}
	tables := []string{".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".json", ".jsonl", ".ndjson"}
	if column != "" || slices.Contains(tables, strings.ToLower(filepath.Ext(file.Name))) {
		err = q.readTable(file, options)
	} else {
		err = q.readLines(file, options)
	}
	if err == nil && len(q.Texts) == 0 {
		err = errors.New("the file holds no query")
	}
	return q, err
}

// readLines takes each line as it stands, commas and quotes too, unless the first starts a table.
func (q *Queries) readLines(file *feed.File, options feed.Options) error {
	number, isHeaded := 0, false
	for line, err := range file.Lines(options.Encoding) {
		number++
		switch isFirst := len(q.Texts)+len(q.Notes) == 0 && !isHeaded; {
		case isFirst && isQueryHeader(line):
			isHeaded = true
		case isFirst && startsTable(line):
			return q.readTable(file, options)
		case err != nil:
			return err
		case strings.Contains(line, "\x00"):
			return fmt.Errorf("line %d: the text holds a NUL byte: name its encoding, as in --encoding utf-16le", number)
		default:
			q.add(number, line)
		}
	}
	return nil
}

// startsTable recognises JSON, a workbook, and a header that names the query column.
func startsTable(line string) bool {
	if slices.ContainsFunc([]string{"{", "[{", "PK\x03\x04"}, func(start string) bool { return strings.HasPrefix(line, start) }) {
		return true
	}
	cells := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(",;\t|", r) })
	return line == "[" || slices.ContainsFunc(cells, isQueryHeader)
}

func isQueryHeader(cell string) bool {
	cell = strings.ReplaceAll(strings.Trim(strings.ToLower(cell), "\" \t"), "_", " ")
	return cell == queryField || slices.Contains(queryHeaders(), cell)
}

func (q *Queries) readTable(file *feed.File, options feed.Options) error {
	table, err := feed.OpenTable(file, feed.Schema{{Name: queryField, Headers: queryHeaders()}}, options)
	if err != nil {
		return err
	}
	defer table.Close()
	if !table.Has(queryField) {
		if len(table.Header) != 1 {
			return fmt.Errorf("no column is called query among %.300q: name one with --column, or save one query a line as .txt", table.Header)
		}
		q.Notes = append(q.Notes, fmt.Sprintf("no column is called query, so the first row, %.60q, is run as one too", table.Header[0]))
		q.add(1, table.Header[0])
	}
	for row, err := range table.Rows() {
		if err != nil {
			return err
		}
		text := row.Text(queryField)
		if !table.Has(queryField) && len(row.Cells) > 0 {
			text = row.Texts()[0]
		} else if len(text) <= feed.MaxCodeLength {
			text = row.Code(queryField) // a barcode as the sheet shows it, and a fault if the sheet damaged it
		}
		if row.Fault != "" {
			return fmt.Errorf("line %d: %s", row.Line, row.Fault)
		}
		q.add(row.Line, text)
	}
	q.Notes = append(q.Notes, table.Notes...)
	return nil
}

func (q *Queries) add(line int, text string) {
	switch text = norm.NFC.String(strings.Join(strings.Fields(text), " ")); {
	case text == "" || q.seen[text]:
	case utf8.RuneCountInString(text) > domain.MaxQueryLength:
		q.Notes = append(q.Notes, fmt.Sprintf("line %d is over the limit of %d characters, and is not run", line, domain.MaxQueryLength))
	default:
		q.seen[text], q.Texts = true, append(q.Texts, text)
	}
}
