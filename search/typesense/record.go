package typesense

import (
	"cmp"
	"encoding/json"

	"github.com/tidwall/gjson"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/storage/collection"
	"github.com/onepart/onepart/internal/storage/extra"
	"github.com/onepart/onepart/merge"
)

// NewWith is New for search fields, tier prices, and the connections' only and except.
func NewWith(settings config.Typesense, fields config.ExtraFields) (*Engine, error) {
	return newEngine(settings, newRecordReader(settings, fields))
}

// recordReader makes records of documents.
type recordReader struct {
	layout *collection.Layout
	extras *extra.Reader
	// owner is set for a collection that is one connection's. Every document is then that one's, whatever it says.
	owner string
}

func newRecordReader(settings config.Typesense, fields config.ExtraFields) *recordReader {
	layout := collection.NewLayoutWith(settings.Fields, fields)
	return &recordReader{layout: layout, extras: extra.NewReader(fields, layout.Name(collection.Deleted), layout.IsOwn)}
}

// recordOf is the one gate between documents and records. It reports false for another connection's.
func (r *recordReader) recordOf(connection string, raw gjson.Result) (merge.Record, bool) {
	document := r.layout.Read(raw)
	if connection == "" || cmp.Or(r.owner, document.Text(collection.Connection)) != connection {
		return merge.Record{}, false
	}
	record := document.Record()
	r.complete(&record, connection, raw)
	return record, true
}

// ReadDocument makes a record of a whole document that someone else has read from the connection's
// collection. It reports false for another connection's.
func (e *Engine) ReadDocument(connection, document string) (merge.Record, bool) {
	e, err := e.For(connection)
	if err != nil {
		return merge.Record{}, false
	}
	return e.recordOf(connection, gjson.Parse(document))
}

// complete also keeps the fields of the conditions in Extra, so that a copy of the record meets them too.
func (r *recordReader) complete(record *merge.Record, connection string, raw gjson.Result) {
	conditioned := r.extras.Conditioned(connection)
	if r.extras.IsIdle(conditioned) {
		return
	}
	r.extras.Complete(record, conditioned, func(field string) []gjson.Result { return extra.ValuesIn(raw, field) })
	if conditioned == nil {
		return
	}
	for _, name := range conditioned.ConditionFields() {
		if value := collection.ValueOf(raw, name); value != nil && !r.layout.IsOwn(name) {
			if record.Extra == nil {
				record.Extra = map[string]json.RawMessage{}
			}
			record.Extra[name] = value
		}
	}
}
