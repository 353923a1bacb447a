package web_test

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

const patience = 30 * time.Second

// finders finds the visible elements that match a selector, in the page and in the modal's shadow root.
const finders = `
	const all = (selector) => [document, ...[...document.querySelectorAll("parts-search")].map((each) => each.shadowRoot)]
		.flatMap((root) => [...root?.querySelectorAll(selector) ?? []]).filter((element) => element.checkVisibility());
	const textOf = (element) => (element.matches("input, textarea") ? element.value : element.innerText).replace(/\s+/g, " ").trim();
	const first = (selector, text = "") => all(selector).find((element) => textOf(element).includes(text));
`

// tab drives one page with a real keyboard and mouse. An uncaught exception or a breach of the
// page's Content Security Policy fails the test.
type tab struct {
	t   *testing.T
	ctx context.Context
}

func newTab(t *testing.T) *tab {
	t.Helper()
	ctx, closeTab := chromedp.NewContext(needBrowser(t))
	messages := chromedp.Console(ctx)
	var listening sync.WaitGroup
	listening.Go(func() {
		for message, err := range messages {
			// Refused requests are part of some tests, and the page's answer to them is checked there.
			if err == nil && message.Source != "network" && (message.IsException() || message.Type == chromedp.ConsoleError) {
				t.Errorf("the page reported: %s", message)
			}
		}
	})
	t.Cleanup(func() {
		closeTab()
		listening.Wait()
	})
	page := &tab{t, ctx}
	page.resize(1280, 800)
	page.preferScheme("light")
	return page
}

func (p *tab) must(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

func (p *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	p.must(chromedp.Do(ctx, steps...))
}

func (p *tab) open(url string) {
	p.t.Helper()
	p.do(chromedp.Navigate(url))
}

func (p *tab) reload() {
	p.t.Helper()
	p.do(chromedp.Reload())
}

func (p *tab) resize(width, height int64) {
	p.t.Helper()
	p.do(chromedp.EmulateViewport(width, height))
}

// preferScheme also asks for no motion, so that nothing is measured or clicked while it moves.
func (p *tab) preferScheme(scheme string) {
	p.t.Helper()
	_, err := chromedp.Call(p.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{
		{Name: "prefers-color-scheme", Value: scheme}, {Name: "prefers-reduced-motion", Value: "reduce"},
	}})
	p.must(err)
}

// eval awaits a JavaScript expression, in which each %s stands for an argument as JSON.
func eval[T any](p *tab, expression string, args ...any) T {
	p.t.Helper()
	for i, arg := range args {
		literal, err := json.Marshal(arg)
		p.must(err)
		args[i] = literal
	}
	ctx, cancel := context.WithTimeout(p.ctx, 4*patience)
	defer cancel()
	script := "(async () => {" + finders + "return " + fmt.Sprintf(expression, args...) + "})()"
	result, err := chromedp.Run(ctx, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
	p.must(err)
	return result
}

func (p *tab) run(expression string, args ...any) {
	p.t.Helper()
	eval[chromedp.Void](p, expression, args...)
}

// await polls until check has no complaint.
func (p *tab) await(check func() (complaint string)) {
	p.t.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(20 * time.Millisecond) {
		complaint := check()
		if complaint == "" {
			return
		}
		if time.Now().After(deadline) {
			p.t.Fatalf("%s\nThe page reads: %.1500s", complaint, strings.Join(p.texts("dialog, main"), "\n"))
		}
	}
}

func (p *tab) until(condition string, args ...any) {
	p.t.Helper()
	p.await(func() string {
		return complainUnless(eval[bool](p, "Boolean("+condition+")", slices.Clone(args)...), "never true: %s %v", condition, args)
	})
}

func complainUnless(ok bool, format string, args ...any) string {
	if ok {
		return ""
	}
	return fmt.Sprintf(format, args...)
}

func (p *tab) texts(selector string) []string {
	p.t.Helper()
	return eval[[]string](p, "all(%s).map(textOf)", selector)
}

// see waits for one element that matches the selector and shows all the phrases.
func (p *tab) see(selector string, phrases ...string) {
	p.t.Helper()
	p.until("all(%s).some((element) => (%s ?? []).every((phrase) => textOf(element).includes(phrase)))", selector, phrases)
}

// seeExactly waits until the matching elements show just these texts, in this order.
func (p *tab) seeExactly(selector string, want ...string) {
	p.t.Helper()
	p.await(func() string {
		got := p.texts(selector)
		return complainUnless(slices.Equal(got, want), "%s: got %q, want %q", selector, got, want)
	})
}

func (p *tab) count(selector string, want int) {
	p.t.Helper()
	p.until("all(%s).length === %s", selector, want)
}

func (p *tab) click(selector, text string, options ...chromedp.MouseOption) {
	p.t.Helper()
	var point []float64
	p.await(func() string {
		point = eval[[]float64](p, `((element) => {
			if (!element) return [];
			const pointAt = (block) => {
				element.scrollIntoView({ block, inline: "nearest" });
				const box = element.getClientRects()[0];
				return box ? [box.x + box.width / 2, box.y + box.height / 2] : [];
			};
			// At the edge of the window, a sticky bar may cover it.
			const point = pointAt("nearest");
			return !point.length || element.contains(element.getRootNode().elementFromPoint(...point)) ? point : pointAt("center");
		})(first(%s, %s))`, selector, text)
		return complainUnless(len(point) > 0, "nothing to click: %s %q", selector, text)
	})
	p.do(chromedp.MouseClickXY(point[0], point[1], options...))
}

func (p *tab) press(keys string, modifiers ...chromedp.Modifier) {
	p.t.Helper()
	p.do(chromedp.KeyEvent(keys, chromedp.KeyModifiers(modifiers...)))
}

// repeatEnter sends what a keyboard sends again and again while Enter is held down.
func (p *tab) repeatEnter() {
	p.t.Helper()
	_, err := chromedp.Call(p.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{
		Type: "keyDown", Key: "Enter", Code: "Enter", Text: "\r", WindowsVirtualKeyCode: 13, AutoRepeat: new(true),
	})
	p.must(err)
}

// fill replaces a field's text in one go, as pasting does.
func (p *tab) fill(selector, text string) {
	p.t.Helper()
	p.see(selector)
	p.run(`((field) => { field.focus(); field.select(); document.execCommand("insertText", false, %s) })(first(%s))`, text, selector)
}

func (p *tab) choose(selector, value string) {
	p.t.Helper()
	p.see(selector)
	p.run(`Object.assign(first(%s), { value: %s }).dispatchEvent(new Event("change"))`, selector, value)
}

func (p *tab) upload(selector, name, content string) {
	p.t.Helper()
	path := filepath.Join(p.t.TempDir(), name)
	p.must(os.WriteFile(path, []byte(content), 0o600))
	p.do(chromedp.SetUploadFiles(chromedp.CSS(selector), []string{path}))
}

// download clicks the button with that label, and returns the file that it saves under that name.
func (p *tab) download(label, name string) string {
	p.t.Helper()
	folder := p.t.TempDir()
	_, err := chromedp.CallBrowser(p.ctx, cdpbrowser.SetDownloadBehavior, cdpbrowser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: folder})
	p.must(err)
	p.click("button", label)
	var content []byte
	p.await(func() string {
		content, err = os.ReadFile(filepath.Join(folder, name))
		return complainUnless(len(content) > 0, "no download: %v", err)
	})
	return string(content)
}
