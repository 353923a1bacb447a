package lookup

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/shopspring/decimal"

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
		if own := folded[l.Policy.Ref(record)]; len(own) > 0 && (!priceOf(stored).Equal(priceOf(record)) || !reflect.DeepEqual(stored.Extra, record.Extra)) {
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
