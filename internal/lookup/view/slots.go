package view

import (
	"cmp"
	"iter"

	"github.com/onepart/onepart/merge"
)

// Slot numbers a record within one view, from zero up to [View.Slots], so that a caller can keep its
// own figures for records in an array.
type Slot int32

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
				switch slot := Slot(first + int(o)); { //nolint:gosec // A view's ordinals are far fewer.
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
