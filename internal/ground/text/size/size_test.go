package size_test

import (
	"slices"
	"testing"

	"github.com/onepart/onepart/internal/ground/text/size"
	"github.com/onepart/onepart/internal/ground/text/words"
)

func TestIn(t *testing.T) {
	for name, want := range map[string][]size.Size{
		"Kraut 5 Gallons":           {{"5", "gal"}},
		"Wine 12 btl, 750ML":        {{"12", "bottle"}, {"750", "ml"}},
		"Kimchi (6 / 16OZ)":         {{"6/16", "oz"}},
		"Kimchi 6x16oz":             {{"6/16", "oz"}},
		"Kimchi 6 x16oz":            {{"16", "oz"}},
		"Brine 12 fluid ounces jar": {{"12", "fl oz"}},
		"Ham 2lb8oz":                {{"2", "lb"}, {"8", "oz"}},
		"Slaw 2,5 kg":               {{"2,5", "kg"}},
		"Milk ½ gal":                {{"½", "gal"}},
		`Pipe 12"`:                  {{"12", "in"}},
		"Bolt M8x20 mm":             {{"m8/20", "mm"}},
		"Vitamin B12 pack":          nil,
		"16 pickles, pound cake":    nil,
		"Pail 5":                    nil,
		"":                          nil,
	} {
		if got := size.In(words.Normalize(name)); !slices.Equal(got, want) {
			t.Errorf("%q has the sizes %v, want %v", name, got, want)
		}
	}
}

func TestInAllocatesOnlyItsResult(t *testing.T) {
	for name, want := range map[string]float64{"roasted kraut 4418": 0, "roasted kraut 6/16 fl oz": 1} {
		if got := testing.AllocsPerRun(10, func() { size.In(name) }); got > want {
			t.Errorf("%q takes %v allocations, want at most %v", name, got, want)
		}
	}
}

func TestParse(t *testing.T) {
	for text, want := range map[string]size.Size{
		"16oz":        {"16", "oz"},
		"16 Ounces":   {"16", "oz"},
		"16 fl. oz.":  {"16", "fl oz"},
		"16floz":      {"16", "fl oz"},
		"6x16 oz":     {"6/16", "oz"},
		".5 l":        {".5", "l"},
		"16 pickles":  {},
		"16 oz kraut": {},
		"kraut 16 oz": {},
		"2lb8oz":      {},
		"m8x20 mm":    {},
		"16":          {},
		"oz":          {},
		"":            {},
	} {
		if got, found := size.Parse(text); got != want || found != (want != size.Size{}) {
			t.Errorf("Parse(%q) = %v, %t, want %v", text, got, found, want)
		}
	}
}

func TestPartsOfASize(t *testing.T) {
	for s, want := range map[size.Size][3]string{
		{"16", "oz"}:      {"", "16", "oz"},
		{"6/16", "fl oz"}: {"6", "16", "oz"},
		{"4/6/330", "ml"}: {"4/6", "330", "ml"},
		{}:                {},
	} {
		if got := [3]string{s.Count(), s.Each(), s.BaseUnit()}; got != want {
			t.Errorf("%v has the count, each and base unit %q, want %q", s, got, want)
		}
	}
}

func TestFits(t *testing.T) {
	for want, pairs := range map[bool][][2]string{
		true: {
			{"1 lb", "454 g"}, {"16 oz", "6/16 oz"}, {"1.0 l", "1 l"}, {"1 dozen", "12 ct"},
			{"32 fl oz", "1 qt"}, {`12"`, "1 ft"}, {"12 btl", "12 bottles"},
		},
		false: {
			{"100 g", "101 g"}, {"1 lb", "500 g"}, {"6/16 oz", "12/16 oz"}, {"16 oz", "16 fl oz"},
			{"1 g", "1 ml"}, {"12 bottle", "6 bottle"}, {"12 bottle", "12 bag"}, {"1,5 l", "2,5 l"},
		},
	} {
		for _, pair := range pairs {
			a, foundA := size.Parse(pair[0])
			b, foundB := size.Parse(pair[1])
			if !foundA || !foundB || a.Fits(b) != want || b.Fits(a) != want {
				t.Errorf("%q are read as %v and %v; want them to fit: %t", pair, a, b, want)
			}
		}
	}
}
