package config_test

import (
	"strings"
	"testing"
)

func TestTheNearestNodeIsAURLBesideTheNodes(t *testing.T) {
	loaded := mustLoad(t, "typesense: {nodes: ['http://a'], api_key: k, nearest_node: 'http://b'}")
	if loaded.Typesense.NearestNode != "http://b" {
		t.Errorf("loaded %+v", loaded.Typesense)
	}
	for text, fault := range map[string]string{
		"typesense: {nodes: ['http://a'], api_key: k, nearest_node: 'b:8108'}": "typesense.nearest_node: must be",
		"typesense: {nearest_node: 'http://b'}":                                "typesense.nodes: is required",
	} {
		if _, err := load(t, text); err == nil || !strings.Contains(err.Error(), fault) {
			t.Errorf("%s: error %v, want %s", text, err, fault)
		}
	}
}
