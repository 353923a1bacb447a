package compare

import (
	"slices"
	"strings"

	"github.com/onepart/onepart/internal/ground/text/words"
	"github.com/onepart/onepart/merge"
)

var guessed = cause{Guess, "the plain search dropped a word or changed a code to find it"}

// isGuess reports whether the query is a guess at each of the records that were shown.
func (g *plainGood) isGuess(query, otherText string) bool {
	return !slices.ContainsFunc(g.shown, func(record *merge.Record) bool { return !isGuess(query, record, otherText) })
}

// isGuess reports whether a search can only have found the record's text, and that of its other fields,
// by dropping a word or by changing a character of a code or size. To leave that out is no loss.
func isGuess(query string, record *merge.Record, otherText string) bool {
	text := record.Name + " " + record.Pack + " " + record.Description + " " + otherText
	stored, runs := words.Of(text), strings.Fields(text+" "+record.SKU+" "+strings.Join(slices.Collect(record.AllUPCs()), " "))
	for i := len(runs) - 1; i >= 0; i-- {
		// Each run goes on to the end, since Typesense also finds "16 oz" by "16oz".
		runs[i] = bare(strings.Join(runs[i:min(i+2, len(runs))], ""))
	}
	return !words.HasText(query) || slices.ContainsFunc(strings.Fields(query), func(field string) bool {
		typed := bare(field)
		allowed := words.TyposAllowed(typed)
		return !slices.ContainsFunc(runs, func(run string) bool { return strings.HasPrefix(run, typed) }) &&
			!slices.ContainsFunc(stored, func(word string) bool { return words.Typos(typed, bare(word), allowed, true) <= allowed })
	})
}

// lostByOwnText is for a good whose name or codes match the query. It names the cause where it is a known one.
func lostByOwnText(query string, good *plainGood) cause {
	const shortestPrefix = 6
	startsBarcode := func(r *merge.Record) bool {
		return slices.ContainsFunc(slices.Collect(r.AllUPCs()), func(barcode string) bool { return strings.HasPrefix(barcode, query) })
	}
	if len(query) < shortestPrefix && slices.ContainsFunc(good.shown, startsBarcode) {
		return cause{Lost, "found by the start of its barcode, of which onepart needs six digits"}
	}
	return cause{Lost, onNoPage}
}

// bare is text's letters and digits, folded.
func bare(text string) string {
	return strings.Join(strings.FieldsFunc(words.Fold(text), func(r rune) bool { return !words.IsWordRune(r) }), "")
}
