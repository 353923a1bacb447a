package extra

import (
	"encoding/json"
	"slices"
	"strconv"

	"github.com/tidwall/gjson"
)

// InFormOf is a new value for a field that an engine may have respelled to fit its schema. It is the
// stored value if that says the same, and a bool where a word such as "N" replaces one.
func InFormOf(stored, given json.RawMessage) json.RawMessage {
	old, next := gjson.ParseBytes(stored), gjson.ParseBytes(given)
	if flag, isFlag := FlagOf(next.String()); isFlag && old.IsBool() {
		return strconv.AppendBool(nil, flag)
	}
	isSame := func(a, b gjson.Result) bool {
		return !a.IsObject() && !b.IsObject() && (a.String() == b.String() || a.Type == gjson.Number && means(a.String(), b.String()))
	}
	if old.Exists() && slices.EqualFunc(old.Array(), next.Array(), isSame) {
		return stored
	}
	return given
}
