package clients

import (
	"image"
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

	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/recording"
	"github.com/synclab-dev/synclab/internal/sim"
)

// mirror returns the show that a paused `watch` should have.
func mirror(t *testing.T, command string, at time.Duration, tapes []*recording.Tape) *show {
	t.Helper()
	s, err := (&WatchOptions{At: &at}).cue(tapes)
	if err != nil {
		t.Fatal(err)
	}
	s.sliders, tapes[0].Command = slidersOf(s), "synclab "+command
	return s
}

func TestWindowStepsPicksPlayersEnlargesAndResizes(t *testing.T) {
	const command = "watch brawl --set duration=6s"
	d := openDesk(t, command+" --at 900")
	s := mirror(t, command, 900*ms, recorded(t, "brawl", "duration", "6s"))
	d.awaitPicture(s, small)

	for _, step := range [][2]string{{"Right", "917"}, {"Left", "900"}, {"Left", "883"}} {
		d.press(step[0])
		d.awaitTitle(" " + step[1] + " ms")
	}
	d.press("Tab")
	s.at, s.right = s.frameRate.Span(53), 1
	d.awaitPicture(s, small)

	d.press("shift+Tab")
	d.xdotool("windowsize", d.window, "1440", "810")
	s.left = 2
	d.awaitPicture(s, image.Pt(1440, 810))

	d.mouse(drawn(s, image.Pt(1440, 810)).layout.blocks[rollbackRow].panes[leftPane].field.centre(), "click", "1")
	d.awaitTitle("rollback · P3's screen .*")
	d.press("question")
	s.enlarged, s.focus, s.helping = true, paneName{rollbackRow, 2}, true
	d.awaitPicture(s, image.Pt(1440, 810))
	d.quit("q")
}

func TestWindowPlaysPausesScrubsAndRestarts(t *testing.T) {
	// The match is too long to play to its end while the test waits for something else.
	d := openDesk(t, "watch spear --model rollback --set duration=100s")
	d.awaitTitle("playing · 1× speed")
	d.press("Down")
	d.awaitTitle("playing · 0.5× speed")
	if d.pause() == 0 {
		t.Error("the playhead never moved")
	}
	d.press("Up")
	d.awaitTitle(`paused · 1× speed · \d+ ms`)

	track := newLayout(sizeOf(small), contents{blocks: 1, panes: 3, lanes: 1, sliders: true}).track()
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
	d := openDesk(t, "watch spear --at 1050")
	miss := mirror(t, "watch spear", 1050*ms, recorded(t, "spear"))
	hit := mirror(t, "watch spear --set P2.ping=400ms", 1050*ms, recorded(t, "spear", "P2.ping", "400"))
	for s, want := range map[*show]string{miss: "P2 misses", hit: "P2 hits P1"} {
		if p := drawn(s, small); !strings.Contains(p.read(p.layout.blocks[authorityRow].caption), want) {
			t.Fatalf("%s does not read %q", s.commandLine(), want)
		}
	}
	d.awaitPicture(miss, small)
	track := placeSliders(miss.sliders, 0, 1, drawn(miss, small).layout.sliders, 1)[3].track
	d.mouse(across(track, math.Sqrt(0.8)), "mousedown", "1", "sleep", "0.2")
	d.mouse(across(track, math.Sqrt(0.4)), "mouseup", "1")
	d.awaitPicture(hit, small)
	d.quit("q")
}

func TestWindowPlayMovesThrowsAndRecords(t *testing.T) {
	d := openDesk(t, "play spear --model lockstep --ping 40 --set duration=10m --set P2.script=[] --record mine.rec")
	user, _ := seatedPlayer(recording.NewFeed(builtin(t, "spear"), "", 0), PlayOptions{Overlook: true, Sliders: make([]Slider, 1)}, small)
	at := user.picture.lensFor(user.framing(), user.picture.layout.own.field).show
	d.awaitTitle("lockstep · 0 thrown, 0 hit, 0 taken")
	d.press("3")
	d.awaitTitle("rollback · 0 thrown, 0 hit, 0 taken")

	d.mouse(at(sim.At(0, 140)), "click", "3")
	d.awaitTitle("1 thrown, 1 hit, 0 taken")
	d.mouse(at(sim.At(300, 0)), "click", "1")
	d.await("P1 to walk on its screen", func() bool {
		shot := sheet{canvas: canvas{image: d.screenshot()}}
		return shot.count(pale(seatInk(0), 0.8), around(at(sim.At(200, 0)), vec{30, 30})) > 0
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
	for kind, place := range map[sim.EventKind]sim.Point{sim.Threw: sim.At(0, 140), sim.Moved: sim.At(300, 0)} {
		if !slices.ContainsFunc(events, func(r measure.ConfirmedEvent) bool {
			return r.Kind == kind && r.Seat == 0 && r.Place.Sub(place).Len() < 4*sim.Unit
		}) {
			t.Errorf("no %v at %v among %+v", kind, place, events)
		}
	}
}

// openApart returns a desk at each window of `watch --windows`, and its process.
func openApart(t *testing.T, flags string, count int) (desks []desk, processes []*os.Process) {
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
		desks, processes = append(desks, d), append(processes, process)
	}
	return desks, processes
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
	desks, processes := openApart(t, "--model rollback --set duration=100s", 3)
	var places []box
	for _, d := range desks {
		d.awaitTitle("playing · 1× speed")
		var n []float64
		for _, field := range regexp.MustCompile(`(?m)^(?:X|Y|WIDTH|HEIGHT)=(\d+)`).FindAllStringSubmatch(d.xdotool("getwindowgeometry", "--shell", d.window), -1) {
			value, _ := strconv.ParseFloat(field[1], 64)
			n = append(n, value)
		}
		places = append(places, box{vec{n[0], n[1]}, vec{n[0] + n[2], n[1] + n[3]}})
	}
	checkApart(t, places, vec{math.MaxInt16, math.MaxInt16})

	paused := desks[0].at(desks[0].window).pause()
	for _, d := range desks {
		d.awaitTitle("paused · 1× speed · " + milliseconds(paused))
	}
	desks[1].at(desks[1].window).press("Right")
	desks[1].await("a step in another window", func() bool {
		return desks[0].awaitTitle(`paused .* (\d+ ms)`)[1] != milliseconds(paused)
	})
	desks[2].at(desks[2].window).quit("q")
	checkEnded(t, processes)
}

func TestWindowsEndOnAnInterrupt(t *testing.T) {
	desks, processes := openApart(t, "--model authority,rollback", 2)
	if err := desks[0].cmd.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	desks[0].awaitExit()
	checkEnded(t, processes)
}

func TestWindowsCloseWhenTheirParentIsKilled(t *testing.T) {
	desks, processes := openApart(t, "--model authority,rollback", 2)
	if err := desks[0].cmd.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	for _, process := range processes {
		desks[0].awaitWindows(0, "--pid", strconv.Itoa(process.Pid), "--name", "synclab")
	}
}
