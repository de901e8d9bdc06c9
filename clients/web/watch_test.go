package web_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/synclab-dev/synclab/clients/internal/browsertest"
)

func TestMain(m *testing.M) { browsertest.Main(m) }

// open starts the program with arguments, and a browser on its page with a fragment.
func open(t *testing.T, fragment string, args ...string) (*browsertest.Page, browsertest.Server) {
	t.Helper()
	server := browsertest.Synclab(t).Web(t, args...)
	return browsertest.Open(t, server.URL+fragment), server
}

// hashes returns the final hashes of `synclab run`, joined as the page's text helper joins them.
func hashes(t testing.TB, program browsertest.Program, args ...string) string {
	t.Helper()
	var run struct {
		Runs []struct {
			Hash string `json:"final_hash"`
		}
	}
	if err := json.Unmarshal(program.Run(t, append([]string{"run", "--json"}, args...)...), &run); err != nil || len(run.Runs) == 0 {
		t.Fatalf("run %v gave no match: %v", args, err)
	}
	var all []string
	for _, one := range run.Runs {
		all = append(all, one.Hash)
	}
	return strings.Join(all, "|")
}

// wantMatch waits for the page's figures to be those of a command.
func wantMatch(t *testing.T, p *browsertest.Page, args string) {
	t.Helper()
	p.Wait("text('.hash') === %q", hashes(t, browsertest.Synclab(t), strings.Fields(args)...))
}

