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
	isAddress := !found.hasQuantity && len(found.withdrawn) == 0 && !found.corrects && address.MatchString(raw)
	isContact := !found.hasClearCode() && (isAddress || IsLabel(raw) && !found.isClear() || IsFooter(text))
	switch isQuoted := r.isQuoted || hasQuoteMark; {
	case isContact:
		reading.isUnknown = len(found.items) > 0 && !r.isSigned && !isBesideTable && !IsLabel(raw) && !IsFooter(text) // as "12 Rocky Road" is
		return skip(IsLabel(raw) && found.hasQuantity && !IsFooter(text), "This is an address, a contact, a total or another of the order's own facts.")
	case isQuoted && !r.ReadsQuotes:
		r.HasQuotedLines = r.HasQuotedLines || len(found.items) > 0
		return skip(len(found.items) > 0 || found.hasQuantity, QuotedReason)
	case r.isSigned && !found.isClear() && len(found.withdrawn) == 0 && !found.corrects:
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

// readMarker has a reason for a row that only tells what part of a message follows.
func (r *Reader) readMarker(number int, text string, hasQuoteMark, isBesideTable bool) (reason string, needsReview bool) {
	r.isForwarded = r.isForwarded || forwarding.MatchString(text)
	header := mailHeader.FindStringSubmatch(text)
	startsMessage := replyMark.MatchString(text) || forwarding.MatchString(text) && header == nil ||
		header != nil && r.startsEarlierMessage(header[1], text, isBesideTable)
	if startsMessage && !hasQuoteMark {
		// A message that is forwarded with no lines above it is the order itself.
		r.isQuoted, r.isSigned = r.isQuoted || r.hasLines || !r.isForwarded, false
	}
	switch {
	case header != nil && strings.EqualFold(header[1], "subject") && !r.isQuoted && !hasQuoteMark:
		subject := header[2]
		if Withdraws(subject) || subjectPurpose.MatchString(subject) {
			r.Retractions.addAboutAll(number, text)
		}
		return "This is a mail's header.", r.readBody(subject, false).hasQuantity
	case header != nil:
		return "This is a mail's header.", false
	case startsMessage:
		return "This marks the start of an earlier message.", false
	case closing.MatchString(text):
		r.isSigned = r.isSigned || r.hasLines
		return "This is a closing.", false
	case greeting.FindString(text) == text:
		return "This is a greeting.", false
	}
	return "", false
}

// startsEarlierMessage reports whether a mail's header stands below the text of another. A printed order has a "From:" too.
func (r *Reader) startsEarlierMessage(field, text string, isBesideTable bool) bool {
	switch strings.ToLower(field) {
	case "from":
		return r.isSigned || !isBesideTable && (r.hasLines || r.hasBody && strings.Contains(text, "@"))
	case "sent":
		return r.hasBody
	}
	return strings.EqualFold(field, "subject") && r.hasLines
}

var subjectPurpose = regexp.MustCompile(`(?i)^(?:rfq|rma|returns?|credit|quot(?:e|ation)|pricing|price check)\b|\b(?:request for quot\w+|(?:quote|return|credit) request)\b`)

// noteWording keeps what a row says about other rows.
func (r *Reader) noteWording(number int, text string, found *findings) {
	isHeading := len(found.items) == 0 && pointsBelow.MatchString(text)
	hasOtherPurpose := isHeading && otherPurpose.MatchString(onTheQuote.ReplaceAllString(text, "")) && !terms.MatchString(text)
	switch lastSentence := found.lastSentence; {
	case isHeading && (Withdraws(lastSentence) || hasOtherPurpose && (otherPurpose.MatchString(lastSentence) || !asksForGoods.MatchString(lastSentence))),
		bareHeading.MatchString(text), danglingWithdrawal.MatchString(text):
		r.purpose = fmt.Sprintf("This line stands under %s, so it may be no order.", feed.Quote(text))
	case asksForGoods.MatchString(text) && len(found.withdrawn) == 0 && (isHeading || len(found.items) > 0), isHeading && isCurrent.MatchString(text):
		r.purpose = ""
	}
	for _, taken := range found.withdrawn {
		if !isHeading {
			r.Retractions.add(number, taken, correction.MatchString(taken))
		}
	}
	for _, sentence := range found.unread {
		r.Retractions.addRemark(number, sentence)
	}
	if found.corrects && len(found.withdrawn) == 0 {
		r.Retractions.add(number, found.correction, true)
	}
}

var (
	bareHeading        = regexp.MustCompile(`(?i)^(?:returns?|credits?|credit (?:memo|note)|quotation|quote|request for quot\w+|rfq|damaged|missing|out of stock|cancel+(?:ed|ations?)?)$`)
	danglingWithdrawal = regexp.MustCompile(`(?i)\b(?:` + withdraw + `)$`)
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
