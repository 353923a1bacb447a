package config

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// Conditions names stored fields, each with a value or a list of values to look for in it. A value is
// text, a number or a bool. Empty text, or nil in a list, stands for a field that is missing or blank.
type Conditions map[string]any

// UnmarshalJSON keeps numbers as they were written, since a long one would not survive as a float.
func (c *Conditions) UnmarshalJSON(text []byte) error {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	return decoder.Decode((*map[string]any)(c))
}

// Values lists a field's values as text. It is empty unless they are valid.
func (c Conditions) Values(field string) []string {
	given := reflect.ValueOf(c[field])
	if given.Kind() != reflect.Slice {
		if text, ok := scalarText(c[field]); ok {
			return []string{text}
		}
		return nil
	}
	texts := make([]string, given.Len())
	for i := range texts {
		item, ok := given.Index(i).Interface(), true
		if item != nil {
			texts[i], ok = scalarText(item)
		}
		if !ok {
			return nil
		}
	}
	return texts
}

func scalarText(value any) (string, bool) {
	switch v := reflect.ValueOf(value); {
	case v.Kind() == reflect.String:
		return v.String(), true
	case v.Kind() == reflect.Bool:
		return strconv.FormatBool(v.Bool()), true
	case v.CanFloat():
		return strconv.FormatFloat(v.Float(), 'f', -1, v.Type().Bits()), true
	case v.CanInt() || v.CanUint():
		return fmt.Sprintf("%d", value), true
	}
	return "", false
}

func (c Conditions) validate(key string) error {
	for _, field := range slices.Sorted(maps.Keys(c)) {
		if strings.TrimSpace(field) == "" {
			return fmt.Errorf("%s: a field's name cannot be blank", key)
		}
		if len(c.Values(field)) == 0 {
			return fmt.Errorf("%s.%s: must be a value or a list of values, such as true or [Active, New]", key, field)
		}
	}
	return nil
}

// ConditionFields names the fields that Only and Except look at, in order.
func (c *Connection) ConditionFields() []string {
	names := slices.AppendSeq(slices.Collect(maps.Keys(c.Only)), maps.Keys(c.Except))
	slices.Sort(names)
	return slices.Compact(names)
}
