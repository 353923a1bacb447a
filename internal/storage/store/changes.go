package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/onepart/onepart/internal/ground/domain"
)

var _ domain.ChangeLog = (*Store)(nil)

// maxSpanHandles is where one scan becomes cheaper than reading each reported document.
const maxSpanHandles = 50_000

// A connection keeps its latest reports within all of these bounds. A reader that falls further behind scans.
const (
	keptReports     = 1000
	keptHandles     = 2 * maxSpanHandles
	keptReportBytes = 16 << 20
)

// ReportChanges tells every process that the documents with these handles have changed, by raising the
// connection's Revision.Changes. With no handles it does nothing.
func (s *Store) ReportChanges(ctx context.Context, connection string, handles []string) error {
	if len(handles) == 0 {
		return nil
	}
	quoted := quoteHandles(handles)
	return s.transact(ctx, func(tx *sql.Tx) error {
		// This locks the connection's row, so reports commit in the order of their numbers.
		revision, err := collectOne(ctx, tx, oneColumn[int64], `
			INSERT INTO revisions (connection_id, changes) VALUES ($1, 1)
			ON CONFLICT (connection_id) DO UPDATE SET changes = revisions.changes + 1 RETURNING changes`, connection)
		if err != nil {
			return err
		}
		before, err := collectOne(ctx, tx, func(t *reportTotals) []any { return []any{&t.handles, &t.bytes} },
			`SELECT handles_before + handle_count, bytes_before + byte_count FROM change_reports WHERE connection_id = $1 AND revision = $2`,
			connection, revision-1)
		if err != nil && !errors.Is(err, ErrNotFound) {
			return err
		}
		err = exec(ctx, tx, `
			INSERT INTO change_reports (connection_id, revision, handle_count, byte_count, handles_before, bytes_before, handles)
			VALUES ($1, $2, $3, $4, $5, $6, $7)`,
			connection, revision, len(handles), len(quoted), before.handles, before.bytes, quoted)
		if err != nil {
			return err
		}
		return pruneReports(ctx, tx, connection, revision, reportTotals{before.handles + int64(len(handles)), before.bytes + int64(len(quoted))})
	})
}

// reportTotals are running sums over a connection's reports. With them, pruning reads only the oldest rows.
type reportTotals struct{ handles, bytes int64 }

// pruneReports deletes what lies before the oldest report that is within the bounds.
func pruneReports(ctx context.Context, db querier, connection string, latest int64, totals reportTotals) error {
	return exec(ctx, db, `
		DELETE FROM change_reports WHERE connection_id = $1 AND revision < coalesce((
			SELECT revision FROM change_reports
			WHERE connection_id = $1 AND revision > $2 AND handles_before >= $3 AND bytes_before >= $4 ORDER BY revision LIMIT 1), $5)`,
		connection, latest-keptReports, totals.handles-keptHandles, totals.bytes-keptReportBytes, latest)
}

// ChangedHandles lists the handles that were reported while Revision.Changes rose from after to upTo,
// sorted and each once. If one of those reports is no longer kept, or they hold over 50,000 handles with
// repeats counted, the list is not whole and is empty.
func (s *Store) ChangedHandles(ctx context.Context, connection string, after, upTo int64) (handles []string, whole bool, err error) {
	const span = `FROM change_reports WHERE connection_id = $1 AND revision > $2 AND revision <= $3`
	reports, err := collect(ctx, s.db, oneColumn[string],
		`SELECT handles `+span+` AND (SELECT sum(handle_count) `+span+`) <= $4`, connection, after, upTo, maxSpanHandles)
	if err != nil || int64(len(reports)) != upTo-after {
		return nil, false, err
	}
	for _, report := range reports {
		for line := range strings.SplitSeq(report, "\n") {
			handle, err := strconv.Unquote(line)
			if err != nil {
				return nil, false, fmt.Errorf("a change report of %s is damaged: %w", connection, err)
			}
			handles = append(handles, strings.Clone(handle)) // a caller that keeps one must not keep its whole report
		}
	}
	slices.Sort(handles)
	return slices.Compact(handles), true, nil
}

// quoteHandles escapes line breaks, and the NULs and invalid UTF-8 that PostgreSQL refuses in text.
func quoteHandles(handles []string) string {
	lines := make([]string, len(handles))
	for i, handle := range handles {
		lines[i] = strconv.Quote(handle)
	}
	return strings.Join(lines, "\n")
}
