package view

import (
	"cmp"
	"iter"
	"sort"

	"github.com/onepart/onepart/merge"
)

// Slot numbers a record within one view, from zero up to [View.Slots], so that a caller can keep its
// own figures for records in an array.
type Slot int32

func slotOf(i int) Slot { return Slot(i) } //nolint:gosec // A view holds far fewer records.

// Slots is one more than the highest slot.
func (v *View) Slots() (count int) {
	for i := range v.layers {
		count += v.layers[i].size()
	}
	return count
}

func (v *View) placeOf(slot Slot) place {
	layer, rest := 0, int(slot)
	for ; rest >= v.layers[layer].size(); layer++ {
		rest -= v.layers[layer].size()
	}
	return place{layer, ordinalOf(rest)}
}

// Outline is the record in a slot.
func (v *View) Outline(slot Slot) merge.Record {
	return v.entry(v.placeOf(slot)).outline()
}

// Name is the name of the record in a slot.
func (v *View) Name(slot Slot) string {
	f := fields(v.entry(v.placeOf(slot))[1:])
	return f.next()
}

// SlotRange is the slots from First up to, but not including, End.
type SlotRange struct{ First, End Slot }

// NamesFrom gives, for each layer, the slots of the names that start with an ASCII letter in either case.
func (v *View) NamesFrom(letter byte) (ranges []SlotRange) {
	first := Slot(0)
	for i := range v.layers {
		firstFrom := func(letter byte) Slot {
			return first + slotOf(sort.Search(v.layers[i].live, func(o int) bool {
				return compareCaseless(v.Name(first+slotOf(o)), string(rune(letter))) >= 0
			}))
		}
		ranges = append(ranges, SlotRange{firstFrom(letter), firstFrom(letter + 1)})
		first += slotOf(v.layers[i].size())
	}
	return ranges
}

// NameLength counts the words in the name and pack of the record in a slot.
func (v *View) NameLength(slot Slot) int {
	at := v.placeOf(slot)
	return int(v.layers[at.layer].nameLengths[at.ordinal])
}

// CompareSlots orders records as [View.All] does, however they are spread over layers.
func (v *View) CompareSlots(a, b Slot) int {
	x, y := v.placeOf(a), v.placeOf(b)
	if x.layer == y.layer {
		return cmp.Compare(a, b)
	}
	return compareEntries(v.entry(x), v.entry(y))
}

// Vocabularies yields the words of each layer. A word may be in several, and its records may all be gone.
func (v *View) Vocabularies() iter.Seq[*Vocabulary] {
	return func(yield func(*Vocabulary) bool) {
		for i := range v.layers {
			if !yield(&v.layers[i].vocabulary) {
				return
			}
		}
	}
}

// Holders lists the live records that have a word in their name or pack, and those that have it only
// in their description.
func (v *View) Holders(word string) (named, described []Slot) {
	first := 0
	for i := range v.layers {
		l := &v.layers[i]
		if term, found := l.vocabulary.Find(word); found {
			for o, field := range l.vocabulary.holders(term) {
				switch slot := slotOf(first + int(o)); {
				case l.replaced.has(o):
				case field == inDescription:
					described = append(described, slot)
				default:
					named = append(named, slot)
				}
			}
		}
		first += l.size()
	}
	return named, described
}
