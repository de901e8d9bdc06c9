package web_test

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/synclab-dev/synclab/clients/internal/browsertest"
)

// learner works the lesson page.
type learner struct {
	*browsertest.Page
	t *testing.T
}

// lessonHelpers reads the page. A figure is in the unit that it is shown in, with seconds as milliseconds.
const lessonHelpers = `
window.figure = name => {
	const shown = document.querySelector('#lesson [data-figure="' + name + '"]').innerText;
	return parseFloat(shown) * (/\ss$/.test(shown) ? 1000 : 1);
};
window.pixels = () => [...document.querySelectorAll('#picture canvas')].map(canvas => canvas.toDataURL()).join();`

// newLearner prefers less motion unless it is patient, so that each picture is at once where it would come to rest.
func newLearner(t *testing.T, patient bool) learner {
	t.Helper()
	p := browsertest.NewPage(t)
	if p.Before(lessonHelpers); !patient {
		p.Before(`{ const ask = matchMedia; window.matchMedia = query => ask(query.includes('reduced-motion') ? 'all' : query); }`)
	}
	p.Do(chromedp.EmulateViewport(1280, 860))
	return learner{p, t}
}

// settle waits until the picture is that of the command on show.
func (l learner) settle() {
	l.t.Helper()
	l.Wait("text('#problem') || $('#lesson').ariaBusy === 'false' && $('#picture').dataset.drawn === $('#scrubber').value + ' ' + text('#command')")
	if problem := browsertest.Eval[string](l.Page, "text('#problem')"); problem != "" {
		l.t.Fatal(problem)
	}
	browsertest.Eval[bool](l.Page, "new Promise(done => requestAnimationFrame(() => setTimeout(done, 50, true)))")
}

// choose takes CONTROL=CHOICE.
func (l learner) choose(choice string) {
	l.t.Helper()
	name, value, _ := strings.Cut(choice, "=")
	if browsertest.Eval[bool](l.Page, fmt.Sprintf("$('#controls [name=%s]').type === 'range'", name)) {
		l.Set("#controls [name="+name+"]", value)
	} else {
		l.Click(fmt.Sprintf("#controls [name=%s][value='%s']", name, value))
	}
	l.Wait("address('control.%s') === %q", name, value)
}

func (l learner) wantVerdict(kind, outcome string) {
	l.t.Helper()
	l.Wait("$('.outcome[data-kind=%s]')?.dataset.outcome === %q", kind, outcome)
	l.settle()
}

// wantCommandsFigures runs the command on show, in a folder, and holds the text's figures against those that it prints.
func (l learner) wantCommandsFigures(program browsertest.Program, dir string) {
	l.t.Helper()
	shell := exec.Command("sh", "-c", browsertest.Eval[string](l.Page, "text('#command')")+" --json")
	shell.Dir, shell.Env = dir, append(os.Environ(), "PATH="+filepath.Dir(string(program))+":"+os.Getenv("PATH"))
	output, _ := shell.Output() // A desync exits 1.
	var run struct{ Runs []map[string]any }
	if err := json.Unmarshal(output, &run); err != nil || len(run.Runs) == 0 {
		l.t.Fatalf("%v printed %.200s: %v", shell.Args, output, err)
	}
	printed := map[string]float64{}
	for _, result := range run.Runs {
		flatten(printed, fmt.Sprint(result["model"], ":"), result)
	}
	flatten(printed, "", run.Runs[0])
	checked := 0
	for _, name := range browsertest.Eval[[]string](l.Page, "$$('#lesson [data-figure]').map(span => span.dataset.figure)") {
		if want, isPrinted := printed[name]; isPrinted {
			got, _ := strconv.ParseFloat(browsertest.Eval[string](l.Page, fmt.Sprintf("String(figure(%q))", name)), 64)
			if checked++; !(math.Abs(got-want) <= max(0.5, want/100)) {
				l.t.Errorf("the text has %s as %v, and the command as %v", name, got, want)
			}
		}
	}
	l.t.Logf("%d figures of the text are the command's", checked)
	if strings.Contains(browsertest.Eval[string](l.Page, "text('#lesson [data-figure]')"), "–") {
		l.t.Error("the text lacks a figure")
	}
}

// flatten names a result's numbers as a lesson does.
func flatten(into map[string]float64, prefix string, object map[string]any) {
	for key, value := range object {
		switch value := value.(type) {
		case float64:
			into[prefix+key] = value
		case map[string]any:
			flatten(into, strings.TrimSuffix(prefix+key+".", "counters."), value)
		case []any:
			for _, item := range value {
				if player, ok := item.(map[string]any); ok && key == "players" {
					flatten(into, fmt.Sprint(prefix, player["name"], "."), player)
				}
			}
		}
	}
}

// step is a choice, the outcome that it must have, and what must then be true of the page. The first of a lesson is its guess.
type step struct{ choose, kind, outcome, holds string }

