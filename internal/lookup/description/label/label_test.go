package label_test

import (
	"math"
	"strings"
	"testing"

	"github.com/onepart/onepart/internal/lookup/description/label"
)

// written gives a text's words, a bar, and its measures.
func written(text string) string {
	read := new(label.Reader).Read(text, "")
	var words, measures []string
	for _, word := range read.Words {
		words = append(words, word.Text)
	}
	for _, measure := range read.Measures {
		measures = append(measures, measure.String())
	}
	return strings.TrimSpace(strings.Join(words, " ") + " | " + strings.Join(measures, ", "))
}

func TestReadPartsWordsFromMeasures(t *testing.T) {
	for text, want := range map[string]string{
		"Kraut 6/16 oz Pack":       "kraut pack | 6 ct, 16 oz",
		"KRAUT 6-16OZ":             "kraut | 6 ct, 16 oz",
		"KRAUT 16Z":                "kraut | 16 oz",
		"Flour 5#":                 "flour | 5 lb",
		"Tomatoes 6/#10":           "tomatoes 6 10 |",
		"Vodka 6 x 1.75 L":         "vodka | 6 ct, 1.75 l",
		"VODKA750MLX12":            "vodka | 750 ml, 12 ct",
		"Vodka 12x.75L":            "vodka | 12 ct, 0.75 l",
		"Wodka 1,75 l":             "wodka | 1.75 l",
		"Wodka 1,750 l":            "wodka | 1.75 l",
		"Vodka 1,750 ml":           "vodka | 1750 ml",
		"Mehl 1.500 g":             "mehl | 1500 g",
		"Milk 1/2 gal":             "milk | 0.5 gal",
		"Milk ½ gal":               "milk | 0.5 gal",
		"Milk, half gallon":        "milk | 0.5 gal",
		"Milk 6/1/2 gal":           "milk | 6 ct, 0.5 gal",
		"Kimchi 1/16 oz":           "kimchi | 1 ct, 16 oz",
		"Cola 4/6/12 fl. oz.":      "cola | 4 ct, 6 ct, 12 fl oz",
		"Cola 12PK 12OZ":           "cola | 12 ct, 12 oz",
		"Cola 6-pack":              "cola | 6 ct",
		"Cups, case of 24":         "cups | 24 ct",
		"Cups 24/CS":               "cups | 24 ct",
		"Ham 2 lb 8 oz":            "ham | 40 oz",
		"Mix 1 lb (454 g)":         "mix | 1 lb",
		`Bolt 5/16" x 1-1/2"`:      "bolt | 0.3125 in, 1.5 in",
		"Bolt 1/4-20 x 1 1/2 in":   "bolt 1/4 20 | 1.5 in",
		"Tile 4 in x 4 in":         "tile | 4 in, 4 in",
		"Screw M8x20mm":            "screw m 8 | 20 mm",
		"Vitamin B12 pack":         "vitamin b 12 pack |",
		"Shampoo 2 in 1":           "shampoo 2 in 1 |",
		"Rye 12YR W/2 GLASSES":     "rye 12 yr with 2 glasses |",
		"Beans w/o salt & fat, 2%": "beans without salt and fat 2 percent |",
		"Bob's Crème No.7":         "bobs creme no 7 |",
		"Молоко 1 л":               "молоко | 1 л",
		"牛乳 500ml":                 "牛 乳 | 500 ml",
		"":                         "|",
	} {
		if got := written(text); got != want {
			t.Errorf("%q is read as %q, want %q", text, got, want)
		}
	}
}

func TestMeasuresAreEqualInAnyUnit(t *testing.T) {
	measure := func(text string) label.Measure { return new(label.Reader).Read(text, "").Measures[0] }
	for pair, want := range map[[2]string]bool{
		{"1.75L", "1750 ml"}: true, {"175cl", "1,75 l"}: true, {".75L", "750ML"}: true,
		{"1 lb", "16 oz"}: true, {"1 lb", "450 g"}: true, {"5#", "5 lbs"}: true,
		{"12 oz", "12 fl oz"}: true, {"12 oz", "355 ml"}: true, {"1/2 gal", "64 oz"}: true,
		{"2 doz", "24 ct"}: true, {"1/2 in", "12.7 mm"}: true, {"1 TB", "1000 GB"}: true, {"5G", "5 gal"}: true,
		{"700 ml", "0.71 l"}: false, {"16 oz", "500 ml"}: false, {"500 g", "500 ml"}: false,
		{"1/2 gal", "2 gal"}: false, {"1/2 in", "13 mm"}: false, {"12 ct", "12 oz"}: false,
	} {
		a, b := measure(pair[0]), measure(pair[1])
		if a.Equals(b) != want || b.Equals(a) != want {
			t.Errorf("%s equals %s is not %v", pair[0], pair[1], want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{"Kraut 6/16 oz", `1-1/2" x 3/0 x .5`, "750mlx12 case of 0", "w/o ½ '' #", "2lb8oz 1,,2.3.4", "7 x 0m"} {
		f.Add(seed, "12")
	}
	f.Fuzz(func(t *testing.T, name, pack string) {
		read := new(label.Reader).Read(name, pack)
		for _, word := range read.Words {
			if word.Text == "" {
				t.Errorf("%q has an empty word", name)
			}
		}
		for _, m := range read.Measures {
			if m.Number <= 0 || math.IsInf(m.Number, 0) || math.IsNaN(m.Number) {
				t.Errorf("%q has the measure %s", name, m)
			}
		}
	})
}
