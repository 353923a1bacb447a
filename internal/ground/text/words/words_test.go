package words_test

import (
	"strings"
	"testing"

	"github.com/onepart/onepart/internal/ground/text/words"
)

func TestOf(t *testing.T) {
	for text, want := range map[string]string{
		"Kraut-Puree":        "kraut puree krautpuree",
		"Baker’s Jalapeño":   "bakers jalapeno",
		"Slaw (2.5 lb)":      "slaw 2.5 lb",
		"6/16 oz":            "6/16 6 16 oz",
		"Bolt 10-20":         "bolt 10 20",
		"Weißkohl ＫＲＡＵＴ - !": "weisskohl kraut",
		"किमची":              "किमची",
	} {
		if got := strings.Join(words.Of(text), " "); got != want {
			t.Errorf("Of(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestTypos(t *testing.T) {
	for _, c := range []struct {
		typed, word string
		asPrefix    bool
		want        int
	}{
		{"kraut", "kraut", false, 0},
		{"kruat", "kraut", false, 1},
		{"krat", "kraut", false, 1},
		{"garlik", "garlic", false, 1},
		{"raostde", "roasted", false, 2},
		{"raos", "roasted", true, 1},
		{"raos", "roasted", false, 3},
		{"wrench", "kraut", true, 3},
	} {
		if got := words.Typos(c.typed, c.word, 2, c.asPrefix); got != c.want {
			t.Errorf("%+v: got %d", c, got)
		}
	}
}

func TestTyposAllowed(t *testing.T) {
	for word, want := range map[string]int{"gal": 0, "dill": 1, "roasted": 2, "kr4418x": 0} {
		if got := words.TyposAllowed(word); got != want {
			t.Errorf("TyposAllowed(%q) = %d, want %d", word, got, want)
		}
	}
}

func TestCompact(t *testing.T) {
	for code, want := range map[string]string{"KR-16/b": "kr16b", "Äb 1.5": "äb15", "--": ""} {
		if got := words.Compact(code); got != want {
			t.Errorf("Compact(%q) = %q, want %q", code, got, want)
		}
	}
}
