package collection

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/merge"
)

// Encoder turns records into documents, and edits into patches, for one connection of a collection.
type Encoder struct {
	*Schema
	Connection string
	// UsualFlag is some document's delete flag. It shows how to write one where there was none.
	UsualFlag gjson.Result
	// Lists holds the extra fields in which some record of this write has a list.
	Lists map[string]bool
}

// New writes a record as a document that is not stored yet.
func (e *Encoder) New(handle string, record *merge.Record) ([]byte, error) {
	document, stored := make(object, Roles), &Document{}
	document["id"] = handle
	for role := range Roles {
		value, err := e.encode(role, handle, record, stored)
		if err != nil {
			return nil, err
		}
		if value != nil {
			document.put(e.path(e.Name(role), gjson.Result{}), value)
		}
	}
	for _, name := range e.written {
		// A tier price that the schema requires is zero where a record has none.
		if value, ok := record.Extra[name]; ok || slices.Contains(e.fields.Prices, name) && e.extraField(name).Required {
			document.put(e.path(name, gjson.Result{}), e.spellExtra(name, value))
		}
	}
	return json.Marshal(document)
}

func (e *Encoder) encode(role Role, handle string, record *merge.Record, stored *Document) (any, error) {
	if role == UnitsPerCase {
		if passed, isStored := e.passedCount(record); isStored {
			return passed, nil
		}
	}
	value := valueOf(role, record)
	if role == Connection {
		value = e.Connection
	}
	if e.Name(role) == "id" && value != handle {
		return nil, fmt.Errorf("%s is mapped to the document's id, so only the collection's owner can add records", role)
	}
	spelled, err := e.spell(role, value, stored)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", role, err)
	}
	return spelled, nil
}

// Patch writes the values that an edit changes. The stored document gives them their form, and need
// not exist: a follower may have yet to see it.
func (e *Encoder) Patch(handle string, edit domain.Edit, stored gjson.Result) ([]byte, error) {
	p := patcher{Encoder: e, Edit: edit, handle: handle, stored: stored, read: e.Read(stored), fields: object{"id": handle}}
	p.original = gjson.ParseBytes(edit.Original)
	if edit.Before == nil {
		// Values that seem unchanged are sent too, as they are stored, since this may be a follower's older copy.
		p.original = stored
	}
	if p.original.Exists() {
		p.originalRecord = new(new(e.Read(p.original)).Record())
	}
	for role := Connection + 1; role < Roles; role++ {
		if role >= ImportedInactive && edit.Before == nil && edit.After.Imported == (merge.ImportMarks{}) && !p.read.Values[role].Exists() {
			continue // few documents ever have these, so the rest are not told to remove them
		}
		if edit.Before == nil || differ(role, edit.Before, edit.After) {
			if err := p.setRole(role); err != nil {
				return nil, err
			}
		}
	}
	if err := p.setExtras(); err != nil {
		return nil, err
	}
	// What an undo empties can only be told from a document that is current.
	if edit.Before != nil && edit.Original != nil && len(changedRoles(new(p.read.Record()), edit.Before)) == 0 {
		p.fields.removeEmptied(stored, p.original)
	}
	return json.Marshal(p.fields)
}

// NeedsStored reports false for an edit whose patch the schema alone decides, such as a new price in a
// float field.
func (e *Encoder) NeedsStored(edit domain.Edit) bool {
	isNested := func(name string) bool { return strings.Contains(name, ".") }
	if edit.Before == nil || edit.Original != nil || slices.ContainsFunc(e.written, isNested) {
		return true
	}
	return slices.ContainsFunc(changedRoles(edit.Before, edit.After), func(role Role) bool {
		field := &e.Fields[role]
		hasSpellings := field.Type == "string" && (role == ListPrice || role == Price1 || role == Deleted)
		return field.Type == "" || field.IsList || isNested(field.Name) || hasSpellings
	})
}

type patcher struct {
	*Encoder
	domain.Edit
	handle string
	stored gjson.Result
	read   Document
	// original holds values that are written back as they are, where they read as what is wanted.
	original       gjson.Result
	originalRecord *merge.Record
	fields         object
}

func (p *patcher) setRole(role Role) error {
	name := p.Name(role)
	// Where roles share a field, it holds the first of them that has a value.
	for earlier := range role {
		if p.Name(earlier) == name {
			if value, err := p.encode(earlier, p.handle, p.After, &p.read); err != nil || value != nil {
				return err
			}
		}
	}
	if p.originalRecord == nil || differ(role, p.originalRecord, p.After) {
		value, err := p.encode(role, p.handle, p.After, &p.read)
		if err != nil {
			return err
		}
		return p.set(name, value)
	}
	switch was := find(p.original, p.path(name, p.original)); {
	case p.Before == nil && was.Exists() && (was.IsObject() || holdsNull(was)):
		return nil // an update would drop its nulls
	case was.Type == gjson.Null:
		// Typesense stores a null only in a new document. Removing the field is the nearest there is.
		return p.set(name, nil)
	default:
		return p.set(name, json.RawMessage(was.Raw))
	}
}

func (p *patcher) setExtras() error {
	before := p.read.Extra
	if p.Before != nil {
		before = p.Before.Extra
	}
	carried := p.After.Uses.Carried()
	for _, name := range p.written {
		value, isGiven := p.After.Extra[name]
		// A record that was read with its tier prices has all of them, so one that it lacks is taken away.
		if (isGiven || slices.Contains(carried, name)) && !sameJSON(value, before[name]) {
			if err := p.set(name, p.spellExtra(name, value)); err != nil {
				return err
			}
		}
	}
	return nil
}

func sameJSON(a, b json.RawMessage) bool {
	return bytes.Equal(a, b) || b == nil && string(a) == "null"
}

// set removes the field for a nil value.
func (p *patcher) set(name string, value any) error {
	path := p.path(name, p.stored)
	for depth := 1; depth < len(path); depth++ {
		switch parent := find(p.stored, path[:depth]); {
		case parent.IsObject():
		case value == nil:
			return nil // removing it would leave an empty object where there was none
		case parent.Type != gjson.Null:
			return fmt.Errorf("%s cannot be written without replacing %s, which is no object", name, strings.Join(path[:depth], "."))
		}
	}
	p.fields.put(path, value)
	return nil
}

// Original is a stored document without the fields that hold no role.
func (l *Layout) Original(stored gjson.Result) json.RawMessage {
	original := object{}
	for key, value := range stored.ForEach {
		if l.root.within[key.Str].holdsRole() {
			original[key.Str] = json.RawMessage(value.Raw)
		}
	}
	text, _ := json.Marshal(original) // the values were parsed as JSON
	return text
}

// path gives the keys that lead to a field. A name with a dot is one key or several: as the document
// has it, else as the schema does.
func (s *Schema) path(name string, document gjson.Result) []string {
	if !strings.Contains(name, ".") || child(document, name).Exists() {
		return []string{name}
	}
	nested := strings.Split(name, ".")
	if s.flat[name] && !find(document, nested).Exists() {
		return []string{name}
	}
	return nested
}
