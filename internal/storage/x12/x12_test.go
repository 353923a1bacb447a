package x12

import (
	"flag"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var samples = flag.String("samples", "", "a folder of .edi files, each PO1 of which must be read as a line")

const order = "ISA*00*          *00*          *ZZ*BUYER          *ZZ*SELLER         *261222*0900*U*00401*000000001*0*P*>~" +
	"GS*PO*BUYER*SELLER*20261222*0900*1*X*004010~ST*850*0001~BEG*00*SA*747017**20261222~CUR*BY*USD~N1*ST*CORNER MARKET~" +
	"PO1*1*3*CA*18**UI*86998200005*IN*55012~PID*F****GARLIC KRAUT~PO4*6*16*OZ~DTM*002*20261224~" +
	"PO1*2*2*CA*2100*HP*VN*1616NK~PO1*3*12*EA*3.5*PE*VN*105GBR~PID*F****BEET KRAUT~CTT*3~SE*13*0001~GE*1*1~IEA*1*000000001~"

// unseen lists the lines that nothing holds back, and reports whether anything is to be reviewed.
func unseen(entries []Entry) (lines []string, needsReview bool) {
	for _, e := range entries {
		if e.Line != nil && e.Line.Fault == "" && len(e.Line.Doubts) == 0 {
			lines = append(lines, fmt.Sprintf("%+v", *e.Line))
		} else {
			needsReview = needsReview || e.NeedsReview || e.Line != nil
		}
	}
	return lines, needsReview
}

func wrapped(text string, width int) string {
	var lines []string
	for line := range slices.Chunk([]byte(text), width) {
		lines = append(lines, string(line))
	}
	return strings.Join(lines, "\r\n")
}

func TestEveryLayoutReadsAlike(t *testing.T) {
	want, needsReview := unseen(entriesOf(order))
	if len(want) != 3 || needsReview {
		t.Fatalf("the plain order gives %q", want)
	}
	layouts := map[string]string{
		"a segment to a line": strings.ReplaceAll(order, "~", "~\r\n"),
		"indented":            strings.ReplaceAll(order, "~", "~\n\t  "),
		"line ends alone":     strings.ReplaceAll(order, "~", "\n"),
		"returns alone":       strings.ReplaceAll(order, "~", "\r"),
		"bars and quotes":     strings.NewReplacer("*", "|", "~", "'").Replace(order),
		"control characters":  strings.NewReplacer("*", "\x1d", "~", "\x1c").Replace(order),
		"an ellipsis":         strings.ReplaceAll(order, "~", "…\n"),
		"a short ISA":         strings.ReplaceAll(order, "          ", ""),
		"no last terminator":  strings.TrimSuffix(order, "~"),
	}
	for width := 20; width <= 132; width++ {
		layouts[fmt.Sprint("wrapped at ", width)] = wrapped(order, width)
	}
	for name, text := range layouts {
		if got, needsReview := unseen(entriesOf(text)); !Starts(text) || needsReview || !slices.Equal(want, got) {
			t.Errorf("%s needs review (%v), or differs:\n%s", name, needsReview, cmp.Diff(want, got))
		}
	}
}

func TestALostTerminatorOrEndNeverChangesALineUnseen(t *testing.T) {
	whole, _ := unseen(entriesOf(order))
	check := func(text string, mayLoseNothing bool) {
		lines, needsReview := unseen(entriesOf(text))
		if slices.ContainsFunc(lines, func(line string) bool { return !slices.Contains(whole, line) }) {
			t.Errorf("%s\ngives %q", text, lines)
		}
		if !needsReview && (!mayLoseNothing || !slices.Equal(lines, whole)) {
			t.Errorf("%s\nneeds no review", text)
		}
	}
	first, last := strings.Index(order, "BEG"), strings.Index(order, "SE*13")
	for at := first; at < last; at++ {
		check(order[:at], false)
		if order[at] == '~' {
			check(order[:at]+order[at+1:], true)
			check(strings.ReplaceAll(order[:at]+"\n"+order[at+1:], "~", "~\n"), true)
		}
	}
}

func TestATableIsNoX12(t *testing.T) {
	for _, text := range []string{"ISA,10,case\n", "SKU|Qty\nPO1|4\n", "ST,850,2\n", "ISA-20-1\t4\n", "ISA/10/B x 4"} {
		if Starts(text) {
			t.Errorf("%q is taken for X12", text)
		}
	}
}

func TestSamples(t *testing.T) {
	if *samples == "" {
		t.Skip("no -samples folder")
	}
	paths, _ := filepath.Glob(filepath.Join(*samples, "*.edi")) // the pattern is sound
	if len(paths) == 0 {
		t.Fatal("the folder has no .edi file")
	}
	for _, path := range paths {
		content, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		lines := 0
		for _, e := range entriesOf(strings.TrimPrefix(string(content), "\ufeff")) {
			if e.Line != nil && e.Line.Fault == "" {
				lines++
				t.Logf("%s, segment %d: %+v", filepath.Base(path), e.Segment, *e.Line)
			} else if e.NeedsReview {
				t.Logf("%s: %s", filepath.Base(path), e.Reason)
			}
		}
		if want := strings.Count(string(content), "PO1*"); lines != want {
			t.Errorf("%s gives %d lines, want %d", path, lines, want)
		}
	}
}

func entriesOf(text string) []Entry {
	entries, _ := Read(text, math.MaxInt)
	return entries
}

// FuzzRead holds that the segments are all of the text, and that each went into a line or the envelope or was listed.
func FuzzRead(f *testing.F) {
	f.Add(order)
	f.Add(wrapped(order, 80))
	f.Add(strings.ReplaceAll(order, "~", "\n"))
	f.Add("Hello\nST*855*1~PO1*1*1*CA***VN*A~SE*3*1~ST*850*2~BEG*01*BK*1~PO1*1*x*CA*.5*TF*SS*A*UD*1PO1*2*2*CA~SLN*1~PID*F*A~MSG*cancel 2 cs A-1~CTT*1")
	f.Fuzz(func(t *testing.T, text string) {
		segments, isTerminated := split(text, math.MaxInt)
		r := read(segments, isTerminated)
		if r.used != len(segments) {
			t.Errorf("%d of %d segments are accounted for", r.used, len(segments))
		}
		var all strings.Builder
		items := 0
		for _, s := range segments {
			if all.WriteString(s.text); s.id() == "PO1" {
				items++
			}
		}
		digits := func(text string) string {
			return strings.Map(func(r rune) rune {
				if r < '0' || r > '9' {
					return -1
				}
				return r
			}, text)
		}
		if digits(all.String()) != digits(text) {
			t.Errorf("the segments %q are not the text", all.String())
		}
		isOtherSet := false
		for _, e := range r.entries {
			if isOtherSet = isOtherSet || strings.Contains(e.Reason, "not an 850"); e.Line != nil {
				items--
			}
			if e.Segment < 1 || e.Segment > len(segments) || (e.Line == nil) == (e.Reason == "") {
				t.Errorf("the entry %+v has no place, or is not either a line or skipped", e)
			}
		}
		if items < 0 || items > 0 && !isOtherSet {
			t.Errorf("%d PO1 segments gave no line", items)
		}
	})
}
