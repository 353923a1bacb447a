package store

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/google/uuid"
)

// Actor is who did something.
type Actor struct {
	Subject string `json:"subject"`
	Role    string `json:"role,omitempty"`
}

// LogEntry is one line of the access log. The store gives it its ID.
type LogEntry struct {
	ID string    `json:"id"`
	At time.Time `json:"at"`
	Actor
	Action       string `json:"action"`
	ConnectionID string `json:"connectionId"`
	Query        string `json:"query"`
	GrantID      string `json:"grantId"`
	Detail       string `json:"detail"`
}

// LogFilter picks entries. A zero field picks all. Since is inclusive and Until exclusive.
type LogFilter struct {
	ConnectionID, Subject, Action, GrantID string
	Since, Until                           time.Time
}

// The most characters kept of a name, which PostgreSQL must be able to index, and of free text.
const (
	maxLoggedName = 256
	maxLoggedText = 8192
)

// AppendLog adds an entry to the access log.
func (s *Store) AppendLog(ctx context.Context, entry LogEntry) error {
	return appendLog(ctx, s.writer, entry)
}

func appendLog(ctx context.Context, db querier, e LogEntry) error {
	id, err := uuid.NewV7() // in order within a process, so it orders entries of one microsecond
	if err != nil {
		return err
	}
	return exec(ctx, db, `
		INSERT INTO access_log (id, at, subject, role, action, connection_id, query, grant_id, detail)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)`,
		id.String(), e.At.UnixMicro(), loggable(e.Subject, maxLoggedName), e.Role, e.Action,
		loggable(e.ConnectionID, maxLoggedName), loggable(e.Query, maxLoggedText), e.GrantID, loggable(e.Detail, maxLoggedText))
}

// Log returns up to limit entries, newest first, from just past the entry after, if that is not nil.
func (s *Store) Log(ctx context.Context, filter LogFilter, after *LogEntry, limit int) ([]LogEntry, error) {
	var where conditions
	where.equalUnlessEmpty("connection_id", filter.ConnectionID)
	where.equalUnlessEmpty("subject", filter.Subject)
	where.equalUnlessEmpty("action", filter.Action)
	where.equalUnlessEmpty("grant_id", filter.GrantID)
	if !filter.Since.IsZero() {
		where.add("at >= ?", filter.Since.UnixMicro())
	}
	if !filter.Until.IsZero() {
		where.add("at < ?", filter.Until.UnixMicro())
	}
	if after != nil {
		where.add("(at, id) < (?, ?)", after.At.UnixMicro(), after.ID)
	}
	return collect(ctx, s.db,
		func(e *LogEntry) []any {
			return []any{&e.ID, (*microTime)(&e.At), &e.Subject, &e.Role, &e.Action, &e.ConnectionID, &e.Query, &e.GrantID, &e.Detail}
		},
		fmt.Sprintf(`SELECT id, at, subject, role, action, connection_id, query, grant_id, detail
			FROM access_log %s ORDER BY at DESC, id DESC LIMIT %d`, where.clause, limit), where.args...)
}

// PruneLog deletes the entries from before a time, in batches that hold no lock for long.
func (s *Store) PruneLog(ctx context.Context, before time.Time) error {
	for {
		deleted, err := execCounting(ctx, s.writer, `
			DELETE FROM access_log WHERE (at, id) IN (SELECT at, id FROM access_log WHERE at < $1 ORDER BY at LIMIT 1000)`,
			before.UnixMicro())
		if err != nil || deleted == 0 {
			return err
		}
	}
}

// loggable replaces what PostgreSQL refuses in text, so that no request can keep itself out of the log.
func loggable(text string, limit int) string {
	text = strings.ReplaceAll(strings.ToValidUTF8(text, "\uFFFD"), "\x00", "\uFFFD")
	count := 0
	for offset := range text {
		if count++; count > limit {
			return text[:offset] + "…"
		}
	}
	return text
}

// conditions builds a WHERE clause.
type conditions struct {
	clause string
	args   []any
}

func (c *conditions) add(condition string, args ...any) {
	for _, arg := range args {
		c.args = append(c.args, arg)
		condition = strings.Replace(condition, "?", fmt.Sprintf("$%d", len(c.args)), 1)
	}
	if c.clause == "" {
		c.clause = "WHERE " + condition
	} else {
		c.clause += " AND " + condition
	}
}

func (c *conditions) equalUnlessEmpty(column, value string) {
	if value != "" {
		c.add(column+" = ?", loggable(value, maxLoggedName))
	}
}

// microTime scans a column of Unix microseconds. NULL is the zero time.
type microTime time.Time

func (t *microTime) Scan(value any) error {
	switch value := value.(type) {
	case nil:
		*t = microTime{}
	case int64:
		*t = microTime(time.UnixMicro(value).UTC())
	default:
		return fmt.Errorf("a time is stored as %T", value)
	}
	return nil
}
