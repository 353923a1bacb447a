package ordertext

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/onepart/onepart/internal/storage/feed"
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
		bareHeading.MatchString(text), (len(found.items) == 0 || len(found.withdrawn) > 0) && danglingWithdrawal.MatchString(text):
		r.purpose = fmt.Sprintf("This line stands under %s, so it may be no order.", feed.Quote(text))
	case asksForGoods.MatchString(text) && len(found.withdrawn) == 0 && (isHeading || len(found.items) > 0), isHeading && isCurrent.MatchString(text):
		r.purpose = ""
	}
	for _, taken := range found.withdrawn {
		if !isHeading {
			r.Retractions.add(number, taken, correction.MatchString(taken))
		}
	}
	for _, sentence := range slices.Concat(found.unread, found.struck) {
		r.Retractions.addRemark(number, sentence)
	}
	if found.correction != "" && len(found.withdrawn) == 0 {
		r.Retractions.add(number, found.correction, true)
	}
	if found.aboutAll != "" {
		r.Retractions.addAboutAll(number, found.aboutAll)
	}
}

var (
	bareHeading        = regexp.MustCompile(`(?i)^(?:returns?|credits?|credit (?:memo|note)|quotation|quote|request for quot\w+|rfq|damaged|missing|out of stock|cancel+(?:ed|ations?)?)$`)
	danglingWithdrawal = regexp.MustCompile(`(?i)\b(?:` + withdraw + `)$`)
)
