package embedded

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/merge"
)

// plan says where a query's hits are.
type plan struct {
	// passes select record numbers, best first. A record counts where it first appears.
	passes []statement
	// total is the number of hits, unless count is set. Then count estimates it, and is only run
	// when some hits stay unread.
	total int
	count statement
}

// Search implements [search.Engine]. All the queries see the same state of the catalog.
func (e *Engine) Search(ctx context.Context, connection string, queries []domain.Query) ([]domain.Hits, error) {
	complete := e.completer(connection)
	answers := make([]domain.Hits, len(queries))
	err := e.read(ctx, connection, func(s *snapshot) (err error) {
		for i := 0; i < len(queries) && err == nil; i++ {
			answers[i], err = s.answer(ctx, &queries[i], complete)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return answers, nil
}

const selectByNumbers = `SELECT ` + recordColumns + ` FROM (SELECT value FROM json_each(?1)) CROSS JOIN records ON number = value
	WHERE connection = ?2`

func (s *snapshot) answer(ctx context.Context, q *domain.Query, complete func(*merge.Record)) (hits domain.Hits, err error) {
	start := 0
	if q.Cursor != "" {
		if start, err = strconv.Atoi(q.Cursor); err != nil || start < 0 {
			return hits, fmt.Errorf("%q is not a cursor of this engine", q.Cursor)
		}
	}
	p, err := s.plan(ctx, q)
	if err != nil {
		return hits, err
	}
	end := start + min(max(q.Limit, 0), s.live)
	wanted := min(end, p.total)
	if p.count.text != "" {
		wanted = end + 1
	}
	numbers, err := s.firstHits(ctx, p.passes, wanted)
	if err != nil {
		return hits, err
	}
	if len(numbers) > end {
		if err := s.scanRow(ctx, p.count, &p.total); err != nil {
			return hits, err
		}
		numbers = numbers[:end]
	}
	if p.total > end {
		hits.Next, hits.Remaining = strconv.Itoa(end), p.total-end
	}
	if len(numbers) <= start {
		return hits, nil
	}
	rows, err := s.query(ctx, bind(selectByNumbers, jsonList(numbers[start:]), s.number))
	if err != nil {
		return hits, err
	}
	hits.Records, err = collectRecords(rows, len(numbers)-start, complete)
	// The index also holds the records that the connection leaves out.
	hits.Records = slices.DeleteFunc(hits.Records, func(r merge.Record) bool { return r.Deleted })
	return hits, err
}

const selectLive = `SELECT number FROM records WHERE number BETWEEN ? AND ? AND NOT deleted ORDER BY number`

func (s *snapshot) plan(ctx context.Context, q *domain.Query) (plan, error) {
	switch {
	case s.live == 0:
		return plan{}, nil
	case !q.Codes.IsZero():
		return s.planCodes(&q.Codes), nil
	case len(q.Words) > 0:
		return s.planWords(ctx, q)
	case len(q.Terms) > 0:
		return s.planTerms(ctx, q.Terms)
	}
	return plan{passes: []statement{bind(selectLive, s.firstRecord(), s.lastRecord())}, total: s.live}, nil
}

// firstHits reads only as far as it must. No pass sorts, so the hits after those cost nothing.
func (s *snapshot) firstHits(ctx context.Context, passes []statement, wanted int) ([]int64, error) {
	var numbers []int64
	seen := map[int64]bool{}
	for _, pass := range passes {
		if len(numbers) >= wanted {
			break
		}
		err := eachValue(ctx, s, pass, func(number int64) bool {
			if !seen[number] {
				seen[number] = true
				numbers = append(numbers, number)
			}
			return len(numbers) < wanted
		})
		if err != nil {
			return nil, err
		}
	}
	return numbers, nil
}

// eachValue visits the rows of a statement with one column, until visit returns false.
func eachValue[T any](ctx context.Context, s *snapshot, q statement, visit func(T) bool) error {
	rows, err := s.query(ctx, q)
	if err != nil {
		return err
	}
	defer rows.Close()
	var value T
	for rows.Next() {
		if err := rows.Scan(&value); err != nil || !visit(value) {
			return err
		}
	}
	return rows.Err()
}
