package web_test

import (
	"context"
	"flag"
	"os"
	"os/exec"
	"slices"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/onepart/onepart/internal/harness/binarytest"
)

const axePath = "../../../node_modules/axe-core/axe.min.js"

var screenshotDir = flag.String("screenshots", "", "a folder in which to save a screenshot of every page")

// browser is the package's one Chromium. The first test that needs it starts it.
var browser struct {
	ctx  context.Context
	stop func()
}

func TestMain(m *testing.M) {
	binarytest.Main(m)
	if browser.stop != nil {
		browser.stop()
	}
}

func needBrowser(t *testing.T) context.Context {
	t.Helper()
	if browser.ctx != nil {
		return browser.ctx
	}
	options := append(slices.Clone(chromedp.DefaultExecAllocatorOptions[:]),
		chromedp.ExecPath(findChromium(t)),
		chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true),
		// Chromium would load parts of its toolbar as web pages for each tab, which makes a short test take half as long again.
		chromedp.Flag("disable-features", "Translate,WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,WebUIReloadButton,PreloadTopChromeWebUI"),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("lang", "en-US"),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // Chromium does not start as root without it
	)
	allocator, stopAllocator := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, stopBrowser := chromedp.NewContext(allocator)
	browser.stop = func() {
		stopBrowser()
		stopAllocator()
	}
	if err := chromedp.Do(ctx); err != nil {
		browser.stop()
		t.Fatalf("start Chromium: %v", err)
	}
	browser.ctx = ctx
	return ctx
}

func findChromium(t *testing.T) string {
	t.Helper()
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	t.Skip("no browser: the browser tests need chromium on PATH")
	return ""
}

func needAxe(t *testing.T) string {
	t.Helper()
	source, err := os.ReadFile(axePath)
	if err != nil {
		t.Skip("no axe-core: run npm ci for the accessibility tests")
	}
	return string(source)
}
