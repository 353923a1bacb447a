package main

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"

	"github.com/goccy/go-yaml"

	"github.com/onepart/onepart/config"
)

// warnOfIgnoredSettings names what a server would have taken from a config file and the environment. It prints no
// value, since one may be a secret.
func warnOfIgnoredSettings(p *program, demoFile string) {
	variables := map[string]string{}
	for _, entry := range p.environ {
		name, value, _ := strings.Cut(entry, "=")
		if value = strings.TrimSpace(value); value != "" && strings.HasPrefix(name, "ONEPART_") && !strings.HasPrefix(name, "ONEPART_TEST_") {
			variables[name] = value
		}
	}
	named := cmp.Or(p.configFile, variables["ONEPART_CONFIG"])
	delete(variables, "ONEPART_CONFIG")

	file := cmp.Or(named, config.DefaultFile)
	switch keys, err := keysInFile(file); {
	case isSameFile(file, demoFile), named == "" && errors.Is(err, fs.ErrNotExist):
	case len(keys) == 0:
		p.notef("warning: the demo ignores %s", file)
	default:
		p.notef("warning: the demo ignores %s, which sets %s", file, strings.Join(keys, ", "))
	}
	if len(variables) > 0 {
		p.notef("warning: the demo ignores %s", strings.Join(slices.Sorted(maps.Keys(variables)), ", "))
	}
}

// keysInFile does without config.Load, which would open the files that hold real secrets.
func keysInFile(file string) ([]string, error) {
	text, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	var given map[string]any
	if err := yaml.Unmarshal(text, &given); err != nil {
		return nil, err
	}
	return keysIn(given, reflect.TypeFor[config.Config](), ""), nil
}

// keysIn lists only keys that are settings, since a slip in the YAML can make a key of a secret.
func keysIn(given map[string]any, section reflect.Type, prefix string) (keys []string) {
	for _, field := range reflect.VisibleFields(section) {
		name, _, _ := strings.Cut(field.Tag.Get("yaml"), ",")
		if inner, isSection := given[name].(map[string]any); isSection && field.Type.Kind() == reflect.Struct {
			keys = append(keys, keysIn(inner, field.Type, prefix+name+".")...)
			continue
		}
		for _, key := range [...]string{name, name + "_file"} {
			if given[key] != nil {
				keys = append(keys, prefix+key)
			}
		}
	}
	return keys
}

func isSameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}
