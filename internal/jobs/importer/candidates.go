package importer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/onepart/onepart/internal/ground/text/gtin"
	"github.com/onepart/onepart/internal/storage/feed"
	"github.com/onepart/onepart/merge"
)

// standing is whether a stored record is for sale. A row prefers an earlier one.
type standing uint8

const (
	forSale standing = iota
	inactive
	removed
)

func standingOf(stored *merge.Record) standing {
	switch {
	case stored.IsInactive():
		return inactive
	case stored.Deleted:
		return removed
	}
	return forSale
}

// claim is how well a row fits a stored record.
type claim struct {
	// crosses says that one of the two has a source and the other has none.
	crosses  bool
	relation relation
	standing standing
	likeness likeness
}

// compare puts the better claim first. The names do not count, since they only ever speak against a record.
func (c claim) compare(other claim) int {
	if c.crosses != other.crosses {
		return falseFirst(c.crosses, other.crosses)
	}
	return cmp.Or(cmp.Compare(c.relation, other.relation), cmp.Compare(c.standing, other.standing))
}

func falseFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}

// candidate is a stored record that a row may mean.
type candidate struct {
	claim
	at  spooled
	ref merge.Ref
	// isUnderAlias tells the copies of an identity apart.
	isUnderAlias bool
	// isRefuted says that its codes fit, but that it is taken for another record all the same.
	isRefuted bool
}

func (r *run) candidateOf(staged *stagedRow, row, stored *merge.Record) candidate {
	key, ref := staged.key, r.policy.Ref(stored)
	c := candidate{ref: merge.Ref{Source: strings.Clone(ref.Source), ID: strings.Clone(ref.ID)}, isUnderAlias: stored.Source != ref.Source}
	c.claim = claim{relation: relationOf(key, row, stored), standing: standingOf(stored), likeness: likenessOf(row, stored)}
	if home := cmp.Or(ref.Source, stored.Imported.Source); row.Source != ref.Source && row.Source != home {
		c.crosses = true
		if len(r.policy.Sources) > 0 || row.Source != "" && home != "" {
			c.relation = unrelated
		}
	}
	if c.relation.bringsNewKey() && (c.standing == removed || key == byOwnID && r.idsAreKnown()) {
		c.relation = unrelated
	}
	// Barcodes are often outdated, and a case and a single may share one, or a SKU.
	if c.relation >= sameBarcode && c.relation <= newKeyByBarcode && measuresClash(&r.policy, row, stored) {
		c.likeness = otherGood
	}
	if (c.relation == otherCase || c.crosses) && c.likeness == akinName && numbersClash(row, stored) {
		c.likeness = otherGood
	}
	c.isRefuted = c.relation == lookalike || c.crosses && r.isAnotherFeeds(key, row, stored, c.likeness) ||
		c.likeness == otherGood && (c.relation == otherCase || c.relation.bringsNewKey() || c.standing == removed && c.relation > importedID) ||
		c.relation.bringsNewKey() && r.wouldTakeAway(row, staged.given, stored)
	return c
}

// wouldTakeAway reports whether the row would leave a record with no price, or off sale. A twin's row looks
// just so. Where several rows bring ids for stored codes, the catalog is getting its ids, and a status is believed.
func (r *run) wouldTakeAway(row *merge.Record, given feed.Fields, stored *merge.Record) bool {
	_, isPriced := stored.Price()
	_, givesPrice := row.Price()
	return !stored.Deleted && (row.Deleted && r.codesBesideIDs < 2 || isPriced && !givesPrice && given&prices != 0)
}

// idsAreKnown tells a catalog whose own ids are its SKUs from one that was imported with no ids. In the
// first, another id with a stored SKU is a twin.
func (r *run) idsAreKnown() bool { return r.codesAsIDs > 0 && r.codesAsIDs >= r.codesBesideIDs }

// isAnotherFeeds judges a row and a record of which only one has a source. Two feeds may rightly share an
// id, so the more there is to say that they are two, the more the row must show.
func (r *run) isAnotherFeeds(key rowKey, row, stored *merge.Record, names likeness) bool {
	// A few records with no source are what such updates added, and ids collide far more often than SKUs.
	mayBeTwoFeeds := row.Source != "" || key == byOwnID && r.live[""]*10 > r.liveRecords()
	switch skusDiffer := key == byOwnID && differ(row.SKU, stored.SKU); {
	case r.Source != "" && row.Name != "":
		return true
	case key == byOwnID && row.ID == stored.ID && row.SKU != "" && strings.EqualFold(row.SKU, stored.SKU):
		return false
	case names == akinName:
		return mayBeTwoFeeds || skusDiffer
	default:
		return names == otherGood || mayBeTwoFeeds && skusDiffer
	}
}

// choice is the copies of the one record that a row means, or a fault. With neither, the row is a new record.
type choice struct {
	copies []candidate
	fault  string
	// isDone is for a row that takes its record off sale, where all that it could mean are off sale already.
	isDone bool
}

