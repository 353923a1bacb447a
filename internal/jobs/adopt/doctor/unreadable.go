package doctor

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/typesense/typesense-go/v3/typesense/api"
)

const storeAdvice = "onepart reads stored documents. Ask the collection's owner to store it, and to load the documents again."

// obstacle is why onepart can never read a field, though the collection may well index it.
type obstacle struct{ detail, advice string }

// obstacleTo looks at the field and at each object around it.
func (t *typesenseCheck) obstacleTo(name string) (obstacle, bool) {
	for _, path := range pathsTo(name) {
		switch isParent := path != name; {
		case t.isUnstored(path) && isParent:
			return obstacle{fmt.Sprintf("is inside %s, which has store: false", path), storeAdvice}, true
		case t.isUnstored(path):
			return obstacle{"has store: false", storeAdvice}, true
		case isParent && t.isArray(path):
			return obstacle{
				fmt.Sprintf("is inside %s, an array of objects, where onepart cannot read it", path),
				"Have the pipeline write one document for each item, or copy the value to a field outside the array.",
			}, true
		}
	}
	return obstacle{}, false
}

// pathsTo lists the objects around a field from the outside in, and then the field.
func pathsTo(name string) (paths []string) {
	for i, r := range name {
		if r == '.' {
			paths = append(paths, name[:i])
		}
	}
	return append(paths, name)
}

func (t *typesenseCheck) isUnstored(path string) bool {
	isLacking := len(t.sample) > 0 && !slices.ContainsFunc(t.sample, func(document gjson.Result) bool { return valueAt(document, path).Exists() })
	return slices.ContainsFunc(t.description.Fields, func(field api.Field) bool {
		switch {
		case field.Name != path:
			return false
		case field.Store == nil:
			// Version 26 does not show the setting, but nothing else can take away a required field.
			return isLacking && field.Optional != nil && !*field.Optional
		case strings.Contains(path, "."):
			// Typesense only drops a document's own keys, so it keeps a nested value after all.
			return !*field.Store && (isLacking || len(t.sample) == 0)
		}
		return !*field.Store
	})
}

// isArray asks the documents too, since the array itself need not be declared.
func (t *typesenseCheck) isArray(path string) bool {
	return slices.ContainsFunc(t.description.Fields, func(field api.Field) bool { return field.Name == path && field.Type == "object[]" }) ||
		slices.ContainsFunc(t.sample, func(document gjson.Result) bool {
			value := valueAt(document, path)
			return value.IsArray() && value.Get("0").IsObject()
		})
}

// valueAt takes a dot as a step into an object or, failing that, as part of a key.
func valueAt(document gjson.Result, path string) gjson.Result {
	value := document
	for key := range strings.SplitSeq(path, ".") {
		value = value.Get(gjson.Escape(key))
	}
	if !value.Exists() {
		return document.Get(gjson.Escape(path))
	}
	return value
}
