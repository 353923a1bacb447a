package config_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/onepart/onepart/config"
)

func TestConditionsAreTheSameInYAMLAndJSON(t *testing.T) {
	const asJSON = `{"id":"ck","only":{"class":["007",1.50,9007199254740993,null],"is_active":true},"except":{"item.status":["Inactive"],"sold":"no"}}`
	fromYAML := mustLoad(t, `
connections:
  - id: ck
    only: {is_active: true, class: [007, 1.50, 9007199254740993, null]}
    except: {item.status: [Inactive], sold: no}`).Connections[0]
	var fromJSON config.Connection
	if err := json.Unmarshal([]byte(asJSON), &fromJSON); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(fromJSON, fromYAML); diff != "" {
		t.Error(diff)
	}
	if written, err := json.Marshal(fromYAML); err != nil || string(written) != asJSON {
		t.Errorf("written as %s, %v", written, err)
	}
	if diff := cmp.Diff([]string{"007", "1.50", "9007199254740993", ""}, fromYAML.Only.Values("class")); diff != "" {
		t.Error(diff)
	}
}

func TestConditionsInTheDefaults(t *testing.T) {
	settings := mustLoad(t, "connection_defaults: {only: {is_active: true}}\nconnections: [{id: ck}]", "ONEPART_CONNECTION_DEFAULTS_EXCEPT={status: Old}")
	connections := settings.ExtraFields().Connections
	for id, want := range map[string][]string{"ck": nil, "other": {"is_active", "status"}} {
		if connection, found := connections.Get(id); !found || !cmp.Equal(connection.ConditionFields(), want) {
			t.Errorf("%s is %+v, want conditions on %v", id, connection, want)
		}
	}
}

func TestBadConditions(t *testing.T) {
	for text, want := range map[string]string{
		"only: {is_active: }":     "connections[0].only.is_active: must be a value or a list",
		"except: {status: []}":    "connections[0].except.status: must be a value or a list",
		"only: {item: {on: yes}}": "write a nested field as outer.inner",
		"only: {a: &x [*x]}":      "a list cannot hold a list",
		`only: {"": 1}`:           "a field's name cannot be blank",
		"only: [is_active]":       "must be keys with values",
	} {
		if _, err := load(t, "connections:\n  - id: ck\n    "+text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %s", text, err, want)
		}
	}
}
