package search

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/shopspring/decimal"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/ground/text/words"
	"github.com/onepart/onepart/merge"
)

// linesPerBatch share their engine calls. Each line is checked against all that its batch read,
// which is why a batch is not the whole order.
const linesPerBatch = 250

// orderLine is a Line with what its codes and its name have found.
type orderLine struct {
	Line
	sku, upc *reading // nil where the line has none
	name     string   // normalised
	price    *decimal.Decimal

	skuHits, upcHits, nameHits []hit
	candidates                 []hit
	truncated, skipped         bool
}

// Match binds each line of an order to a good, or says why not. It never binds to an unmerged
// record: without twins it fails with ErrTwinsUnavailable.
func (s *Service) Match(ctx context.Context, scope Scope, lines []Line) (*MatchAnswer, error) {
	if len(lines) > MaxLines {
		return nil, &InputError{Parameter: "lines", Reason: fmt.Sprintf("must be at most %d", MaxLines)}
	}
	var batches []*orderBatch
	for chunk := range slices.Chunk(lines, linesPerBatch) {
		batch := &orderBatch{lookup: s.newLookup(ctx, scope)}
		for _, line := range chunk {
			batch.lines = append(batch.lines, newOrderLine(line, scope.Connection))
		}
		if err := batch.check(batch.bind(ctx)); err != nil {
			return nil, err
		}
		batches = append(batches, batch)
	}
	// Candidates come last, with the time that is left: binding matters more.
	budget := newTimeBudget(ctx)
	answer := &MatchAnswer{Results: make([]LineResult, 0, len(lines))}
	for _, batch := range batches {
		if err := batch.check(batch.offerCandidates(ctx, budget)); err != nil {
			return nil, err
		}
		answer.Results = append(answer.Results, batch.results(ctx)...)
	}
	return answer, nil
}

func newOrderLine(line Line, connection *config.Connection) *orderLine {
	o := &orderLine{Line: line}
	for _, field := range [][2]string{{"sku", line.SKU}, {"upc", line.UPC}, {"name", line.Name}, {"unit", line.Unit}, {"price", string(line.Price)}} {
		if o.Fault == "" && (utf8.RuneCountInString(field[1]) > MaxQueryLength || !utf8.ValidString(field[1])) {
			o.Fault = fmt.Sprintf("%s must be UTF-8 text of at most %d characters", field[0], MaxQueryLength)
		}
	}
	if o.Fault == "" && line.Price != "" {
		// Comparing decimals costs time in their exponents, so a wild one is refused.
		const maxExponent = 40
		price, err := decimal.NewFromString(string(line.Price))
		if o.price = &price; err != nil || max(price.Exponent(), -price.Exponent()) > maxExponent {
			o.Fault = fmt.Sprintf("price %q is not a number", line.Price)
		}
	}
	if o.Fault != "" {
		return o
	}
	if words.HasText(line.SKU) {
		o.sku = read(line.SKU, connection)
	}
	if words.HasText(strings.ReplaceAll(line.UPC, "0", "")) {
		o.upc = read(line.UPC, connection)
	}
	if o.name = merge.NormalizeName(line.Name); o.sku == nil && o.upc == nil && o.name == "" {
		o.Fault = "a line needs a sku, a upc or a name"
	}
	return o
}

type orderBatch struct {
	*lookup
	lines []*orderLine
}

func (b *orderBatch) check(err error) error {
	if err == nil && b.failure != nil {
		return fmt.Errorf("%w: %w", ErrTwinsUnavailable, b.failure)
	}
	return err
}

// bind looks up every line's codes and name: whole codes in one call, then drifted SKUs for the few
// lines that those left open.
func (b *orderBatch) bind(ctx context.Context) error {
	if err := b.check(nil); err != nil {
		return err
	}
	var whole, drifted Codes
	var named []ordinal
	for _, line := range b.lines {
		if line.sku != nil {
			line.sku.addWholeCodes(&whole, b.index != nil)
			named = append(named, b.indexed(byCode, line.sku.indexKeys()...)...)
		}
		if line.upc != nil {
			whole.Barcodes = append(whole.Barcodes, line.upc.barcodes...)
			named = append(named, b.indexed(byCode, line.upc.indexKeys()...)...)
		}
		if line.name != "" {
			named = append(named, b.indexed(byName, line.name)...)
		}
	}
	if err := b.readCodes(ctx, whole); err != nil {
		return err
	}
	b.fetch(ctx, named)
	b.assign()

	for _, line := range b.lines {
		if line.sku != nil && (len(line.skuHits) == 0 || line.skuHits[0].by != BySKU) {
			line.sku.addDriftedCodes(&drifted)
		}
	}
	held := len(b.records)
	if err := b.readCodes(ctx, drifted); err != nil {
		return err
	}
	if err := b.readNames(ctx); err != nil {
		return err
	}
	if len(b.records) > held {
		b.assign()
	}
	b.settle(ctx)
	return nil
}

