// Package floors tests that no package imports one on a floor above its own.
package floors

import (
	"fmt"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
)

const module = "github.com/onepart/onepart/"

type floor struct {
	name string
	// packages are paths in the module. One that ends in /... also holds what is below it.
	packages []string
}

// floors run from the top down. The harness comes first, so it may import any floor and none may import it.
var floors = []floor{
	{"harness", []string{"internal/harness/..."}},
	{"doors", []string{"cmd/onepart", "api/...", "search", "examples/..."}},
	{"jobs", []string{"internal/jobs/..."}},
	{"lookup", []string{"internal/lookup/..."}},
	{"storage", []string{"internal/storage/...", "search/typesense", "search/embedded"}},
	{"ground", []string{"internal/ground/...", "merge", "config"}},
}

func TestNothingImportsFromAbove(t *testing.T) {
	for _, fault := range faultsIn(t, os.DirFS("../../..")) {
		t.Error(fault)
	}
}

func TestEachFaultIsFound(t *testing.T) {
	tree := fstest.MapFS{}
	for file, imported := range map[string]string{
		"api/harness.go":               "internal/harness/enginetest",
		"internal/jobs/orders/down.go": "internal/lookup/view",
		"internal/lookup/up.go":        "internal/jobs/orders",
		"merge/beside.go":              "internal/ground/text/gtin",
		"merge/up_test.go":             "search",
		"search/embedded/up.go":        "search",
		"search/stray/stray.go":        "merge",
	} {
		tree[file] = &fstest.MapFile{Data: fmt.Appendf(nil, "package p; import %q", module+imported)}
	}
	want := []string{
		"api/harness.go (doors) imports internal/harness/enginetest (harness)",
		"internal/lookup/up.go (lookup) imports internal/jobs/orders (jobs)",
		"search/embedded/up.go (storage) imports search (doors)",
		"search/stray/stray.go is on no floor",
	}
	if diff := cmp.Diff(want, faultsIn(t, tree)); diff != "" {
		t.Error(diff)
	}
}

// faultsIn reads the files itself, so that it sees those of every platform and Go's test cache sees them change.
func faultsIn(t *testing.T, tree fs.FS) (faults []string) {
	t.Helper()
	if _, err := fs.Stat(tree, "merge"); err != nil {
		t.Fatalf("this is not the module's root: %v", err)
	}
	err := fs.WalkDir(tree, ".", func(file string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && file != "." && holdsNoPackages(entry.Name()):
			return fs.SkipDir
		case path.Ext(file) != ".go":
			return nil
		}
		own := floorOf(path.Dir(file))
		if own < 0 {
			faults = append(faults, file+" is on no floor")
		} else if !strings.HasSuffix(file, "_test.go") {
			for _, imported := range importsOf(t, tree, file) {
				if other := floorOf(imported); other >= 0 && other < own {
					faults = append(faults, fmt.Sprintf("%s (%s) imports %s (%s)", file, floors[own].name, imported, floors[other].name))
				}
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return faults
}

func holdsNoPackages(folder string) bool {
	return folder == "testdata" || folder == "node_modules" || strings.HasPrefix(folder, ".")
}

// floorOf is an index into floors, or -1.
func floorOf(pkg string) int {
	return slices.IndexFunc(floors, func(f floor) bool {
		return slices.ContainsFunc(f.packages, func(pattern string) bool {
			root, isTree := strings.CutSuffix(pattern, "/...")
			return pkg == root || isTree && strings.HasPrefix(pkg, root+"/")
		})
	})
}

// importsOf lists the module's own packages that a file imports.
func importsOf(t *testing.T, tree fs.FS, file string) (packages []string) {
	t.Helper()
	source, err := fs.ReadFile(tree, file)
	if err != nil {
		t.Fatal(err)
	}
	parsed, err := parser.ParseFile(token.NewFileSet(), file, source, parser.ImportsOnly)
	if err != nil {
		t.Fatal(err)
	}
	for _, spec := range parsed.Imports {
		if pkg, isOwn := strings.CutPrefix(strings.Trim(spec.Path.Value, "\"`"), module); isOwn {
			packages = append(packages, pkg)
		}
	}
	return packages
}
