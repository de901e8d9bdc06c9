package web_test

import (
	"bytes"
	"image/gif"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/synclab-dev/synclab/clients/internal/browsertest"
)

const shortDuel = "name: short\nduration: 5s\nplayers:\n  - {name: P1, start: [300, 500], bot: {}}\n  - {name: P2, start: [600, 500], bot: {}, link: {ping: 90ms}}\n"

func read(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestTheEditorShowsAnErrorAtItsLine(t *testing.T) {
	p, _ := open(t, "#scenario=spear&model=rollback&panel=editor&show=figures")
	p.Wait("$('#text').value.includes('# the round trip to the hub')")
	p.Click("#text")
	browsertest.Eval[bool](p, "($('#text').select(), true)")
	p.Type(strings.Replace(shortDuel, "90ms", "slow", 1))
	p.WaitText("#verdict", "Line 5: ")
	p.Wait("text('#numbers') === '1\\n2\\n3\\n4\\n✕\\n6' && $$('#bad-line').length")
	p.Shot("error")
	p.Do(chromedp.Reload())
	p.Click("#go-to-line")
	p.Wait("getSelection().toString().includes('ping: slow')")

	p.Type("  - {name: P2, start: [600, 500], bot: {}, link: {ping: 90ms}}")
	wantMatch(t, p, writeFile(t, "short.yaml", shortDuel)+" --model rollback")
	p.Wait("!$$('#bad-line').length")
	p.Click("#revert")
	wantMatch(t, p, "spear --model rollback")
}

func TestDroppingALogAScenarioAndARecording(t *testing.T) {
	log, err := filepath.Abs("../../docs/sample-ping.log")
	if err != nil {
		t.Fatal(err)
	}
	p, _ := open(t, "#scenario=duel&model=rollback&show=figures")
	p.Drop(log, ".screen[data-player=P1]")
	p.WaitText("#problem", "P1's link now replays sample-ping.log")
	wantMatch(t, p, "duel --model rollback --set P1.link="+log)
	p.Do(chromedp.Reload())
	wantMatch(t, p, "duel --model rollback --set P1.link="+log)

	p.Drop(writeFile(t, "notes.txt", "nothing of use"), ".screen")
	p.WaitText("#problem", "notes.txt: ")
	p.Click("#problem-close")
	file := writeFile(t, "short.yaml", "\ufeff"+strings.ReplaceAll(shortDuel, "\n", "\r\n"))
	p.Drop(file, ".screen")
	wantMatch(t, p, file+" --model rollback")

	recorded := filepath.Join(t.TempDir(), "spear.rec")
	browsertest.Synclab(t).Run(t, "run", "spear", "--model", "lockstep,authority", "--record", recorded)
	p.Click("#open")
	p.Do(chromedp.SetUploadFiles(chromedp.CSS("#file"), []string{recorded}))
	p.Wait("text('#models label') === 'lockstep|authority|Side by side' && !$$('.slider').length")
	p.Click("#models [value=authority]")
	p.WaitText(".caption", "P2 misses")

	p.Go(browsertest.Synclab(t).Web(t, recorded).URL)
	p.WaitText(".caption", "P2 waited 763 ms")
}

func TestASweepHasProgressCancelAndPointsToWatch(t *testing.T) {
	file := writeFile(t, "short.yaml", shortDuel)
	p, _ := open(t, "", file)
	p.Click("[data-tab=sweep]")
	p.Wait("$('#vary-path').value === 'P2.ping'")
	p.Set("#vary-path", "duration")
	p.Set("#vary-values", "5m,6m")
	p.Set("#matches", "200")
	p.Click("#run")
	p.Wait("$$('#progress').length && $('#progress').value > 0")
	p.Click("#cancel")
	p.WaitText("#sweep-status", "Stopped after")
	p.Wait("await (said => new Promise(done => setTimeout(() => done(said === text('#sweep-status')), 1000)))(text('#sweep-status'))")

	p.Set("#vary-path", "P2.ping")
	p.Set("#vary-values", "20,300")
	p.Set("#matches", "5")
	p.Click("#run")
	p.WaitText("#sweep-status", "40 of 40 matches")
	p.Shot("plot")
	const points = "$$('.point title, .point').map(point => point.textContent).join()"
	played := browsertest.Eval[string](p, points)
	p.Click(".panel:last-child .series-1 .point:last-child .marker")
	p.Click("[data-show=figures]")
	wantMatch(t, p, file+" --model authority --set P2.ping=300")

	// The command's folder has the same figures, from the command line and from Open.
	out := filepath.Join(t.TempDir(), "out")
	browsertest.Synclab(t).Run(t, "sweep", file, "--vary", "P2.ping=20,300", "--matches", "5", "--out", out)
	p.Click("#open")
	p.Do(chromedp.SetUploadFiles(chromedp.CSS("#folder"), []string{out}))
	p.Wait("address('folder') === 'short' && "+points+" === %q", played)
	p.Go(browsertest.Synclab(t).Web(t, out).URL)
	p.Wait("$$('.point').length > 20 && "+points+" === %q", played)
	p.TabTo(".series-2 .point")
	p.Key("Enter")
	p.Click("[data-show=figures]")
	wantMatch(t, p, file+" --model rollback --set P2.ping=20")
}

func TestSavingAPNGAGIFAndTheCommand(t *testing.T) {
	p, _ := open(t, "#scenario=spear&model=rollback&at=900&set=P1.ping=300ms&set=netcode.pacing=wait&speed=2&panel=editor")
	p.Wait("$('#text').value.includes('duration: 3s')")
	p.Set("#text", strings.Replace(browsertest.Eval[string](p, "$('#text').value"), "[200, 0]", "[200, 60]", 1))
	p.Wait("/^P1 at \\d+, [1-9]/.test(described('.screen'))")
	p.Click("#share")
	p.WaitText("#command-note", "spear.yaml")
	p.Shot("share")
	for _, button := range []string{"#save-text", "#save-png", "#save-gif"} {
		p.Click(button)
	}
	movie, err := gif.DecodeAll(bytes.NewReader(read(t, p.Downloaded("spear.gif"))))
	if err != nil || len(movie.Image) < 10 {
		t.Errorf("the GIF is not a film: %v", err)
	}

	shell := exec.Command("sh", "-c", browsertest.Eval[string](p, "$('#command').value")+" --export again.png")
	shell.Dir = filepath.Dir(p.Downloaded("spear.yaml"))
	shell.Env = append(os.Environ(), "PATH="+filepath.Dir(string(browsertest.Synclab(t))))
	if said, err := shell.CombinedOutput(); err != nil {
		t.Fatalf("%v: %v: %s", shell.Args, err, said)
	}
	if !bytes.Equal(read(t, p.Downloaded("spear.png")), read(t, p.Downloaded("again.png"))) {
		t.Errorf("%v draws another picture than the page saved", shell.Args)
	}
}
