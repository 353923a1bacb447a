package web_test

import (
	"os"
	"runtime"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const (
	modalElement  = `document.querySelector("parts-search")`
	notAddedLine  = ".not-added li"
	sharedBarcode = "412730090068" // a case and its single have it
	unknownCode   = "999999999993"

	// These are what the host page gets for the SKUs 1616RG, 105GRG and 102GRG.
	krautCase, largePail, smallPail = "775252 at 18", "775251 at 26", "775250 at 25.5"
)

// embedWithClock is embed with the page's clock stopped. Keys then come at a scanner's speed, however slow the machine is.
func embedWithClock(t *testing.T) (*site, *tab) {
	t.Helper()
	site, page := embed(t)
	script, err := os.ReadFile("testdata/clock.js")
	page.must(err)
	page.do(chromedp.Evaluate[chromedp.Void](string(script)))
	return site, page
}

// openForManyLines opens the modal with the hotkey, from a field of the host's form.
func openForManyLines(t *testing.T) (*site, *tab) {
	t.Helper()
	site, page := embedWithClock(t)
	page.run(modalElement + `.toggleAttribute("stay-open")`)
	page.openFromNote()
	return site, page
}

func (p *tab) openFromNote() {
	p.t.Helper()
	p.click("#note", "")
	p.pressHotkey()
	p.see("dialog:not(.busy) " + option)
}

func (p *tab) pressHotkey() {
	p.t.Helper()
	if runtime.GOOS == "darwin" {
		p.press("k", chromedp.ModifierMeta)
	} else {
		p.press("k", chromedp.ModifierCtrl)
	}
}

func (p *tab) advanceClock(by time.Duration) {
	p.t.Helper()
	p.run("advanceClock(Number(%s))", strconv.FormatInt(by.Milliseconds(), 10))
}

func (p *tab) scan(codes ...string) {
	p.t.Helper()
	for _, code := range codes {
		p.strike(code + kb.Enter)
	}
}

// strike sends each key as one event, which is quicker than press.
func (p *tab) strike(keys string) {
	p.t.Helper()
	for _, character := range keys {
		key := kb.Keys[character]
		_, err := chromedp.Call(p.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{
			Type: "keyDown", Key: key.Key, Code: key.Code, Text: key.Text, WindowsVirtualKeyCode: key.Windows,
		})
		p.must(err)
	}
}

func (p *tab) typeEvery(gap time.Duration, keys string) {
	p.t.Helper()
	for _, key := range keys {
		p.strike(string(key))
		p.advanceClock(gap)
	}
}

// readAnswer puts a query into the input, waits for its answer, and lets a second pass.
func (p *tab) readAnswer(query string) {
	p.t.Helper()
	p.fill(combobox, query)
	p.advanceClock(time.Second)
	p.see("dialog:not(.busy)")
	p.advanceClock(time.Second)
}

// wantNotAdded waits for these events, each as "query reason".
func (p *tab) wantNotAdded(want ...string) {
	p.t.Helper()
	p.await(func() string {
		got := eval[[]string](p, "notAdded.map(({ query, reason }) => `${query} ${reason}`)")
		return complainUnless(slices.Equal(got, want), "not added: %q, want %q", got, want)
	})
}

func (p *tab) wantHostUntouched() {
	p.t.Helper()
	if got := eval[string](p, "[first('#note').value, typed, submits].join()"); got != ",,0" {
		p.t.Errorf("the host page's field, keys and submits are %q", got)
	}
}

func (p *tab) becomePhone() {
	p.t.Helper()
	p.do(chromedp.EmulateViewport(390, 800, chromedp.EmulateMobile, chromedp.EmulateTouch))
	p.until(`matchMedia("(pointer: coarse)").matches`)
}

type spot struct{ X, Y float64 }

// spotIn is a place in the first match, at a share of its width and halfway down.
func (p *tab) spotIn(selector string, share float64) spot {
	p.t.Helper()
	p.see(selector)
	box := eval[map[string]float64](p, "first(%s).getBoundingClientRect().toJSON()", selector)
	return spot{box["x"] + box["width"]*share, box["y"] + box["height"]/2}
}

// tap returns once the page has had the click that a tap makes.
func (p *tab) tap(at spot) {
	p.t.Helper()
	p.run(`(window.tapped = false, addEventListener("click", () => (tapped = true), { capture: true, once: true }))`)
	for _, touch := range []input.DispatchTouchEventParams{
		{Type: "touchStart", TouchPoints: []*input.TouchPoint{{X: at.X, Y: at.Y}}}, {Type: "touchEnd", TouchPoints: []*input.TouchPoint{}},
	} {
		// With one time for both, a slow machine cannot turn the tap into a long press.
		touch.Timestamp = input.TimeSinceEpoch(time.Now().Unix())
		_, err := chromedp.Call(p.ctx, input.DispatchTouchEvent, touch)
		p.must(err)
	}
	p.until("tapped")
}

func (p *tab) mouse(action input.DispatchMouseEventType, at spot, clicks int64) {
	p.t.Helper()
	event := input.DispatchMouseEventParams{Type: action, X: at.X, Y: at.Y, ClickCount: clicks}
	if clicks > 0 {
		event.Button = "left"
	}
	_, err := chromedp.Call(p.ctx, input.DispatchMouseEvent, event)
	p.must(err)
}

// clickAt makes a click, which is the second of a double click if nth is 2.
func (p *tab) clickAt(at spot, nth int64) {
	p.t.Helper()
	p.mouse("mousePressed", at, nth)
	p.mouse("mouseReleased", at, nth)
}
