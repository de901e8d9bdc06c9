package web_test

import (
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/synclab-dev/synclab/clients/internal/browsertest"
)

func TestChoosingWhoseScreenToSeeInACrowd(t *testing.T) {
	const shown = "$$('#blocks [data-player]').map(screen => screen.dataset.player).join() === %q && $('#lab').ariaBusy === 'false'"
	p, _ := open(t, "#scenario=royale&model=rollback&set=players=40&set=duration=8s&at=3000")
	p.Wait(shown, "P1,P40")
	p.Wait("address('sides') === '0,39' && described('#pings').includes('40 players by ping: 20 ms to 140 ms') && text('#extent') === 'The first 5 s of 8 s.'")
	p.Wait("document.documentElement.scrollHeight <= innerHeight")
	p.Shot("first")

	p.TabTo("[data-player=P40] select")
	p.Key("ArrowUp")
	p.Wait(shown, "P1,P39")
	p.Wait("address('sides') === '0,38' && described('[data-player=P39]').includes('P39 at') && document.activeElement.matches('[data-player=P39] select')")
	p.Do(chromedp.MouseClickXY(p.Place("#pings canvas", 0.49, 0.8)))
	p.Wait(shown, "P1,P20")
	p.Click("#more")
	p.Wait("address('upto') === '8' && $('#scrubber').max >= 8 * 60 && !$$('#more').length")

	p.Go(browsertest.Eval[string](p, "location.href") + "&show=world,figures&panel=settings")
	p.Wait(shown, "P1,P20")
	p.Wait("text('#links summary') === 'P1|P20' && $$('#figures thead th').length === 7")
	wantMatch(t, p, "royale --model rollback --players 40 --set duration=8s")
	p.Shot("panels")
	p.Click("#panel-close")
	p.Click(".look")
	p.Wait("$$('#witnesses canvas').length === 3 && $$('#witnesses canvas').every(canvas => canvas.ariaLabel?.includes(' at '))")
	p.Shot("witnesses")
	p.Key("Escape")
	p.Phone()
	p.Wait("document.documentElement.scrollWidth <= 375 && $('#pings canvas').width <= 750")
	p.Shot("phone")
}
