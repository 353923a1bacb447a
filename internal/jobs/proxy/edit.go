package proxy

import (
	"encoding/json"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"
)

// editedJSON is an object of Typesense's with some values changed. The rest stays byte for byte, so no
// number is rounded and no field is lost. sjson only fails on a path that no caller here makes.
type editedJSON string

func edit(object string) editedJSON { return editedJSON(object) }

func (e editedJSON) setRaw(path, raw string) editedJSON {
	if changed, err := sjson.SetRaw(string(e), path, raw); err == nil {
		return editedJSON(changed)
	}
	return e
}

func (e editedJSON) set(path string, value any) editedJSON {
	raw, _ := json.Marshal(value) // Every value here encodes.
	return e.setRaw(path, string(raw))
}

func (e editedJSON) remove(path string) editedJSON {
	changed, _ := sjson.Delete(string(e), path)
	return editedJSON(changed)
}

// copy takes over those of the keys that another object has.
func (e editedJSON) copy(from gjson.Result, keys ...string) editedJSON {
	for _, key := range keys {
		if value := from.Get(key); value.Exists() {
			e = e.setRaw(key, value.Raw)
		}
	}
	return e
}

func jsonArray(items []string) string { return "[" + strings.Join(items, ",") + "]" }