func keepAll(*stream, *merge.Record) match { return match{rank: partial} }

func (b *orderBatch) readCodes(ctx context.Context, codes Codes) error {
	if codes.IsZero() {
		return nil
	}
	s := &stream{query: Query{Codes: codes, Limit: max(wholeCodeRead, 2*len(b.lines))}}
	err := b.drain(ctx, keepAll, s)
	for _, line := range b.lines {
		line.truncated = line.truncated || s.truncated
	}
	return err
}

// readNames stands in for the twin index on a connection that has none. It asks only for the words
// that every spelling of the name shares.
func (b *orderBatch) readNames(ctx context.Context) error {
	if b.index != nil {
		return nil
	}
	var streams []*stream
	lines := map[*stream]*orderLine{}
	for _, line := range b.lines {
		if line.name == "" || len(line.nameHits) > 0 && len(line.skuHits)+len(line.upcHits) > 0 {
			continue
		}
		s := &stream{query: Query{Words: stableWords(line.Name), Limit: wholeCodeRead}}
		streams, lines[s] = append(streams, s), line
	}
	err := b.advance(ctx, func(s *stream, record *merge.Record) match { return b.matchName(lines[s].name, record) }, streams...)
	for s, line := range lines {
		line.truncated = line.truncated || !s.ended && line.sku == nil && line.upc == nil
	}
	return err
}

func stableWords(name string) []string {
	all := slices.DeleteFunc(strings.Fields(name), func(word string) bool { return !words.HasText(word) })
	stable := slices.DeleteFunc(slices.Clone(all), func(word string) bool {
		return words.HasDigit(word) || merge.IsUnit(merge.NormalizeName(word))
	})
	if len(stable) == 0 {
		return all
	}
	return stable
}

// namesOf are the spellings of a record's name that a line may have: without its pack, and with it.
func (b *orderBatch) namesOf(record *merge.Record) [2]string {
	return [2]string{merge.NormalizeName(record.Name), b.policy.Key(record).Name}
}

func (b *orderBatch) matchName(name string, record *merge.Record) match {
	if names := b.namesOf(record); slices.Contains(names[:], name) {
		return match{asTyped, ByName}
	}
	return match{}
}

// assign gives each line its hits among the records read so far.
func (b *orderBatch) assign() {
	stored := make([]storedCodes, len(b.records))
	named := map[string][]hit{}
	for i := range b.records {
		stored[i] = codesOf(&b.records[i])
		names := b.namesOf(&b.records[i])
		for _, name := range slices.Compact(names[:]) {
			named[name] = append(named[name], hit{slot(i), match{asTyped, ByName}})
		}
	}
	best := func(checks ...func(storedCodes) match) []hit {
		var hits []hit
		for i := range stored {
			var m match
			for _, check := range checks {
				m = m.or(check(stored[i]))
			}
			if m.found() {
				hits = append(hits, hit{slot(i), m})
			}
		}
		return b.bestHits(hits)
	}
	for _, line := range b.lines {
		if r := line.sku; r != nil {
			// The column is read as a barcode only when it is no SKU.
			if line.skuHits = best(r.matchSKU); len(line.skuHits) == 0 || line.skuHits[0].rank == drifted {
				if other := best(r.matchBarcode, r.matchFormerKey); len(line.skuHits) == 0 || len(other) > 0 && other[0].by == ByFormerKey {
					line.skuHits = other
				}
			}
		}
		if r := line.upc; r != nil {
			line.upcHits = best(r.matchBarcode, r.matchFormerBarcode)
		}
		if line.name != "" {
			line.nameHits = b.bestHits(named[line.name])
		}
		for _, h := range slices.Concat(line.skuHits, line.upcHits, line.nameHits) {
			b.open(h.at)
		}
	}
}
