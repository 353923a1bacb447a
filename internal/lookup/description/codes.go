package description

import (
	"slices"
	"strings"

	"github.com/onepart/onepart/internal/ground/text/words"
	"github.com/onepart/onepart/internal/lookup/description/label"
)

// A model number says more as a whole than its parts do.
const evidenceOfModel = 4.0

// code is words that are glued into one with a digit, such as "FS-105", "M8" or "12YR".
type code struct {
	text          string // with no punctuation
	first, length int
	// isModel is for a long code that is no number with its unit, as "1080p" is.
	isModel bool
}

func codesIn(all []label.Word) (codes []code) {
	const shortestModel, shortestPlainModel = 4, 6
	for first, end := 0, 0; first < len(all); first = end {
		for end = first + 1; end < len(all) && all[end].IsGlued; {
			end++
		}
		parts := all[first:end]
		if !slices.ContainsFunc(parts, label.Word.IsNumber) || len(parts) == 1 && len(parts[0].Text) < shortestPlainModel {
			continue
		}
		c := code{first: first, length: len(parts)}
		for _, part := range parts {
			c.text += part.Text
		}
		if words.Compact(c.text) != c.text {
			continue // It has a decimal point or a fraction bar.
		}
		if slices.ContainsFunc(parts, func(w label.Word) bool { return !w.IsNumber() }) {
			c.isModel = len(c.text) >= shortestModel && slices.ContainsFunc(parts[1:], label.Word.IsNumber)
		} else {
			c.isModel = len(c.text) >= shortestPlainModel
		}
		codes = append(codes, c)
	}
	return codes
}

// pairModels pairs "KX-TS3282" with "KXTS3282", and with "KXTS3282W", which adds a letter for a finish.
func (p *pairer) pairModels() {
	const longestFinish = 3
	for _, given := range p.line.codes {
		for _, stored := range p.name.codes {
			short, long := given, stored
			if len(short.text) > len(long.text) {
				short, long = long, short
			}
			finish, found := strings.CutPrefix(long.text, short.text)
			if !found || !short.isModel || len(finish) > longestFinish || words.HasDigit(finish) {
				continue
			}
			g := guess{}
			if finish != "" {
				g.cost = costOfShortening + costOfCut
			}
			if p.add(given.first, given.length, span(stored.first, stored.length), g) {
				last := &p.found[len(p.found)-1]
				last.isModel, last.worth = true, last.worth+evidenceOfModel
			}
		}
	}
}

// withoutCodes drops the words of a text that are one of a record's codes, unless its name has them too.
func withoutCodes(text, name string, codes ...string) string {
	const shortest = 4
	for _, code := range codes {
		if code = words.Compact(code); len(code) < shortest || !words.HasDigit(code) || !strings.Contains(words.Compact(text), code) {
			continue
		}
		if !strings.Contains(words.Compact(name), code) {
			text = strings.Join(slices.DeleteFunc(strings.Fields(text), func(field string) bool { return words.Compact(field) == code }), " ")
		}
	}
	return text
}
