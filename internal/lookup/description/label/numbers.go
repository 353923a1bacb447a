package label

import (
	"math/bits"
	"strconv"
	"strings"
)

// longestChain has room for three dimensions such as "1-1/2".
const longestChain = 9

// readNumbers reads the numbers that start at a lexeme and are chained by "/", "x" or "-", with their
// unit if they have one: "16 oz", "6 x 1.75 L", "4/6/12oz", "1-1/2 in", "24/cs" or a plain "12".
func (r *Reader) readNumbers(first int) (next int) {
	if r.endsCode(first) {
		r.addWord(first, r.at(first).text, valueOf(r.at(first).text, nil))
		return first + 1
	}
	var room [longestChain]int
	chain := append(room[:0], first) // the lexemes that are numbers
	for len(chain) < longestChain {
		following, found := r.chainedTo(chain[len(chain)-1])
		if !found {
			break
		}
		chain = append(chain, following)
	}
	u, next := r.unitAt(chain[len(chain)-1] + 1)
	switch {
	case u == nil && first == 0 && len(chain) == 1 && isWhole(r.at(0)) && r.at(1).text == "x" && r.at(2).kind == letters:
		r.addMeasure(Measure{Number: valueOf(r.at(0).text, nil), unit: pieces, isDoubtful: true}) // It may be the quantity.
		return 2
	case u == nil:
		r.addNumbers(chain)
		return next
	}
	value, length := r.lastValue(chain, u)
	if leading := chain[:len(chain)-length]; u.kind == Contents || u.kind == Count {
		r.addCounts(leading, value)
	} else {
		r.addNumbers(leading)
	}
	size := Measure{Number: value, unit: u}
	if ounces, end := r.unitAt(next + 1); u == units["lb"] && ounces == units["oz"] && r.at(next).kind == number {
		const perPound = 16
		if rest := valueOf(r.at(next).text, ounces); rest < perPound {
			size, next = Measure{Number: perPound*value + rest, unit: ounces}, end
		}
	}
	if u.kind == Length && value > 0 && r.isBesideTimes(chain[len(chain)-length], next) {
		r.label.Measures = append(r.label.Measures, size) // A square has one length twice.
	} else {
		r.addMeasure(size)
	}
	return r.readTrailingCount(next, u)
}

// addNumbers adds plain numbers and fractions as words.
func (r *Reader) addNumbers(chain []int) {
	if len(chain) == 0 {
		return
	}
	value, length := r.lastValue(chain, nil)
	r.addNumbers(chain[:len(chain)-length])
	first, last := chain[len(chain)-length], chain[len(chain)-1]
	text := r.at(last).text
	if length > 1 {
		text = r.at(last-2).text + "/" + text
	}
	if length > 2 {
		text = r.at(first).text + " " + text
	}
	r.addWord(first, text, value)
	r.label.Words[len(r.label.Words)-1].IsDimension = length > 1 || r.isBesideTimes(first, last+1)
	r.wordEnd = last + 1
}

// isBesideTimes reports whether an "x" stands before or after some lexemes.
func (r *Reader) isBesideTimes(first, end int) bool {
	return first > 1 && isTimes(r.at(first-1)) || isTimes(r.at(end)) && r.at(end+1).kind == number
}

func isTimes(l lexeme) bool { return l.text == "x" || l.text == "*" }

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
	case r.at(i+2).kind == number && (joint.text == "/" || isTimes(joint)):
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

func isWhole(l lexeme) bool { return l.kind == number && !strings.ContainsAny(l.text, ".,") }