func writeFile(t *testing.T, name, text string) (path string) {
	t.Helper()
	path = filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

// inked counts the pixels of a canvas that are clearly red, as a hit is drawn.
const inked = `((canvas) => {
	const {data} = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
	let count = 0;
	for (let i = 0; i < data.length; i += 4) count += data[i] > 150 && data[i + 1] < 50 && data[i + 2] < 60;
	return count;
})`

func TestTheFirstScreenIsSimple(t *testing.T) {
	p, server := open(t, "")
	p.WaitText(".caption", "P2 hits P1")
	p.Wait("text('.screen figcaption strong') === %q", "P1's screen|P2's screen")
	p.Wait("$$('.caption p').length === 1 && $$('.slider').length === 1 && text('#toggle') === 'Play'")
	p.Wait("!$$('aside, table, .diagram, #signs').length && document.documentElement.scrollHeight <= innerHeight")
	p.Wait("%s($('.screen canvas')) > 500", inked)
	p.Wait("performance.getEntriesByType('resource').length > 10 && performance.getEntriesByType('resource').every(r => r.name.startsWith(%q))", server.URL)
	p.Shot("first")
}

func TestPickingAScenarioModelAndPreset(t *testing.T) {
	p, _ := open(t, "")
	p.Click("#models [value=authority]")
	p.WaitText(".caption", "P2 misses")
	p.Click("[data-show=world]")
	p.Wait("text('.screen figcaption strong') === %q", "P1's screen|Confirmed world|P2's screen")
	p.Click("#models [value=all]")
	p.Wait("text('.model-name') === 'lockstep|authority|rollback|p2p-rollback' && $$('.screen').length === 12")
	p.Wait("text('.caption h2') === 'P2 hits P1|P2 misses|P2 hits P1|P2 hits P1'")
	p.Shot("side-by-side")

	p.Click("[data-show=figures]")
	p.Set("#scenario", "fight")
	wantMatch(t, p, "fight")
	p.Click("#watch [data-panel=settings]")
	p.Set("#preset", "ggpo")
	wantMatch(t, p, "fight --preset ggpo")
	p.Wait("text('#models label') === 'p2p-rollback'")

	p.Set("#scenario", "brawl")
	p.Click("#models [value=rollback]")
	p.Wait("$$('.screen select').length === 2")
	p.Set(".screen:last-child select", "3")
	p.WaitText("#knob", "P4's ping")
}

func TestPlayPauseStepScrubAndSlowDown(t *testing.T) {
	p, _ := open(t, "#scenario=spear&model=rollback&at=0")
	p.Wait("described('.screen').startsWith('P1 at 0, 0 with health 10')")
	p.Click("#step-on")
	p.Click("#step-on")
	p.Wait("text('#clock') === '34 ms'")
	p.Click("#step-back")
	p.Wait("text('#clock') === '17 ms'")
	p.Do(chromedp.MouseClickXY(p.Place("#scrubber", 0.9, 0.5)))
	p.Wait("described('.screen').startsWith('P1 at 200, 0 with health 9')")

	// played is the match's time over the wall's, across half a second of frames.
	const played = `await new Promise(done => {
		let first;
		addEventListener('synclab-frame', ({detail: {at}, timeStamp}) => {
			first ??= {at, timeStamp};
			if (timeStamp - first.timeStamp > 500) done((at - first.at) / (timeStamp - first.timeStamp));
		});
	})`
	p.Set("#scenario", "duel")
	p.Wait("text('#clock') === '0 ms'")
	p.Click("#toggle")
	p.Wait("text('#toggle') === 'Pause' && Math.abs(%s - 1) < 0.2", played)
	p.Set("#speed", "0.1")
	p.Wait("Math.abs(%s - 0.1) < 0.02", played)
	p.Click("#toggle")
	p.Wait("text('#toggle') === 'Play' && address('at') > 500")
}

func TestSlidersAndSwitchesRunTheMatchAgain(t *testing.T) {
	p, _ := open(t, "#scenario=spear&model=authority&show=figures")
	p.WaitText(".caption", "P2 misses")
	p.Do(chromedp.MouseClickXY(p.Place("#knob input", 0.1, 0.5)))
	p.WaitText(".caption", "P2 hits P1")

	p.Set("#scenario", "duel")
	p.Click("#models [value=rollback]")
	p.Click("#watch [data-panel=settings]")
	command := "duel --model rollback"
	for _, set := range []string{"P1.ping=90", "P1.jitter=12", "P2.loss=7.5", "netcode.hits=present", "netcode.interpolation=120ms"} {
		path, value, _ := strings.Cut(set, "=")
		p.Set("#panel [name='"+path+"']", value)
		command += " --set " + set
		wantMatch(t, p, command)
	}
	p.Click("[name='netcode.predict']")
	wantMatch(t, p, command+" --set netcode.predict=false")
	p.Shot("settings")
	p.Click("#changes button:last-child")
	wantMatch(t, p, command)
	p.Wait("$('[name=\"netcode.predict\"]').checked")
}

func TestTheDiagramKeepsTheClockAndOpensAnAttack(t *testing.T) {
	p, _ := open(t, "#scenario=spear&model=rollback&at=100&show=messages&set=P1.loss=30")
	p.Wait("described('.diagram').startsWith('Messages from 0 ms')")
	early := browsertest.Eval[int](p, "Number(/(\\d+) sent/.exec(described('.diagram'))[1])")
	p.Set("#scrubber", "70")
	p.Wait("/(\\d+) sent/.exec(described('.diagram'))[1] > %d && !described('.diagram').includes(' 0 lost')", early+20)

	p.Click("#watch [data-panel=settings]")
	p.Click("#changes button")
	p.Click("#panel-close")
	p.Wait("described('.diagram').includes(' 0 lost')")
	p.Do(chromedp.MouseClickXY(p.Place(".diagram", 0.07, 0.8)))
	p.Wait("text('#witnesses p strong') === 'The attacker. |The judge. |The target. '")
	p.Wait("text('#witnesses figcaption strong') === %q", "P2's screen|Confirmed world|P1's screen")
	p.WaitText("#witnesses", "where it stood 670 ms earlier")
	// The thrower saw its target stand still, and the target had long gone when it was hurt.
	p.Wait("/^P1 at 0, 0 .*\\|P1 at 4\\d, 0 with health 9.*\\|P1 at \\d\\d, 0 with health 9/.test(described('#witnesses'))")
	p.Shot("testimony")
	p.Key("Escape")
	p.Wait("!$('#testimony').open && !address('attack')")

	p.Set("#scenario", "firefight")
	p.WaitText("#knob", "150 ms")
	p.Click(".look")
	p.WaitText("#witnesses", "Showed the shot")
	before := browsertest.Eval[string](p, "text('#testimony-story')")
	p.Click("#later")
	p.Wait("text('#testimony-story') !== %q", before)
	p.Shot("shot")
}

func TestAPresenterGivesNoVerdictAway(t *testing.T) {
	p, _ := open(t, "#scenario=spear&model=rollback&show=figures,messages")
	p.WaitText(".caption", "P2 hits P1")
	size := browsertest.Eval[float64](p, "parseFloat(getComputedStyle($('.caption h2')).fontSize)")
	p.Click("#present")
	p.Wait("text('.caption h2') === \"Will P2's throw hit?\" && !text('.caption p') && !$$('table, .look').length")
	p.Wait("parseFloat(getComputedStyle($('.caption h2')).fontSize) > %v", 1.4*size)
	p.Wait("$$('#watch canvas').every(canvas => %s(canvas) === 0)", inked)
	p.Shot("question")
	p.Click("#toggle")
	p.WaitText(".caption", "P2 hits P1")
	p.Wait("parseFloat(text('#clock')) >= 913 && %s($('#lanes canvas')) > 0", inked)
	p.Shot("answer")
}

func TestAUsersOwnGame(t *testing.T) {
	program := browsertest.Build(t, "docs/examples/game")
	p := browsertest.Open(t, program.Web(t).URL)
	p.Wait("address('scenario') === 'example' && described('.screen').includes(' at ')")
	p.Click("[data-show=figures]")
	p.Wait("text('.hash') === %q", hashes(t, program, "example", "--model", "rollback"))
	p.Shot("watch")
	p.Click("[data-tab=play]")
	p.Wait("$$('#keys kbd').length && described('#own').includes(' at ')")
}

func TestNamesStayTextInAnyScript(t *testing.T) {
	const markup = "<img src=x>"
	file := writeFile(t, "names.yaml", "name: '<b>bold</b>'\nduration: 2s\nplayers:\n  - {name: 김민준, start: [0, 0]}\n  - {name: '"+markup+"', start: [0, 140], script: [{at: 50ms, throw: [0, 0]}]}\n")
	server := browsertest.Synclab(t).Web(t, file)
	p := browsertest.NewPage(t)
	p.Before(`window.drawn = new Set();
		const {fillText} = CanvasRenderingContext2D.prototype;
		CanvasRenderingContext2D.prototype.fillText = function(text, ...rest) { drawn.add(text); fillText.call(this, text, ...rest); }`)
	p.Go(server.URL)
	p.Click("[data-show=figures]")
	p.Click("#watch [data-panel=settings]")
	p.WaitText(".caption h2", markup+" hits 김민준")
	p.WaitText("#links", markup)
	p.WaitText("#figures", markup)
	p.Wait("[...drawn].some(text => text.includes('김민준')) && !$('#lab img, #lab b') && document.title.startsWith('<b>bold</b>')")
	p.Shot("names")
}
