package xlsx

// merger gives a merged cell's value to the rows that it covers, during one pass. The value stays in the
// range's first column, since a cell that is merged across columns is one value and not several.
type merger struct {
	// waiting are the ranges that have not been reached, from the top down.
	waiting []area
	// running has, by column, the merged cell that was last met.
	running []mergedCell
}

type mergedCell struct {
	Cell
	bottom int
}

// fill returns no cells for a row that has nothing of its own. That is only the lower part of a tall row.
func (m *merger) fill(line int, cells []Cell) []Cell {
	for len(m.running) > 0 && m.running[len(m.running)-1].bottom < line {
		m.running = m.running[:len(m.running)-1]
	}
	isCovered := func(column int) bool { return column < len(m.running) && m.running[column].bottom >= line }
	hasOwn := false
	for column := range cells {
		hasOwn = hasOwn || !isCovered(column) && cells[column].Text != ""
	}
	if !hasOwn && len(m.running) > 0 {
		return nil
	}
	cells = append(cells, make([]Cell, max(0, len(m.running)-len(cells)))...)
	for column := range m.running {
		if isCovered(column) {
			cells[column] = m.running[column].Cell // a value that the merge hides gives way
		}
	}
	for ; len(m.waiting) > 0 && int(m.waiting[0].top) <= line; m.waiting = m.waiting[1:] {
		if next, column := m.waiting[0], int(m.waiting[0].left); int(next.top) == line && column < len(cells) && !cells[column].isBlank() {
			m.running = append(m.running, make([]mergedCell, max(0, column+1-len(m.running)))...)
			m.running[column] = mergedCell{cells[column], int(next.bottom)}
			m.running[column].MergedFrom = line
		}
	}
	return cells
}
