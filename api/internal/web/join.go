package web

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"path"
	"regexp"
)

var (
	importLine    = regexp.MustCompile(`(?m)^import (?:(\w+)|\{[^}]*\}) from "([^"]+)".*\n`)
	exportKeyword = regexp.MustCompile(`(?m)^export `)
)

// joinModules makes one script of an ES module and all that it imports, so that a host page pays
// for one request and can pin one hash. The modules share a scope afterwards: their top-level names
// must differ, and an import cannot rename. A style sheet becomes a constructed one, which a host
// page's style-src does not block.
func joinModules(files fs.FS, entry string) ([]byte, error) {
	var script bytes.Buffer
	joined := map[string]bool{}

	var join func(name, binding string) error
	join = func(name, binding string) error {
		if joined[name] {
			return nil
		}
		joined[name] = true
		source, err := fs.ReadFile(files, name)
		if err != nil {
			return err
		}
		if path.Ext(name) == ".css" {
			literal, err := json.Marshal(string(source))
			fmt.Fprintf(&script, "const %[1]s = new CSSStyleSheet();\n%[1]s.replaceSync(%s);\n", binding, literal)
			return err
		}
		for _, line := range importLine.FindAllSubmatch(source, -1) {
			if err := join(path.Join(path.Dir(name), string(line[2])), string(line[1])); err != nil {
				return err
			}
		}
		script.Write(exportKeyword.ReplaceAll(importLine.ReplaceAll(source, nil), nil))
		return nil
	}
	err := join(entry, "")
	return script.Bytes(), err
}
