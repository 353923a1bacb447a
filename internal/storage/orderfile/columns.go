package orderfile

import (
	"slices"
	"strings"

	"github.com/onepart/onepart/internal/storage/feed"
	"github.com/onepart/onepart/internal/storage/ordertext"
)

// checkHeaders refuses a table whose header is not known, and a column that was asked for and is in no header.
func (r *Reader) checkHeaders(w *walker) error {
	if r.source.objects != nil || r.source.isX12 {
		return nil
	}
	line, names := w.firstRow.number, w.firstRow.asHeader()
	if len(w.tables) > 0 {
		line, names = w.tables[0].line, w.tables[0].names
	}
	for _, field := range fields {
		hasColumn := func(t *table) bool { return len(r.asked.placesIn(t.names, field)) > 0 }
		if r.asked[field] != "" && !slices.ContainsFunc(w.tables, hasColumn) {
			return feed.NoColumnError(line, names, r.asked[field], string(field))
		}
	}
	switch {
	case w.rows == 0:
		return &feed.Error{Reason: "the file is empty"}
	case slices.ContainsFunc(w.tables, (*table).hasKeyColumn):
		return nil
	case len(w.tables) > 0 && !r.namesGoods || r.LineCount == 0 && r.source.isTable || w.startsWithStrangeHeader:
		return feed.NoKeyError(line, namesOf([]role{sku, upc, name}), names)
	}
	return nil
}

func (t *table) hasKeyColumn() bool { return t.layout.has(keys...) }

// asHeader splits a row at its likeliest separator.
func (r *row) asHeader() []string {
	if r.isFromSheet {
		return textsOf(r.cells)
	}
	names := []string{feed.Trim(r.text)}
	for _, separator := range []byte(",;\t|") {
		if cells := feed.SplitLine(r.text, separator); len(cells) > len(names) {
			names = textsOf(cells)
		}
	}
	return names
}

// isStrangeHeader reports whether a row names the columns of the cells below it, in words that are not
// known. A guess might then read a price as the quantity, where the user can say which is which.
func (r *row) isStrangeHeader(below *row) bool {
	names := r.asHeader()
	return r.last+1 == below.number && len(names) == len(below.cells) && !slices.ContainsFunc(names, func(name string) bool {
		return name == "" || strings.ContainsAny(name, "0123456789") || ordertext.IsSentence(name) || ordertext.IsCourtesy(name) || ordertext.IsLabel(name)
	})
}

// described tells which of the table's columns are read, as a catalog's table does.
func (t *table) described(sheet string) *feed.Table {
	described := &feed.Table{Header: t.named(), Sheet: sheet}
	for _, field := range fields {
		columns := t.layout.all(field)
		for i, c := range columns {
			switch {
			case c.index >= len(described.Header):
			case i == 0 || c.unit != "" || c.orElse == unit:
				described.Columns = append(described.Columns, feed.Column{Field: string(field), Header: t.names[c.index], Index: c.index})
			case len(described.Columns) > 0:
				last := &described.Columns[len(described.Columns)-1]
				last.Rivals = append(last.Rivals, c.index)
			}
		}
	}
	slices.SortFunc(described.Columns, func(a, b feed.Column) int { return a.Index - b.Index })
	return described
}
