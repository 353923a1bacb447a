package channels_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/jobs/cleanup/channels"
	"github.com/onepart/onepart/internal/storage/feed"
	"github.com/onepart/onepart/merge"
)

func keysOf(channel config.Channel, records ...merge.Record) *channels.Keys {
	return channels.New(&config.Connection{Channels: map[string]config.Channel{"shop": channel}}, records)
}

// cutNames gives each name an anchor of its own, whose id is its place.
func cutNames(length int, names ...string) channels.Outcome {
	records := make([]merge.Record, len(names))
	for i, name := range names {
		records[i] = merge.Record{ID: fmt.Sprint(i), SKU: fmt.Sprint(i), Name: name}
	}
	return keysOf(config.Channel{NameLength: length}, records...).Report().Channels[0]
}

func TestCollisions(t *testing.T) {
	connection := &config.Connection{Channels: map[string]config.Channel{"long": {SKULength: 8}, "short": {SKULength: 4}, "whole": {}}}
	report := channels.New(connection, []merge.Record{
		{ID: "3", SKU: "café-red"},
		{ID: "1", SKU: "cafe\u0301-red-xl"},
		{ID: "2", SKU: " café "},
		{ID: "4", SKU: "café-old", Deleted: true},
		{ID: "5", Source: "id", SKU: "1001"},
		{ID: "5", Source: "my", SKU: "1001"},
		{ID: "6"}, {ID: "7"},
	}).Report()

	shared := channels.Collision{Key: "1001", IDs: []string{"id:5", "my:5"}}
	want := []channels.Outcome{
		{
			Cut: channels.Cut{Channel: "long", Field: "sku", Length: 8}, Unindexed: 2,
			Collisions: []channels.Collision{shared, {Key: "café-red", IDs: []string{"1", "3"}}},
			Reorder:    []channels.Reorder{}, NoReorder: []channels.Unsolved{},
		},
		{
			Cut: channels.Cut{Channel: "short", Field: "sku", Length: 4}, Unindexed: 3,
			Collisions: []channels.Collision{shared, {Key: "café", IDs: []string{"1", "2", "3"}}},
			Reorder:    []channels.Reorder{}, NoReorder: []channels.Unsolved{},
		},
	}
	if diff := cmp.Diff(want, report.Channels); diff != "" {
		t.Error(diff)
	}
}

func TestReorder(t *testing.T) {
	const kept = ""
	for name, proposals := range map[string]map[string]string{
		"the last part": {
			"Standard (Single Passport) / Green": "Green / Standard (Single Passport)",
			"Standard (Single Passport) / Red":   "Red / Standard (Single Passport)",
			"Standard (Single Passport)":         kept,
		},
		"two parts that vary": {
			"Waxed Canvas Weekender Bag - Olive - Large": "Olive - Large - Waxed Canvas Weekender Bag",
			"Waxed Canvas Weekender Bag - Olive - Small": "Olive - Small - Waxed Canvas Weekender Bag",
			"Waxed Canvas Weekender Bag - Rust - Small":  "Rust - Small - Waxed Canvas Weekender Bag",
		},
		"a long part in the way": {
			"Waxed Canvas Weekender Bag, Olive With Brass Hardware, L": "L, Waxed Canvas Weekender Bag, Olive With Brass Hardware",
			"Waxed Canvas Weekender Bag, Olive With Brass Hardware, S": "S, Waxed Canvas Weekender Bag, Olive With Brass Hardware",
			"Waxed Canvas Weekender Bag, Rust":                         "Rust, Waxed Canvas Weekender Bag",
		},
		"a number stays with its unit": {
			"Organic Roasted Garlic Kraut 6/16 oz Pack": "6/16 oz Pack Organic Roasted Garlic Kraut",
			"Organic Roasted Garlic Kraut 6/16 lb Pail": "6/16 lb Pail Organic Roasted Garlic Kraut",
		},
		"a label stays with its value": {
			"Trail Running Shoe Waterproof Size 10":   "Size 10 Trail Running Shoe Waterproof",
			"Trail Running Shoe Waterproof w/ Laces":  "w/ Laces Trail Running Shoe Waterproof",
			"Trail Running Shoe Waterproof w/2 Soles": "w/2 Soles Trail Running Shoe Waterproof",
		},
		"brackets stay whole": {
			"Stoneware Fermenting Crock (Glaze / Blue)": "(Glaze / Blue) Stoneware Fermenting Crock",
			"Stoneware Fermenting Crock (Glaze / Sand)": "(Glaze / Sand) Stoneware Fermenting Crock",
		},
		"no spaces": {
			"Standard (Single Passport)/Grün": "Grün/Standard (Single Passport)",
			"Standard (Single Passport)/Weiß": "Weiß/Standard (Single Passport)",
		},
		"a proposal would take another record's key": {
			"Standard (Single Passport) / Green":     kept,
			"Standard (Single Passport) / Red":       "Red / Standard (Single Passport)",
			"Green / Standard (Single Passport) Tag": kept,
		},
	} {
		t.Run(name, func(t *testing.T) {
			var names []string
			got := map[string]string{}
			for from := range proposals {
				names, got[from] = append(names, from), kept
			}
			outcome := cutNames(25, names...)
			for _, reorder := range outcome.Reorder {
				got[reorder.From] = reorder.To
			}
			if diff := cmp.Diff(proposals, got); diff != "" || len(outcome.NoReorder) > 0 {
				t.Errorf("%s\nleft: %v", diff, outcome.NoReorder)
			}
		})
	}
}

