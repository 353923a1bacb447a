// Package ordertext reads order lines out of running text, such as an email, and quantities and prices
// as people write them. It goes by English wording and knows no catalog, so whatever it has to guess
// becomes a doubt on the line.
package ordertext

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/storage/feed"
)

// maxRowBytes bounds the work on one row.
const maxRowBytes = 4 << 10

// Row is one line of a text that is not blank.
type Row struct {
	Number int
	Text   string
	// Last is the number of the last row that was joined to it, or its own.
	Last int
}

// Reading is what a row holds: order lines, text that was skipped, or both.
type Reading struct {
	Row
	Lines []domain.Line
	// Skipped is the text that was not read as a line, and is empty if there is none to speak of.
	Skipped     string
	Reason      string
	NeedsReview bool

	bareCount string
	isUnknown bool
}

// Reader reads one document from its top. What a row means depends on those above it.
type Reader struct {
	Numbers *feed.Numbers
	// ReadsQuotes reads the lines of a quoted message, each with a doubt, and does not skip them.
	ReadsQuotes bool
	// Retractions are those that have been read so far.
	Retractions Retractions
	// HasQuotedLines says that a quoted message may hold lines that were skipped.
	HasQuotedLines bool

	hasBody, hasLines     bool
	isSigned, isForwarded bool
	isQuoted              bool
	// purpose is the doubt that a heading such as "Please cancel these:" puts on the lines below it.
	purpose string
}

// IsSigned reports whether a closing has been read, and no order line since.
func (r *Reader) IsSigned() bool { return r.isSigned }

// Admit gives a line the doubts that the text above it raises. It reports false for a line of a
// quoted message that is to be skipped.
func (r *Reader) Admit(line *domain.Line, hasQuoteMark bool) bool {
	if r.isQuoted || hasQuoteMark {
		if r.HasQuotedLines = true; !r.ReadsQuotes {
			return false
		}
		line.Doubts = append(line.Doubts, "This line is in a quoted, earlier message.")
	}
	if r.purpose != "" {
		line.Doubts = append(line.Doubts, r.purpose)
	}
	r.hasBody, r.hasLines = true, true
	return true
}

const (
	// QuotedReason is why a line that is not admitted is skipped.
	QuotedReason = "This is quoted from an earlier message."
	// NoItemReason is why text is skipped of which nothing more can be said.
	NoItemReason = "No order line was found in this text."
)

// Read reads a run of rows. Beside a table, which has titles and footnotes, only what is clearly an
// order line is taken for one.
func (r *Reader) Read(rows []Row, isBesideTable bool) []Reading {
	rows = joinWrapped(rows)
	readings := make([]Reading, len(rows))
	for i, row := range rows {
		readings[i] = r.readRow(row, isBesideTable)
	}
	for i := range readings {
		isNeighbour := func(j int) bool {
			return j >= 0 && j < len(readings) && len(readings[j].Lines) > 0 && readings[min(i, j)].Last+1 == readings[max(i, j)].Number
		}
		if readings[i].isUnknown && (isNeighbour(i-1) || isNeighbour(i+1)) {
			readings[i].Reason, readings[i].NeedsReview = "This stands among order lines, but is not clearly one.", true
		}
	}
	doubtLineNumbers(readings)
	return readings
}

