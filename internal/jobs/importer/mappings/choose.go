package mappings

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/storage/feed"
)

// Choose picks the mapping that is safe to use unasked, among those that have a file's header. Two markets'
// exports have the same header, so where the choice could give one the other's prices it returns a
// doubt in place of a mapping. With none to choose from it returns neither.
func Choose(matching []Mapping, connection *config.Connection, given feed.Options, source string) (chosen *Mapping, doubt string) {
	if len(matching) == 0 {
		return nil, ""
	}
	ofSource := slices.DeleteFunc(slices.Clone(matching), func(m Mapping) bool { return m.Source != source })
	if source != "" && len(ofSource) > 0 {
		matching = ofSource
	}
	newest := matching[0]
	options := newest.Under(given)
	for _, other := range matching[1:] {
		if cmp.Or(source, other.Source) != cmp.Or(source, newest.Source) || !reflect.DeepEqual(other.Under(given), options) {
			return nil, fmt.Sprintf("the saved mappings %q and %q both have its header, and read it differently", newest.Name, other.Name)
		}
	}
	switch {
	case newest.Source == "" || newest.Source == source:
	case source == "" && len(connection.Sources) > 1:
		return nil, fmt.Sprintf("the saved mapping %q is for the source %q, and another source's file may have the same header", newest.Name, newest.Source)
	case source != "" && len(options.Set) > len(given.Set):
		return nil, fmt.Sprintf("the saved mapping %q has its header, but sets values for the source %q", newest.Name, newest.Source)
	}
	return &newest, ""
}