func TestWhereNoReorderHelps(t *testing.T) {
	for reason, names := range map[string][]string{
		"the same before the cut": {"Passport Cover / Green", "Passport Cover / Green"},
		"no reorder was found":    {"Passportcover01", "Passportcover02"},
	} {
		outcome := cutNames(10, names...)
		if left := outcome.NoReorder; len(outcome.Reorder) > 0 || len(left) != 1 ||
			!strings.Contains(left[0].Reason, reason) || !slices.Equal(left[0].IDs, []string{"0", "1"}) {
			t.Errorf("%q: %+v", names, outcome)
		}
	}
}

func TestTwinsAreRenamedWithTheirAnchor(t *testing.T) {
	outcome := keysOf(config.Channel{NameLength: 10},
		merge.Record{ID: "1", Name: "Garlic Kraut, pail", SKU: "P"}, merge.Record{ID: "2", Name: "Garlic Kraut, pail"},
		merge.Record{ID: "3", Name: "Garlic Kraut, jar", SKU: "J"},
	).Report().Channels[0]
	want := []channels.Reorder{
		{ID: "3", From: "Garlic Kraut, jar", To: "jar, Garlic Kraut"},
		{ID: "1", From: "Garlic Kraut, pail", To: "pail, Garlic Kraut"},
		{ID: "2", From: "Garlic Kraut, pail", To: "pail, Garlic Kraut"},
	}
	if diff := cmp.Diff(want, outcome.Reorder); diff != "" {
		t.Error(diff)
	}
}

// Proposals keep every character, and once they are applied only the records in NoReorder collide.
func TestProposalsHold(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	parts := []string{"Cover", "Standard", "Grün", "5", "oz", "(Big", "Lid)", "Size", "6/16", "w/", "赤", "-"}
	separators := []string{" ", " ", " / ", ", ", "/"}
	sorted := func(text string) string { return string(slices.Sorted(slices.Values([]rune(text)))) }
	proposed := 0
	for range 200 {
		names := make([]string, 30)
		for i := range names {
			names[i] = parts[random.IntN(2)]
			for range random.IntN(5) {
				names[i] += separators[random.IntN(len(separators))] + parts[random.IntN(len(parts))]
			}
		}
		length := 3 + random.IntN(12)
		outcome := cutNames(length, names...)
		for _, reorder := range outcome.Reorder {
			if sorted(reorder.From) != sorted(reorder.To) {
				t.Fatalf("%q is no reorder of %q", reorder.To, reorder.From)
			}
			names[slices.Index(names, reorder.From)] = reorder.To
			proposed++
		}
		for _, collision := range cutNames(length, names...).Collisions {
			if !slices.ContainsFunc(outcome.NoReorder, func(left channels.Unsolved) bool { return slices.Equal(left.IDs, collision.IDs) }) {
				t.Fatalf("%+v collides after the reorder, and was not announced in %+v", collision, outcome.NoReorder)
			}
		}
	}
	if proposed == 0 {
		t.Error("nothing was proposed")
	}
}

func TestTableKeepsFormulasText(t *testing.T) {
	var out strings.Builder
	keys := keysOf(config.Channel{SKULength: 3, NameLength: 4}, merge.Record{ID: "1", SKU: "0031-A", Name: "=SUM(A1), crème"})
	if err := keys.WriteTable(feed.NewCSVWriter(&out)); err != nil {
		t.Fatal(err)
	}
	if want := "id,sku,name,shop sku,shop name\n1,0031-A,\"'=SUM(A1), crème\",003,'=SUM\n"; out.String() != want {
		t.Errorf("got %q, want %q", out.String(), want)
	}
}

// BenchmarkReport puts every name in one collision, which is the worst case.
func BenchmarkReport(b *testing.B) {
	for _, size := range []int{10_000, 100_000} {
		names := make([]string, size)
		for i := range names {
			names[i] = fmt.Sprintf("Standard (Single Passport) / Pattern %d / Size %d", i/10, i%10)
		}
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			for b.Loop() {
				cutNames(25, names...)
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*size), "ns/record")
		})
	}
}
