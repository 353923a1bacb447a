// Package label reads a name as buyers and price lists write it, into its words and its measures. It is
// looser than package size, which the merge and the search use: it knows "16Z", "5#" and "case of 24".
package label

import (
	"strconv"
	"strings"
)

// mostLexemes bounds the work on any text. The rest of a longer one is not read.
const mostLexemes = 160

// Label is what a text says.
type Label struct {
	Words    []Word
	Measures []Measure // each once
	// EndsInNumber is for a text whose last word is a free number, which may be a measure with no unit.
	EndsInNumber bool
}

// Word is a run of letters or a number that is no part of a measure. "M8" is two words.
type Word struct {
	Text    string  // folded
	Number  float64 // for a number
	IsGlued bool    // it follows the word before with no space
	// IsDimension is for a fraction, or a number beside an "x".
	IsDimension bool
}

// IsNumber reports whether the word is a number.
func (w Word) IsNumber() bool { return isDigit(w.Text, 0) || w.Text[0] == '.' }

// Reader reads texts, and reuses its memory: a Label is only good until the next call.
type Reader struct {
	lexemes []lexeme
	label   Label
	// wordEnd is the lexeme after the last word.
	wordEnd int
}

// Read reads a name and a pack, which may be empty. A pack that is only a number is a count.
func (r *Reader) Read(name, pack string) Label {
	r.label = Label{Words: r.label.Words[:0], Measures: r.label.Measures[:0]}
	r.read(name)
	if count, err := strconv.Atoi(strings.TrimSpace(pack)); err == nil {
		r.addMeasure(Pieces(count))
	} else {
		r.read(pack)
	}
	return r.label
}

func (r *Reader) read(text string) {
	if r.lexemes == nil {
		r.lexemes = make([]lexeme, 0, mostLexemes)
	}
	r.lexemes, r.wordEnd = appendLexemes(r.lexemes[:0], text), -2
	for i := 0; i < len(r.lexemes); {
		switch r.lexemes[i].kind {
		case number:
			i = r.readNumbers(i)
		case letters:
			i = r.readLetters(i)
		default:
			i = r.readMark(i)
		}
	}
	if end := len(r.lexemes); end > 0 {
		r.label.EndsInNumber = r.wordEnd == end && r.at(end-1).kind == number && (!r.at(end-1).isGlued || r.at(end-2).text == "/" || isTimes(r.at(end-2)))
	}
}

// at is the zero lexeme outside the text.
func (r *Reader) at(i int) lexeme {
	if i < 0 || i >= len(r.lexemes) {
		return lexeme{}
	}
	return r.lexemes[i]
}

func (r *Reader) readLetters(i int) (next int) {
	text := r.at(i).text
	if end, found := r.readCountAfter(i); found {
		return end
	}
	switch {
	case text == "w" && r.at(i+1).text == "/" && (r.at(i+2).text == "o" || r.at(i+2).text == "out"):
		r.addWord(i, "without", 0)
		return i + 3
	case text == "wo" && r.at(i+1).text == "/":
		r.addWord(i, "without", 0)
	case text == "w" && r.at(i+1).text == "/":
		r.addWord(i, "with", 0)
	case text == "half" && wholeUnits[r.at(i+1).text] != nil:
		r.addMeasure(Measure{Number: 0.5, unit: wholeUnits[r.at(i+1).text]})
		return i + 2
	case text == "x" && r.at(i+1).kind == number && i > 0:
		// It stands between two measures.
	default:
		r.addWord(i, text, 0)
	}
	return i + 1
}

func (r *Reader) readMark(i int) (next int) {
	switch r.at(i).text {
	case "&":
		r.addWord(i, "and", 0)
	case "+":
		r.addWord(i, "plus", 0)
	case "%":
		r.addWord(i, "percent", 0)
	}
	return i + 1
}

func (r *Reader) addWord(i int, text string, value float64) {
	joint := r.at(i - 1)
	follows := r.wordEnd == i || r.wordEnd == i-1 && joint.isGlued && (joint.text == "-" || joint.text == "/")
	r.label.Words = append(r.label.Words, Word{Text: text, Number: value, IsGlued: follows && r.at(i).isGlued})
	r.wordEnd = i + 1
}

func (r *Reader) addMeasure(m Measure) {
	if m.Number <= 0 {
		return
	}
	for _, known := range r.label.Measures {
		if known.Equals(m) {
			return
		}
	}
	r.label.Measures = append(r.label.Measures, m)
}
