package importer

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/onepart/onepart/internal/storage/feed"
	"github.com/onepart/onepart/merge"
)

// assignSource gives a row's record its canonical source, or says why it has none.
func (r *run) assignSource(record *merge.Record) (fault string) {
	given := cmp.Or(record.Source, strings.TrimSpace(r.Source))
	canonical, fault := r.resolveSource(given)
	if fault != "" {
		return fault
	}
	if asked, _ := r.policy.CanonicalSource(r.Source); asked != "" && asked != canonical {
		return fmt.Sprintf("the row's source is %q, but %s is %q: %s", given, r.word(theSource), r.Source, r.word(leaveSourceUnread))
	}
	if record.Source = canonical; given != canonical {
		record.RawSource = given
	}
	if _, seen := r.sources[canonical]; !seen {
		r.sources[strings.Clone(canonical)] = ""
	}
	return ""
}

func (r *run) resolveSource(name string) (canonical, fault string) {
	canonical, listed := r.policy.CanonicalSource(name)
	switch {
	case listed || len(r.policy.Sources) == 0:
		return canonical, ""
	case canonical == "":
		return "", "the row has no source: fill it in, or " + r.askForSource(r.allowedSources())
	}
	return "", fmt.Sprintf("%q is not a source of connection %s, which has: %s", name, r.Connection.ID, r.allowedSources())
}

func (r *run) allowedSources() string {
	names := slices.Sorted(maps.Keys(r.policy.Sources))
	for i, name := range names {
		if aliases := r.policy.Sources[name].Aliases; len(aliases) > 0 {
			names[i] += " (or " + strings.Join(aliases, ", ") + ")"
		}
	}
	return strings.Join(names, ", ")
}

// checkCurrencyMark keeps €18 from being stored as 18 dollars. The connection's currency is only a
// default, which the price's own overrules. A source's is not: such a row is another market's.
func (r *run) checkCurrencyMark(entry *feed.Entry) (fault string) {
	record, mark := &entry.Record, entry.Mark
	if mark == "" {
		return ""
	}
	stated := cmp.Or(record.Currency, r.policy.Sources[record.Source].Currency)
	switch currency := cmp.Or(stated, r.policy.Currency); {
	case currency == "":
		first := cmp.Or(r.sources[record.Source], mark)
		if r.sources[record.Source] = first; !first.Fits(string(mark)) && !mark.Fits(string(first)) {
			return fmt.Sprintf("the price is in %s, and those above it in %s: add a currency column", mark, first)
		}
	case mark.Fits(currency):
	case stated == "" && mark.Code() != "":
		record.Currency, entry.Given = mark.Code(), entry.Given|feed.Currency
	default:
		return wrongCurrency(mark, currency)
	}
	return ""
}

func wrongCurrency(mark feed.Mark, currency string) string {
	return fmt.Sprintf("the price is in %s, but the record's currency is %s: check the source, or give the row its own in a currency column", mark, currency)
}
