package access

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"strconv"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/ground/poll"
	"github.com/onepart/onepart/internal/storage/feed"
	"github.com/onepart/onepart/internal/storage/store"
)

const (
	defaultPageSize = 100
	maxPageSize     = 1000
	shortIDLength   = 8
)

type (
	// Entry is one line of the access log.
	Entry = store.LogEntry
	// LogFilter picks entries.
	LogFilter = store.LogFilter
)

// LogPage is a stretch of the log, newest first.
type LogPage struct {
	Entries []Entry
	// Next is the cursor of the following page, or empty on the last.
	Next string
}

// Log reads one page, which entries written since the page before do not shift. A limit of 0 means
// 100. A bad limit, cursor or grant id is a *domain.InputError. It checks no role.
func (g *Guard) Log(ctx context.Context, filter LogFilter, cursor string, limit int) (LogPage, error) {
	if limit = cmp.Or(limit, defaultPageSize); limit < 1 || limit > maxPageSize {
		return LogPage{}, &domain.InputError{Parameter: "limit", Reason: fmt.Sprintf("must be from 1 to %d", maxPageSize)}
	}
	after, err := parseCursor(cursor)
	if err != nil {
		return LogPage{}, err
	}
	filter.GrantID, err = g.wholeGrantID(ctx, filter.GrantID)
	if err != nil {
		return LogPage{}, err
	}
	entries, err := g.store.Log(ctx, filter, after, limit+1)
	if err != nil || len(entries) <= limit {
		return LogPage{Entries: entries}, unavailable(err)
	}
	last := entries[limit-1]
	return LogPage{Entries: entries[:limit], Next: fmt.Sprintf("%d.%s", last.At.UnixMicro(), last.ID)}, nil
}

// wholeGrantID completes the end of an id, which is all that the console shows of one.
func (g *Guard) wholeGrantID(ctx context.Context, id string) (string, error) {
	id = strings.ToLower(id)
	if len(id) < shortIDLength || uuid.Validate(id) == nil {
		return id, nil
	}
	grants, err := g.store.Grants(ctx, store.GrantFilter{IDSuffix: id})
	switch len(grants) {
	case 0:
		return id, unavailable(err)
	case 1:
		return grants[0].ID, nil
	}
	return "", &domain.InputError{Parameter: "grantId", Reason: "several grants have ids that end in this way, so give the whole id"}
}

func parseCursor(cursor string) (*Entry, error) {
	if cursor == "" {
		return nil, nil
	}
	at, id, _ := strings.Cut(cursor, ".")
	micros, err := strconv.ParseInt(at, 10, 64)
	parsed, idErr := uuid.Parse(id)
	if err != nil || idErr != nil {
		return nil, &domain.InputError{Parameter: "cursor", Reason: "must be the next of an earlier page"}
	}
	return &Entry{At: time.UnixMicro(micros), ID: parsed.String()}, nil
}

// Export yields every entry that passes the filter, newest first. It reads a page at a time, so a
// slow reader holds nothing in the store. One that is cut short ends in an error.
func (g *Guard) Export(ctx context.Context, filter LogFilter) iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		for cursor := ""; ; {
			page, err := g.Log(ctx, filter, cursor, maxPageSize)
			if err != nil {
				yield(Entry{}, err)
				return
			}
			for _, entry := range page.Entries {
				if !yield(entry, nil) {
					return
				}
			}
			if cursor = page.Next; cursor == "" {
				return
			}
		}
	}
}

// WriteCSV writes what Export yields. It writes nothing if the filter is refused.
func (g *Guard) WriteCSV(ctx context.Context, filter LogFilter, rows *feed.CSVWriter) error {
	if err := rows.Write([]string{"at", "subject", "role", "action", "connectionId", "query", "grantId", "detail"}); err != nil {
		return err
	}
	for e, err := range g.Export(ctx, filter) {
		if err == nil {
			err = rows.Write([]string{e.At.Format(time.RFC3339Nano), e.Subject, e.Role, e.Action, e.ConnectionID, e.Query, e.GrantID, e.Detail})
		}
		if err != nil {
			return err
		}
	}
	return rows.Flush()
}

// Run deletes the entries that are past their retention, now and every hour, until ctx ends.
func (g *Guard) Run(ctx context.Context) {
	poll.Every(ctx, time.Hour, g.logger, "prune the access log", g.prune)
}

func (g *Guard) prune(ctx context.Context) error {
	if g.retention == 0 {
		return nil
	}
	return g.store.PruneLog(ctx, g.now().Add(-g.retention))
}
