package typesense

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"slices"

	"github.com/tidwall/gjson"
	"golang.org/x/sync/errgroup"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/storage/collection"
	"github.com/onepart/onepart/internal/storage/searchapi"
	"github.com/onepart/onepart/merge"
)

// writeBatch is the most records in one import. One is in flight at a time, so that a large write
// never fills the server's queue, which would have it refuse searches too.
const writeBatch = 1000

var _ domain.Editor = (*Engine)(nil)

// Write implements search.Engine. A value that the stored document has already keeps its form there.
// After an error, some of the records may have been stored.
func (e *Engine) Write(ctx context.Context, connection string, records []merge.Record) error {
	edits := make([]domain.Edit, len(records))
	for i := range records {
		edits[i].After = &records[i]
	}
	return e.Edit(ctx, connection, edits)
}

// Edit is Write for onepart's own commands, which say what they change. It sends nothing else.
func (e *Engine) Edit(ctx context.Context, connection string, edits []domain.Edit) error {
	if len(edits) == 0 {
		return nil
	}
	e, err := e.For(connection)
	if err != nil {
		return err
	}
	encoder, err := e.newEncoder(ctx, connection)
	if err != nil {
		return err
	}
	edits = asStored(edits)
	encoder.Lists = listFields(edits)
	// The write may add fields to a schema that detects them, or a lookalike to a connection.
	defer e.knownTill.Store(0)
	defer e.lookalikes.InvalidateAll()

	// The next batch is read and encoded while Typesense indexes this one.
	batches := make(chan *batch)
	group, writing := errgroup.WithContext(ctx)
	group.Go(func() error {
		for b := range batches {
			if err := b.send(writing); err != nil {
				return err
			}
		}
		return nil
	})
	// This is outside the group, so that a batch that cannot be prepared does not cut short the one being sent.
	err = e.prepareBatches(writing, encoder, edits, batches)
	return cmp.Or(group.Wait(), err)
}

// asStored keeps a record that only counts as deleted from being flagged so.
func asStored(edits []domain.Edit) []domain.Edit {
	edits = slices.Clone(edits)
	for i := range edits {
		for _, record := range []**merge.Record{&edits[i].Before, &edits[i].After} {
			if *record != nil && (*record).Exclusion != merge.NotExcluded {
				*record = new((*record).AsStored())
			}
		}
	}
	return edits
}

func listFields(edits []domain.Edit) map[string]bool {
	lists := map[string]bool{}
	for _, edit := range edits {
		for name, value := range edit.After.Extra {
			lists[name] = lists[name] || bytes.HasPrefix(value, []byte("["))
		}
	}
	return lists
}

func (e *Engine) prepareBatches(ctx context.Context, encoder *collection.Encoder, edits []domain.Edit, batches chan<- *batch) error {
	defer close(batches)
	for part := range slices.Chunk(edits, writeBatch) {
		b := &batch{Engine: e, encoder: encoder, stored: map[string]gjson.Result{}}
		if err := b.prepare(ctx, part); err != nil {
			return err
		}
		select {
		case batches <- b:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

// Originals returns, by handle, the records' values as they are stored, for a later Edit to put back.
func (e *Engine) Originals(ctx context.Context, connection string, handles []string) (map[string]json.RawMessage, error) {
	e, err := e.For(connection)
	if err != nil {
		return nil, err
	}
	documents, err := e.client.Fetch(ctx, handles)
	if err != nil {
		return nil, err
	}
	originals := make(map[string]json.RawMessage, len(documents))
	for _, document := range documents {
		if record, isOwn := e.recordOf(connection, document); isOwn {
			originals[record.Handle] = e.layout.Original(document)
		}
	}
	return originals, nil
}

// WouldIndex lists the fields that a write of these, by onepart's names, would add to a schema that
// detects its fields.
func (e *Engine) WouldIndex(ctx context.Context, written []string) ([]string, error) {
	description, err := e.client.Describe(ctx)
	if err != nil {
		return nil, err
	}
	return e.layout.WouldIndex(description, written), nil
}

// newEncoder also learns how the collection writes its delete flag, where the schema leaves that open.
func (e *Engine) newEncoder(ctx context.Context, connection string) (*collection.Encoder, error) {
	schema, err := e.readSchema(ctx)
	if err != nil {
		return nil, err
	}
	if conditioned := e.extras.Conditioned(connection); conditioned != nil {
		schema = schema.Writing(conditioned.ConditionFields())
	}
	encoder := &collection.Encoder{Schema: schema, Connection: connection}
	flag := &schema.Fields[collection.Deleted]
	if schema.Documents == 0 || flag.Type != "" && flag.Type != "string" {
		return encoder, nil
	}
	sample := searchapi.Uncurated(collection.Params{"q": "*", "sort_by": "_seq_id:asc", "per_page": "50", "include_fields": flag.Name})
	oldest, err := e.client.Search(ctx, sample)
	if err != nil {
		return nil, err
	}
	for _, hit := range oldest[0].Hits {
		if value := e.layout.Read(hit.Get("document")).Values[collection.Deleted]; value.Exists() {
			encoder.UsualFlag = value
			break
		}
	}
	return encoder, nil
}
