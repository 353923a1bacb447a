package feed

import (
	"encoding/xml"
	"io"
	"io/fs"
	"path"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/onepart/onepart/internal/ground/text/gtin"
)

// inspected adds what excelize does not tell while it streams a sheet: that the sheet stops short, that
// a formula was saved without its value, as scripts save them, or that a long code is a number.
func (b *book) inspected(sheet string, rows rowSource) (rowSource, error) {
	part, err := b.archive.Open(b.partOf(sheet))
	if err != nil {
		return nil, errorAt(0, "sheet %s is missing from the workbook", quote(sheet))
	}
	defer part.Close()
	doubts, whole := scanSheet(part)
	if !whole {
		return nil, errorAt(0, "sheet %s is damaged or cut short", quote(sheet))
	}
	return func(yield func(Row, error) bool) {
		for row, err := range rows {
			for _, doubt := range doubts[row.Line] {
				if doubt.column < len(row.Cells) {
					row.Cells[doubt.column].kind = doubt.kind
				}
			}
			if !yield(row, err) {
				return
			}
		}
	}, nil
}

// partOf is the sheet's path in the archive, or empty.
func (b *book) partOf(sheet string) string {
	var links struct {
		Relationship []struct {
			ID     string `xml:"Id,attr"`
			Target string `xml:",attr"`
		}
	}
	names, _ := fs.Glob(b.archive, "*/_rels/workbook*.rels") // the pattern is sound
	if len(names) == 0 || b.WorkBook == nil {
		return ""
	}
	if content, err := fs.ReadFile(b.archive, names[0]); err != nil || xml.Unmarshal(content, &links) != nil {
		return ""
	}
	for _, listed := range b.WorkBook.Sheets.Sheet {
		for _, link := range links.Relationship {
			if listed.Name != sheet || link.ID != listed.ID {
				continue
			}
			if fromRoot, is := strings.CutPrefix(link.Target, "/"); is {
				return fromRoot
			}
			return path.Join(path.Dir(names[0]), "..", link.Target)
		}
	}
	return ""
}

type doubtfulCell struct {
	column int
	kind   kind
}

// xmlCell is a cell as the sheet's XML has it.
type xmlCell struct {
	name, cellType, value string
	hasFormula, hasValue  bool
}

func (c *xmlCell) doubt() (kind, bool) {
	// Only a formula that gives text can rightly have an empty value.
	if c.hasFormula && c.value == "" && (!c.hasValue || c.cellType != "str") && c.cellType != "inlineStr" {
		return uncalculated, true
	}
	return number, (c.cellType == "" || c.cellType == "n") && len(c.value) > sheetDigits && gtin.IsDigits(c.value)
}

// scanSheet lists the doubtful cells by row.
func scanSheet(part io.Reader) (doubts map[int][]doubtfulCell, whole bool) {
	doubts = map[int][]doubtfulCell{}
	var cell xmlCell
	var inValue bool
	for decoder := xml.NewDecoder(part); ; {
		token, err := decoder.RawToken()
		if err != nil {
			return nil, false
		}
		switch token := token.(type) {
		case xml.StartElement:
			if token.Name.Local == "c" {
				cell = xmlCell{name: attribute(token, "r"), cellType: attribute(token, "t")}
			}
			inValue = token.Name.Local == "v"
			cell.hasFormula, cell.hasValue = cell.hasFormula || token.Name.Local == "f", cell.hasValue || inValue
		case xml.CharData:
			if inValue {
				cell.value = string(token)
			}
		case xml.EndElement:
			if inValue = false; token.Name.Local == "sheetData" {
				return doubts, true
			}
			if kind, doubtful := cell.doubt(); doubtful && token.Name.Local == "c" {
				if column, row, err := excelize.CellNameToCoordinates(cell.name); err == nil {
					doubts[row] = append(doubts[row], doubtfulCell{column - 1, kind})
				}
			}
		}
	}
}

func attribute(element xml.StartElement, name string) string {
	for _, attr := range element.Attr {
		if attr.Name.Local == name {
			return attr.Value
		}
	}
	return ""
}
