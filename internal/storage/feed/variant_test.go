package feed

import (
	"strings"
	"testing"
)

func TestOptionsInAName(t *testing.T) {
	for _, c := range []struct{ name, options, want string }{
		{"Hoodie", "Red|L", "Hoodie - Red, L"},
		{"Hoodie - Red, L", "L|Red", "Hoodie - Red, L"},
		{"Hoodie-Red/L", "Red|L", "Hoodie-Red/L"},
		{"Hoodie Red", "Red|L", "Hoodie Red - Red, L"},
		{"Red and Blue Flag", "Red", "Red and Blue Flag - Red"},
		{"Phone S10", "S10+", "Phone S10 - S10+"},
		{"Soup", "Soup", "Soup"},
		{"Soup", "Soup of the Day", "Soup of the Day"},
	} {
		if got := withOptions(c.name, strings.Split(c.options, "|")); got != c.want {
			t.Errorf("%q with %s is %q, want %q", c.name, c.options, got, c.want)
		}
	}
}

func TestOptionsInAnyList(t *testing.T) {
	wantEntries(t, "ID,Name,Variant Name,Option Value 1,Option Value 2\n1,Cap,\"Red, L\",Red,L\n2,Cap,,Blue,\n", Options{}, "1 | Cap - Red, L", "2 | Cap - Blue")
	wantEntries(t, "ID,Name,Variant\n1,Cap,TRUE\n", Options{}, "1 | Cap")
	wantEntries(t, "ID,Name,Colour,Size\n1,Cap,Red,L\n", Options{Map: map[string]string{"variant_option": "{Colour}, {Size}"}}, "1 | Cap - Red, L")
	wantEntries(t, "ID,Product Name,Item Name\n1,Cap,Cap Red\n", Options{}, "1 | Cap Red")
}
