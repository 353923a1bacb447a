// Package x12 reads the order lines of X12 850 purchase orders. A segment that is malformed is named
// by its number, and the rest are read.
package x12

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/storage/feed"
	"github.com/onepart/onepart/internal/storage/ordertext"
)

// Entry is an order line, or else something that was skipped.
type Entry struct {
	// Segment counts from 1.
	Segment int
	Text    string
	Line    *domain.Line
	// Reason says why the segment was skipped, or what is wrong at this place.
	Reason      string
	NeedsReview bool
}

// reader walks a document's segments.
type reader struct {
	entries []Entry
	// used counts the segments that went into a line or the envelope, or were listed as skipped.
	used int

	set     *transactionSet
	item    *item
	sender  string
	earlier struct {
		sets   int
		buyer  string
		orders map[string]int // where each order's number first stood
	}
}

// Read lists a document's lines and what else it holds, by segment. The envelope is not listed.
// It reports false for one that has more segments than the most.
func Read(text string, most int) (entries []Entry, ok bool) {
	segments, isTerminated := split(text, most)
	if len(segments) > most {
		return nil, false
	}
	return read(segments, isTerminated).entries, true
}

const cutShort = "The document ends within this line, so part of it may be missing."

func read(segments []segment, isTerminated bool) *reader {
	r := &reader{}
	r.earlier.orders = map[string]int{}
	for i := range segments {
		if last := r.item; i == len(segments)-1 && last != nil && !isTerminated && len(segments[i].elements) == 1 {
			last.doubt(cutShort) // what is left of the segment may be the start of its description
		}
		r.take(&segments[i])
	}
	if r.set != nil && r.item != nil && (r.set.start != nil || !isTerminated && len(segments) > 1) {
		r.item.doubt(cutShort)
	}
	r.closeSet(false)
	slices.SortStableFunc(r.entries, func(a, b Entry) int { return a.Segment - b.Segment })
	return r
}

func (r *reader) note(s *segment, needsReview bool, format string, args ...any) {
	r.entries = append(r.entries, Entry{Segment: s.number, Text: s.text, Reason: fmt.Sprintf(format, args...), NeedsReview: needsReview})
}

func (r *reader) skip(s *segment, needsReview bool, format string, args ...any) {
	r.used++
	r.note(s, needsReview, format, args...)
}

func (r *reader) take(s *segment) {
	switch id := s.id(); {
	case slices.Contains([]string{"ISA", "GS", "GE", "IEA", "TA1", "ST", "SE"}, id):
		r.used++
		r.takeEnvelope(s)
	case r.set != nil && !r.set.isOrder:
		r.used++ // the set is listed as a whole
		return
	case s.elements == nil:
		r.skip(s, true, "This text stands before the X12 document.")
	default:
		r.takeOrder(s)
	}
	if s.lostEnd {
		r.note(s, true, "Segment %d has no terminator, so it was cut where the next seems to start.", s.number)
	}
	if r.item != nil && (s.lostEnd || s.lostStart) {
		r.item.doubt(fmt.Sprintf("A terminator is missing beside segment %d, so this line may be misread.", s.number))
	}
}

func (r *reader) takeEnvelope(s *segment) {
	if set := r.set; s.id() == "SE" && set != nil && set.start != nil && set.isOrder {
		stated, err := strconv.Atoi(s.at(1))
		if found := s.number - set.start.number + 1; err != nil || stated != found {
			r.note(s, stated > found && !set.isCounted, "Segment %d (SE) counts %s segments, but the set has %d.", s.number, feed.Quote(s.at(1)), found)
		}
	}
	r.closeSet(s.id() == "SE")
	switch s.id() {
	case "GS":
		r.sender = s.at(2)
	case "ST":
		r.set = &transactionSet{start: s, isOrder: s.at(1) == "850"}
		if !r.set.isOrder {
			r.note(s, true, "The transaction set that starts at segment %d is of type %s, not an 850 purchase order. None of it was read.",
				s.number, feed.Quote(s.at(1)))
		}
	}
}

func (r *reader) takeOrder(s *segment) {
	if r.set == nil {
		r.set = &transactionSet{isOrder: true}
		if r.earlier.sets > 0 {
			r.set.doubts = []string{fmt.Sprintf("Segment %d and those after it stand outside any transaction set.", s.number)}
		}
	}
	switch id := s.id(); {
	case id == "PO1":
		r.closeItem()
		r.item = newItem(s)
	case id == "BEG":
		r.takeBeginning(s)
	case id == "CTT":
		r.closeItem()
		r.checkCount(s)
	case id == "CUR" && r.item == nil:
		r.set.currency = s.at(2)
	case r.item != nil && r.item.take(s):
	default:
		r.takeOther(s)
		return
	}
	r.used++
}

// takeOther skips a segment that says nothing of what a line orders.
func (r *reader) takeOther(s *segment) {
	subject, isKnown := otherSegments[s.id()]
	switch message := strings.Join(s.elements[1:], " "); {
	case s.id() == "SLN":
		r.skip(s, true, "Segment %d is a subline, which is not read as a line of its own.", s.number)
		r.closeItem() // the descriptions that follow are the subline's
	case s.id() == "PID" && len(r.set.lines) > 0:
		r.skip(s, true, "Segment %d is a description that belongs to no line that was read.", s.number)
	case !isKnown:
		r.skip(s, true, "Segment %d is malformed, or no part of an 850.", s.number)
		r.closeItem() // it may have been the next line's PO1
	case subject == freeText:
		if r.item != nil && ordertext.Withdraws(message) {
			r.item.doubt(fmt.Sprintf("Segment %d says %s.", s.number, feed.Quote(message)))
		}
		r.skip(s, ordertext.MayHideLine(message), "This segment holds %s.", subject)
	default:
		if s.id() == "N1" && s.at(1) == "BY" {
			r.set.buyer = message
		}
		r.skip(s, false, "This segment holds %s.", subject)
	}
}
