package ordertext

import (
	"fmt"
	"slices"
	"strings"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/storage/feed"
)

// Retractions are the sentences of a document that take back or change something, wherever it stands.
type Retractions []retraction

type retraction struct {
	row          int
	text         string
	codes, words []string
	// isOpen says that it may mean a good which the document only gives by its code.
	isOpen bool
	// isAmendment says that it can only be about what stands above it, as "make that 6" is.
	isAmendment bool
}

var retractionWords = setOf("that it those them everything all above previous last line lines item items one email message mail po entire whole " +
	"cancel cancelled canceled cancellation void scratch strike disregard ignore forget never mind nevermind correction make change actually sorry oops wait " +
	"remove delete drop skip omit hold off leave don't dont not no longer won't stop instead rather than meant time after subject re fw fwd")

// add keeps a sentence that takes something back or corrects it.
func (r *Retractions) add(row int, text string, isCorrection bool) {
	one := newRetraction(row, text)
	one.isOpen = len(one.codes) == 0 && (isCorrection || strings.Contains(strings.ToLower(text), " the "))
	r.keep(one)
}

// addRemark keeps a sentence that was not understood, for the lines whose codes it mentions.
func (r *Retractions) addRemark(row int, text string) {
	if one := newRetraction(row, text); len(one.codes) > 0 && len(*r) < maxRetractions {
		one.words, one.isAmendment = nil, false
		r.keep(one)
	}
}

const maxRetractions = 100

func newRetraction(row int, text string) retraction {
	one := retraction{row: row, text: text, isAmendment: !Withdraws(text)}
	for _, t := range tokenize(text) {
		switch {
		case t.isCode() || t.isLongNumber() && !t.isCount():
			one.codes = append(one.codes, strings.ToLower(t.value))
		case t.kind == word && len(t.value) > 2 && !isCourtesy(t) && !retractionWords[t.value] && UnitOf(t.value) == "":
			one.words = append(one.words, strings.TrimSuffix(t.value, "s"))
		}
	}
	return one
}

func (r *Retractions) keep(one retraction) {
	if len(*r) == maxRetractions { // so many cannot be told apart any longer, so one stands for all
		*r, one = nil, retraction{row: one.row, text: one.text, isOpen: true}
	}
	if len(*r) == 0 || !(*r)[0].meansAll() || (*r)[0].isAmendment {
		*r = append(*r, one)
	}
}

func (r *retraction) meansAll() bool { return r.isOpen && len(r.words) == 0 }

// Doubt holds back a line that one of the sentences in another row may be about.
func (r Retractions) Doubt(line *domain.Line, row int) {
	for _, one := range r {
		if one.isAmendment && row > one.row {
			continue
		}
		name := strings.ToLower(line.Name)
		isCode := func(code string) bool {
			return strings.EqualFold(code, line.SKU) || strings.EqualFold(code, line.CustomerSKU) || code == line.UPC
		}
		isNamed := slices.ContainsFunc(one.codes, isCode) ||
			(len(one.codes) == 0 || line.SKU == "") && slices.ContainsFunc(one.words, func(word string) bool { return strings.Contains(name, word) })
		if (isNamed || one.meansAll() || one.isOpen && name == "") && (one.row != row || len(line.Doubts) == 0) {
			line.Doubts = append(line.Doubts, fmt.Sprintf("Row %d says %s, which may be about this line.", one.row, feed.Quote(one.text)))
			return
		}
	}
}

// addAboutAll is for words that bear on every line, as a subject of "Cancel PO 88213" does.
func (r *Retractions) addAboutAll(row int, text string) {
	*r = Retractions{{row: row, text: text, isOpen: true}}
}
