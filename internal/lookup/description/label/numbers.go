package label

import (
	"math/bits"
	"strconv"
	"strings"
)

// readNumbers reads the numbers that start at a lexeme and are chained by "/", "x" or "-", with their
// unit if they have one: "16 oz", "6 x 1.75 L", "4/6/12oz", "1-1/2 in", "24/cs" or a plain "12".
func (r *Reader) readNumbers(first int) (next int) {
	if r.endsCode(first) {
		r.addNumber(first)
		return first + 1
	}
	var room [5]int
	chain := append(room[:0], first) // the lexemes that are numbers
	for len(chain) < len(room) {
		following, found := r.chainedTo(chain[len(chain)-1])
		if !found {
			break
		}
		chain = append(chain, following)
	}
	last := chain[len(chain)-1]
	u, next := r.unitAt(last + 1)
	value, length := r.lastValue(chain, u)
	for _, i := range chain[:len(chain)-length] {
		r.readLeading(i, u, value)
	}
	switch start := chain[len(chain)-length]; {
	case u != nil:
		r.addMeasure(Measure{Number: value, unit: u})
		return r.readTrailingCount(next, u)
	case length > 1:
		r.addWord(start, r.at(last-2).text+"/"+r.at(last).text, value)
	case first == 0 && len(chain) == 1 && r.at(1).text == "x" && r.at(2).kind == letters && isWhole(r.at(0)):
		r.addMeasure(Measure{Number: value, unit: pieces, isDoubtful: true})
		return 2
	default:
		r.addNumber(last)
	}
	return next
}

// endsCode tells the 12 of "B12 pack" and the 8 of "M8x20mm" from the 750 of "VODKA750ML".
func (r *Reader) endsCode(i int) bool {
	const shortestWord = 3
	before := r.at(i - 1)
	if !r.at(i).isGlued || before.kind != letters || before.text == "x" {
		return before.text == "#" && r.at(i-2).kind != number && r.at(i).isGlued
	}
	if r.at(i-2).kind == number && units[before.text] != nil {
		return false // the second size of "2lb8oz"
	}
	after := r.at(i + 1)
	return len(before.text) < shortestWord && before.text[0] < 0x80 || !after.isGlued || len(after.text) == 1 && after.kind == letters && isWhole(r.at(i))
}

func (r *Reader) chainedTo(i int) (following int, found bool) {
	joint := r.at(i + 1)
	switch {
	case r.at(i+2).kind == number && (joint.text == "/" || joint.text == "x" || joint.text == "*"):
		return i + 2, true
	case r.at(i+2).kind == number && joint.text == "-":
		return i + 2, joint.isGlued && r.at(i+2).isGlued
	case joint.kind == number && r.at(i+2).text == "/":
		u, _ := r.unitAt(i + 4)
		return i + 1, r.isFraction(i+1, u) && r.isWholePart(i)
	}
	return 0, false
}

// lastValue is the value that ends a chain, and how many of its numbers spell that: three in "1 1/2".
func (r *Reader) lastValue(chain []int, u *unit) (value float64, length int) {
	n := len(chain)
	value = valueOf(r.at(chain[n-1]).text, u)
	if n < 2 || !r.isFraction(chain[n-2], u) {
		return value, 1
	}
	value = valueOf(r.at(chain[n-2]).text, nil) / value
	if n > 2 && r.isWholePart(chain[n-3]) && (chain[n-3]+1 == chain[n-2] || r.at(chain[n-3]+1).text == "-") {
		return valueOf(r.at(chain[n-3]).text, nil) + value, 3
	}
	return value, 2
}

func (r *Reader) isWholePart(i int) bool { return isWhole(r.at(i)) && len(r.at(i).text) <= 2 }

// isFraction tells "1/2 gal" and "5/16 in" from the counts of "12/16 oz" and "1/16 oz".
func (r *Reader) isFraction(i int, u *unit) bool {
	if r.at(i+1).text != "/" {
		return false
	}
	above, _ := strconv.ParseUint(r.at(i).text, 10, 8)
	below, _ := strconv.ParseUint(r.at(i+2).text, 10, 8)
	switch {
	case above == 0 || above >= below || below > 64:
		return false
	case u == nil || u.kind == Length:
		return above%2 == 1 && bits.OnesCount64(below) == 1 || below == 3
	case u == pieces || u.isMetric && max(u.scale, u.grams) < 1000:
		return false
	}
	return above == 1 && below <= 4 || above == 3 && below == 4
}

// readLeading reads a number before the last of its chain: a count in "6/16 oz", but not in "2x4 in".
func (r *Reader) readLeading(i int, u *unit, last float64) {
	const mostDigits = 4
	if u == nil || u.kind != Contents && u.kind != Count || !isWhole(r.at(i)) || len(r.at(i).text) > mostDigits {
		r.addNumber(i)
		return
	}
	count := valueOf(r.at(i).text, nil)
	mayBeRange := r.at(i+1).text == "-" && count < last && last <= 1.5*count
	r.addMeasure(Measure{Number: count, unit: pieces, isDoubtful: mayBeRange})
}

// readTrailingCount reads the 12 of "750 ml x 12".
func (r *Reader) readTrailingCount(i int, before *unit) (next int) {
	joint := r.at(i).text
	if before.kind != Contents || joint != "x" && joint != "*" && joint != "/" || !isWhole(r.at(i+1)) {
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

// unitAt reads the unit that follows a number, if one does, and returns the lexeme after it.
func (r *Reader) unitAt(start int) (u *unit, next int) {
	i := start
	if joint := r.at(i).text; (joint == "/" || joint == "per") && isContainer(r.at(i+1).text) {
		return pieces, i + 2
	} else if joint == "-" && r.at(i).isGlued && len(r.at(i+1).text) > 1 {
		i++ // "6-pack" and "16-ounce"
	}
	this, after := r.at(i), r.at(i+1)
	switch u = units[this.text]; {
	case u == nil,
		this.kind == mark && !this.isGlued && (this.text != "#" || after.kind == number),
		this.text == "er" && !this.isGlued,
		this.text == "w" && after.text == "/",
		this.text == "in" && (after.text == "1" && r.at(i+2).text != "/" || after.text == "-" && r.at(i+2).text == "1"),
		this.kind == letters && len(this.text) == 1 && after.kind == number && after.isGlued:
		return nil, start
	case u.name == "floz" && units[after.text] == units["oz"], u == pieces && units[after.text] == pieces:
		return u, i + 2
	}
	return u, i + 1
}

func (r *Reader) addNumber(i int) {
	r.addWord(i, r.at(i).text, valueOf(r.at(i).text, nil))
}

func isWhole(l lexeme) bool { return l.kind == number && !strings.ContainsAny(l.text, ".,") }

func isContainer(word string) bool {
	switch word {
	case "case", "cs", "box", "bx", "pack", "pk", "pkg", "package", "carton", "ctn", "bag", "tray", "sleeve", "karton", "caja", "lot":
		return true
	}
	return false
}
