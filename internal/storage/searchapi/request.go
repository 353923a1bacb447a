// Package searchapi reads what Typesense's clients send, as the server does: which searches a request
// holds, what a scoped key adds to them, and which fields their filters and sorts name. It judges
// nothing, since the server gets each request as it came. It also writes onepart's own searches in that form.
package searchapi

import (
	"cmp"
	"encoding/json"
	"maps"
	"net/url"
	"strconv"
	"strings"
)

// KeyName is the name of the key as a header, as a parameter, and within one search of many.
const KeyName = "x-typesense-api-key"

// Request is a call to one of the two search routes.
type Request struct {
	// Collection is the name in the path. It is empty for a multi_search.
	Collection string
	// Query is the query string without the key, so that no URL in a span holds that.
	Query string
	Key   string
	Body  []byte

	params Params
}

// NewRequest takes the key from the header, or else from the query string.
func NewRequest(collection, rawQuery, headerKey string, body []byte) *Request {
	r := &Request{Collection: collection, Body: body, params: Params{}}
	var kept []string
	for _, pair := range splitQuery(rawQuery) {
		name, escaped, _ := strings.Cut(pair, "=")
		value, err := url.QueryUnescape(escaped)
		if err != nil {
			value = escaped
		}
		switch earlier, isRepeated := r.params[name]; {
		case name == KeyName:
			r.Key = value
			continue
		case strings.EqualFold(name, KeyName):
			continue // Typesense would not take it for a key, but it is one.
		case name == "filter_by" && isRepeated:
			value = earlier + "&&" + value
		}
		r.params[name], kept = value, append(kept, pair)
	}
	r.Key = cmp.Or(headerKey, r.Key)
	if r.params["use_cache"] != "" {
		// Typesense's cache goes by the parameters alone, and would give one key's answer to another.
		kept = append(kept, "onepart_key="+Digest(r.Key))
	}
	r.Query = strings.Join(kept, "&")
	return r
}

// splitQuery leaves "&&" inside a value, where Typesense lets a filter hold it unescaped.
func splitQuery(query string) (pairs []string) {
	start := 0
	for i := range len(query) + 1 {
		isBreak := i == len(query) || query[i] == '&' && !strings.HasPrefix(query[i+1:], "&") && !strings.HasSuffix(query[:i], "&")
		if isBreak {
			if i > start {
				pairs = append(pairs, query[start:i])
			}
			start = i + 1
		}
	}
	return pairs
}

// IsMulti reports whether the request is a multi_search.
func (r *Request) IsMulti() bool { return r.Collection == "" }

// Param is a parameter of the query string.
func (r *Request) Param(name string) string { return r.params[name] }

// Search is one search of a request.
type Search struct {
	// Params are all that apply, but for the key's filter.
	Params Params
	Key    Key
}

// Searches lists the request's searches, from a body that is the request's own or a preset's. It is
// empty for a body that Typesense refuses.
func (r *Request) Searches(body []byte) []Search {
	if !r.IsMulti() {
		params := maps.Clone(r.params)
		params["collection"] = cmp.Or(params["collection"], r.Collection)
		return []Search{newSearch(params, r.Key)}
	}
	var multi map[string]json.RawMessage
	var bodies []json.RawMessage
	if json.Unmarshal(body, &multi) != nil || json.Unmarshal(multi["searches"], &bodies) != nil {
		return nil
	}
	searches := make([]Search, len(bodies))
	for i, body := range bodies {
		own, params := ParseParams(body), maps.Clone(r.params)
		key := cmp.Or(own[KeyName], r.Key)
		delete(own, KeyName)
		delete(params, "preset") // In the URL it names the whole body.
		params.AddDefaults(own)
		searches[i] = newSearch(params, key)
	}
	return searches
}

func newSearch(params Params, keyText string) Search {
	key := ParseKey(keyText)
	for name, value := range key.Fixed {
		params[name] = value
	}
	return Search{Params: params, Key: key}
}

// Params are the parameters of one search, as text.
type Params map[string]string

// ParseParams reads a JSON object. It is nil for anything else.
func ParseParams(object []byte) Params {
	var values map[string]json.RawMessage
	if json.Unmarshal(object, &values) != nil || values == nil {
		return nil
	}
	params := make(Params, len(values))
	for name, raw := range values {
		text := string(raw)
		_ = json.Unmarshal(raw, &text) // A number or a boolean stays as it is written.
		params[name] = text
	}
	return params
}

// AddDefaults adds the parameters that p lacks. Two filters both apply.
func (p Params) AddDefaults(defaults Params) {
	for name, value := range defaults {
		if own, isSet := p[name]; !isSet {
			p[name] = value
		} else if name == "filter_by" {
			p[name] = And(own, value)
		}
	}
}

// Number is a parameter as a count, or zero.
func (p Params) Number(name string) int {
	number, _ := strconv.Atoi(p[name])
	return max(number, 0)
}

// With returns a copy with the changes. An empty value takes its parameter away.
func (p Params) With(changes Params) Params {
	changed := make(Params, len(p)+len(changes))
	maps.Copy(changed, p)
	for name, value := range changes {
		changed[name] = value
		if value == "" {
			delete(changed, name)
		}
	}
	return changed
}

// Shows reports whether include_fields and exclude_fields leave a field in a hit's document.
func (p Params) Shows(field string) bool {
	names := func(list string) bool {
		for _, item := range SplitList(list) {
			if Covers(item, field) {
				return true
			}
		}
		return false
	}
	included := p["include_fields"]
	return (strings.TrimSpace(included) == "" || names(included)) && !names(p["exclude_fields"])
}

// Covers reports whether a name in a list of fields stands for this one: as itself, as the object that
// holds it, or as a prefix with a star.
func Covers(name, field string) bool {
	if prefix, isWildcard := strings.CutSuffix(name, "*"); isWildcard {
		return strings.HasPrefix(field, prefix)
	}
	return name == field || strings.HasPrefix(field, name+".")
}
