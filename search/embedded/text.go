package embedded

import (
	"context"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/ground/text/words"
)

// A rowid of the words table is the length of the name above the record's number. FTS5 yields rows
// by rowid, so the shortest names come first with no sort.
const (
	numberBits    = 55
	maxNameLength = 1<<(63-numberBits) - 1

	selectWordHits = `SELECT rowid & ((1 << 55) - 1) FROM words WHERE words MATCH ? ORDER BY rowid`
	countWordHits  = `SELECT count(*) FROM words WHERE words MATCH ?`
)

func wordsRowid(number int64, name string) int64 {
	return int64(min(utf8.RuneCountInString(name), maxNameLength))<<numberBits | number
}

// tag starts each of the connection's tokens. It gives the connection a stretch of the index to
// itself, so that not even a prefix reads another's words.
func (c connection) tag() string {
	return strconv.FormatInt(c.number, 10) + "_"
}

// spell lists the tokens that may stand for a typed one: as a whole word, or as the start of one.
type spell func(token string, asPrefix bool) []string

func asTyped(token string, _ bool) []string { return []string{token} }

// planWords tries the words as typed, then with the fewest typos that each unknown word needs, and
// then with as many as each may have.
func (s *snapshot) planWords(ctx context.Context, q *domain.Query) (plan, error) {
	typed := words.ReadTyped(strings.Join(q.Words, " "))
	if len(typed) == 0 {
		return plan{}, nil
	}
	tried := s.matchAll(typed, true, asTyped)
	p, err := s.planTiers(ctx, s.matchAll(typed, false, asTyped), tried)
	if err != nil || p.total > 0 || q.NoTypos || !mayHaveTypos(typed) {
		return p, err
	}
	known, err := s.vocabulary(ctx)
	if err != nil {
		return p, err
	}
	for _, lenient := range []bool{false, true} {
		corrections := known.corrector(typed, lenient)
		if open := s.matchAll(typed, true, corrections); open != tried {
			if p, err = s.planTiers(ctx, s.matchAll(typed, false, corrections), open); err != nil || p.total > 0 {
				break
			}
			tried = open
		}
	}
	return p, err
}

// planTiers ranks by the columns that a hit needs, and then whole words above a prefix.
func (s *snapshot) planTiers(ctx context.Context, whole, open string) (p plan, err error) {
	for _, columns := range []string{"name", "{name pack}", "{name pack description}"} {
		p.passes = append(p.passes, bind(selectWordHits, columns+": "+whole), bind(selectWordHits, columns+": "+open))
	}
	err = s.scanRow(ctx, bind(countWordHits, open), &p.total)
	return p, err
}

func (s *snapshot) planTerms(ctx context.Context, terms []domain.Term) (p plan, err error) {
	var required []string
	for _, term := range terms {
		var spellings []string
		for i, texts := range [][]string{term.Whole, term.Prefixes} {
			for _, text := range texts {
				if typed := words.ReadTyped(text); len(typed) > 0 {
					spellings = append(spellings, s.matchAll(typed, i == 1, asTyped))
				}
			}
		}
		if len(spellings) == 0 {
			return plan{}, nil
		}
		required = append(required, group(spellings, " OR "))
	}
	match := group(required, " AND ")
	p.passes = []statement{bind(selectWordHits, "name: "+match), bind(selectWordHits, match)}
	err = s.scanRow(ctx, bind(countWordHits, match), &p.total)
	return p, err
}

// matchAll is the FTS5 expression for all the words. Tokens hold no quote, so they stay text.
func (c connection) matchAll(typed []words.Typed, lastIsPrefix bool, spellings spell) string {
	required := make([]string, len(typed))
	for i, w := range typed {
		open := lastIsPrefix && i == len(typed)-1
		pieces := make([]string, len(w.Pieces))
		for j, piece := range w.Pieces {
			pieces[j] = c.matchToken(piece, open && j == len(pieces)-1, spellings)
		}
		required[i] = group(pieces, " AND ")
		if w.Joined != "" {
			required[i] = group([]string{required[i], c.matchToken(w.Joined, open, spellings)}, " OR ")
		}
	}
	return group(required, " AND ")
}

func (c connection) matchToken(token string, asPrefix bool, spellings spell) string {
	if words.IsUnspaced(token) {
		token, asPrefix = unspacedStart(token), true
	}
	var choices []string
	for _, spelling := range spellings(token, asPrefix) {
		choice := `"` + c.tag() + spelling + `"`
		if asPrefix {
			choice += "*"
		}
		choices = append(choices, choice)
	}
	return group(choices, " OR ")
}

func group(expressions []string, operator string) string {
	if len(expressions) == 1 {
		return expressions[0]
	}
	return "(" + strings.Join(expressions, operator) + ")"
}
