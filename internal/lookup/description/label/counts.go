package label

// addCounts reads the numbers before a size, as in "6/16 oz" and "4 x 6 x 12 oz".
func (r *Reader) addCounts(leading []int, size float64) {
	const mostDigits, widestRange = 4, 1.5
	for n, i := range leading {
		if !isWhole(r.at(i)) || len(r.at(i).text) > mostDigits {
			r.addNumbers(leading[n : n+1])
			continue
		}
		count := valueOf(r.at(i).text, nil)
		mayBeRange := r.at(i+1).text == "-" && count < size && size <= widestRange*count
		r.addMeasure(Measure{Number: count, unit: pieces, isDoubtful: mayBeRange || len(leading) > 1})
	}
}

// readTrailingCount reads the 12 of "750 ml x 12".
func (r *Reader) readTrailingCount(i int, before *unit) (next int) {
	if before.kind != Contents || !isTimes(r.at(i)) && r.at(i).text != "/" || !isWhole(r.at(i+1)) {
		return i
	}
	if u, _ := r.unitAt(i + 2); u != nil || r.at(i+2).text == "/" {
		return i
	}
	r.addMeasure(Measure{Number: valueOf(r.at(i+1).text, nil), unit: pieces})
	return i + 2
}

// readCountAfter reads "case of 24", "CS/24" and "PK24".
func (r *Reader) readCountAfter(i int) (next int, found bool) {
	if !isContainer(r.at(i).text) {
		return 0, false
	}
	count := i + 1
	if joint := r.at(count).text; joint == "of" || joint == "de" || joint == "/" {
		count++
	} else if !r.at(count).isGlued {
		return 0, false
	}
	if !isWhole(r.at(count)) {
		return 0, false
	}
	if _, isChained := r.chainedTo(count); isChained {
		return 0, false
	}
	if u, _ := r.unitAt(count + 1); u != nil || r.at(count+1).isGlued && r.at(count+1).kind == letters {
		return 0, false
	}
	r.addMeasure(Measure{Number: valueOf(r.at(count).text, pieces), unit: pieces})
	return count + 1, true
}

func isContainer(word string) bool {
	switch word {
	case "case", "cs", "box", "bx", "pack", "pk", "pkg", "package", "carton", "ctn", "bag", "tray", "sleeve", "karton", "caja", "lot":
		return true
	}
	return false
}

// PackCount is the one count that the label gives. There is none where it gives several, or a doubtful one.
func (l Label) PackCount() (count int, found bool) {
	const mostEaches = 1_000_000
	for _, m := range l.Measures {
		if m.Kind() != Count {
			continue
		}
		if found || m.isDoubtful || m.Amount() > mostEaches || m.Amount() != float64(int(m.Amount())) {
			return 0, false
		}
		count, found = int(m.Amount()), true
	}
	return count, found
}
