package view

import (
	"iter"

	"github.com/onepart/onepart/internal/lookup/query"
	"github.com/onepart/onepart/merge"
)

// A piece of this many digits leaves so little of a barcode that the index of their starts finds it.
const minLongPiece = 10

// ByPiece yields the records with a longer code that has the reading's digits in it. A record may come twice.
func (v *View) ByPiece(reading *query.Reading) iter.Seq[*merge.Record] {
	candidates := v.containing
	if len(reading.Scan.Digits) >= minLongPiece {
		candidates = v.nearlyStartingWith
	}
	return func(yield func(*merge.Record) bool) {
		for record := range candidates(reading.Scan.Digits) {
			if reading.IsPieceOf(record) && !yield(record) {
				return
			}
		}
	}
}

// containing searches the entries themselves, since an index of the middles of codes would cost every view memory.
func (v *View) containing(digits string) iter.Seq[*merge.Record] {
	return func(yield func(*merge.Record) bool) {
		for _, l := range v.layers {
			for i := range l.entries.containing(digits) {
				if o := ordinalOf(i); i < l.live && !l.replaced.has(o) && !yield(new(l.entry(o).outline())) {
					return
				}
			}
		}
	}
}

// nearlyStartingWith allows zeros and one more digit before the digits in a barcode.
func (v *View) nearlyStartingWith(digits string) iter.Seq[*merge.Record] {
	lists := []*List{v.BySKUPrefix(digits), v.ByBarcodePrefix(digits)}
	for _, zeros := range [...]string{"", "0", "00"} {
		for lead := '0'; lead <= '9'; lead++ {
			lists = append(lists, v.ByBarcodePrefix(zeros+string(lead)+digits))
		}
	}
	return func(yield func(*merge.Record) bool) {
		for _, list := range lists {
			for record := list.Next(); record != nil; record = list.Next() {
				if !yield(record) {
					return
				}
			}
		}
	}
}
