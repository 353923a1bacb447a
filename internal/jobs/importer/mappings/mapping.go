package mappings

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/storage/feed"
	"github.com/onepart/onepart/internal/storage/store"
)

// None is the name that asks for no mapping, so none can have it.
const None = "none"

// The limits on what is saved.
const (
	MaxNameLength = 64
	// MaxBytes bounds one mapping as JSON, with its header.
	MaxBytes = 128 << 10
	// MaxMappings bounds a connection's mappings.
	MaxMappings = 50
)

// Mapping is how to read the files that have one header. Its options are those of feed.Options.
type Mapping struct {
	Name     string            `json:"name"`
	Header   []string          `json:"header"`
	Map      map[string]string `json:"map,omitempty"`
	Set      map[string]string `json:"set,omitempty"`
	System   string            `json:"system,omitempty"`
	Sheet    string            `json:"sheet,omitempty"`
	Encoding string            `json:"encoding,omitempty"`
	Decimal  string            `json:"decimal,omitempty"`
	// Source is the source of the rows that name none.
	Source  string    `json:"source,omitempty"`
	SavedBy string    `json:"savedBy"`
	SavedAt time.Time `json:"savedAt"`
}

// Under lays the given options over the saved ones. A field that is given a column or a constant
// loses both of those that were saved.
func (m Mapping) Under(given feed.Options) feed.Options {
	overruled := map[string]bool{}
	for _, name := range fieldNames(given) {
		overruled[fieldOf(name)] = true
	}
	combine := func(saved, given map[string]string) map[string]string {
		combined := map[string]string{}
		maps.Copy(combined, saved)
		maps.DeleteFunc(combined, func(name, _ string) bool { return overruled[fieldOf(name)] })
		maps.Copy(combined, given)
		return combined
	}
	given.Map, given.Set = combine(m.Map, given.Map), combine(m.Set, given.Set)
	given.System, given.Sheet = cmp.Or(given.System, m.System), cmp.Or(given.Sheet, m.Sheet)
	given.Encoding, given.Decimal = cmp.Or(given.Encoding, m.Encoding), cmp.Or(given.Decimal, m.Decimal)
	return given
}

func fieldNames(options feed.Options) []string {
	return slices.AppendSeq(slices.Collect(maps.Keys(options.Map)), maps.Keys(options.Set))
}

// fieldOf is the same for all of a field's names, such as price and list_price.
func fieldOf(name string) string {
	return feed.FoldHeader(feed.CatalogField(name))
}

// HasHeader reports whether the header has the mapping's columns and no others, in any order. They
// are compared as written, since a sign is all that tells "Price €" from "Price $".
func (m Mapping) HasHeader(header []string) bool {
	named := func(header []string) []string {
		return slices.DeleteFunc(slices.Sorted(slices.Values(header)), func(name string) bool { return name == "" })
	}
	return slices.Equal(named(m.Header), named(header))
}

var namePattern = regexp.MustCompile(`^[\pL\pN]([\pL\pM\pN ._-]*[\pL\pM\pN._-])?$`)

// CheckName returns a *domain.InputError for a name that no mapping can have.
func CheckName(name string) error {
	switch {
	case strings.EqualFold(name, None):
		return &domain.InputError{Parameter: "name", Reason: `cannot be "none", which asks for no mapping`}
	case utf8.RuneCountInString(name) > MaxNameLength || !namePattern.MatchString(name):
		return &domain.InputError{Parameter: "name", Reason: fmt.Sprintf(
			"must be up to %d letters, digits, spaces, dots, - and _, and start with a letter or a digit", MaxNameLength)}
	}
	return nil
}

func (m Mapping) check() error {
	if err := CheckName(m.Name); err != nil {
		return err
	}
	if m.HasHeader(nil) {
		return &domain.InputError{Parameter: "header", Reason: "must name the file's columns"}
	}
	texts := slices.Concat(m.Header, []string{m.System, m.Sheet, m.Encoding, m.Decimal, m.Source})
	for _, fields := range []map[string]string{m.Map, m.Set} {
		texts = slices.AppendSeq(slices.AppendSeq(texts, maps.Keys(fields)), maps.Values(fields))
	}
	// JSON would put another character in the place of a byte that is not UTF-8.
	if slices.ContainsFunc(texts, func(text string) bool { return !utf8.ValidString(text) }) || !store.CanHold(m.SavedBy) {
		return &domain.InputError{Parameter: "mapping", Reason: "must be text in UTF-8"}
	}
	if _, err := feed.NewNumbers(feed.Options{Decimal: m.Decimal}); err != nil {
		return &domain.InputError{Parameter: "decimal", Reason: "must be point or comma"}
	}
	return nil
}
