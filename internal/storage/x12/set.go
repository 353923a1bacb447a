package x12

import (
	"fmt"
	"strconv"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/storage/feed"
)

// transactionSet runs from ST to SE.
type transactionSet struct {
	start           *segment // nil for segments that were pasted without their ST
	isOrder         bool
	isCounted       bool // it has a CTT
	currency, buyer string
	doubts          []string
	lines           []*domain.Line
}

func (r *reader) takeBeginning(s *segment) {
	warn := func(format string, args ...any) {
		r.note(s, true, format, args...)
		r.set.doubts = append(r.set.doubts, fmt.Sprintf(format, args...))
	}
	if purpose, isKnown := purposes[s.at(1)]; isKnown {
		warn("Segment %d (BEG) marks order %s as %s, not as a new order.", s.number, feed.Quote(s.at(3)), purpose)
	} else if s.at(1) != "00" {
		warn("Segment %d (BEG) gives the purpose %s, where a new order has 00.", s.number, feed.Quote(s.at(1)))
	}
	if s.at(2) == "BK" || s.at(2) == "BE" {
		warn("Segment %d (BEG) marks a blanket order, whose quantities are usually released later.", s.number)
	}
	if first, isRepeat := r.earlier.orders[s.at(3)]; isRepeat {
		warn("Segment %d (BEG) repeats order %s of segment %d.", s.number, feed.Quote(s.at(3)), first)
		return
	}
	if len(r.earlier.orders) > 0 {
		r.note(s, true, "Another purchase order, %s, starts at segment %d. Its lines follow those of the one before.", feed.Quote(s.at(3)), s.number)
	}
	r.earlier.orders[s.at(3)] = s.number
}

func (r *reader) checkCount(s *segment) {
	r.set.isCounted = true
	stated, err := strconv.Atoi(s.at(1))
	if err == nil && stated == len(r.set.lines) {
		return
	}
	reason := fmt.Sprintf("Segment %d (CTT) counts %s lines, but the order has %d.", s.number, feed.Quote(s.at(1)), len(r.set.lines))
	r.note(s, true, "%s", reason)
	if err == nil && stated < len(r.set.lines) { // any of them may be the one too many
		r.set.doubts = append(r.set.doubts, reason)
	}
}

func (r *reader) closeItem() {
	if r.item != nil {
		line := r.item.finish(r.set.currency)
		r.entries = append(r.entries, Entry{Segment: r.item.start.number, Text: r.item.start.text, Line: line})
		r.set.lines, r.item = append(r.set.lines, line), nil
	}
}

func (r *reader) closeSet(isEnded bool) {
	if r.set == nil {
		return
	}
	r.closeItem()
	set := r.set
	if r.set = nil; !set.isOrder || set.start == nil && len(set.lines) == 0 {
		return
	}
	switch {
	case set.start != nil && !isEnded:
		r.note(set.start, true, "The transaction set that starts at segment %d has no SE, so its end may be missing.", set.start.number)
	case len(set.lines) == 0:
		r.note(set.start, true, "The order that starts at segment %d has no PO1 line.", set.start.number)
	}
	if r.earlier.sets++; r.earlier.sets == 1 {
		r.earlier.buyer = r.sender + set.buyer
	} else if r.earlier.buyer != r.sender+set.buyer {
		set.doubts = append(set.doubts, "This line is in an order from another buyer than the file's first.")
	}
	const mostDoubts = 5
	for _, line := range set.lines {
		line.Doubts = append(line.Doubts, set.doubts[:min(len(set.doubts), mostDoubts)]...)
	}
}
