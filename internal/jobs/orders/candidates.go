package orders

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/ground/text/words"
	"github.com/onepart/onepart/internal/lookup"
	"github.com/onepart/onepart/internal/lookup/description"
	"github.com/onepart/onepart/internal/lookup/query"
	"github.com/onepart/onepart/merge"
)

const (
	candidatesOffered = 5
	// recordsAsked leaves room for the twins among a description's best records.
	recordsAsked = 2 * candidatesOffered
)

// leads are the records that a line's description and its unknown codes lead to. They are outlines.
type leads struct {
	described []description.Candidate
	loose     []lookup.Hit
}

// offerCandidates checks each bound line against its description, and finds candidates for the others.
func (o *order) offerCandidates(ctx context.Context) error {
	f := leadFinder{order: o, matcher: description.NewMatcher(o.View, o.scope.Connection), loose: map[string][]lookup.Hit{}}
	all := make([]leads, len(o.lines))
	var hits []lookup.Hit
	for i, l := range o.lines {
		all[i] = f.leadsOf(l)
		hits = append(hits, all[i].loose...)
		for _, candidate := range all[i].described {
			hits = append(hits, lookup.Hit{Record: candidate.Record})
		}
	}
	goods, err := o.GoodsOf(ctx, hits)
	if err != nil {
		return err
	}
	for i, l := range o.lines {
		l.offer(all[i], goods, o.scope.Connection)
	}
	return nil
}

type leadFinder struct {
	*order
	matcher *description.Matcher
	loose   map[string][]lookup.Hit // by text
}

func (f *leadFinder) leadsOf(l *line) (found leads) {
	switch {
	case l.good() != nil:
		return leads{described: l.checkDescription(f.matcher)}
	case l.Fault != "" || l.Pick != nil || domain.HasWarning(l.warnings, domain.NotForSale):
		return found
	case !f.halfTime.IsZero() && time.Now().After(f.halfTime):
		domain.WarnIf(&l.warnings, len(l.candidates) == 0, domain.CandidatesSkipped)
		return found
	case l.name != nil:
		found.described = firstGoods(f.matcher.Candidates(l.description(), recordsAsked))
	}
	if l.status != domain.Unmatched {
		return found
	}
	texts := []string{l.CustomerSKU}
	for _, k := range l.keys() {
		// A name that fits no words may be a code.
		if k != l.name || len(found.described) == 0 {
			texts = append(texts, k.text)
		}
	}
	for _, text := range texts {
		found.loose = append(found.loose, f.looseHits(text)...)
	}
	slices.SortStableFunc(found.loose, func(a, b lookup.Hit) int { return cmp.Compare(a.Rank, b.Rank) })
	return found
}

func (f *leadFinder) looseHits(text string) []lookup.Hit {
	if !words.HasText(text) {
		return nil
	}
	hits, isKnown := f.loose[text]
	if !isKnown {
		hits = f.LooseHits(query.Read(text, f.scope.Connection), recordsAsked)
		f.loose[text] = hits
	}
	return hits
}

// firstGoods drops the records that would be read in vain, taking those with one name for one good.
func firstGoods(candidates []description.Candidate) []description.Candidate {
	names := 0
	for i, c := range candidates {
		if i == 0 || c.Record.Name != candidates[i-1].Record.Name || c.Record.Pack != candidates[i-1].Record.Pack {
			names++
		}
		if names > candidatesOffered {
			return candidates[:i]
		}
	}
	return candidates
}

// checkDescription warns of what the description says against the line's good, and returns the records
// that it fits better. A size is compared even where a person has accepted the words, since a pack can change.
func (l *line) checkDescription(matcher *description.Matcher) (better []description.Candidate) {
	isGoodsName := l.name.visible().has(l.good())
	if !words.HasText(l.description()) || isGoodsName && !words.HasText(l.Pack) {
		return nil
	}
	finding := matcher.Check(l.description(), l.good())
	if finding.Size != nil {
		l.warn(domain.SizeDiffers, "The line says %s, and %s is %s.", finding.Size.Given, nameOf(l.good()), finding.Size.Stored)
	}
	if l.name == nil || l.Pick != nil || l.hasAcceptedName() {
		return nil
	}
	if finding.FitsNothing && len(finding.Better) == 0 {
		l.warnOfName()
	}
	if len(finding.Better) > 0 {
		l.scores = map[string]float64{l.good().Kept.Handle: finding.Score}
	}
	return finding.Better
}

func (l *line) warnOfName() {
	l.warn(domain.NameDiffers, "The line says “%s”, which does not fit %s.", l.description(), nameOf(l.good()))
}

// offer turns leads into candidates, now that their goods have been read.
func (l *line) offer(found leads, goods map[string]*merge.Good, connection *config.Connection) {
	described := l.scoreGoods(found.described, goods, connection)
	switch {
	case l.good() != nil && len(described) > 0:
		l.yieldTo(described, []lookup.Row{l.row})
	case l.good() != nil && len(found.described) > 0:
		l.warnOfName() // the better good is hidden, or has just gone
	case l.status == domain.Unmatched:
		var loose []lookup.Row
		for _, hit := range found.loose {
			if good := goods[hit.Record.Handle]; isVisible(good) {
				loose = append(loose, lookup.Row{Good: good, Ranking: hit.Ranking})
			}
		}
		l.candidates = union(max(len(l.candidates), candidatesOffered), l.candidates, l.blend(described, loose))
	default:
		slices.SortStableFunc(l.candidates, func(a, b lookup.Row) int { return cmp.Compare(l.fitOf(b), l.fitOf(a)) })
	}
}

// blend lets a part of a code choose among the goods that the words fit about equally, and keeps
// places for what only the code leads to.
func (l *line) blend(described, loose []lookup.Row) []lookup.Row {
	const nearlyAsGood, placesForCodes = 0.95, 2
	both := slices.DeleteFunc(slices.Clone(described), func(row lookup.Row) bool {
		return l.fitOf(row) < nearlyAsGood*l.fitOf(described[0]) ||
			!slices.ContainsFunc(loose, func(other lookup.Row) bool { return other.Good == row.Good })
	})
	return slices.Concat(both, described[:min(len(described), candidatesOffered-placesForCodes)], loose, described)
}

// fitOf puts a good whose whole name is on the line above any that was scored.
func (l *line) fitOf(row lookup.Row) float64 {
	if l.name.visible().has(row.Good) {
		return 1 + l.scores[row.Good.Kept.Handle]
	}
	return l.scores[row.Good.Kept.Handle]
}

// scoreGoods lists the visible goods of some records, each once, and notes each one's best score.
func (l *line) scoreGoods(candidates []description.Candidate, goods map[string]*merge.Good, connection *config.Connection) (rows []lookup.Row) {
	if len(candidates) == 0 {
		return nil
	}
	if l.scores == nil {
		l.scores = make(map[string]float64, len(candidates))
	}
	reading := query.Read(l.Name, connection)
	for _, candidate := range candidates {
		good := goods[candidate.Record.Handle]
		if !isVisible(good) {
			continue
		}
		if _, isScored := l.scores[good.Kept.Handle]; !isScored {
			l.scores[good.Kept.Handle] = candidate.Score
			rows = append(rows, lookup.Row{Good: good, Ranking: reading.RankWords(candidate.Record)})
		}
	}
	return rows
}

func isVisible(good *merge.Good) bool { return good != nil && good.Intermediate != merge.Hide }
