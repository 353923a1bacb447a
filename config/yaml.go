package config

import (
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/parser"
)

// decoder fills a Config from YAML's syntax tree. Unmarshal would not do: it reads the connection
// 007 or the suffix 01 as a number and respells it, and its errors quote lines, secrets included.
// go.yaml.in/yaml/v3 keeps spellings, but cannot parse {listen: :80} or JSON's escapes for / and emoji.
type decoder struct {
	// folder is what relative paths start from.
	folder  string
	secrets map[string]*string
	anchors []ast.Node
	// given lists the keys that were given a value, even an empty one.
	given []string
}

func (d *decoder) document(text string, into reflect.Value) error {
	if !utf8.ValidString(text) || strings.ContainsRune(text, 0) {
		return errors.New("is not UTF-8 text: save it as UTF-8")
	}
	file, err := parser.ParseBytes([]byte(strings.ReplaceAll(text, "\r\n", "\n")+"\n"), 0)
	if syntax, ok := errors.AsType[yaml.Error](err); ok && syntax.GetToken() != nil {
		// What follows a colon is text from the file, which may be a secret.
		message, _, _ := strings.Cut(syntax.GetMessage(), ": ")
		return fmt.Errorf("line %d: not valid YAML: %s", syntax.GetToken().Position.Line, message)
	}
	if err != nil {
		return err
	}
	documents := slices.DeleteFunc(file.Docs, func(document *ast.DocumentNode) bool {
		return document.Body == nil || document.Body.Type() == ast.DirectiveType
	})
	switch len(documents) {
	case 0:
		return nil
	case 1:
		d.anchors = ast.Filter(ast.AnchorType, documents[0].Body)
		return d.decode(documents[0].Body, "", into)
	}
	return faultAt(documents[1].Body, "", errors.New("a second YAML document starts here: keep all settings in one"))
}

func (d *decoder) decode(node ast.Node, key string, into reflect.Value) error {
	if into.Kind() == reflect.Pointer {
		// An optional section counts as given even with nothing under it, so that validation sees that.
		into.Set(reflect.New(into.Type().Elem()))
		into = into.Elem()
	}
	node, err := d.resolve(node, key)
	if err != nil || node.Type() == ast.NullType {
		return err
	}
	d.given = append(d.given, key)
	switch into.Kind() {
	case reflect.Interface:
		return d.decodeUntyped(node, key, into)
	case reflect.Struct, reflect.Map:
		return d.decodeMapping(node, key, into, nil)
	case reflect.Slice:
		list, ok := node.(*ast.SequenceNode)
		if !ok {
			return faultAt(node, key, errors.New("must be a list"))
		}
		into.Set(reflect.MakeSlice(into.Type(), len(list.Values), len(list.Values)))
		for i, item := range list.Values {
			if err := d.decode(item, fmt.Sprintf("%s[%d]", key, i), into.Index(i)); err != nil {
				return err
			}
		}
		return nil
	}
	text, ok := textOf(node)
	if !ok {
		return faultAt(node, key, errors.New("must be a single value, in quotes if it holds a colon"))
	}
	if key == "data" && text != "" {
		text = d.path(text)
	}
	return faultAt(node, key, setScalar(into, text))
}

// decodeUntyped reads a value or a list of values as JSON would have them. A number that JSON would
// respell, such as 007, stays text.
func (d *decoder) decodeUntyped(node ast.Node, key string, into reflect.Value) error {
	var value any
	text, isScalar := textOf(node)
	switch n := node.(type) {
	case *ast.SequenceNode:
		// An alias could make a list hold itself.
		if strings.HasSuffix(key, "]") {
			return faultAt(node, key, errors.New("a list cannot hold a list"))
		}
		var items []any
		if err := d.decode(node, key, reflect.ValueOf(&items).Elem()); err != nil {
			return err
		}
		value = items
	case *ast.BoolNode:
		value = n.Value
	case *ast.IntegerNode, *ast.FloatNode:
		value = text
		if json.Valid([]byte(text)) {
			value = json.Number(text)
		}
	default:
		if !isScalar {
			return faultAt(node, key, errors.New("must be a value or a list of values; write a nested field as outer.inner"))
		}
		value = text
	}
	into.Set(reflect.ValueOf(value))
	return nil
}

// decodeMapping is given the mappings that are being merged into one another, to stop a cycle.
func (d *decoder) decodeMapping(node ast.Node, key string, into reflect.Value, merging []ast.Node) error {
	mapping, ok := node.(*ast.MappingNode)
	if !ok {
		return faultAt(node, key, errors.New("must be keys with values, each written as key: value"))
	}
	if slices.Contains(merging, node) {
		return faultAt(node, key, errors.New("merges itself"))
	}
	// A mapping's own keys win over those that << brings in, wherever it stands.
	for _, pair := range mapping.Values {
		if pair.Key.IsMergeKey() {
			if err := d.decodeMerged(pair.Value, key, into, append(merging, node)); err != nil {
				return err
			}
		}
	}
	for _, pair := range mapping.Values {
		if !pair.Key.IsMergeKey() {
			if err := d.decodePair(mapping, pair, key, into); err != nil {
				return err
			}
		}
	}
	return nil
}

