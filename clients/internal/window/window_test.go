package window

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/synclab-dev/synclab/clients/internal/display"
	"github.com/synclab-dev/synclab/clients/internal/fixture"
	"github.com/synclab-dev/synclab/clients/internal/scene"
	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/game/spear"
	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/recording"
)

func TestWindowStepsPicksPlayersEnlargesAndResizes(t *testing.T) {
	const command = "watch brawl --set duration=6s"
	d := openDriver(t, command+" --grid --at 900")
	m := newMirror(t, command, 900*ms, fixture.Recorded(t, models, "brawl", "duration", "6s"))
	d.awaitPicture(m)

	for _, step := range [][2]string{{"Right", "917"}, {"Left", "900"}, {"Left", "883"}} {
		d.press(step[0])
		d.awaitTitle(" " + step[1] + " ms")
	}
	d.press("Tab")
	d.awaitPicture(m.do(scene.Input{Keys: []scene.Key{scene.KeyArrowLeft, scene.KeyTab}}))

	d.press("shift+Tab")
	d.xdotool("windowsize", d.window, "1440", "810")
	m.Resize(image.Pt(1440, 810))
	d.awaitPicture(m.do(scene.Input{Keys: []scene.Key{scene.KeyTab}, Shift: true}))

	pane := m.Regions().Panes[rollbackRow][0].Centre()
	d.mouse(pane, "click", "1")
	d.awaitTitle("rollback · P3's screen .*")
	d.press("question")
	d.awaitPicture(m.do(scene.Input{Cursor: pane, Clicked: true}, scene.Input{Asked: true}))
	d.quit("q")
}

func TestWindowOpensSimplyAndHasTheGridAndThePresenterAKeyAway(t *testing.T) {
	d := openDriver(t, "watch spear --at 700")
	m := newMirror(t, "watch spear", 700*ms, fixture.Recorded(t, models, "spear"))
	d.awaitPicture(m.do(scene.Input{Keys: []scene.Key{scene.KeyG}}))
	for _, key := range [][2]string{{"3", "Digit3"}, {"p", "P"}, {"g", "G"}} {
		d.press(key[0])
		d.awaitPicture(m.do(scene.Input{Keys: []scene.Key{scene.Key(key[1])}}))
	}
	d.quit("q")
}

func TestWindowPlaysPausesScrubsAndRestarts(t *testing.T) {
	// The match is too long to play to its end while the test waits for something else.
	d := openDriver(t, "watch spear --grid --model rollback --set duration=100s")
	d.awaitTitle("playing · 1× speed")
	d.press("Down")
	d.awaitTitle("playing · 0.5× speed")
	if d.pause() == 0 {
		t.Error("the playhead never moved")
	}
	d.press("Up")
	d.awaitTitle(`paused · 1× speed · \d+ ms`)

	track := newMirror(t, "", 0, fixture.Recorded(t, models, "spear")[rollbackRow:][:1]).Regions().Timeline
	d.mouse(across(track, 0.25), "mousedown", "1")
	d.awaitTitle(` 2[45]\d\d\d ms`)
	d.mouse(across(track, 0.75), "mouseup", "1")
	d.awaitTitle(` 7[45]\d\d\d ms`)
	d.press("shift+n")
	d.awaitTitle(` 50 ms`)
	d.press("l")
	d.awaitTitle(`loop · 1× speed · 50 ms`)

	d.mouse(across(track, 0.75), "click", "1")
	d.awaitTitle(` 7[45]\d\d\d ms`)
	d.press("r")
	d.awaitTitle("playing · loop · 1× speed")
	if at := d.pause(); at > 70*time.Second {
		t.Errorf("after a restart the playhead is at %v", at)
	}
	d.quit("Escape")
}

func TestWindowSliderTurnsTheAuthorityMissIntoAHit(t *testing.T) {
	d := openDriver(t, "watch spear --grid --at 1050")
	miss := newMirror(t, "watch spear", 1050*ms, fixture.Recorded(t, models, "spear"))
	hit := newMirror(t, "watch spear --set P2.ping=400ms", 1050*ms, fixture.Recorded(t, models, "spear", "P2.ping", "400"))
	for m, want := range map[*mirror]string{miss: "P2 misses", hit: "P2 hits P1"} {
		if !m.shows(want, authorityRow) {
			t.Fatalf("the authority caption does not read %q", want)
		}
	}
	d.awaitPicture(miss)
	track := miss.Regions().Sliders[3]
	d.mouse(across(track, math.Sqrt(0.8)), "mousedown", "1", "sleep", "0.2")
	d.mouse(across(track, math.Sqrt(0.4)), "mouseup", "1")
	d.awaitPicture(hit)
	d.quit("q")
}

func TestWindowHoldsTheStickThroughARestartAndDropsItWithTheFocus(t *testing.T) {
	other := openDriver(t, "watch spear --at 0")
	d := openDriver(t, "play fight --model lockstep --ping 20 --set duration=10m --set P2.bot=none")
	d.awaitTitle("0 attacks, 0 hit, 0 taken")
	// Only a fighter that has walked up to the other can hit it.
	d.xdotool("keydown", "d")
	t.Cleanup(func() { d.xdotool("keyup", "d") })
	d.press("4")
	d.awaitTitle("p2p-rollback · 0 attacks, 0 hit, 0 taken")
	d.await("a jab to land", func() bool {
		d.xdotool("key", "j", "sleep", "0.4")
		return !strings.Contains(d.xdotool("getwindowname", d.window), " 0 hit")
	})

	d.press("1")
	d.at(other.window)
	time.Sleep(4 * time.Second)
	d.xdotool("keyup", "d")
	d = d.at(d.window)
	d.xdotool("sleep", "0.2", "key", "j", "sleep", "1")
	d.awaitTitle("1 attack, 0 hit, 0 taken")
}

