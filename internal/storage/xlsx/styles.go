package xlsx

import (
	"strconv"
)

// styles has the number format of each style. It is nil for one that changes nothing that is read.
type styles []*format

// builtIn are the formats that a workbook need not spell out, as far as they bear on what is read. Those
// for money are not among them: their sign is that of whoever opens the file.
var builtIn = map[int]string{
	2: "0.00", 4: "#,##0.00", 14: "mm-dd-yy", 15: "d-mmm-yy", 16: "d-mmm", 17: "mmm-yy",
	18: "h:mm AM/PM", 19: "h:mm:ss AM/PM", 20: "hh:mm", 21: "hh:mm:ss", 22: "m/d/yy hh:mm", 39: "#,##0.00", 40: "#,##0.00",
	43: "#,##0.00", 45: "mm:ss", 46: "[h]:mm:ss", 47: "mm:ss.0",
}

func builtInCode(id int) string {
	switch {
	case id == 32 || id == 33:
		return "h:mm:ss"
	case id >= 27 && id <= 36 || id >= 50 && id <= 58 || id >= 71 && id <= 81:
		return "yyyy-mm-dd" // the dates of East Asia and Thailand, which each locale spells in its own way
	}
	return builtIn[id]
}

func (st *styles) read(s *scanner, options *Options) {
	byCode, byID := map[string]*format{"": nil}, map[int]*format{}
	count, size := 0, 0
	formatOf := func(code string) *format {
		if _, isKnown := byCode[code]; !isKnown {
			if size += len(code); len(code) > maxNameBytes || size > maxFormatBytes {
				s.fail(overLimit(0, "the workbook's number formats are over the limit of %d KiB each or %d KiB in all", maxNameBytes>>10, maxFormatBytes>>10))
				return nil
			}
			byCode[code] = parseFormat(code, options.Currency)
		}
		return byCode[code]
	}
	var ids []int
	for name := range s.children {
		list := string(name)
		if list != "numFmts" && list != "cellXfs" && list != "cellStyleXfs" {
			continue
		}
		for range s.children {
			if count++; count > options.Entries {
				s.fail(tooMany("styles", options.Entries))
			}
			switch id, _ := strconv.Atoi(s.attribute("numFmtId")); list { // with no id it is General
			case "numFmts":
				byID[id] = formatOf(s.attribute("formatCode"))
			case "cellXfs":
				ids = append(ids, id)
			}
		}
	}
	*st = make(styles, len(ids))
	for i, id := range ids {
		f, isSpelled := byID[id]
		if !isSpelled {
			f = formatOf(builtInCode(id))
		}
		(*st)[i] = f
	}
}

func (st styles) at(index int) *format {
	if index >= len(st) {
		return nil
	}
	return st[index]
}
