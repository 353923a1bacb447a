package web_test

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/chromedp/chromedp"
)

// screens are the ways to look at a page. axe-core is slow, so it sees each width and each theme, but not every pair.
// The last is how a tab starts.
var screens = []struct {
	width     int64
	scheme    string
	isAudited bool
}{
	{375, "light", false}, {390, "light", false}, {390, "dark", true},
	{820, "light", false}, {820, "dark", true}, {1280, "dark", false}, {1280, "light", true},
}

// inspect holds what is on the screen to axe-core, and to the widths of a phone, a tablet and a desktop.
func (p *tab) inspect(name string) {
	p.t.Helper()
	if !eval[bool](p, `"axe" in window`) {
		p.do(chromedp.Evaluate[chromedp.Void](needAxe(p.t)))
	}
	for _, screen := range screens {
		view := fmt.Sprintf("%s-%d-%s", name, screen.width, screen.scheme)
		p.preferScheme(screen.scheme)
		p.resizeAndSettle(screen.width)
		// A card clips what is too wide for it, so the page's own width would not tell.
		if wide := eval[[]string](p, `all("html, .card, dialog").filter((each) => each.scrollWidth > each.clientWidth + 1).map((each) => each.localName + "." + each.className)`); len(wide) > 0 {
			p.t.Errorf("%s: content is too wide for %q", view, wide)
		}
		if broken := eval[[]string](p, brokenWords); len(broken) > 0 {
			p.t.Errorf("%s: a table breaks %q", view, broken)
		}
		if screen.isAudited {
			p.audit(view)
		}
		if *screenshotDir != "" {
			p.saveScreenshot(view + ".png")
			p.resize(screen.width, min(eval[int64](p, "document.documentElement.scrollHeight"), 4000))
			p.saveScreenshot(view + "-whole.png")
			p.resize(screen.width, 800)
		}
	}
}

// inspectIfAble is inspect for a test that has other things to check, and so goes on without axe-core.
func (p *tab) inspectIfAble(name string) {
	p.t.Helper()
	if _, err := os.Stat(axePath); err == nil {
		p.inspect(name)
	}
}

// resizeAndSettle waits for a frame to be drawn, since tables fit themselves to the new width in it.
func (p *tab) resizeAndSettle(width int64) {
	p.t.Helper()
	p.resize(width, 800)
	p.run(`new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))`)
}

func (p *tab) audit(view string) {
	p.t.Helper()
	for _, finding := range eval[[]string](p, `(await axe.run({ preload: false, resultTypes: ["violations"] })).violations
		.filter(({ impact }) => impact === "serious" || impact === "critical")
		.map(({ id, nodes }) => id + ": " + nodes[0].html + " " + nodes[0].failureSummary)`) {
		p.t.Errorf("%s: %s", view, finding)
	}
}

func (p *tab) saveScreenshot(name string) {
	p.t.Helper()
	image, err := chromedp.Run(p.ctx, chromedp.CaptureScreenshot())
	p.must(err)
	p.must(os.WriteFile(filepath.Join(*screenshotDir, name), image, 0o600))
}
