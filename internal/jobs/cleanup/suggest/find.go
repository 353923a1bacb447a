package suggest

import (
	"cmp"
	"slices"
)

const (
	// postingBudget is how many postings are read for one twin, from its rarest term on. Being fixed,
	// it keeps the whole run linear in the size of the catalog.
	postingBudget = 4000
	// shortlist is how many of the anchors met there are measured in full, for each one that is wanted.
	shortlist = 3
)

// finder is one goroutine's scratch space for searching an index.
type finder struct {
	*index
	tallies []tally   // by anchor
	wanted  []float32 // by term: its weight, if it is one of the twin's trigrams
	met     []int32
	hashes  []uint64
	found   []term
	best    []ranked
}

// tally is all that the first pass needs of an anchor, kept together since memory sets its pace.
type tally struct {
	sum    float32 // the weight of the terms that it was met under
	length float32
	unit   unit
}

type ranked struct {
	anchor int32
	score  float32
}

func compareRanked(a, b ranked) int {
	if a.score != b.score {
		return cmp.Compare(b.score, a.score)
	}
	return cmp.Compare(a.anchor, b.anchor)
}

func (ix *index) newFinder() *finder {
	f := &finder{index: ix, tallies: make([]tally, len(ix.anchors)), wanted: make([]float32, len(ix.weight))}
	for i, anchor := range ix.anchors {
		f.tallies[i] = tally{length: ix.length[i], unit: anchor.unit}
	}
	return f
}

// find pairs a twin with the count anchors whose names are most like its own, and with those that
// have its barcode. It leaves out any that a link could not join it to.
func (f *finder) find(twin *item, count int) []pair {
	count += len(twin.parted)
	length := f.read(twin)
	f.gather()
	f.choose(twin, shortlist*count)
	likeness := func(anchor int32) float32 {
		var shared float32
		for _, t := range f.trigrams.at(anchor) {
			shared += f.wanted[t]
		}
		return min(1, shared/length/f.length[anchor])
	}
	for i, r := range f.best {
		f.best[i].score = likeness(r.anchor)
	}
	slices.SortFunc(f.best, compareRanked)

	holders := f.holdersOf(twin.good, shortlist*count)
	pairs := make([]pair, 0, count+len(holders))
	for _, anchor := range holders {
		if twin.mayJoin(f.anchors[anchor]) {
			pairs = append(pairs, pair{twin: twin, anchor: f.anchors[anchor], likeness: float64(likeness(anchor)), holders: len(holders)})
		}
	}
	for _, r := range f.best[:min(count, len(f.best))] {
		if !slices.Contains(holders, r.anchor) && twin.mayJoin(f.anchors[r.anchor]) {
			pairs = append(pairs, pair{twin: twin, anchor: f.anchors[r.anchor], likeness: float64(r.score)})
		}
	}
	for _, t := range f.found {
		f.wanted[t] = 0
	}
	return pairs
}

// read looks up the twin's terms, and returns the length of its vector of trigrams.
func (f *finder) read(twin *item) float32 {
	f.hashes = appendTrigrams(f.hashes[:0], twin.name)
	slices.Sort(f.hashes)
	f.found = f.found[:0]
	var squares float32
	for _, hash := range slices.Compact(f.hashes) {
		if t, known := f.terms[hash]; known {
			f.found, f.wanted[t] = append(f.found, t), f.weight[t]
			squares += f.weight[t]
		} else {
			squares += f.weightAt(1)
		}
	}
	f.hashes = appendPhrases(f.hashes[:0], twin.name)
	for _, hash := range f.hashes {
		if t, known := f.terms[hash]; known && !slices.Contains(f.found, t) {
			f.found = append(f.found, t)
		}
	}
	return sqrt(max(squares, 1))
}

// gather adds up, for each anchor, the weights of the twin's rarest terms.
func (f *finder) gather() {
	slices.SortFunc(f.found, func(a, b term) int { return cmp.Or(cmp.Compare(f.weight[b], f.weight[a]), cmp.Compare(a, b)) })
	f.met = f.met[:0]
	budget := postingBudget
	for i, t := range f.found {
		postings, weight := f.postings.at(t), f.weight[t]
		if len(postings) > budget && i > 0 {
			return
		}
		postings = postings[:min(budget, len(postings))]
		budget -= len(postings)
		for _, anchor := range postings {
			if f.tallies[anchor].sum == 0 {
				f.met = append(f.met, anchor)
			}
			f.tallies[anchor].sum += weight
		}
	}
}

// choose keeps the most promising of the anchors that were met, and clears their sums.
func (f *finder) choose(twin *item, count int) {
	f.best = f.best[:0]
	var floor float32
	trim := func() {
		if slices.SortFunc(f.best, compareRanked); len(f.best) > count {
			f.best, floor = f.best[:count], f.best[count-1].score
		}
	}
	for _, anchor := range f.met {
		t := &f.tallies[anchor]
		score := t.sum / t.length
		if t.sum = 0; score > floor && twin.unit.fits(t.unit) {
			if f.best = append(f.best, ranked{anchor, score}); len(f.best) == 2*count {
				trim()
			}
		}
	}
	trim()
}
