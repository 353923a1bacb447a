package feed

import (
	"regexp"
	"slices"
	"strings"
)

// template builds a cell from a row, as "{Pack}/{Volume} ml" does. With no parts it is a constant.
type template struct {
	// text is the template as it was written, or the header of its one column.
	text  string
	lead  string
	parts []templatePart
}

// templatePart is a column, the bracket that opens before it and the text that follows it. An empty
// cell takes both away with it.
type templatePart struct {
	index          int
	bracket, after string
}

var placeholder = regexp.MustCompile(`\{([^{}]+)\}`)

func columnTemplate(header []string, index int) template {
	return template{text: header[index], parts: []templatePart{{index: index}}}
}

// columnNames lists the columns that a column's name or a template asks for.
func columnNames(text string) []string {
	names := []string{text}
	for _, found := range placeholder.FindAllStringSubmatch(text, -1) {
		names = append(names, trim(found[1]))
	}
	return names
}

// isTemplate is false for a column's own name, even if that has braces.
func isTemplate(header []string, text string) bool {
	return placeholder.MatchString(text) && !slices.Contains(header, text)
}

// parseTemplate takes a column for which place gives -1 as empty. It reports false if that is the first.
func parseTemplate(text string, place func(name string) int) (template, bool) {
	between := placeholder.Split(text, -1)
	t := template{text: text, lead: between[0]}
	for i, name := range columnNames(text)[1:] {
		t.parts = append(t.parts, templatePart{index: place(name), after: between[i+1]})
		if i > 0 {
			before := strings.TrimRight(between[i], "([")
			t.parts[i-1].after, t.parts[i].bracket = before, between[i][len(before):]
		}
	}
	return t, t.parts[0].index >= 0
}

func (t *template) isColumn() bool {
	return len(t.parts) == 1 && t.lead == "" && t.parts[0].after == ""
}

// cell is empty if all of the template's columns are. One whose cell is damaged stands for the whole.
func (t *template) cell(row *Row, isCode bool) Cell {
	switch {
	case len(t.parts) == 0:
		return Cell{Text: t.lead}
	case t.isColumn():
		return row.at(t.parts[0].index)
	}
	built, text, after := Cell{kind: absent}, "", t.lead
	for i, part := range t.parts {
		cell := row.at(part.index)
		value, flaw := cell.Shown(), cell.Flaw()
		if isCode {
			value, flaw = cell.Code()
		}
		if flaw != "" {
			return cell
		}
		if cell.kind != absent {
			built.kind = plainText
		}
		switch {
		case cell.Text != "":
			text, after = text+after+part.bracket+value, part.after
		case i == 0:
			after = ""
		case i == len(t.parts)-1:
			after = strings.TrimRight(after, " ,;:/|-–_.")
		}
	}
	if text != "" {
		built.Text = trim(text + after)
	}
	return built
}
