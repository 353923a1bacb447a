package dialect

import "sync"

// English is the id of the language whose headers count first.
const English = "en"

// Language is the usual words of one language's catalogs. Letter case, accents, spaces and
// punctuation do not count in them.
type Language struct {
	// ID is the name of its file.
	ID string `yaml:"-"`
	// Headers are the names of each field's column, likeliest first.
	Headers map[string][]string `yaml:"headers"`
	// Fallbacks name it only in a file that has no better one.
	Fallbacks map[string][]string `yaml:"fallbacks"`
	// LastResorts name the SKU's column only in a file that has names, and nothing else to tell its rows apart.
	LastResorts map[string][]string `yaml:"last_resorts"`
	// Orders are the further headers of an order, by what its reader calls the column.
	Orders map[string][]string `yaml:"orders"`
	// Words are the values of a status column.
	Words Words `yaml:"words"`
}

// Words are the ways to say one of four things.
type Words struct {
	Yes        []string `yaml:"yes"`
	No         []string `yaml:"no"`
	ForSale    []string `yaml:"for_sale"`
	NotForSale []string `yaml:"not_for_sale"`
}

// Languages lists them by id. Callers share the list, and change nothing in it.
var Languages = sync.OnceValue(func() []*Language {
	return load("languages", func(l *Language, id string) { l.ID = id })
})
