package browsertest

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/systeminfo"
	"github.com/chromedp/chromedp"
)

// patience is how long anything is waited for. It is long, for a busy machine.
const patience = 60 * time.Second

// helpers are in scope for every expression. A screen's description says where its players are.
const helpers = `
const $ = selector => document.querySelector(selector);
const $$ = selector => [...document.querySelectorAll(selector)].filter(element => element.checkVisibility());
const text = selector => $$(selector).map(element => element.innerText).join('|');
const described = selector => $$(selector + ' canvas').map(canvas => canvas.ariaLabel).join('|');
const address = key => new URLSearchParams(location.hash.slice(1)).getAll(key).join('|');
`

// Page is the one tab of a browser of its own. A failure ends the test, and so does an error in the page's console.
type Page struct {
	t   testing.TB
	ctx context.Context
	// downloads is the folder for the files that it saves.
	downloads string
}

// NewPage starts a browser with a window of 1280x720, and no page yet.
func NewPage(t testing.TB) *Page {
	t.Helper()
	// As root, chromedp adds --no-sandbox itself.
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(*chromium), chromedp.DisableGPU,
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true))
	downloads := t.TempDir()
	ctx, closeBrowser := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	p, messages := &Page{t, ctx, downloads}, chromedp.Console(ctx)
	var listening sync.WaitGroup
	listening.Go(func() {
		for m, err := range messages {
			if err != nil {
				return
			}
			// A page knocks for as long as its program is stopped.
			if (m.IsException() || m.Type == "error") && !strings.HasPrefix(m.Text, "WebSocket connection to") {
				t.Errorf("the console has %s:%d: %s", m.URL, m.Line+1, m.Text)
			}
		}
	})
	t.Cleanup(func() {
		closeTab()
		closeBrowser()
		listening.Wait()
	})
	p.Do(chromedp.EmulateViewport(1280, 720))
	_, err := chromedp.CallBrowser(ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: downloads})
	p.must(err)
	return p
}

// Open returns a new browser that has loaded an address.
func Open(t testing.TB, url string) *Page {
	t.Helper()
	p := NewPage(t)
	p.Go(url)
	return p
}

func (p *Page) must(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

// Do runs chromedp's own actions.
func (p *Page) Do(actions ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	p.must(chromedp.Do(ctx, actions...))
}

// Go loads an address afresh, even if only its fragment is new.
func (p *Page) Go(url string) {
	p.t.Helper()
	p.Do(chromedp.Navigate("about:blank"), chromedp.Navigate(url))
}

// Phone gives the page a phone's width and a touch screen.
func (p *Page) Phone() {
	p.t.Helper()
	p.Do(chromedp.EmulateViewport(375, 740, chromedp.EmulateScale(2), chromedp.EmulateMobile, chromedp.EmulateTouch))
}

// Prefer sets the system's colour scheme: light or dark.
func (p *Page) Prefer(scheme string) {
	p.t.Helper()
	_, err := chromedp.Call(p.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}})
	p.must(err)
}

// Before runs a script ahead of each page's own.
func (p *Page) Before(script string) {
	p.t.Helper()
	_, err := chromedp.Call(p.ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script})
	p.must(err)
}

func evaluate[T any](p *Page, expression string) (T, error) {
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	return chromedp.Run(ctx, chromedp.Evaluate[T]("(async () => {"+helpers+"return "+expression+"})()", chromedp.EvalAwaitPromise))
}

// Eval returns the value of an expression, which may use the helpers and await.
func Eval[T any](p *Page, expression string) T {
	p.t.Helper()
	value, err := evaluate[T](p, expression)
	if err != nil {
		p.t.Fatalf("%s: %v", expression, err)
	}
	return value
}

// Wait waits until an expression is true. It takes a format, in which %q serves for strings.
func (p *Page) Wait(format string, args ...any) {
	p.t.Helper()
	expression := fmt.Sprintf(format, args...)
	for deadline := time.Now().Add(patience); ; time.Sleep(25 * time.Millisecond) {
		holds, err := evaluate[bool](p, "Boolean("+expression+")")
		if holds {
			return
		} else if time.Now().After(deadline) {
			p.Shot("failure")
			// The cause comes last, as a long log is read from its end.
			p.t.Fatalf("The page says:\n%s\nnever true: %s (%v)", Eval[string](p, "document.body.innerText + '\\n' + location.href.slice(0, 300)"), expression, err)
		}
	}
}

// WaitText waits until the visible elements of a selector, joined by |, hold a text.
func (p *Page) WaitText(selector, text string) {
	p.t.Helper()
	p.Wait("text(%s).includes(%s)", quote(selector), quote(text))
}

func quote(text string) string {
	quoted, _ := json.Marshal(text)
	return string(quoted)
}

// Downloaded waits for a file that the page has saved, and returns its path.
func (p *Page) Downloaded(name string) string {
	p.t.Helper()
	path := filepath.Join(p.downloads, name)
	for deadline := time.Now().Add(patience); ; time.Sleep(25 * time.Millisecond) {
		if _, err := os.Stat(path); err == nil {
			return path
		} else if time.Now().After(deadline) {
			p.t.Fatal(err)
		}
	}
}

// CPU returns the processor time that all the browser's processes have used.
func (p *Page) CPU() time.Duration {
	p.t.Helper()
	info, err := chromedp.CallBrowser(p.ctx, systeminfo.GetProcessInfo, cdp.Empty{})
	p.must(err)
	var seconds float64
	for _, process := range info.ProcessInfo {
		seconds += process.CPUTime
	}
	return time.Duration(seconds * float64(time.Second))
}

// Shot saves a screenshot, if the test was given -shots.
func (p *Page) Shot(name string) {
	p.t.Helper()
	if *shots != "" {
		picture, err := chromedp.Run(p.ctx, chromedp.CaptureScreenshot())
		p.must(err)
		p.must(os.WriteFile(filepath.Join(*shots, strings.ReplaceAll(p.t.Name(), "/", "-")+"-"+name+".png"), picture, 0o666))
	}
}

// For returns the same tab for a subtest, which spares it a browser of its own.
func (p *Page) For(t testing.TB) *Page { return &Page{t, p.ctx, p.downloads} }