func (r *run) choose(key rowKey, row *merge.Record, all []candidate) (choice, error) {
	slices.SortStableFunc(all, func(a, b candidate) int {
		return cmp.Or(a.compare(b.claim), falseFirst(a.isUnderAlias, b.isUnderAlias))
	})
	open := slices.DeleteFunc(slices.Clone(all), func(c candidate) bool { return c.isRefuted })
	if len(open) == 0 {
		return choice{}, nil
	}
	best := bestOf(open)
	if best.crosses {
		if sources := rivalSources(best, all); len(sources) > 1 {
			return choice{fault: fmt.Sprintf("the row has no source, and several sources hold %q: %s", row.ID, r.askForSource(listOf(sources, "%s")))}, nil
		}
	}
	var copies []candidate
	var rivals []string
	for _, c := range open {
		switch {
		case c.compare(best.claim) != 0:
		case c.ref != best.ref:
			rivals = append(rivals, c.ref.String())
		// One deleted copy comes back, so that what rekey folded stays folded.
		case len(copies) == 0 || c.standing != removed:
			copies = append(copies, c)
		}
	}
	if len(rivals) > 0 && row.Deleted && best.standing != forSale {
		return choice{isDone: true}, nil
	} else if len(rivals) > 0 {
		return choice{fault: severalFault(key, row, append(rivals, best.ref.String()))}, nil
	}
	fault, err := r.objection(key, row, best, open)
	return choice{copies: copies, fault: fault}, err
}

// bestOf passes over a record that was removed when its good was stored anew under another id.
func bestOf(open []candidate) candidate {
	first := open[0]
	if first.relation == sameID && first.standing == removed {
		for _, c := range open {
			if c.crosses == first.crosses && c.standing != removed && (c.relation == importedID || c.relation == sameSKU || c.relation == sameBarcode) {
				return c
			}
		}
	}
	return first
}

func rivalSources(best candidate, all []candidate) []string {
	sources := []string{best.ref.Source}
	for _, c := range all {
		isAsGood := c.relation <= max(best.relation, sameSKU) && (c.standing != removed || best.standing == removed)
		if c.crosses && isAsGood {
			sources = append(sources, c.ref.Source)
		}
	}
	slices.Sort(sources)
	return slices.Compact(sources)
}

func severalFault(key rowKey, row *merge.Record, refs []string) string {
	slices.Sort(refs)
	records := listOf(slices.Compact(refs), "%q")
	if key == byOwnID {
		return fmt.Sprintf("the id %q is new, and the row could be any of the stored records %s: give it one of those ids", row.ID, records)
	}
	return fmt.Sprintf("the row has no id, and its %s, %q, could mean any of the stored records %s: add the id", key.noun(), row.ID, records)
}

// objection says why a row may not update the record that it fits best, although it cannot be a new one.
func (r *run) objection(key rowKey, row *merge.Record, best candidate, open []candidate) (string, error) {
	doubtful := slices.IndexFunc(open, func(c candidate) bool { return c.relation == doubtfulID && c.crosses == best.crosses })
	switch {
	case best.crosses && row.Source != "" && row.Name == "" && r.live[row.Source] > 0:
		return fmt.Sprintf("the source %q has no record %q, and the stored record %q has no source: add the row's name, or %s",
			row.Source, row.ID, best.ref, r.word(leaveSourceUnread)), nil
	case doubtful >= 0 && best.relation > importedID && (best.relation == doubtfulID || key == byOwnID || key == byItemNumber):
		return r.doubt(key, row, open[doubtful], best)
	case best.likeness != otherGood || best.relation <= sameSKU:
		return "", nil
	}
	stored, err := r.spool.get(best.at)
	return fmt.Sprintf("the %s %q leads to the stored record %q, %s, but the row is %s: add the id if it is the same good, or else give the row a SKU",
		key.noun(), row.ID, best.ref, goodOf(&stored), goodOf(row)), err
}

// doubt lets a row have the record with its id, unless something says that they are equal by chance.
func (r *run) doubt(key rowKey, row *merge.Record, doubtful, best candidate) (string, error) {
	stored, err := r.spool.get(doubtful.at)
	isPlausible := best.relation == doubtfulID && doubtful.likeness != otherGood
	switch key {
	case byOwnID:
		if r.idsAreKnown() || isPlausible && stored.Imported.ID == "" {
			return "", err
		}
		return fmt.Sprintf("the id %q is the SKU under which %s is stored, but the row's SKU is %q: %s",
			row.ID, goodOf(&stored), row.SKU, r.word(leaveIDUnread)), err
	case byItemNumber:
		isPlausible = isPlausible && !differ(row.Imported.ID, stored.Imported.ID)
	case byBarcode:
		isPlausible = isPlausible && (doubtful.likeness > noName || len(gtin.Canonical(row.ID)) >= wholeBarcode)
	case bySKU:
		isPlausible = false
	}
	switch {
	case isPlausible:
		return "", err
	case best.relation != doubtfulID:
		return fmt.Sprintf("%q is the id of one stored record and the SKU of another, %q: %s", row.ID, best.ref, r.word(sayIDOrSKU)), err
	}
	return fmt.Sprintf("the row has no id, and its %s, %q, is the id of another stored record, %s with the SKU %q: add the id",
		key.noun(), row.ID, goodOf(&stored), stored.SKU), err
}

func goodOf(record *merge.Record) string {
	return fmt.Sprintf("%.80q", strings.Join(strings.Fields(record.Name+" "+record.Pack+" "+record.Unit), " "))
}

// listOf names the first few.
func listOf(items []string, format string) string {
	const shown = 5
	var texts []string
	for _, item := range items[:min(len(items), shown)] {
		texts = append(texts, fmt.Sprintf(format, item))
	}
	if len(items) > shown {
		return fmt.Sprintf("%s and %d more", strings.Join(texts, ", "), len(items)-shown)
	}
	return strings.Join(texts, ", ")
}
