package description

import (
	"slices"

	"github.com/onepart/onepart/internal/lookup/view"
)

// tally is a rough score for each record, from the word index alone.
type tally struct {
	points  []points // by slot
	touched []view.Slot
	highest int32
	top     []listed
}

type points struct {
	sum    int32  // in tenths of a nat
	probes uint32 // a bit for each that has added to the sum
}

func pointsOf(evidence float64, probe int) points {
	return points{int32(evidence*tenths) + 1, 1 << probe}
}

type listed struct {
	slot  view.Slot
	sum   int32
	value int // the sum, less a little for each word of the name
}

const tenths = 10

// evidence is about the most that a close look will find.
func (l listed) evidence() float64 { return float64(l.sum) / tenths }

// add credits each record once for a probe. Unless it opens, it only credits those that have points.
func (t *tally) add(slots []view.Slot, earned points, opens bool) {
	for _, slot := range slots {
		p := &t.points[slot]
		if p.probes == 0 {
			if !opens {
				continue
			}
			t.touched = append(t.touched, slot)
		}
		if p.probes&earned.probes == 0 {
			p.sum, p.probes = p.sum+earned.sum, p.probes|earned.probes
			t.highest = max(t.highest, p.sum)
		}
	}
}

// takeBest empties the tally. Of records with equal points, it takes the shortest names.
func (t *tally) takeBest(v *view.View, count int) []listed {
	const perWord, leastShare = 3, 0.4
	order := func(a, b listed) int {
		if a.value != b.value {
			return b.value - a.value
		}
		return v.CompareSlots(a.slot, b.slot)
	}
	top, least := t.top[:0], int(leastShare*float64(t.highest))
	for _, slot := range t.touched {
		next := listed{slot, t.points[slot].sum, int(t.points[slot].sum)}
		t.points[slot] = points{}
		if next.value < least || len(top) == count && next.value-perWord < top[count-1].value {
			continue
		}
		next.value -= perWord * max(1, v.NameLength(slot))
		if len(top) == count {
			if order(next, top[count-1]) > 0 {
				continue
			}
			top = top[:count-1]
		}
		at, _ := slices.BinarySearchFunc(top, next, order)
		top = slices.Insert(top, at, next)
	}
	t.touched, t.highest, t.top = t.touched[:0], 0, top
	return top
}
