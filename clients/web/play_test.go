package web_test

import (
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/synclab-dev/synclab/clients/internal/browsertest"
)

// harmless is a duel in which the user lives, and so stays where it has walked.
const harmless = "#tab=play&scenario=duel&model=rollback&set=rules.hp=100"

// place is the x or y of a player on the user's own screen.
const place = "((name, axis) => Number(new RegExp(name + ' at (-?\\\\d+), (-?\\\\d+)').exec(described('#own'))[{x: 1, y: 2}[axis]]))"

func countDown(p *browsertest.Page) {
	p.WaitText("#countdown", "3")
	p.WaitText("#countdown", "1")
	p.Wait("!$$('#curtain').length")
}

func TestPlayingAnySeatWithTheMouse(t *testing.T) {
	p, _ := open(t, "#scenario=spear&model=rollback&set=P1.jitter=1")
	p.WaitText(".caption", "P2 hits P1")
	p.Click("[data-tab=play]")
	p.WaitText("#problem", "this is duel, without your changes")
	p.Click("#problem-close")
	p.Wait("address('scenario') === 'duel' && text('#countdown').includes('You are P1')")
	p.Set("#seat", "1")
	p.WaitText("#countdown", "You are P2")
	p.Click("#start")
	countDown(p)

	p.Do(chromedp.MouseClickXY(p.Place("#own .surface", 0.6, 0.12)))
	p.Wait("%s('P2', 'y') < 350", place)
	// A player who is dead for the moment cannot throw.
	for browsertest.Eval[bool](p, "new Promise(done => setTimeout(() => done(text('#score').startsWith('0 throws') && !$('#summary').open), 300))") {
		x, y := p.Place("#own .surface", 0.4, 0.5)
		p.Do(chromedp.MouseClickXY(x, y, chromedp.ButtonRight))
	}
	p.Set("#own-link [name='P2.ping']", "450")
	p.Wait("text('#own figcaption').includes('450 ms') && !$$('#curtain').length")
	p.Shot("playing")

	p.Click("#finish")
	p.Wait("/Attacks that hit\\s+\\d+ of [1-9]\\d*\\s+\\d+ of [1-9]/.test(text('#summary'))")
	p.Shot("summary")
	p.Click("#replay")
	p.Wait("address('recording') === 'your match' && described('#blocks').includes('P2 at 775, 500')")
	p.Key("KeyN")
	p.Wait("address('at') > 0")
}

func TestPlayingWithKeysAlone(t *testing.T) {
	p, server := open(t, harmless)
	p.WaitText("#countdown", "You are P1")
	p.TabTo("#start")
	p.Key("Enter")
	countDown(p)
	release := p.Hold("ArrowUp")
	p.Wait("parseFloat($('.crosshair').style.top) < 10")
	release()
	p.Key("Enter")
	p.Wait("%s('P1', 'y') < 300", place)
	p.Key("Space")
	p.WaitText("#score", "1 throw")
	p.Key("Escape")
	p.WaitText("#countdown", "Paused")
	p.Wait("await (left => new Promise(done => setTimeout(() => done(left === text('#time-left')), 1200)))(text('#time-left'))")

	p.Go(server.URL + "#tab=play&scenario=fight&model=p2p-rollback&set=duration=4s&set=P2.bot=none")
	p.WaitText("#countdown", "You are P1")
	p.Wait("described('#own').includes('P1 at')")
	start := browsertest.Eval[float64](p, place+"('P1', 'x')")
	p.TabTo("#start")
	p.Key("Enter")
	countDown(p)
	release = p.Hold("ArrowRight")
	p.Wait("%s('P1', 'x') > %v", place, start+20)
	release()
	p.Key("KeyJ")
	p.Wait("/Attacks that hit\\s+\\d of 1\\s+0 of 0/.test(text('#summary'))")
	p.TabTo("#again")
	p.Key("Enter")
	p.WaitText("#countdown", "2")
}

func TestPlayingByTouch(t *testing.T) {
	server, p := browsertest.Synclab(t).Web(t), browsertest.NewPage(t)
	p.Phone()
	p.Go(server.URL + harmless)
	p.WaitText("#countdown", "You are P1")
	p.Tap("#start")
	countDown(p)
	p.Do(chromedp.TapXY(p.Place("#own .surface", 0.3, 0.9)))
	p.Wait("%s('P1', 'y') > 650", place)
	p.Tap("#pad [value=throw]")
	p.Wait("$('#pad :checked').value === 'throw'")
	p.Tap("#own .surface")
	p.WaitText("#score", "1 throw")
	p.Shot("duel")

	p.Go(server.URL + "#tab=play&scenario=fight&model=rollback&set=P2.bot=none")
	p.WaitText("#countdown", "You are P1")
	p.Wait("described('#own').includes('P1 at')")
	start := browsertest.Eval[float64](p, place+"('P1', 'x')")
	p.Tap("#start")
	countDown(p)
	release := p.Touch("#pad .ways button:last-child")
	p.Wait("%s('P1', 'x') > %v", place, start+20)
	release()
	p.Tap("#pad .row button")
	p.WaitText("#score", "1 attack")
	p.Shot("fight")
}
