package main

import (
	"errors"
	"io"
	"runtime/debug"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestATableKeepsTextAsText(t *testing.T) {
	var out strings.Builder
	p := &program{stdout: &out, stderr: &out}
	if err := p.printTable([]string{"NAME", "SKU"}, [][]string{{"a\tb\nc\x1b[2J", "\u202e12"}, {"Jalapeño\u009b\xff", ""}}); err != nil {
		t.Fatal(err)
	}
	bar := p.progress("quiet off a terminal", 2)
	if bar.Add(1) != nil || bar.Finish() != nil {
		t.Error("the bar failed")
	}
	want := "NAME             SKU\n" + `a\tb\nc\x1b[2J   \u202e12` + "\n" + `Jalapeño\u009b` + "\uFFFD\n"
	if out.String() != want {
		t.Errorf("got\n%s\nwant\n%s", &out, want)
	}
}

func TestTheVersionComesFromTheBuild(t *testing.T) {
	tagged := &debug.BuildInfo{
		Main:     debug.Module{Version: "v1.2.3+dirty"},
		Settings: []debug.BuildSetting{{Key: "vcs.revision", Value: "abc"}, {Key: "vcs.modified", Value: "true"}},
	}
	if b := buildOf("", tagged); b.Version != "v1.2.3+dirty" || b.Commit != "abc" || !b.Modified {
		t.Errorf("from a checkout: %+v", b)
	}
	if b := buildOf("2.0.0", tagged); b.Version != "2.0.0" || !b.Modified {
		t.Errorf("from a release build: %+v", b)
	}
	if b := buildOf("", &debug.BuildInfo{Main: debug.Module{Version: "(devel)"}}); b.Version != "devel" || b.Commit != "" {
		t.Errorf("from bare sources: %+v", b)
	}
}

// A step may take any time, and nothing may draw on the bar in the meantime.
func TestProgressRunsNothingInTheBackground(t *testing.T) {
	for _, total := range []int64{-1, 0, 2} {
		// The bubble fails if a goroutine outlives it, as the race detector does if one reads the bar.
		synctest.Test(t, func(t *testing.T) {
			bar := (&program{stderr: io.Discard}).progress("slow", total)
			time.Sleep(time.Second)
			if err := errors.Join(bar.Add(1), bar.Finish()); err != nil {
				t.Errorf("a total of %d: %v", total, err)
			}
		})
	}
}
