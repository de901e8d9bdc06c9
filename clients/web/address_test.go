package web_test

import (
	"net/url"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/synclab-dev/synclab/clients/internal/browsertest"
)

const seen = "[text('.caption'), text('#clock'), text('.hash'), described('#blocks')].join()"

func TestALinkShowsTheSameAndBackAndReloadWork(t *testing.T) {
	p, _ := open(t, "")
	p.Click("#models [value=authority]")
	p.WaitText(".caption", "P2 misses")
	// A drag is one step.
	for _, ping := range []string{"500", "300", "100"} {
		p.Set("#knob input", ping)
	}
	p.WaitText(".caption", "P2 hits P1")
	p.Click("[data-show=world]")
	p.Click("[data-show=figures]")
	p.Set("#scrubber", "45")
	p.Wait("address('at') === '750' && text('#clock') === '750 ms' && address('set') === 'P2.ping=100ms' && text('.hash')")
	p.Wait("$('#lab').ariaBusy === 'false'") // The clock moves before its frame is drawn.
	want := browsertest.Eval[string](p, seen)

	browsertest.Open(t, browsertest.Eval[string](p, "location.href")).Wait(seen+" === %q", want)
	p.Do(chromedp.Reload())
	p.Wait(seen+" === %q", want)

	back := func() {
		browsertest.Eval[bool](p, "new Promise(done => { onpopstate = () => done(true); history.back(); })")
	}
	back()
	back()
	p.Wait("$$('.screen').length === 2 && text('#knob').includes('100 ms')")
	back()
	p.Wait("text('.caption h2') === 'P2 misses' && text('#knob').includes('800 ms')")
	back()
	p.Wait("$('#models :checked').value === 'rollback'")
}

func TestTheCommandLinesFlagsOpenThePage(t *testing.T) {
	const args = "duel --model authority,rollback --preset source --ping 30,120 --seed 4"
	p, _ := open(t, "", strings.Fields(args)...)
	p.Click("[data-show=figures]")
	wantMatch(t, p, args)

	const withLog = "duel --model rollback --link lan,../../docs/sample-ping.log"
	p.Go(browsertest.Synclab(t).Web(t, strings.Fields(withLog)...).URL)
	p.Click("[data-show=figures]")
	wantMatch(t, p, withLog)
}

func TestALinkThatAsksTooMuchIsRefused(t *testing.T) {
	secret := writeFile(t, "secret.yaml", "players: [{name: Secret}, {name: Other}]")
	p, server := open(t, "")
	for fragment, want := range map[string]string{
		"scenario=duel&set=duration=1h":                          "may last 10 minutes",
		"scenario=" + url.QueryEscape(secret):                    "a link cannot open a file",
		"scenario=duel&set=P2.link=" + url.QueryEscape(secret):   "may not name a file",
		"scenario=duel&tab=sweep&vary=P2.ping=20,40&matches=400": "2000 matches in all",
		"recording=gone.rec":                                     "open its file again",
		"scenario=duel&seed=-1":                                  "whole number",
	} {
		p.Go(server.URL + "#" + fragment)
		p.WaitText("#problem", want)
	}
	p.Shot("refused")
	p.Click("#problem-reset")
	p.Wait("!$$('#problem').length && !address('set')")

	p.Go(server.URL + "#scenario=spear&model=none&at=x&speed=99&sides=7,7&attack=9.9&tab=other&theme=x&panel=x&unknown=1")
	p.Wait("text('.caption h2') === 'P2 hits P1' && !$$('#problem').length")

	// The last result must not pass for that of another model.
	p.Go(server.URL + "#scenario=spear&model=authority&set=P2.pnig=5")
	p.Wait("text('#problem').includes('pnig') && !text('.caption h2')")
}

func TestWhenTheProgramStopsThePageKeepsWhatWasTyped(t *testing.T) {
	p, server := open(t, "#scenario=spear&panel=editor")
	p.Wait("$('#text').value.includes('name: spear')")
	server.Stop()
	p.WaitText("#stopped", "synclab has stopped")
	p.Click("#text")
	browsertest.Eval[bool](p, "($('#text').setSelectionRange(0, 0), true)")
	p.Type("frame_rate: 30\n")
	p.Wait("address('text').startsWith('frame_rate: 30')")
	p.Shot("stopped")

	listened, _ := url.Parse(server.URL)
	p.WaitText("#stopped", "--listen "+listened.Host)
	browsertest.Synclab(t).Web(t, "--listen", listened.Host)
	p.Wait("!$$('#stopped').length && $('#text').value.startsWith('frame_rate: 30') && $('#scrubber').max < 150")
}
