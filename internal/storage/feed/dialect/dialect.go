// Package dialect holds, as data, how systems and languages spell a catalog. Package feed acts on it.
package dialect

import (
	"embed"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/goccy/go-yaml"
)

//go:embed systems/*.yaml languages/*.yaml
var files embed.FS

// load reads a folder's files in the order of their names. They are part of the program, so a fault
// in one is a bug, which every test of a catalog meets.
func load[T any](folder string, setID func(*T, string)) (all []*T) {
	names, _ := fs.Glob(files, folder+"/*.yaml") // the pattern is sound
	for _, name := range names {
		content, _ := files.ReadFile(name) // it was just listed
		value := new(T)
		if err := yaml.UnmarshalWithOptions(content, value, yaml.Strict()); err != nil {
			panic(fmt.Sprintf("%s: %v", name, err))
		}
		setID(value, strings.TrimSuffix(path.Base(name), ".yaml"))
		all = append(all, value)
	}
	return all
}
