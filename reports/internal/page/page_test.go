package page_test

import (
	"context"
	"flag"
	"io"
	"net/url"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/synclab-dev/synclab/reports/internal/reporttest"
	"github.com/synclab-dev/synclab/reports/internal/runner"
	"github.com/synclab-dev/synclab/reports/internal/sweep"
)

var chromium = flag.String("chromium", "", "test the report in the browser at this `path`")

const markup = `<img src=x onerror="document.title=1"></pre><script>document.title=2</script>`

func sweepWithMarkup(t *testing.T) (path string) {
	t.Helper()
	s := reporttest.NewSweep(t, reporttest.Skirmish, 12, "P2.ping=40,200", "netcode.interpolation=50,100")
	s.Scenario.Name, s.Scenario.Players[0].Name = markup, "<b>&amp;</b>"
	if err := runner.Play(t.Context(), s, io.Discard); err != nil {
		t.Fatal(err)
	}
	return filepath.Join(s.Dir, sweep.PageFile)
}

func TestThePageKeepsNamesAsText(t *testing.T) {
	html := string(reporttest.ReadFile(t, sweepWithMarkup(t)))
	reporttest.WantAll(t, html, "&lt;script&gt;", "&lt;b&gt;&amp;amp;&lt;/b&gt;", "As P2.ping goes from 40 ms to 200 ms", "synclab watch scenario.yaml --model authority")
	reporttest.WantNone(t, html, "<script", "<b>", "<img src=x")
}

func TestThePageInChromium(t *testing.T) {
	if *chromium == "" {
		t.Skip("give -chromium")
	}
	address := url.URL{Scheme: "file", Path: sweepWithMarkup(t)}
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	ctx, cancel = chromedp.NewExecAllocator(ctx, append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(*chromium),
		chromedp.DisableGPU, chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true))...)
	defer cancel()
	ctx, cancel = chromedp.NewContext(ctx)
	defer cancel()

	const phoneWidth = 400
	if err := chromedp.Do(ctx, chromedp.EmulateViewport(phoneWidth, 800), chromedp.Navigate(address.String())); err != nil {
		t.Fatal(err)
	}
	seen, err := chromedp.Run(ctx, chromedp.Evaluate[struct {
		Title, Heading, Sections                 string
		Images, Drawn, Outside, Width, FigureTop int
	}](`({
		Title: document.title,
		Heading: document.querySelector("h1").textContent,
		Sections: [...document.querySelectorAll("h2")].map(h => h.textContent).join(),
		Images: document.images.length,
		Drawn: [...document.images].filter(image => image.naturalWidth > 0).length,
		Outside: document.querySelectorAll('script, link, [src]:not([src^="data:"]), [href]:not([href^="#"])').length,
		FigureTop: Math.round(document.querySelector("#answer img").getBoundingClientRect().top),
		Width: document.documentElement.scrollWidth,
	})`))
	if err != nil {
		t.Fatal(err)
	}
	if !strings.HasPrefix(seen.Title, markup) || seen.Heading != markup {
		t.Errorf("the name became the title %q and the heading %q", seen.Title, seen.Heading)
	}
	if seen.Sections != "Figures,Findings,Tables,Worst matches,Method,Reproduce" || seen.Images != 7 || seen.Drawn != 7 || seen.Outside != 0 || seen.Width > phoneWidth || seen.FigureTop > 700 {
		t.Errorf("the browser shows %+v", seen)
	}
}
