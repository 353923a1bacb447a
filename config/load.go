package config

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// DefaultFile is read when no file is named, if it exists.
const DefaultFile = "onepart.yaml"

// Load returns the defaults, overridden by the file and then by the ONEPART_* variables of environ,
// which has the form of os.Environ. With no file named it reads ONEPART_CONFIG or else DefaultFile,
// and only that one may be missing. An error names the key at fault and never holds a secret.
func Load(file string, environ []string) (*Config, error) {
	config, variables := Default(), variablesOf(environ)
	named := cmp.Or(file, variables[configVariable])
	given, err := config.readFile(cmp.Or(named, DefaultFile), named == "")
	if err != nil {
		return nil, err
	}
	if err := config.readVariables(variables); err != nil {
		return nil, err
	}
	if err := cmp.Or(config.validateGiven(given), config.Validate()); err != nil {
		return nil, fmt.Errorf("config: %w", err)
	}
	return config, nil
}

func (c *Config) readFile(path string, optional bool) (given []string, err error) {
	text, err := readText(path)
	if optional && errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, fmt.Errorf("config: %w", err)
	}
	d := decoder{folder: filepath.Dir(path), secrets: c.secrets()}
	if err := d.document(text, reflect.ValueOf(c).Elem()); err != nil {
		return nil, fmt.Errorf("%s: %w%s", path, err, noBreakSpaceHint(text))
	}
	return d.given, nil
}

// noBreakSpaceHint names a cause that cannot be seen, and that comes with text copied from a web page.
func noBreakSpaceHint(text string) string {
	before, _, found := strings.Cut(text, "\u00a0")
	if !found {
		return ""
	}
	return fmt.Sprintf(" (line %d has a no-break space, which YAML does not read as a space)", 1+strings.Count(before, "\n"))
}

// validateGiven catches what a template leaves behind when it has no value to fill in. Read as
// absent, each would quietly choose another secret, store or engine.
func (c *Config) validateGiven(given []string) error {
	usesTypesense := slices.Contains(given, "typesense.nodes") || slices.Contains(given, "typesense.collection")
	return cmp.Or(
		require(c.Auth.Secret != "" || !slices.Contains(given, "auth.secret"), "auth.secret: is empty; leave it out to have one made"),
		require(c.Database != "" || !slices.Contains(given, "database"), "database: is empty; leave it out for SQLite in the data folder"),
		require(len(c.Typesense.Nodes) > 0 || !usesTypesense, "typesense.nodes: is required; leave typesense out for the embedded engine"),
	)
}

func readText(path string) (string, error) {
	raw, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), raw)
	return string(text), err
}
