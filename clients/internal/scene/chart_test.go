package scene

import (
	"fmt"
	"image"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/synclab-dev/synclab/clients/internal/fixture"
	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/recording"
	"github.com/synclab-dev/synclab/internal/scenario"
)

func taped(t *testing.T, row int, name string, sets ...string) (*recording.Tape, measure.Result) {
	t.Helper()
	return recording.RecordTape(fixture.Builtin(t, models, name, sets...), models[row], 1)
}

// charted returns the words of a scenario's chart at a time, and its figures.
func charted(tape *recording.Tape, at time.Duration) (string, map[string]float64) {
	r := NewPageReplay([]*recording.Tape{tape}, new(Parts))
	r.Look(at, 0, 1, false)
	r.Chart(0, tape.Chart, Canvas{image.Pt(900, 320), 1})
	return r.parts.surface.read(r.parts.surface.bounds()), r.Figures(0)
}

func wantWords(t *testing.T, words string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(words, want) {
			t.Errorf("%q is not in %q", want, words)
		}
	}
}

func TestTheTicksChartHasTheProfilersFigures(t *testing.T) {
	tape, result := taped(t, authorityRow, "spiral")
	words, uncapped := charted(tape, 5*time.Second)
	wantWords(t, words, "budget 33.3 ms", "70%", "166 ms", fmt.Sprintf("mean %.1f ms", result.Counters["tick_ms.mean"]),
		fmt.Sprintf("maximum %.1f ms, %.0f overruns", result.Counters["tick_ms.max"], result.Counters["overruns"]))
	tape, _ = taped(t, authorityRow, "spiral", "netcode.max_catch_up", "2")
	// A capped pass is three ticks of 46 ms, and at worst a spike of 120.
	if _, capped := charted(tape, 0); capped["silence_ms"] != 258 || uncapped["silence_ms"] < 1500 || capped["behind_ms"] > 258 || uncapped["behind_ms"] < 2000 {
		t.Errorf("with a cap %v, and without %v", capped, uncapped)
	}
}

func TestOnlyWhatMovesByTheTickChangesSpeedWithTheRate(t *testing.T) {
	for _, rate := range []float64{20, 30, 64, 128} {
		tape, _ := taped(t, authorityRow, "per-tick-speed", "tick_rate", fmt.Sprint(rate), "duration", "2s")
		words, figures := charted(tape, 0)
		if math.Abs(figures["by-tick.speed"]-100*rate/30) > 0.1 || math.Abs(figures["by-second.speed"]-100) > 0.1 {
			t.Errorf("at %v Hz: %v", rate, figures)
		}
		wantWords(t, words, fmt.Sprintf("by-tick %.0f, by-second 100", 100*rate/30))
		// A screen draws it from snapshots, a little in the past.
		screen := tape.MomentAt(time.Second).Screens[0]
		if got, want := screen.Bodies[2].Pos.X.Units(), screen.Time.Sub(0).Seconds()*100*rate/30; math.Abs(got-want) > 0.1 {
			t.Errorf("at %v Hz a screen has it at %v, not %v", rate, got, want)
		}
	}
}

// P1 is poisoned for 6 s at 2.5 s, and dies for 2 s at 3.5 s.
func TestTimersRunDownUntilTheyAreCancelled(t *testing.T) {
	tape, _ := taped(t, authorityRow, "timers")
	words, figures := charted(tape, 4600*ms)
	wantWords(t, words, "0 cancelled", "P1 poison end 3.9 s", "P1 respawn 0.9 s", "P2 cooldown P2 refused")
	tape, _ = taped(t, authorityRow, "timers", "rules.poison.cancel_on_death", "true")
	words, cured := charted(tape, 4600*ms)
	if wantWords(t, words, "1 cancelled", "P1 poison end P1 respawn 0.9 s"); figures["P1.poison"] != 5 || cured["P1.poison"] != 2 {
		t.Errorf("%v bites, and %v with the cure", figures["P1.poison"], cured["P1.poison"])
	}
}

func TestTheClockChartTellsFreeFromSnappedFromSteered(t *testing.T) {
	for way, want := range map[string]struct{ drifts, jumps bool }{"free": {true, false}, "snap": {false, true}, "steer": {}} {
		tape, result := taped(t, authorityRow, "free-clock", "netcode.clock_sync", way, "duration", "17s", "tick_rate", "10", "frame_rate", "30")
		_, figures := charted(tape, 0)
		if worst, jump := figures["steady.clock_worst_ms"], figures["steady.clock_jump_ms"]; worst > 50 != want.drifts || jump > 10 != want.jumps {
			t.Errorf("%s is out by up to %v ms, and jumps %v", way, worst, jump)
		}
		samples, sum := clockErrors(tape)[0], 0.0
		for _, sample := range samples {
			sum += math.Abs(sample.Value)
		}
		if mean := sum / float64(len(samples)); math.Abs(mean/result.Players[0].ClockErrorMS-1) > 0.03 {
			t.Errorf("%s: the chart's mean is %v ms and the metric %v", way, mean, result.Players[0].ClockErrorMS)
		}
	}
	for row := range models {
		tape, _ := taped(t, row, "spear", "chart", "clock")
		words, _ := charted(tape, 2*time.Second)
		wantWords(t, words, "request, 400 ms", "reply, 400 ms", "half the round trip, 400 ms")
	}
}

func TestEveryChartIsLegibleInEveryView(t *testing.T) {
	for _, name := range []string{"spiral", "timers", "per-tick-speed", "fast-clock"} {
		tape, _ := taped(t, authorityRow, name)
		for _, chart := range scenario.Charts() {
			for _, tapes := range [][]*recording.Tape{{tape}, {tape, tape, tape, tape}} {
				s, err := NewReplay(tapes, WatchOptions{Chart: chart, At: new(2 * time.Second)})
				if err != nil {
					t.Fatal(err)
				}
				for _, s.simple = range []bool{false, true} {
					checkText(t, &drawn(s, small).surface, s.at)
				}
				s.presenting = true
				drawn(s, LeastSize())
			}
			r := NewPageReplay([]*recording.Tape{tape}, new(Parts))
			r.Chart(0, chart, Canvas{image.Pt(1, 1), 1})
			r.Chart(0, chart, Canvas{image.Pt(360, 320), 1})
			checkText(t, &r.parts.surface, 0)
		}
	}
}

func TestTheScenarioTheFlagAndTheKeyChooseTheChart(t *testing.T) {
	tape, _ := taped(t, authorityRow, "spear", "chart", "clock")
	for asked, want := range map[string]string{"": "clock", "none": "", "ticks": "ticks"} {
		if s, err := NewReplay([]*recording.Tape{tape}, WatchOptions{Chart: asked}); err != nil || s.chart != want {
			t.Errorf("asking for %q: %v", asked, err)
		}
	}
	if _, err := NewReplay([]*recording.Tape{tape}, WatchOptions{Chart: "tick"}); err == nil || !strings.Contains(err.Error(), "ticks") {
		t.Errorf("a misspelt chart gives %v", err)
	}
	s, _ := NewReplay([]*recording.Tape{tape}, WatchOptions{})
	w := NewWatcher(s, WatchOptions{Sliders: slidersOf(s)})
	for _, want := range []string{"distance", "none", "ticks"} {
		w.press(KeyT, false)
		wantWords(t, w.commandLine(), "--chart "+want)
	}
}