func TestInEachLessonTheMistakeAppearsAndTheCureRemovesIt(t *testing.T) {
	program := browsertest.Synclab(t)
	url, browser := program.Serve(t, "learn").URL, newLearner(t, false)
	browser.Go(url)
	browser.Wait("$$('#chapters a').length === %d", len(lessonSteps))
	browser.Shot("contents")
	for _, name := range browsertest.Eval[[]string](browser.Page, "$$('#chapters a').map(a => a.hash.split('=')[1])") {
		t.Run(name, func(t *testing.T) {
			l, kinds, before := learner{browser.For(t), t}, map[string]bool{}, ""
			l.Go(url + "#lesson=" + name)
			l.settle()
			l.Wait("text('#told') === '' && $$('#guess button').length > 2")
			l.Click("#guess button")
			for i, s := range lessonSteps[name] {
				if s.choose != "" {
					l.choose(s.choose)
				}
				l.wantVerdict(s.kind, s.outcome)
				l.Shot(fmt.Sprint(i, "-", s.outcome))
				l.Wait("%s", s.holds)
				l.wantCommandsFigures(program, t.TempDir())
				after := browsertest.Eval[string](l.Page, "pixels()")
				if after == before {
					t.Errorf("%s leaves the picture as it was", s.choose)
				}
				before, kinds[s.kind] = after, true
			}
			if !kinds["mistake"] || !kinds["cure"] {
				t.Error("the steps lack a mistake or a cure")
			}
		})
	}
}

func TestOneCommandReachesTheSpearLessonWhichPlaysUpToTheMiss(t *testing.T) {
	url, l := browsertest.Synclab(t).Serve(t, "learn", "spear").URL, newLearner(t, true)
	l.Do(chromedp.EmulateViewport(1280, 720))
	l.Go(url)
	l.WaitText("#guess", "Does the spear hit?")
	l.settle()
	l.Shot("guess")
	l.Wait("text('#clock') === '0 ms' && text('#told') === ''")
	l.TabTo("#guess button")
	l.Key("Enter")
	l.Wait("text('#toggle') === 'Pause' && $$('#guess .wrong').length === 1 && text('#guess .right').includes('gets away')")
	l.Wait("text('#toggle') === 'Play' && $('#scrubber').valueAsNumber > 500")
	l.WaitText("#told", "P2's throw took until 450\u00a0ms, so the spear left only in tick 5")
	l.Wait("['#told', '#picture'].map(part => $(part).getBoundingClientRect()).every(box => box.top >= 0 && box.bottom <= innerHeight)")
	l.Shot("missed")

	l.choose("ping=400")
	l.wantVerdict("cure", "in-time")
	l.Go(browsertest.Eval[string](l.Page, "location.href"))
	l.wantVerdict("cure", "in-time")
	l.Click("[rel=next]")
	l.WaitText("#title", "Prediction")
	l.Wait("text('#told') === '' && (history.back(), true)")
	l.wantVerdict("cure", "in-time")
	l.Click("#to-lab")
	l.WaitText(".caption", "P2 hits P1")
	l.Wait("$('.caption a').hash === '#lesson=spear'")
	l.Shot("lab")
	l.Click("#tabs a")
	l.WaitText("#chapters", "Lockstep waits")
}

func TestLessonsInKoreanOnAPhoneAndInTheDark(t *testing.T) {
	url, l := browsertest.Synclab(t).Serve(t, "learn", "8", "--lang", "ko").URL, newLearner(t, false)
	l.Go(url)
	l.Click("#skip")
	l.wantVerdict("mistake", "missed")
	l.Wait("document.documentElement.lang === 'ko' && text('.screens strong') === 'P1의 화면|확정된 월드|P2의 화면' && text('#told').includes('5번 틱')")
	l.WaitText(".screens figcaption", "핑 800 ms")
	l.Shot("ko")
	l.Set("#language", "en")
	l.WaitText("#told", "only in tick 5")
	l.Go(strings.Replace(url, "spear", "server-time", 1) + "&guess=1")
	l.wantVerdict("mistake", "drifts")
	l.Shot("ko-chart")
	light := browsertest.Eval[string](l.Page, "pixels()")
	l.Prefer("dark")
	l.Wait("pixels().length !== %d", len(light))
	l.Shot("dark")

	l.Do(chromedp.EmulateViewport(375, 1700, chromedp.EmulateMobile, chromedp.EmulateTouch))
	page, _, _ := strings.Cut(url, "#")
	for name := range lessonSteps {
		l.Go(page + "#lang=ko&guess=0&lesson=" + name)
		l.settle()
		l.Wait("$$('.outcome').length && document.documentElement.scrollWidth <= 375")
		l.Shot("phone-" + name)
	}
}

func TestATeachersFolderRunsAndItsTextStaysText(t *testing.T) {
	program, dir := browsertest.Synclab(t), t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("../../docs/examples/lessons")); err != nil {
		t.Fatal(err)
	}
	const markup = "<img src=x onerror=alert(1)><script>alert(2)</script>"
	text := "---\nformat: 1\nchapter: " + markup + "\nscenario: spear\nmodel: lockstep\nscreens: P1\n" +
		"controls: {a: {slider: P1.ping, to: 2}}\nlabels: {a: " + markup + "}\n---\n# " + markup + "\n\n" + markup + "\n"
	if err := os.WriteFile(filepath.Join(dir, "2-markup.md"), []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	url, l := program.Serve(t, "learn", filepath.Join(dir, "1-loss.md")).URL, newLearner(t, false)
	l.Go(url)
	l.Click("#skip")
	l.wantVerdict("mistake", "lost")
	l.Shot("lost")
	l.Click("#save")
	l.wantCommandsFigures(program, filepath.Dir(l.Downloaded("walk.yaml")))
	l.choose("resend=repeat")
	l.wantVerdict("cure", "kept")

	l.Click("[rel=next]")
	for _, selector := range []string{"#title", "#place", "#intro", "#controls"} {
		l.WaitText(selector, markup)
	}
	l.Wait("!$('main img, main script')")
	l.Go(strings.Replace(url, "loss", "gone", 1))
	l.Wait("text('#problem').includes('no lesson \"gone\"') && $$('#chapters a').length === 2")
}
