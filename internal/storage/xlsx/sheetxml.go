package xlsx

import (
	"bytes"
	"strconv"
)

// sheetParser turns a sheet's XML into stored rows.
type sheetParser struct {
	*scanner
	limits *Limits

	row   storedRow
	line  int
	value []byte
	// written counts cells, be they empty or not.
	written int64
	// formulaUntil has, by column, the last line of an array formula. Only its first cell is marked as one.
	formulaUntil []int

	merges         []area
	isUncalculated bool
	// hasResults says that some formula has a value that is neither 0 nor empty.
	hasResults bool
}

// parse hands each row to visit, which stops it with an error.
func (p *sheetParser) parse(visit func(storedRow) error) {
	for name := range p.children {
		switch string(name) {
		case "sheetData":
			for name := range p.children {
				if string(name) != "row" {
					continue
				}
				if p.readRow(); p.err == nil {
					p.fail(visit(p.row))
				}
			}
		case "sheetCalcPr":
			p.isUncalculated = p.isOn("fullCalcOnLoad")
		case "mergeCells":
			p.readMerges()
		}
	}
}

func (p *sheetParser) readRow() {
	line := p.line + 1
	for name, value := range p.eachAttribute {
		if string(name) == "r" && string(value) != "0" {
			line = p.number(value)
			break
		}
	}
	switch {
	case line > maxRows:
		p.fail(tooMany("rows in a sheet", maxRows))
	case line <= p.line:
		p.fail(ErrDamaged)
	}
	p.line, p.row = line, p.row.start(line)
	column := -1
	for name := range p.children {
		if string(name) == "c" {
			column = p.readCell(column)
		}
	}
}

func (p *sheetParser) number(digits []byte) int {
	n, err := strconv.Atoi(string(digits))
	if err != nil || n < 0 {
		p.fail(ErrDamaged)
		return 0
	}
	return n
}

// count allows for as many cells that only have a style as there may be cells with a value.
func (p *sheetParser) count(cells int) {
	if p.written += int64(cells); p.written > 2*p.limits.Cells {
		p.fail(tooMany("cells", p.limits.Cells))
	}
}

// readCell returns the cell's column, which must lie right of the last.
func (p *sheetParser) readCell(last int) int {
	cell := storedCell{column: last + 1, kind: storedNumber}
	for name, value := range p.eachAttribute {
		switch {
		case len(value) == 0:
		case string(name) == "r":
			cell.column, _ = cutColumn(value)
		case string(name) == "s":
			cell.style = p.number(value)
		case string(name) == "t":
			cell.kind = storedKindOf(value)
		}
	}
	if p.count(1); cell.column <= last {
		p.fail(ErrDamaged)
		return last
	}
	cell.kind = p.readValue(cell.kind, cell.column)
	isEmpty := len(p.value) == 0 && cell.kind != storedNoValue
	switch {
	case cell.column >= maxSheetColumns || cell.column >= p.limits.Columns && !isEmpty:
		p.fail(overLimit(p.line, "there are more columns than the limit of %d", p.limits.Columns))
	case len(p.row)+len(p.value) > 2*p.limits.RowBytes:
		p.fail(p.limits.rowTooLong(p.line))
	case !isEmpty:
		p.row = p.row.with(cell, p.value)
	}
	return cell.column
}

func storedKindOf(cellType []byte) storedKind {
	switch string(cellType) {
	case "n":
		return storedNumber
	case "s":
		return storedShared
	case "b":
		return storedBoolean
	case "d":
		return storedDate
	case "str", "inlineStr":
		return storedText
	}
	return storedError
}

// readValue fills p.value, and returns the cell's kind now that it is known whether it is a formula.
func (p *sheetParser) readValue(kind storedKind, column int) storedKind {
	p.value = p.value[:0]
	isFormula, hasValue := column < len(p.formulaUntil) && p.line <= p.formulaUntil[column], false
	for name := range p.children {
		switch string(name) {
		case "v":
			if p.value, hasValue = p.appendText(p.value[:0]), true; kind == storedText {
				p.value = unescapeUnits(p.value)
			}
		case "is":
			p.value, hasValue, kind = readRichText(p.scanner, p.value[:0]), true, storedText
		case "f":
			isFormula = true
			p.noteArrayFormula()
		}
	}
	switch {
	case !isFormula:
	// Only a formula that gives text can rightly have an empty value.
	case len(p.value) == 0 && (!hasValue || kind != storedText):
		return storedNoValue
	case (kind == storedNumber || kind == storedText) && (string(p.value) == "0" || string(p.value) == "0.0"):
		return storedFormulaZero
	case len(p.value) > 0:
		p.hasResults = true
	}
	return kind
}

func (p *sheetParser) noteArrayFormula() {
	if p.attribute("t") != "array" {
		return
	}
	covered, isSound := parseArea(p.attribute("ref"))
	for column := int(covered.left); isSound && column <= int(covered.right) && column < p.limits.Columns; column++ {
		p.formulaUntil = append(p.formulaUntil, make([]int, max(0, column+1-len(p.formulaUntil)))...)
		p.formulaUntil[column] = int(covered.bottom)
		p.count(1)
	}
}

// readMerges keeps the ranges that span several rows.
func (p *sheetParser) readMerges() {
	for range p.children {
		if merged, isSound := parseArea(p.attribute("ref")); isSound && merged.bottom > merged.top {
			if p.merges = append(p.merges, merged); len(p.merges) > p.limits.Entries {
				p.fail(tooMany("merged cells", p.limits.Entries))
			}
		}
	}
}

// area is a range such as C2:C4. Columns count from 0, and lines from 1.
type area struct{ left, top, right, bottom int32 }

func parseArea(ref string) (_ area, isSound bool) {
	from, to, _ := bytes.Cut(bytes.ReplaceAll([]byte(ref), []byte("$"), nil), []byte(":"))
	left, from := cutColumn(from)
	right, to := cutColumn(to)
	top, topErr := strconv.ParseInt(string(from), 10, 32)
	bottom, bottomErr := strconv.ParseInt(string(to), 10, 32)
	//nolint:gosec // cutColumn stops at the sheet's last column
	return area{int32(min(left, right)), int32(min(top, bottom)), int32(max(left, right)), int32(max(top, bottom))},
		topErr == nil && bottomErr == nil && min(left, right) >= 0
}

// cutColumn reads the letters of a cell's name. It gives -1 if there are none.
func cutColumn(name []byte) (column int, rest []byte) {
	for name = bytes.TrimPrefix(name, []byte("$")); len(name) > 0; name = name[1:] {
		letter := name[0] &^ ' '
		if letter < 'A' || letter > 'Z' {
			break
		}
		column = min(column*26+int(letter-'A')+1, maxSheetColumns+1)
	}
	return column - 1, name
}
