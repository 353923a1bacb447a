package collection

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/onepart/onepart/config"
)

// Role is one of onepart's fields, whatever the collection calls it.
type Role int

// The roles.
const (
	Connection Role = iota
	ID
	Name
	SKU
	UPC
	UPCCase
	Unit
	ListPrice
	Price1
	Deleted
	Pack
	Description
	Source
	RawSource
	Currency
	PriceFrom
	FormerKeys
	ReconciledInto
	ReconciledPrice
	ReconciledConflicts
	// MoreUPCs and MoreUPCCases hold a record's further barcodes where its field is no list.
	MoreUPCs
	MoreUPCCases
	UnitsPerCase
	ImportedInactive
	ImportedID
	ImportedSource
	// Roles is their number.
	Roles
)

// String is the role's name in the config, and its field's name unless that is mapped.
func (r Role) String() string {
	return [Roles]string{
		"connection_id", "erp_product_id", "name", "sku", "upc", "upc_case", "unit_of_measure", "list_price", "price1",
		"delete_flag", "pack", "description", "source", "raw_source", "currency", "price_from", "former_keys",
		"reconciled_into", "reconciled_price", "reconciled_conflicts", "more_upcs", "more_upc_cases", "units_per_case",
		"onepart_inactive", "onepart_other_id", "onepart_other_source",
	}[r]
}

// Layout says where a document keeps each of a record's values.
type Layout struct {
	names  [Roles]string
	mapped map[string]string
	fields config.ExtraFields
	// written are the extra fields that are stored from a record's Extra.
	written []string
	// updatedAt is no role, since it is the owner's alone to write. It is empty unless it is mapped.
	updatedAt string
	root      *place
}

// place is a key of a document, with what is read from it and the keys within it.
type place struct {
	roles             []Role
	extras            []string
	isID, isUpdatedAt bool
	within            map[string]*place
}

// NewLayout takes the names of the fields that differ from their role's, and the fields to pass through.
func NewLayout(mapped map[string]string, passThrough []string) *Layout {
	l := &Layout{
		mapped: mapped, fields: config.ExtraFields{PassThrough: passThrough}, written: slices.Clone(passThrough),
		updatedAt: mapped["updated_at"], root: &place{},
	}
	l.root.at("id").isID = true
	for role := range Roles {
		l.names[role] = cmp.Or(mapped[role.String()], role.String())
		for _, place := range l.places(l.names[role]) {
			place.roles = append(place.roles, role)
		}
	}
	if l.updatedAt != "" {
		for _, place := range l.places(l.updatedAt) {
			place.isUpdatedAt = true
		}
	}
	for _, name := range passThrough {
		l.addExtra(name)
	}
	return l
}

func (l *Layout) addExtra(name string) {
	for _, place := range l.places(name) {
		if !slices.Contains(place.extras, name) {
			place.extras = append(place.extras, name)
		}
	}
}

// places gives both readings of a name with a dot: a path into objects, and a key that holds a dot.
func (l *Layout) places(name string) []*place {
	nested := l.root
	for key := range strings.SplitSeq(name, ".") {
		nested = nested.at(key)
	}
	return slices.Compact([]*place{nested, l.root.at(name)})
}

func (p *place) at(key string) *place {
	if p.within == nil {
		p.within = map[string]*place{}
	}
	if p.within[key] == nil {
		p.within[key] = &place{}
	}
	return p.within[key]
}

func (p *place) holdsRole() bool {
	return p != nil && (len(p.roles) > 0 || slices.ContainsFunc(slices.Collect(maps.Values(p.within)), (*place).holdsRole))
}

// Name is what the collection calls the role's field.
func (l *Layout) Name(role Role) string {
	return l.names[role]
}

// PriceFields names all that a good takes from the record that gives its price.
func (l *Layout) PriceFields(tiers []string) []string {
	return append([]string{l.Name(ListPrice), l.Name(Price1)}, tiers...)
}
