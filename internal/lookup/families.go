package lookup

import (
	"context"
	"maps"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/lookup/query"
	"github.com/onepart/onepart/internal/lookup/view"
	"github.com/onepart/onepart/merge"
)

// Open starts a lookup on the connection's view.
func (s *Service) Open(ctx context.Context, scope domain.Scope) (*Lookup, error) {
	return s.withView(ctx, scope, false)
}

// Fork starts another lookup on the same view, which has read nothing yet.
func (l *Lookup) Fork() *Lookup {
	fork := *l
	fork.reads = view.Reads{}
	return &fork
}

// HandlesWithCode gives the few records that have the text as a code, or none if it is no code of a few.
func (l *Lookup) HandlesWithCode(text string) (handles []string) {
	const few = 10
	if records := l.View.ByCode(query.Read(text, l.scope.Connection)).Records; len(records) <= few {
		for _, record := range records {
			handles = append(handles, record.Handle)
		}
	}
	return handles
}

// Families merges the groups of these records. With prices, or once some record is gone, it reads them
// all live. Otherwise it reads those that the view lacks or whose prices decide what merges.
func (l *Lookup) Families(ctx context.Context, handles []string, withPrices bool) (Families, error) {
	if len(handles) == 0 {
		return nil, nil
	}
	return untilTrue(ctx, l, func() (Families, error) {
		hits := make([]Hit, len(handles))
		var unknown []*merge.Record
		for i, handle := range handles {
			hits[i].Record = &merge.Record{Handle: handle}
			if l.View.Compare(handle, nil) == view.Same {
				unknown = append(unknown, hits[i].Record)
			}
		}
		if err := l.readLive(ctx, unknown); err != nil {
			return nil, err
		}
		goods, err := l.goodsOf(ctx, hits, purpose(withPrices || l.HasRemovals))
		if err != nil {
			return nil, err
		}
		families := make(Families, len(goods))
		folded := l.Policy.FoldedByKept(l.readRecords)
		for _, handle := range handles {
			if good := goods[handle]; good != nil && families[handle] == nil {
				family := l.familyOf(good, folded)
				for _, member := range family.Members {
					families[member] = family
				}
			}
		}
		return families, nil
	})
}

// documentReader is an engine whose documents a caller can read for itself.
type documentReader interface {
	ReadDocument(connection, document string) (merge.Record, bool)
}

// Offer takes whole documents that have just been read, in place of reading them again. One that
// differs from the view is not believed, but starts a mend.
func (l *Lookup) Offer(ctx context.Context, documents map[string]string) error {
	reader, canRead := l.service.engine.(documentReader)
	reads := view.Reads{}
	for handle, document := range documents {
		if _, isRead := l.reads[handle]; canRead && !isRead {
			if record, isOwn := reader.ReadDocument(l.scope.Connection.ID, document); isOwn {
				reads[handle] = &record
			}
		}
	}
	_, err := untilTrue(ctx, l, func() (none struct{}, _ error) {
		defer clear(reads)
		return none, l.keep(reads)
	})
	return err
}

// AllFamilies gives those of the connection's goods that are more than one plain record.
func (l *Lookup) AllFamilies(ctx context.Context, withPrices bool) (Families, error) {
	var handles []string
	for all := l.View.All(); ; {
		record := all.Next()
		if record == nil {
			break
		}
		handles = append(handles, record.Handle)
	}
	return l.withFamiliesOf(ctx, Families{}, handles, withPrices)
}

// Renew is AllFamilies from an earlier result, in which only the groups of some records may be outdated.
func (l *Lookup) Renew(ctx context.Context, earlier Families, outdated []string, withPrices bool) (Families, error) {
	var handles []string
	for _, record := range l.View.Closure(outdated, l.Policy.Intermediates).Records {
		handles = append(handles, earlier.Of(record.Handle).Members...)
	}
	return l.withFamiliesOf(ctx, maps.Clone(earlier), handles, withPrices)
}

func (l *Lookup) withFamiliesOf(ctx context.Context, all Families, handles []string, withPrices bool) (Families, error) {
	families, err := l.Families(ctx, handles, withPrices)
	for _, handle := range handles {
		delete(all, handle)
	}
	for handle, family := range families {
		family.Good, family.Stored = nil, nil // They would keep every record that was read.
		if len(family.Handles()) > 1 || family.IsHidden {
			all[handle] = family
		}
	}
	return all, err
}

func (l *Lookup) readRecords(yield func(*merge.Record) bool) {
	for _, record := range l.reads {
		if record != nil && !yield(record) {
			return
		}
	}
}
