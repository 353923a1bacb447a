package embedded

import (
	"context"

	"github.com/onepart/onepart/internal/ground/domain"
)

const selectVersion = `SELECT coalesce(sum(revision), 0) FROM connections`

// Version implements [search.Follower]. A catalog file has only one generation.
func (e *Engine) Version(ctx context.Context) (version domain.Version, err error) {
	err = e.read(ctx, "", func(s *snapshot) error { return s.scanRow(ctx, bind(selectVersion), &version.Writes) })
	return version, err
}

// inserted is how many records a connection has had. They are numbered in order and never removed.
type inserted int64

const (
	selectInserted = `SELECT coalesce(max(number), ?1) - ?1 FROM records WHERE number BETWEEN ?1 AND ?2`
	selectAfter    = `SELECT ` + recordColumns + ` FROM records WHERE number > ? AND number <= ? ORDER BY number`
)

// Changes implements [search.Follower]. It lists inserts only: whoever updates this catalog is
// onepart itself, which says so through its store.
func (e *Engine) Changes(ctx context.Context, connection string, since domain.Position) (changes domain.Changes, err error) {
	err = e.read(ctx, connection, func(s *snapshot) error {
		var now inserted
		if err := s.scanRow(ctx, bind(selectInserted, s.firstRecord(), s.lastRecord()), &now); err != nil {
			return err
		}
		before, isFollowing := since.(inserted)
		changes = domain.Changes{Position: now, Lost: isFollowing && (now < before || now-before > domain.MaxChanges)}
		if !isFollowing || changes.Lost || now == before {
			return nil
		}
		rows, err := s.query(ctx, bind(selectAfter, s.firstRecord()+int64(before), s.lastRecord()))
		if err == nil {
			changes.Records, err = collectRecords(rows, int(now-before), e.completer(connection))
		}
		return err
	})
	return changes, err
}
