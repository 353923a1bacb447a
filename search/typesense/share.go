package typesense

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"unicode"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/ground/text/words"
	"github.com/onepart/onepart/internal/storage/collection"
	"github.com/onepart/onepart/merge"
)

const (
	// sharedHits is the most hits that a shared search may have and still answer its queries.
	sharedHits = 20
	// shortestShared is the shortest prefix, in digits or else in letters, that is likely to have so few.
	shortestShared = 5
	// sharedCutoff, in milliseconds, ends a shared search whose prefix turns out to start a great many codes.
	sharedCutoff = "100"
)

// sharedSearch answers several queries about one typed text with one filter: as a whole code, as the
// start of one, and as a word if it has a digit and so gets no typos. Each search costs the server a
// pass over the connection, so this about halves the cost of a lookup. It counts only if all of its
// hits fit one page; otherwise each query runs on its own.
type sharedSearch struct {
	params  collection.Params
	readers []*reader
	queries []*domain.Query
}

// share returns nil where no two queries can share a search.
func (t translator) share(queries []domain.Query, readers []reader) *sharedSearch {
	const mostQueries = 3
	if len(queries) < 2 || len(queries) > mostQueries {
		return nil
	}
	s := &sharedSearch{}
	var codes domain.Codes
	var asWord []domain.Term
	for i := range queries {
		switch query, own, word := &queries[i], &queries[i].Codes, readers[i].words; {
		case query.Cursor != "" || readers[i].params == nil:
			continue
		case !own.IsZero() && len(own.IDs) == 0 && allNarrow(own.SKUPrefixes) && allNarrow(own.BarcodePrefixes):
			codes.SKUs, codes.SKUPrefixes = append(codes.SKUs, own.SKUs...), append(codes.SKUPrefixes, own.SKUPrefixes...)
			codes.Barcodes, codes.BarcodePrefixes = append(codes.Barcodes, own.Barcodes...), append(codes.BarcodePrefixes, own.BarcodePrefixes...)
		case asWord == nil && isPlainToken(word) && words.HasDigit(word) && isNarrow(word):
			asWord = []domain.Term{{Prefixes: []string{word}}}
		default:
			continue
		}
		s.readers, s.queries = append(s.readers, &readers[i]), append(s.queries, &queries[i])
	}
	if len(s.readers) < 2 {
		return nil
	}
	all := *s.readers[0]
	if all.lookup = t.byFilter(anyOf(t.codeFilter(&codes), t.termFilter(asWord))); all.params == nil {
		return nil
	}
	s.params = all.page(0, sharedHits)
	s.params["search_cutoff_ms"] = sharedCutoff
	for _, reader := range s.readers {
		reader.limit = max(reader.limit, sharedHits)
	}
	return s
}

func allNarrow(prefixes []string) bool {
	return !slices.ContainsFunc(prefixes, func(prefix string) bool { return !isNarrow(prefix) })
}

// isNarrow guesses that few codes start with the prefix, in all of the collection.
func isNarrow(prefix string) bool {
	code := joined(prefix)
	return len(strings.TrimLeft(code, "0")) >= shortestShared && isASCII(code) &&
		(!words.HasDigit(code) || len(code)-strings.IndexFunc(code, unicode.IsDigit) >= shortestShared-1)
}

func (s *sharedSearch) answers(r *reader) bool {
	return s != nil && slices.Contains(s.readers, r)
}

// gaveUp reports whether a round trip may have failed only for the shared search's own cut-off.
func (s *sharedSearch) gaveUp(ctx context.Context, err error) bool {
	return s != nil && ctx.Err() == nil && errors.Is(err, context.DeadlineExceeded)
}

// take hands each reader its own hits.
func (s *sharedSearch) take(result *collection.Result) {
	if result.Found > len(result.Hits) {
		return
	}
	all := *s.readers[0]
	all.words = ""
	all.take(result)
	for i, reader := range s.readers {
		reader.found = 0
		for j := range all.records {
			if record := &all.records[j]; holdsCode(record, &s.queries[i].Codes) || reader.words != "" && reader.wordRank(record) != absent {
				reader.records = append(reader.records, *record)
			}
		}
	}
}

// sort gives a short list one order, whether it came from the shared search or from the query's own.
func (s *sharedSearch) sort() {
	if s == nil {
		return
	}
	for _, reader := range s.readers {
		if reader.found <= sharedHits {
			slices.SortFunc(reader.records, func(a, b merge.Record) int {
				return cmp.Or(cmp.Compare(reader.wordRank(&a), reader.wordRank(&b)), strings.Compare(a.SKU, b.SKU), strings.Compare(a.Handle, b.Handle))
			})
		}
	}
}

// holdsCode errs toward true, where the server folds text that this does not.
func holdsCode(record *merge.Record, codes *domain.Codes) bool {
	fold := func(code string) string { return strings.TrimLeft(strings.ToLower(joined(code)), "0") }
	starts := func(stored string, lists ...[]string) bool {
		return slices.ContainsFunc(slices.Concat(lists...), func(code string) bool {
			return !isASCII(stored+code) || strings.HasPrefix(fold(stored), fold(code))
		})
	}
	return starts(record.SKU, codes.SKUs, codes.SKUPrefixes) ||
		starts(record.UPC, codes.Barcodes, codes.BarcodePrefixes) || starts(record.UPCCase, codes.Barcodes, codes.BarcodePrefixes)
}

// wordRank is where a record has a word, best first.
type wordRank int

const (
	wholeInName wordRank = iota
	startInName
	elsewhere
	absent
)

func (r *reader) wordRank(record *merge.Record) wordRank {
	if r.words == "" {
		return absent
	}
	tokens := func(role collection.Role, text string) string { return " " + r.schema.Fields[role].Tokens(text) + " " }
	name := tokens(collection.Name, record.Name)
	switch rest := tokens(collection.Pack, record.Pack) + tokens(collection.Description, record.Description); {
	case strings.Contains(name, " "+r.words+" "):
		return wholeInName
	case strings.Contains(name, " "+r.words):
		return startInName
	case strings.Contains(rest, " "+r.words), !isASCII(name + rest):
		return elsewhere
	}
	return absent
}
