package feed

// code reads 109031.0 as 109031 where the whole column is written so. As text it would be a new record
// beside the old.
func (c *Catalog) code(row *Row, field string) string {
	code := row.Code(field)
	whole, is := cutZeroFraction(code)
	if !is {
		return code
	}
	if _, known := c.floatColumns[field]; !known {
		c.floatColumns[field] = c.isFloatColumn(field)
	}
	if !c.floatColumns[field] {
		return code
	}
	return whole
}

// isFloatColumn wants two codes at least and a long one among them: 1.0 and 2.0 may well be versions.
func (c *Catalog) isFloatColumn(field string) bool {
	codes, longest := 0, ""
	for row, err := range c.Rows() {
		if err != nil || row.Text(field) == "" {
			continue
		}
		whole, is := cutZeroFraction(row.Text(field))
		if !is {
			return false
		}
		if codes++; len(whole) > len(longest) {
			longest = whole
		}
	}
	if codes < 2 || len(longest) < 3 {
		return false
	}
	c.note("every code in column %s has a decimal point and a zero, which are dropped, as in %s", quote(c.columns[field].Header), longest)
	return true
}
