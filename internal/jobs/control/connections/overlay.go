package connections

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"

	"github.com/onepart/onepart/config"
)

// settings is a connection by top-level key. Null stands for a key that was taken away.
type settings map[string]json.RawMessage

func settingsOf(connection *config.Connection) settings {
	var keys settings
	text, _ := json.Marshal(connection) // nothing in it can fail to encode
	_ = json.Unmarshal(text, &keys)
	return keys
}

// difference is a JSON object of the keys that turn base into changed.
func difference(base, changed *config.Connection) string {
	before, after := settingsOf(base), settingsOf(changed)
	for key, value := range before {
		if bytes.Equal(after[key], value) {
			delete(after, key)
		} else if after[key] == nil {
			after[key] = json.RawMessage("null")
		}
	}
	text, _ := json.Marshal(after)
	return string(text)
}

// overlay applies a difference to base.
func overlay(base *config.Connection, difference string) (*config.Connection, error) {
	keys := settingsOf(base)
	if err := json.Unmarshal([]byte(difference), &keys); err != nil {
		return nil, err
	}
	text, err := json.Marshal(keys)
	if err != nil {
		return nil, err
	}
	var connection config.Connection
	return &connection, json.Unmarshal(text, &connection)
}

func changedKeys(difference string) []string {
	var keys settings
	_ = json.Unmarshal([]byte(difference), &keys) // overlay has read it already
	delete(keys, "id")
	return slices.Sorted(maps.Keys(keys))
}
