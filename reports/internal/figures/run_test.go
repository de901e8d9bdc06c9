package figures

import (
	"bytes"
	"image/png"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/match"
	"github.com/synclab-dev/synclab/internal/recording"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/reports/internal/reporttest"
)

const ms = time.Millisecond

func recordAll(s *scenario.Scenario) []*recording.Recording {
	var recordings []*recording.Recording
	for _, model := range reporttest.Catalog.Models {
		recordings = append(recordings, recording.Record(s, model, 1))
	}
	return recordings
}

func TestPlotRunWritesEveryFigure(t *testing.T) {
	s := reporttest.Parse(t, reporttest.OneThrow)
	s.Players[0].Name = "<a>\x1b"
	dir := filepath.Join(t.TempDir(), "new")
	files, err := PlotRun(dir, recordAll(s))
	if err != nil {
		t.Fatal(err)
	}
	var want []string
	for _, name := range []string{"messages", "messages-lockstep", "messages-authority", "timeline"} {
		want = append(want, filepath.Join(dir, name+".png"), filepath.Join(dir, name+".svg"))
		if _, err := png.Decode(bytes.NewReader(reporttest.ReadFile(t, dir, name+".png"))); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
	if !slices.Equal(files, want) {
		t.Errorf("wrote %v, want %v", files, want)
	}
	reporttest.WantAll(t, reporttest.SVGText(t, reporttest.ReadFile(t, dir, "messages.svg")), "lockstep", "authority", "hub", "spear hits <a>\ufffd")
	authority := reporttest.SVGText(t, reporttest.ReadFile(t, dir, "messages-authority.svg"))
	reporttest.WantAll(t, authority, "tick 5: P2's throw (will miss)", "presses move", "sees own throw", "sees P2's throw")
	reporttest.WantNone(t, authority, "lockstep", "spear hits")
	reporttest.WantAll(t, reporttest.SVGText(t, reporttest.ReadFile(t, dir, "timeline.svg")), "clock error", "behind true time", "view error", "stalled", "rollback depth")
}

func TestPlotRunReplacesOnlyItsOwnFigures(t *testing.T) {
	recordings := recordAll(reporttest.Parse(t, "{duration: 1s, players: [{}, {}]}"))[:1]
	dir := t.TempDir()
	for range 2 {
		if _, err := PlotRun(dir, recordings); err != nil {
			t.Fatal(err)
		}
	}
	reporttest.WantAll(t, reporttest.SVGText(t, reporttest.ReadFile(t, dir, "messages.svg")), "nobody pressed anything")

	dir = t.TempDir()
	reporttest.WriteFile(t, filepath.Join(dir, "timeline.png"), []byte("mine"))
	_, err := PlotRun(dir, recordings)
	reporttest.WantError(t, err, "timeline.png", "not an earlier figure", "move it")
	if got := reporttest.Contents(t, dir); len(got) != 1 || got["timeline.png"] != "mine" {
		t.Errorf("the folder now holds %d files", len(got))
	}
}

func TestArrowsFollowEachPress(t *testing.T) {
	type hop struct {
		owner, from, to game.Seat
		state           bool
	}
	const hub = netcode.Hub
	relayed := []hop{{0, 0, hub, false}, {0, hub, 1, false}, {1, 1, hub, false}, {1, hub, 0, false}}
	answered := []hop{{0, 0, hub, false}, {0, hub, 0, true}, {0, hub, 1, true}, {1, 1, hub, false}, {1, hub, 0, true}, {1, hub, 1, true}}
	for i, r := range recordAll(reporttest.Parse(t, reporttest.OneThrow)) {
		var got []hop
		for _, a := range newMessageDiagram(r, []game.Seat{0, 1}).arrows {
			got = append(got, hop{a.owner, a.From, a.To, a.PacketInfo.State})
			if a.PacketInfo.State && a.PacketInfo.Tick != []game.Tick{3, 5}[a.owner] {
				t.Errorf("P%d's command is answered by the state of tick %d", a.owner+1, a.PacketInfo.Tick)
			}
		}
		if want := [][]hop{relayed, answered}[i]; !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", r.Result.Model, got, want)
		}
	}
}