func (r *Reader) readRow(row Row, isBesideTable bool) Reading {
	reading := Reading{Row: row}
	skip := func(needsReview bool, reason string) Reading {
		reading.Lines, reading.Skipped, reading.Reason, reading.NeedsReview = nil, row.Text, reason, needsReview
		return reading
	}
	if len(row.Text) > maxRowBytes {
		return skip(true, fmt.Sprintf("This row is over the limit of %d KiB for running text.", maxRowBytes>>10))
	}
	raw, hasQuoteMark := Unquote(width.Fold.String(feed.Cell{Text: row.Text}.Words()))
	raw = feed.Trim(raw)
	text := strings.Join(strings.Fields(strings.ReplaceAll(raw, "**", "")), " ")
	if reason, needsReview := r.readMarker(row.Number, text, hasQuoteMark, isBesideTable); reason != "" {
		return skip(needsReview, reason)
	}
	body := bullet.ReplaceAllString(text, "")
	isBulleted := body != text
	found := r.readBody(greeting.ReplaceAllString(body, ""), isBesideTable)
	isAddress := !found.hasQuantity && !found.changesLines() && address.MatchString(raw)
	isContact := !found.hasClearCode() && (isAddress || IsLabel(raw) && !found.isClear() || IsFooter(text))
	switch isQuoted := r.isQuoted || hasQuoteMark; {
	case isContact:
		reading.isUnknown = len(found.items) > 0 && !r.isSigned && !isBesideTable && !IsLabel(raw) && !IsFooter(text) // as "12 Rocky Road" is
		return skip(IsLabel(raw) && found.hasQuantity && !IsFooter(text), "This is an address, a contact, a total or another of the order's own facts.")
	case isQuoted && !r.ReadsQuotes:
		r.HasQuotedLines = r.HasQuotedLines || len(found.items) > 0
		return skip(len(found.items) > 0 || found.hasQuantity, QuotedReason)
	case r.isSigned && !found.isClear() && !found.changesLines():
		return skip(found.hasQuantity || found.hasCounts() || postscript.MatchString(text), "This is part of the signature, or follows it.")
	}
	r.hasBody = true
	r.noteWording(row.Number, body, &found)
	if len(found.items) > 0 && isBesideTable && !found.isClear() {
		return skip(found.hasCounts() || IsCode(found.items[0].SKU), "This stands outside the table, and is not clearly an order line.")
	}
	for _, it := range found.items {
		if negative.MatchString(text) {
			it.Doubts = append(it.Doubts, Doubt("row", text, "may start with a minus sign"))
		}
		r.Admit(&it.Line, hasQuoteMark)
		reading.Lines, reading.bareCount = append(reading.Lines, it.Line), it.bareCount
	}
	switch {
	case len(found.withdrawn) > 0:
		reading.Skipped, reading.Reason = strings.Join(append(found.withdrawn, found.unread...), " "), "This takes something back, so it is not ordered."
	case len(found.unread) > 0:
		reading.Skipped, reading.Reason = strings.Join(found.unread, " "), "This may ask for goods, but no order line could be read from it."
	case found.aboutAll != "":
		reading.Skipped, reading.Reason = found.aboutAll, "This may change every line of the order."
	case len(found.items) > 0:
		return reading
	case isBulleted && !isBesideTable:
		return skip(true, "This entry of a list has no quantity or code.")
	default:
		reading.isUnknown = !isBesideTable && !remarkShape.MatchString(text)
		return skip(false, NoItemReason)
	}
	if reading.NeedsReview = true; len(reading.Lines) == 0 {
		reading.Skipped = row.Text
	}
	return reading
}

var (
	negative = regexp.MustCompile(`^[-−–]\d`)
	// A row with these is a heading or a remark, and not the bare name of a good.
	remarkShape = regexp.MustCompile(`(?i):$|\b(?:order|list|items|following|below|here|me|you|hope|deliver\w*|call)\b`)
	postscript  = regexp.MustCompile(`(?i)^p\.?s\b`)
)

// doubtLineNumbers holds back rows that start with 1, 2, 3 or 10, 20, 30 and have no other quantity.
func doubtLineNumbers(readings []Reading) {
	const shortestRun = 3
	for start := range readings {
		step, _ := strconv.Atoi(readings[start].bareCount)
		end := start
		for (step == 1 || step == 10) && end < len(readings) && readings[end].bareCount == strconv.Itoa(step*(end-start+1)) {
			end++
		}
		for i := start; i < end && end-start >= shortestRun; i++ {
			line := &readings[i].Lines[0]
			line.Doubts = append(line.Doubts, Doubt("number", readings[i].bareCount, "may only number the line"))
		}
	}
}
