// Package doclinks tests that every relative link in the repository's Markdown leads to a file, and to a heading in it.
package doclinks

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
)

var (
	fencedCode = regexp.MustCompile("(?ms)^ *```.*?^ *```")
	inlineCode = regexp.MustCompile("`[^`\n]*`")
	linkTarget = regexp.MustCompile(`\]\(([^)\s]+)[^)]*\)`)
	heading    = regexp.MustCompile(`(?m)^#+ (.*)$`)
	// GitHub drops these from a heading's anchor.
	punctuation = regexp.MustCompile(`[^\p{L}\p{N}_ -]`)
)

func TestEveryLinkResolves(t *testing.T) {
	for _, fault := range brokenLinksIn(t, os.DirFS("../../..")) {
		t.Error(fault)
	}
}

func TestEachBrokenLinkIsFound(t *testing.T) {
	tree := fstest.MapFS{
		"README.md": {Data: []byte("# Start\n[a](docs/use.md#2-run-doctor) [b](docs/use.md#limits-1) [c](#start) [d](docs)\n" +
			"[e](https://example.com/a#b) `[f](code.md)` ![g](shot.png) [h](docs/use.md#comment) [i](#limits)\n")},
		"docs/use.md": {Data: []byte("## 2. Run `doctor`\n## Limits\n## Limits\n```sh\n# Comment\n[j](code.md)\n```\n" +
			"[k](../README.md#start) [`l`\nwrapped](README.md)\n")},
		"node_modules/other/README.md": {Data: []byte("[m](missing.md)")},
	}
	want := []string{
		"README.md: shot.png: no such file",
		"README.md: docs/use.md#comment: no such heading",
		"README.md: #limits: no such heading",
		"docs/use.md: README.md: no such file",
	}
	if diff := cmp.Diff(want, brokenLinksIn(t, tree)); diff != "" {
		t.Error(diff)
	}
}

func brokenLinksIn(t *testing.T, tree fs.FS) (faults []string) {
	t.Helper()
	if _, err := fs.Stat(tree, "README.md"); err != nil {
		t.Fatalf("this is not the repository's root: %v", err)
	}
	err := fs.WalkDir(tree, ".", func(file string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && slices.Contains([]string{".git", "node_modules", "dist"}, entry.Name()):
			return fs.SkipDir
		case path.Ext(file) != ".md":
			return nil
		}
		for _, link := range linkTarget.FindAllStringSubmatch(inlineCode.ReplaceAllString(proseOf(t, tree, file), ""), -1) {
			if fault := faultOf(t, tree, file, link[1]); fault != "" {
				faults = append(faults, fmt.Sprintf("%s: %s: %s", file, link[1], fault))
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return faults
}

// faultOf is empty for a link that resolves, and for one to another site.
func faultOf(t *testing.T, tree fs.FS, from, link string) string {
	t.Helper()
	if strings.Contains(link, ":") {
		return ""
	}
	relative, anchor, _ := strings.Cut(link, "#")
	file := from
	if relative != "" {
		file = path.Join(path.Dir(from), relative)
	}
	if _, err := fs.Stat(tree, file); err != nil {
		return "no such file"
	}
	if anchor != "" && path.Ext(file) == ".md" && !slices.Contains(anchorsOf(proseOf(t, tree, file)), anchor) {
		return "no such heading"
	}
	return ""
}

// proseOf is a page without its blocks of code.
func proseOf(t *testing.T, tree fs.FS, file string) string {
	t.Helper()
	text, err := fs.ReadFile(tree, file)
	if err != nil {
		t.Fatal(err)
	}
	return fencedCode.ReplaceAllString(string(text), "")
}

// anchorsOf names the headings as GitHub does, which numbers the repeats of a name.
func anchorsOf(prose string) (anchors []string) {
	repeats := map[string]int{}
	for _, found := range heading.FindAllStringSubmatch(prose, -1) {
		title := strings.ToLower(strings.TrimSpace(linkTarget.ReplaceAllString(found[1], "")))
		name := strings.ReplaceAll(punctuation.ReplaceAllString(title, ""), " ", "-")
		if repeats[name] == 0 {
			anchors = append(anchors, name)
		} else {
			anchors = append(anchors, fmt.Sprintf("%s-%d", name, repeats[name]))
		}
		repeats[name]++
	}
	return anchors
}
