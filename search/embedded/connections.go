package embedded

import (
	"context"

	"github.com/onepart/onepart/internal/ground/domain"
)

var _ domain.ConnectionLister = (*Engine)(nil)

// Connections implements [search.ConnectionLister]. A connection gets its row with its first record.
func (e *Engine) Connections(ctx context.Context) (ids []string, err error) {
	rows, err := e.db.QueryContext(ctx, `SELECT id FROM connections`)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() {
		var id string
		if err := rows.Scan(&id); err != nil {
			return nil, err
		}
		ids = append(ids, id)
	}
	return ids, rows.Err()
}
