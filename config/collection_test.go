package config

import "testing"

func TestACollectionsNameHoldsThePlaceholderOnceOrNotAtAll(t *testing.T) {
	for name, isValid := range map[string]bool{
		"products": true, "products_{connection}": true, "{connection}": true, "erp.{connection}.products": true,
		"products_{tenant}": false, "products_{Connection}": false, "{connection}_{connection}": false, "products_{{connection}}": false,
		"{env}_{connection}": false, "products_{connection}}": false,
	} {
		settings := Typesense{Nodes: []string{"http://typesense.test"}, APIKey: "key", Collection: name}
		if err := settings.validate(); (err == nil) != isValid {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestConnectionOfTakesOnlyNamesThatFit(t *testing.T) {
	settings := Typesense{Collection: "erp_{connection}_live"}
	for name, want := range map[string]string{
		"erp_a-1_live": "a-1", "erp_live": "", "erp__live": "", "erp_-_live": "", "erp_a.b_live": "", "erp_a": "", "a_live": "",
	} {
		if id, fits := settings.ConnectionOf(name); fits != (want != "") || fits && id != want {
			t.Errorf("%s gives %q, %t", name, id, fits)
		}
	}
}
