package typesense

import (
	"github.com/tidwall/gjson"

	"github.com/onepart/onepart/internal/storage/collection"
	"github.com/onepart/onepart/merge"
)

// recordReader makes records of documents, whichever collection they come from.
type recordReader struct {
	layout *collection.Layout
}

// recordOf is the one gate between documents and records. It reports false for another connection's.
func (r *recordReader) recordOf(connection string, raw gjson.Result) (merge.Record, bool) {
	document := r.layout.Read(raw)
	if connection == "" || document.Text(collection.Connection) != connection {
		return merge.Record{}, false
	}
	return document.Record(), true
}