func (d *decoder) decodeMerged(node ast.Node, key string, into reflect.Value, merging []ast.Node) error {
	node, err := d.resolve(node, key)
	if err != nil {
		return err
	}
	sources := []ast.Node{node}
	if list, ok := node.(*ast.SequenceNode); ok {
		sources = list.Values
	}
	for _, source := range slices.Backward(sources) {
		if source, err = d.resolve(source, key); err != nil {
			return err
		}
		if err := d.decodeMapping(source, key, into, merging); err != nil {
			return err
		}
	}
	return nil
}

func (d *decoder) decodePair(mapping *ast.MappingNode, pair *ast.MappingValueNode, parent string, into reflect.Value) error {
	name, ok := textOf(pair.Key)
	if !ok {
		return faultAt(pair.Key, parent, errors.New("a key must be plain text"))
	}
	key := joinKey(parent, name)
	if into.Kind() == reflect.Map {
		if into.IsNil() {
			into.Set(reflect.MakeMap(into.Type()))
		}
		value := reflect.New(into.Type().Elem()).Elem()
		err := d.decode(pair.Value, key, value)
		into.SetMapIndex(reflect.ValueOf(name), value)
		return err
	}
	var known []string
	for candidate, field := range fieldsOf(into) {
		switch secret := d.secrets[joinKey(parent, candidate)]; {
		case name == candidate && field.Kind() == reflect.Map:
			field.SetZero()
			fallthrough
		case name == candidate:
			return d.decode(pair.Value, key, field)
		case name == candidate+"_file" && secret != nil:
			if hasKey(mapping, candidate) {
				return faultAt(pair.Key, key, fmt.Errorf("cannot be set beside %s", candidate))
			}
			return d.decodeSecretFile(pair.Value, key, secret)
		}
		known = append(known, candidate)
	}
	return faultAt(pair.Key, key, fmt.Errorf("unknown key; the keys here are %s", strings.Join(known, ", ")))
}

func (d *decoder) decodeSecretFile(node ast.Node, key string, secret *string) error {
	var path string
	err := d.decode(node, key, reflect.ValueOf(&path).Elem())
	if err != nil || path == "" {
		return err
	}
	*secret, err = readSecret(d.path(path))
	return faultAt(node, key, err)
}

// resolve looks through anchors, aliases and tags.
func (d *decoder) resolve(node ast.Node, key string) (ast.Node, error) {
	for range 100 {
		switch n := node.(type) {
		case *ast.AnchorNode:
			node = n.Value
		case *ast.TagNode:
			if !strings.HasPrefix(n.Start.Value, "!!") {
				return nil, faultAt(n, key, errors.New("a value that starts with ! needs quotes"))
			}
			node = n.Value
		case *ast.AliasNode:
			if node = d.anchorOf(n); node == nil {
				return nil, faultAt(n, key, errors.New("no anchor has this name; a value that starts with * needs quotes"))
			}
		default:
			return node, nil
		}
	}
	return nil, faultAt(node, key, errors.New("refers to itself"))
}

func (d *decoder) anchorOf(alias *ast.AliasNode) ast.Node {
	for _, node := range slices.Backward(d.anchors) {
		anchor := node.(*ast.AnchorNode)
		if anchor.Start.Position.Offset < alias.Start.Position.Offset && anchor.Name.String() == alias.Value.String() {
			return anchor
		}
	}
	return nil
}

func (d *decoder) path(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(d.folder, path)
}

// textOf is a scalar as it was written, whatever type YAML would give it.
func textOf(node ast.Node) (string, bool) {
	switch n := node.(type) {
	case *ast.StringNode:
		return n.Value, true
	case *ast.LiteralNode:
		return strings.TrimSuffix(n.Value.Value, "\n"), true
	case *ast.IntegerNode, *ast.FloatNode, *ast.BoolNode, *ast.InfinityNode, *ast.NanNode, *ast.NullNode:
		return n.GetToken().Value, true
	}
	return "", false
}

func hasKey(mapping *ast.MappingNode, name string) bool {
	return slices.ContainsFunc(mapping.Values, func(pair *ast.MappingValueNode) bool {
		text, _ := textOf(pair.Key)
		return text == name
	})
}

func faultAt(node ast.Node, key string, err error) error {
	if err == nil {
		return nil
	}
	if key != "" {
		err = fmt.Errorf("%s: %w", key, err)
	}
	return fmt.Errorf("line %d: %w", node.GetToken().Position.Line, err)
}
