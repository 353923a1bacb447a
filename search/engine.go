package search

import "github.com/onepart/onepart/internal/ground/domain"

// What an engine and a store implement.
type (
	// Engine stores records and finds candidates. Packages typesense and embedded each have one.
	Engine = domain.Engine
	// Query asks an engine for candidates.
	Query = domain.Query
	// Codes finds the records that hold any one of its values.
	Codes = domain.Codes
	// Term is a word that a record must have in one of several spellings.
	Term = domain.Term
	// Hits is a stretch of one query's hits.
	Hits = domain.Hits
	// State is what a Service needs of onepart's own store.
	State = domain.State
	// Revision tells every process that a connection has changed.
	Revision = domain.Revision
)

// NewHandle is the handle of a record that is stored for the first time.
func NewHandle(connection, source, id string) string {
	return domain.NewHandle(connection, source, id)
}