func TestOnlyTheFirstCopyToArriveIsDrawn(t *testing.T) {
	e := messageDiagram{Recording: &recording.Recording{}}
	// Five are lost, one is overtaken, one more is lost, and then two arrive.
	for i, arrival := range []time.Duration{0, 0, 0, 0, 0, 150, 0, 120, 130} {
		e.Packets = append(e.Packets, match.Packet{To: netcode.Hub, Sent: time.Duration(i) * 10 * ms, Arrival: arrival * ms, Lost: arrival == 0})
	}
	e.deliver(0, 0, netcode.Hub, func(*match.Packet) bool { return true })
	var sent []time.Duration
	for _, a := range e.arrows {
		sent = append(sent, a.Sent/ms)
	}
	if want := []time.Duration{0, 10, 20, 70}; !slices.Equal(sent, want) {
		t.Errorf("drew those sent at %d ms, want %d", sent, want)
	}
}

func TestALongMatchShowsItsStart(t *testing.T) {
	crowd := reporttest.Skirmish + strings.Repeat("  - {bot: {}, link: {ping: 60}}\n", 14)
	for _, text := range []string{reporttest.Skirmish, crowd} {
		recordings := recordAll(reporttest.Parse(t, text))
		reporttest.WantAll(t, reporttest.SVGText(t, svgOf(t, messagesFigure(recordings))), "lockstep: the first ", "authority: the first ")
		if window := timeWindow([]*messageDiagram{newMessageDiagram(recordings[1], []game.Seat{0, 1})}); window.High > 2000 {
			t.Errorf("the window is %v ms", window)
		}
	}
}

func TestTheStallLineEndsAtTheMetric(t *testing.T) {
	s := reporttest.Parse(t, reporttest.Skirmish+"faults: [{at: 500ms, for: 400ms, node: P2, outage: both}, {at: 2s, for: 200ms, node: P1, freeze: true}]")
	r := recordAll(s)[0]
	for seat, player := range r.Result.Players {
		line := r.Timelines[seat].StalledMS
		if got := line[len(line)-1].Value; player.StallMS < 200 || math.Abs(got-player.StallMS) > 0.01 {
			t.Errorf("%s's line ends at %v ms, and its stall_ms is %v", player.Name, got, player.StallMS)
		}
	}
}

func TestTheTimelineTellsSnappingFromSteering(t *testing.T) {
	words := func(mode string) string {
		s := reporttest.Parse(t, reporttest.Skirmish+"netcode: {clock_sync: "+mode+"}", scenario.Override{Path: "P2.jitter", Value: "30"})
		return reporttest.SVGText(t, svgOf(t, timelineFigure(recordAll(s)[1:])))
	}
	reporttest.WantAll(t, words("steer"), "clock_sync: steer", "never ran backwards")
	snap := words("snap")
	reporttest.WantAll(t, snap, "clock_sync: snap", "ran backwards")
	reporttest.WantNone(t, snap, "never")
}

func TestACommandTakesItsDirectPathUnlessThatIsDead(t *testing.T) {
	// The relay is the quicker way.
	for loss, want := range map[string][][2]game.Seat{"0": {{1, 0}}, "100": {{1, netcode.Hub}, {netcode.Hub, 0}}} {
		s := reporttest.Parse(t, reporttest.Counting+"paths: [{between: [P1, P2], link: {ping: 100, loss: "+loss+"}}]")
		var got [][2]game.Seat
		for _, a := range newMessageDiagram(recordAll(s)[0], []game.Seat{0, 1}).arrows {
			if !a.Lost {
				got = append(got, [2]game.Seat{a.From, a.To})
			}
		}
		if !slices.Equal(got, slices.Repeat(want, 3)) {
			t.Errorf("with a loss of %s%%, three presses went %v, want %v for each", loss, got, want)
		}
	}
}

func TestDepthsAreDrawnForTheModelsThatRolledBack(t *testing.T) {
	recordings := recordAll(reporttest.Parse(t, reporttest.Counting))
	recordings[1].Result.Players[1].RollbackDepths = []int{0, 0, 3, 0, 0, 0, 1}
	words := reporttest.SVGText(t, svgOf(t, depthsFigure(thatRolledBack(recordings))))
	reporttest.WantAll(t, words, "game: count", "authority", "P1: none", "P2: 4 rollbacks, mean 3, deepest 6")
	reporttest.WantNone(t, words, "lockstep")
}
