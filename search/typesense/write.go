package typesense

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/typesense/typesense-go/v3/typesense/api"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/storage/collection"
	"github.com/onepart/onepart/merge"
)

// writeBatch is the most records in one import. One is in flight at a time, so that a large write
// never fills the server's queue, which would have it refuse searches too.
const writeBatch = 5000

// Write implements search.Engine. After an error, some of the records may have been stored.
func (e *Engine) Write(ctx context.Context, connection string, records []merge.Record) error {
	if len(records) == 0 {
		return nil
	}
	schema, err := e.readSchema(ctx)
	if err != nil {
		return err
	}
	// The write may add fields to a schema that detects them, or a lookalike to a connection.
	defer e.knownTill.Store(0)
	defer e.lookalikes.InvalidateAll()

	w := writer{e, schema, connection}
	for batch := range slices.Chunk(records, writeBatch) {
		if err := w.write(ctx, batch); err != nil {
			return err
		}
	}
	return nil
}

type writer struct {
	*Engine
	schema     *collection.Schema
	connection string
}

// write creates the new records and patches the rest. A patch clears a field with a null, which
// Typesense would store as it is in a new document.
func (w writer) write(ctx context.Context, records []merge.Record) error {
	if err := w.checkHandles(ctx, records); err != nil {
		return err
	}
	var fresh, stored []*merge.Record
	for i := range records {
		if records[i].Handle == "" {
			fresh = append(fresh, &records[i])
		} else {
			stored = append(stored, &records[i])
		}
	}
	existing, err := w.send(ctx, api.Create, fresh)
	if err == nil {
		_, err = w.send(ctx, api.Emplace, append(existing, stored...))
	}
	return err
}

// checkHandles refuses to write over another connection's document.
func (w writer) checkHandles(ctx context.Context, records []merge.Record) error {
	var given []string
	for i := range records {
		if record := &records[i]; record.Handle != "" && record.Handle != w.newHandle(record) {
			given = append(given, record.Handle)
		}
	}
	documents, err := w.client.Fetch(ctx, given)
	if err != nil {
		return err
	}
	for _, document := range documents {
		if _, isOwn := w.recordOf(w.connection, document); !isOwn {
			return fmt.Errorf("the document %q belongs to another connection", document.Get("id").Str)
		}
	}
	return nil
}

func (w writer) newHandle(record *merge.Record) string {
	return domain.NewHandle(w.connection, record.Source, strings.TrimSpace(record.ID))
}

// send imports the records, and returns those that could not be created because they exist.
func (w writer) send(ctx context.Context, action api.IndexAction, records []*merge.Record) (existing []*merge.Record, err error) {
	documents := make([][]byte, len(records))
	for i, record := range records {
		handle := record.Handle
		if handle == "" {
			handle = w.newHandle(record)
		}
		if documents[i], err = w.schema.Encode(handle, w.connection, record, action == api.Emplace); err != nil {
			return nil, fmt.Errorf("record %q: %w", record.ID, err)
		}
	}
	refusals, err := w.client.Import(ctx, action, documents)
	refused := 0
	for i, refusal := range refusals {
		switch {
		case refusal == nil:
		case refusal.Status == http.StatusConflict && action == api.Create:
			existing = append(existing, records[i])
		default:
			if refused++; refused == 1 {
				err = fmt.Errorf("record %q: %w", records[i].ID, refusal)
			}
		}
	}
	if refused > 1 {
		err = fmt.Errorf("%w; %d more records were refused", err, refused-1)
	}
	return existing, err
}
