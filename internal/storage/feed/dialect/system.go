package dialect

import (
	"regexp"
	"sync"
)

// System is the stock export of one shop or ERP. Columns are named as in a header, where letter
// case, accents, spaces and punctuation do not count. In a field's column, * stands for 1, 2 and so on.
type System struct {
	// ID is the name of its file.
	ID   string `yaml:"-"`
	Name string `yaml:"name"`
	// Signs are sets of columns. A header that has all of one set is this system's, unless it has a
	// larger set of another's.
	Signs [][]string `yaml:"signs"`
	// Fields gives fields their columns or templates, of which a row takes the first that it fills.
	// Barcodes, options and statuses take them all. A field with an empty list is not read, and one
	// for which the file has none of these is found under its usual names.
	Fields map[string][]string `yaml:"fields"`
	// Misleading are its columns that are called name or price, and are not that. Any other such column
	// goes before those in Fields, and one that is called SKU says that the file is not this system's.
	Misleading []string `yaml:"misleading"`
	// SpareID is the id of a row that has no id column, and no SKU that is its alone.
	SpareID []string `yaml:"spare_id"`
	// NameAsID has a row with no spare id either go by its name and options, in a file with no id column.
	NameAsID bool `yaml:"name_as_id"`
	// Ragged says that a row may end before the header does.
	Ragged bool `yaml:"ragged"`
	// Tidy rewrites the cells that Fields, SpareID and Variants give, by field.
	Tidy map[string][]Rewrite `yaml:"tidy"`
	// Rows tell the kinds of rows apart. The first rule that fits counts, and with none a row is a product.
	Rows     []RowRule `yaml:"rows"`
	Parent   Parent    `yaml:"parent"`
	Variants Variants  `yaml:"variants"`
}

// Rewrite replaces what a regular expression finds.
type Rewrite struct {
	Find *regexp.Regexp `yaml:"find"`
	Put  string         `yaml:"put"`
}

// RowKind is what a row stands for.
type RowKind string

// The kinds of rows.
const (
	// Product is a record.
	Product RowKind = "product"
	// Variant is a record that has its parent's name, and is for sale only while its parent is.
	Variant RowKind = "variant"
	// Continuation gives the record above it more barcodes or options.
	Continuation RowKind = "continuation"
	// Override says again what its parent says, for one shop or language. It is read only if the file lacks that parent.
	Override RowKind = "override"
	// PriceRule changes the price that a variant of the product above inherits, if it names its SKU or its
	// option. Its own price is the new one, or after a sign an amount or a percentage to add.
	PriceRule RowKind = "price_rule"
	// Ignored says nothing of a record, as an image's row does.
	Ignored RowKind = "ignored"
)

// RowRule fits a row that meets all of its conditions.
type RowRule struct {
	Kind RowKind `yaml:"kind"`
	// Has lists, by column, the values of which a cell must be one, or hold one in a list with commas.
	Has map[string][]string `yaml:"has"`
	// Blank are columns that must all be empty. The file needs at least one of them.
	Blank []string `yaml:"blank"`
	// Filled are columns of which one must hold something.
	Filled []string `yaml:"filled"`
	// SameParent asks that the row names the product above it as its parent.
	SameParent bool `yaml:"same_parent"`
}

// Parent says how a row names its product. Left out, that is the product above it.
type Parent struct {
	// NamedIn is the column that holds one of the product's Keys.
	NamedIn []string `yaml:"named_in"`
	Keys    []string `yaml:"keys"`
}

// Variants is how the rows of that kind differ from a product's.
type Variants struct {
	// Fields replace those of the system.
	Fields map[string][]string `yaml:"fields"`
	// Inherit are the fields, besides the name, in which an empty cell means that of the product above.
	Inherit []string `yaml:"inherit"`
}

// Systems lists them by id. Callers share the list, and change nothing in it.
var Systems = sync.OnceValue(func() []*System {
	return load("systems", func(s *System, id string) { s.ID = id })
})
