// Package extra reads the stored fields that are not a record's own, in the same way for every engine:
// the text of the search fields, and whether a connection's only and except leave the record out.
package extra

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/merge"
)

// Finder gives the plain values that one stored record has in a field, as [ValuesIn] does.
type Finder func(field string) []gjson.Result

// Reader is safe for concurrent use. A nil one has no settings.
type Reader struct {
	fields config.ExtraFields
	uses   *merge.Uses
	flag   string
}

// NewReader takes the engine's name for the delete flag, and a test for the names of a record's own fields.
func NewReader(fields config.ExtraFields, flag string, isOwn func(field string) bool) *Reader {
	return &Reader{fields: fields, flag: flag, uses: &merge.Uses{
		Shown: slices.Concat(fields.PassThrough, fields.Prices), Prices: fields.Prices, Searched: fields.Search,
		Own: slices.DeleteFunc(slices.Concat(fields.Prices, fields.Search), func(field string) bool { return !isOwn(field) }),
	}}
}

// Conditioned is the connection's settings if it has an only or an except, and else nil.
func (r *Reader) Conditioned(connection string) *config.Connection {
	if r == nil || r.fields.Connections == nil {
		return nil
	}
	if settings, found := r.fields.Connections.Get(connection); found && len(settings.Only)+len(settings.Except) > 0 {
		return settings
	}
	return nil
}

// IsIdle reports whether Complete would leave every record of the connection as it is.
func (r *Reader) IsIdle(conditioned *config.Connection) bool {
	return r == nil || conditioned == nil && len(r.fields.Search)+len(r.fields.Prices) == 0
}

// Complete fills in what a record has from the settings. It takes what Conditioned gave.
func (r *Reader) Complete(record *merge.Record, conditioned *config.Connection, find Finder) {
	record.Uses, record.SearchText = r.uses, SearchText(r.fields.Search, find)
	if conditioned == nil {
		return
	}
	// A reconcile sets the flag of a folded record, which must go on lending its price.
	ignored := ""
	if record.IsFolded() {
		ignored = r.flag
	}
	if LeavesOut(conditioned, find, ignored) {
		record.Exclude()
	}
}

// SearchText is the text and the numbers in the fields.
func SearchText(fields []string, find Finder) string {
	var texts []string
	for _, field := range fields {
		for _, value := range find(field) {
			if !value.IsBool() {
				texts = append(texts, value.String())
			}
		}
	}
	return strings.Join(texts, "; ")
}

// ValuesIn lists the text, numbers and bools that an object has in a field, at any depth and without the
// blank ones. A dot is a step into an object or a list of objects, or else part of a key.
func ValuesIn(object gjson.Result, field string) []gjson.Result {
	return appendValuesIn(nil, object, field)
}

// appendValuesIn takes an empty field for the whole of the value.
func appendValuesIn(values []gjson.Result, value gjson.Result, field string) []gjson.Result {
	if value.Type != gjson.JSON {
		if field == "" && strings.TrimSpace(value.String()) != "" {
			values = append(values, value)
		}
		return values
	}
	isList := value.IsArray()
	for key, inner := range value.ForEach {
		if isList || field == "" {
			values = appendValuesIn(values, inner, field)
		} else if rest, isInside := Inside(field, key.Str); isInside {
			values = appendValuesIn(values, inner, rest)
		}
	}
	return values
}

// Inside reports whether a field is the key itself or lies within it, and what it is called there.
func Inside(field, key string) (rest string, isInside bool) {
	rest, isInside = strings.CutPrefix(field, key)
	if !isInside || rest == "" {
		return "", isInside
	}
	return strings.CutPrefix(rest, ".")
}
