package channels

import (
	"maps"
	"slices"
)

// The reasons for which no reorder helps.
const (
	sameName  = "the names are the same before the cut"
	noneFound = "no reorder was found that makes the names distinct after the cut"
)

// variant is one of the different names in a collision.
type variant struct {
	name     string
	listings []*listing
	proposal string
}

// isOneGood reports whether the name belongs to one record, or to an anchor and its twins. Those
// are renamed together, since the name is what merges them.
func (v *variant) isOneGood() bool {
	anchors := 0
	for _, l := range v.listings {
		if l.isAnchor {
			anchors++
		}
	}
	return len(v.listings) == 1 || anchors == 1
}

func variantsOf(listings []*listing) []*variant {
	byName := map[string][]*listing{}
	for _, l := range listings {
		byName[l.name] = append(byName[l.name], l)
	}
	var variants []*variant
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		variants = append(variants, &variant{name: name, listings: byName[name]})
	}
	return variants
}

// propose fills in Reorder and NoReorder. It tries each way to reorder on all the collisions at
// once, the most readable first, and keeps a proposal only if no other name or proposal has its key.
func (o *Outcome) propose(holders map[string][]*listing) {
	collisions := make([][]*variant, len(o.Collisions))
	for i, collision := range o.Collisions {
		collisions[i] = variantsOf(holders[collision.Key])
	}
	taken := map[string]bool{}
	for _, finest := range []gap{betweenParts, betweenPhrases, betweenWords} {
		for _, rearrange := range []rearrangement{afterSharedStart, afterNearestStart, rarestFirst} {
			type bid struct {
				*variant
				to string
			}
			bids := map[string][]bid{}
			for _, variants := range collisions {
				if len(variants) < 2 || !slices.ContainsFunc(variants, (*variant).needsProposal) {
					continue
				}
				for i, to := range reorder(variants, finest, rearrange) {
					if variants[i].proposal == "" {
						bids[o.shorten(to)] = append(bids[o.shorten(to)], bid{variants[i], to})
					}
				}
			}
			for key, rivals := range bids {
				if len(rivals) == 1 && rivals[0].needsProposal() && holders[key] == nil && !taken[key] {
					rivals[0].proposal, taken[key] = rivals[0].to, true
				}
			}
		}
	}
	for _, variants := range collisions {
		o.record(variants)
	}
}

func (v *variant) needsProposal() bool {
	return v.proposal == "" && v.isOneGood()
}

func (o *Outcome) record(variants []*variant) {
	var left []string
	namesLeft := 0
	for _, v := range variants {
		if len(v.listings) > 1 {
			o.NoReorder = append(o.NoReorder, Unsolved{ids(v.listings), sameName})
		}
		if v.proposal == "" {
			left, namesLeft = append(left, ids(v.listings)...), namesLeft+1
			continue
		}
		for _, l := range v.listings {
			o.Reorder = append(o.Reorder, Reorder{l.id, l.name, v.proposal})
		}
	}
	// One name may stay as it is: it has the old key to itself.
	if namesLeft > 1 {
		slices.Sort(left)
		o.NoReorder = append(o.NoReorder, Unsolved{left, noneFound})
	}
}
