package lookup

import (
	"cmp"
	"context"
	"reflect"
	"slices"
	"strings"

	"github.com/shopspring/decimal"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/lookup/query"
	"github.com/onepart/onepart/internal/lookup/view"
	"github.com/onepart/onepart/merge"
)

// Family is a good as the handles of its records, for a caller that finds and reads records by itself.
type Family struct {
	// Members starts with the kept record.
	Members []string
	// Priced lists the records that could give the good its price, starting with the one that does. A
	// folded record may be among them. It is only known where prices were read.
	Priced   []string
	IsHidden bool
	// Good, and its records as they were read, are nil in the families of a whole connection and for a
	// record that is no good's.
	Good   *merge.Good
	Stored []*merge.Record
}

// Kept is the record that stands for the good.
func (f *Family) Kept() string { return f.Members[0] }

// PriceRecord is the record whose price fields the good shows.
func (f *Family) PriceRecord() string {
	if len(f.Priced) == 0 {
		return f.Kept()
	}
	return f.Priced[0]
}

// Handles lists every record that the good may draw on.
func (f *Family) Handles() []string {
	handles := slices.Clone(f.Members)
	for _, handle := range f.Priced {
		if !slices.Contains(f.Members, handle) {
			handles = append(handles, handle)
		}
	}
	return handles
}

// Families finds a family by any of its members.
type Families map[string]*Family

// Of gives a record that is in no good, such as a deleted one, a family of its own.
func (f Families) Of(handle string) *Family {
	if family := f[handle]; family != nil {
		return family
	}
	return &Family{Members: []string{handle}}
}

// Restrict is what someone sees who may only read some of the records. Those that are out of sight
// still decide which records are one good, or a doubt could turn into a merge.
func (f Families) Restrict(isVisible func(handle string) bool) Families {
	isUnseen := func(handle string) bool { return !isVisible(handle) }
	restricted := make(Families, len(f))
	for handle, family := range f {
		if handle != family.Kept() || isUnseen(handle) {
			continue
		}
		seen := *family
		seen.Members, seen.Priced = slices.DeleteFunc(slices.Clone(family.Members), isUnseen), slices.DeleteFunc(slices.Clone(family.Priced), isUnseen)
		for _, member := range seen.Members {
			restricted[member] = &seen
		}
	}
	return restricted
}

// Open starts a lookup on the connection's view.
func (s *Service) Open(ctx context.Context, scope domain.Scope) (*Lookup, error) {
	return s.withView(ctx, scope, false)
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
	families, err := l.Families(ctx, handles, withPrices)
	for handle, family := range families {
		family.Good, family.Stored = nil, nil // They would keep every record that was read.
		if len(family.Handles()) == 1 && !family.IsHidden {
			delete(families, handle)
		}
	}
	return families, err
}

func (l *Lookup) readRecords(yield func(*merge.Record) bool) {
	for _, record := range l.reads {
		if record != nil && !yield(record) {
			return
		}
	}
}

func (l *Lookup) familyOf(good *merge.Good, folded map[merge.Ref][]*merge.Record) *Family {
	family := &Family{IsHidden: good.Intermediate == merge.Hide, Good: good}
	// Where the record that gives the price is out of sight, the merge's own order holds for the rest.
	records := good.Records()
	slices.SortStableFunc(records[1:], func(a, b *merge.Record) int { return priceOf(b).Cmp(priceOf(a)) })
	for _, record := range records {
		family.Members = append(family.Members, record.Handle)
	}
	for _, record := range slices.Insert(records, 0, cmp.Or(good.Lender, good.Kept)) {
		stored := l.reads[record.Handle]
		if stored == nil || !priceOf(record).IsPositive() {
			continue
		}
		holders := []*merge.Record{stored}
		// A record that was restored has its price, or its tier prices, from one that was folded into it.
		if own := folded[l.Policy.Ref(record)]; len(own) > 0 && !(priceOf(stored).Equal(priceOf(record)) && reflect.DeepEqual(stored.Extra, record.Extra)) {
			holders = append(slices.SortedFunc(slices.Values(own), func(a, b *merge.Record) int { return strings.Compare(a.ID, b.ID) }), stored)
		}
		for _, holder := range holders {
			if priceOf(holder).Equal(priceOf(record)) && !slices.Contains(family.Priced, holder.Handle) {
				family.Priced = append(family.Priced, holder.Handle)
			}
		}
	}
	for _, handle := range family.Handles() {
		if stored := l.reads[handle]; stored != nil {
			family.Stored = append(family.Stored, stored)
		}
	}
	return family
}

func priceOf(record *merge.Record) decimal.Decimal {
	price, _ := record.Price()
	return price
}

// ReportShadow counts what the merge would have made of an answer with these records.
func (s *Service) ReportShadow(ctx context.Context, scope domain.Scope, text string, handles []string) {
	rows := make([]Row, len(handles))
	for i, handle := range handles {
		rows[i].Good = &merge.Good{Kept: &merge.Record{Handle: handle}}
	}
	s.withoutView(scope).Report(ctx, text, rows)
}

// ReportUnmerged records an answer that went out without its twins.
func (s *Service) ReportUnmerged(ctx context.Context, scope domain.Scope, cause error) {
	s.telemetry.answeredUnmerged(ctx, scope, cause)
}