func TestWindowPlayMovesThrowsAndRecords(t *testing.T) {
	d := openDriver(t, "play spear --model lockstep --ping 40 --set duration=10m --set P2.script=[] --record mine.rec")
	user := scene.NewPlayer(idleGame{recording.NewFeed(fixture.Builtin(t, models, "spear"), "", 0)}, scene.PlayOptions{Overlook: true, Sliders: make([]scene.Slider, 1)})
	user.Resize(small)
	at := user.PixelOf
	d.awaitTitle("lockstep · 0 throws, 0 hit, 0 taken")
	d.press("3")
	d.awaitTitle("rollback · 0 throws, 0 hit, 0 taken")

	d.mouse(at(game.At(0, 140)), "click", "3")
	d.awaitTitle("1 throw, 1 hit, 0 taken")
	d.mouse(at(game.At(300, 0)), "click", "1")
	d.await("P1 to walk on its screen", func() bool {
		pixel := at(game.At(200, 0))
		return d.screenshot().RGBAAt(int(pixel.X), int(pixel.Y+12)) == color.RGBA{0xcc, 0xe2, 0xf1, 0xff} // P1's filling.
	})
	if err := d.cmd.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	d.awaitExit()

	file, err := os.Open(filepath.Join(d.cmd.Dir, "mine.rec"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	tapes, whole, err := recording.Read(file)
	if err != nil || !whole || tapes[len(tapes)-1].Model != "rollback" {
		t.Fatalf("%d tapes, whole %v, %v", len(tapes), whole, err)
	}
	events := tapes[len(tapes)-1].Events
	for action, place := range map[game.Action]game.Point{spear.Throw: game.At(0, 140), spear.Move: game.At(300, 0)} {
		if !slices.ContainsFunc(events, func(r measure.ConfirmedEvent) bool {
			return r.Kind == game.Acted && r.Action == action && r.Seat == 0 && r.Place.Sub(place).Len() < 4*game.Unit
		}) {
			t.Errorf("no %v at %v among %+v", action, place, events)
		}
	}
}

// openApart returns a driver at each window of `watch --windows`, and its process.
func openApart(t *testing.T, flags string, count int) (drivers []driver, processes []*os.Process) {
	t.Helper()
	// A name of its own keeps the search from the windows of any other program.
	name := "apart" + strconv.FormatInt(time.Now().UnixNano(), 36)
	d := start(t, "watch spear --windows --set name="+name+" "+flags)
	for _, d.window = range d.awaitWindows(count, "--name", name) {
		pid, _ := strconv.Atoi(d.xdotool("getwindowpid", d.window))
		process, err := os.FindProcess(pid)
		if err != nil || pid == d.cmd.Process.Pid {
			t.Fatalf("a window belongs to process %d: %v", pid, err)
		}
		drivers, processes = append(drivers, d), append(processes, process)
	}
	return drivers, processes
}

func checkEnded(t *testing.T, processes []*os.Process) {
	t.Helper()
	for _, process := range processes {
		if process.Signal(syscall.Signal(0)) == nil {
			t.Errorf("process %d is left behind", process.Pid)
		}
	}
}

func TestWindowsAreTiledShareAPlayheadAndCloseTogether(t *testing.T) {
	drivers, processes := openApart(t, "--model rollback --set duration=100s", 3)
	var places []display.Box
	for _, d := range drivers {
		d.awaitTitle("playing · 1× speed")
		var n []float64
		for _, field := range regexp.MustCompile(`(?m)^(?:X|Y|WIDTH|HEIGHT)=(\d+)`).FindAllStringSubmatch(d.xdotool("getwindowgeometry", "--shell", d.window), -1) {
			value, _ := strconv.ParseFloat(field[1], 64)
			n = append(n, value)
		}
		places = append(places, display.Box{Low: display.XY(n[0], n[1]), High: display.XY(n[0]+n[2], n[1]+n[3])})
	}
	for i, place := range places {
		if slices.ContainsFunc(places[:i], place.Overlaps) || min(place.Low.X, place.Low.Y) < 0 {
			t.Errorf("the windows overlap or are off the monitor: %v", places)
		}
	}

	stopped := fmt.Sprint(drivers[0].at(drivers[0].window).pause().Milliseconds(), " ms")
	for _, d := range drivers {
		d.awaitTitle("paused · 1× speed · " + stopped)
	}
	drivers[1].at(drivers[1].window).press("Right")
	drivers[1].await("a step in another window", func() bool {
		return drivers[0].awaitTitle(`paused .* (\d+ ms)`)[1] != stopped
	})
	drivers[2].at(drivers[2].window).quit("q")
	checkEnded(t, processes)
}

func TestWindowsEndOnAnInterrupt(t *testing.T) {
	drivers, processes := openApart(t, "--model authority,rollback", 2)
	if err := drivers[0].cmd.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	drivers[0].awaitExit()
	checkEnded(t, processes)
}

func TestWindowsCloseWhenTheirParentIsKilled(t *testing.T) {
	drivers, processes := openApart(t, "--model authority,rollback", 2)
	if err := drivers[0].cmd.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	for _, process := range processes {
		drivers[0].awaitWindows(0, "--pid", strconv.Itoa(process.Pid), "--name", "synclab")
	}
}
