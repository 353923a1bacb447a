// Package workbooktest builds workbooks from their XML, for tests of what no spreadsheet library writes.
package workbooktest

import (
	"archive/zip"
	"bytes"
	"compress/flate"
	"fmt"
	"html"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Book has the XML inside each part's outermost element.
type Book struct {
	// Sheets are called Sheet1, Sheet2 and so on.
	Sheets                    []string
	Strings, Styles, Settings string
	// Parts are added whole, or take the place of those above.
	Parts map[string]string
}

// Cell is a cell's XML.
type Cell string

// Sheet lays out rows of strings, numbers, Cells and nil, and merges the ranges, such as C2:C4.
func Sheet(rows [][]any, merges ...string) string {
	var xml strings.Builder
	xml.WriteString("<sheetData>")
	for _, row := range rows {
		xml.WriteString("<row>")
		for _, value := range row {
			switch value := value.(type) {
			case nil:
				xml.WriteString("<c/>")
			case Cell:
				xml.WriteString(string(value))
			case string:
				xml.WriteString(`<c t="inlineStr"><is><t>` + html.EscapeString(value) + "</t></is></c>")
			default:
				fmt.Fprintf(&xml, "<c><v>%v</v></c>", value)
			}
		}
		xml.WriteString("</row>")
	}
	xml.WriteString("</sheetData><mergeCells>")
	for _, merge := range merges {
		xml.WriteString(`<mergeCell ref="` + merge + `"/>`)
	}
	return xml.String() + "</mergeCells>"
}

// Formats makes the styles 1, 2 and so on. A format is its code, or the number of one that is built in.
func Formats(formats ...any) string {
	codes, styles := "", "<xf/>"
	for i, format := range formats {
		if code, is := format.(string); is {
			format = 164 + i
			codes += fmt.Sprintf(`<numFmt numFmtId="%d" formatCode="%s"/>`, format, html.EscapeString(code))
		}
		styles += fmt.Sprintf(`<xf numFmtId="%d"/>`, format)
	}
	return "<numFmts>" + codes + "</numFmts><cellXfs>" + styles + "</cellXfs>"
}

// Styled is a number in one of the styles.
func Styled(style int, number any) Cell {
	return Cell(fmt.Sprintf(`<c s="%d"><v>%v</v></c>`, style, number))
}

const (
	spreadsheetML = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
	relationships = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
)

func (b Book) parts() map[string]string {
	part := func(root, inner string) string {
		return "<" + root + ` xmlns="` + spreadsheetML + `" xmlns:r="` + relationships + `">` + inner + "</" + root + ">"
	}
	link := func(id, kind, target string) string {
		return `<Relationship Id="` + id + `" Type="` + relationships + "/" + kind + `" Target="` + target + `"/>`
	}
	links := func(inner string) string {
		return `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">` + inner + "</Relationships>"
	}
	parts := map[string]string{
		"_rels/.rels":          links(link("book", "officeDocument", "xl/workbook.xml")),
		"xl/sharedStrings.xml": part("sst", b.Strings),
		"xl/styles.xml":        part("styleSheet", b.Styles),
	}
	var listed, linked strings.Builder
	for i, sheet := range b.Sheets {
		n := strconv.Itoa(i + 1)
		parts["xl/worksheets/sheet"+n+".xml"] = part("worksheet", sheet)
		listed.WriteString(`<sheet name="Sheet` + n + `" sheetId="` + n + `" r:id="s` + n + `"/>`)
		linked.WriteString(link("s"+n, "worksheet", "worksheets/sheet"+n+".xml"))
	}
	parts["xl/workbook.xml"] = part("workbook", "<sheets>"+listed.String()+"</sheets>"+b.Settings)
	parts["xl/_rels/workbook.xml.rels"] = links(linked.String() + link("t", "sharedStrings", "sharedStrings.xml") + link("y", "styles", "styles.xml"))
	maps.Copy(parts, b.Parts)
	return parts
}

// Bytes packs the workbook.
func (b Book) Bytes() []byte {
	var content bytes.Buffer
	archive, parts := zip.NewWriter(&content), b.parts()
	packer, _ := flate.NewWriter(nil, flate.BestSpeed) // the level is valid
	archive.RegisterCompressor(zip.Deflate, func(out io.Writer) (io.WriteCloser, error) {
		packer.Reset(out)
		return packer, nil
	})
	for _, name := range slices.Sorted(maps.Keys(parts)) {
		w, err := archive.Create(name)
		if err == nil {
			_, err = io.WriteString(w, parts[name])
		}
		if err != nil {
			panic(err) // memory takes every write
		}
	}
	if err := archive.Close(); err != nil {
		panic(err)
	}
	return content.Bytes()
}
