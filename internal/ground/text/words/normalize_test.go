package words_test

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/onepart/onepart/internal/ground/text/words"
)

var sameNames = [][2]string{
	{"Kimchi - Mild 16 oz", "  KIMCHI MILD  16OZ"},
	{"Kimchi, Mild (16 ounces)", "Kimchi Mild 16 oz."},
	{"Baker's Dill", "Baker’s Dill"},
	{"Baker's Dill", "Bakers Dill"},
	{"Chef`s Kraut", "Chefs Kraut"},
	{"Jalapeño", "Jalapen\u0303o"},
	{"ＫＲＡＵＴ　１６ｏｚ", "kraut 16 oz"},
	{"Weißkohl", "WEISSKOHL"},
	{"Kraut\u00a05\u00a0gallon", "Kraut 5gal"},
	{"Kraut-5 gal", "Kraut – 5 gal"},
	{"Pack 6/16oz", "Pack 6 / 16 oz"},
	{"Pack 6x16oz", "Pack 6x16 ounce"},
	{"Brine 12 fluid ounces", "Brine 12 fl. oz"},
	{"Pipe 1-1/2 in", "Pipe 1 1/2 inch"},
	{`Pipe 12”`, `Pipe 12"`},
	{`"Hot" Sauce`, "Hot Sauce"},
	{"Salt & Dill", "Salt, Dill"},
	{"Vinegar 5 %", "Vinegar 5%"},
	{"Can # 10", "Can #10"},
	{"Sauce No.5", "Sauce No. 5"},
	{"Lamp 500lm", "Lamp 500 lm"},
	{"Ferma® Kraut", "Ferma Kraut"},
	{"Sauer\u00adkraut", "Sauerkraut"},
	{"Pipe 12''", `Pipe 12"`},
	{"Ham 2lb8oz", "Ham 2 lb 8 oz"},
	{"Brine 16floz", "Brine 16 fl. oz."},
	{"Mix-2.5 lb", "Mix 2.5 lb"},
	{"Spray WD-40", "Spray WD 40"},
	{"**NEW** Kraut", "New * Kraut"},
	{"Cooler −5 C", "Cooler -5 C"},
}

var differentNames = [][2]string{
	{"Sauer Kraut", "Sauerkraut"},
	{"Slaw 2.5 lb", "Slaw 25 lb"},
	{"Slaw 2.5 lb", "Slaw 2 5 lb"},
	{"Slaw 2,5 kg", "Slaw 25 kg"},
	{"Shim .5 mm", "Shim 5 mm"},
	{"Pipe 1 1/2 in", "Pipe 11/2 in"},
	{"Pipe 1/2 in", "Pipe 1 2 in"},
	{"Pipe 1/2 in", "Pipe 12 in"},
	{"Pipe 1½ in", "Pipe 1 in"},
	{"Bolt 10-20", "Bolt 1020"},
	{"Tile 10²", "Tile 102"},
	{"Cooler -5 C", "Cooler 5 C"},
	{"Lens -.5", "Lens .5"},
	{"Lens +1.5", "Lens -1.5"},
	{"Phone S10+", "Phone S10"},
	{"Serum A-", "Serum A"},
	{"O- Blood Card", "O Blood Card"},
	{"Lens SPH-2.00", "Lens SPH 2.00"},
	{"Lens 2.00-", "Lens 2.00"},
	{"Brandy ***", "Brandy *****"},
	{"Brandy 3*", "Brandy 3"},
	{"Pipe 12''", "Pipe 12'"},
	{"Can #10", "Can 10"},
	{"Vinegar 5%", "Vinegar 5"},
	{`Pipe 12"`, "Pipe 12'"},
	{`Pipe 12"`, "Pipe 12"},
	{"Elbow 90°", "Elbow 90"},
	{"Brine 12 fl oz", "Brine 12 oz"},
	{"Pound Cake", "Lb Cake"},
	{"Peña", "Pena"},
	{"Vitamin B12", "Vitamin B 12"},
}

func TestNormalize(t *testing.T) {
	for want, pairs := range map[bool][][2]string{true: sameNames, false: differentNames} {
		for _, pair := range pairs {
			if a, b := words.Normalize(pair[0]), words.Normalize(pair[1]); (a == b) != want {
				t.Errorf("%q gives %q and %q gives %q; want equal: %t", pair[0], a, pair[1], b, want)
			}
		}
	}
}

func TestNameWithoutTextIsEmpty(t *testing.T) {
	for _, name := range []string{"", " ", "---", "+ # %", "\u0301", "\xff"} {
		if got := words.Normalize(name); got != "" {
			t.Errorf("Normalize(%q) = %q, want nothing", name, got)
		}
	}
}

func FuzzNormalize(f *testing.F) {
	for _, pair := range append(sameNames, differentNames...) {
		f.Add(pair[0])
	}
	digits := func(text string) string {
		return strings.Map(func(r rune) rune {
			if '0' <= r && r <= '9' {
				return r
			}
			return -1
		}, text)
	}
	f.Fuzz(func(t *testing.T, name string) {
		got := words.Normalize(name)
		if !utf8.ValidString(got) || got != strings.Join(strings.Fields(got), " ") {
			t.Errorf("%q gives %q, which is not words one space apart", name, got)
		}
		if padded := words.Normalize(" " + strings.ReplaceAll(name, " ", "  ") + " "); padded != got {
			t.Errorf("%q gives %q, but %q with more spaces", name, got, padded)
		}
		if ascii := !strings.ContainsFunc(name, func(r rune) bool { return r > unicode.MaxASCII }); ascii && digits(got) != digits(name) {
			t.Errorf("%q gives %q, which has other digits", name, got)
		}
	})
}
