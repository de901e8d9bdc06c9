package recording

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/match"
)

func values(samples []Sample) (all []float64) {
	for _, sample := range samples {
		all = append(all, sample.Value)
	}
	return all
}

func TestATimelineReadsEachFrame(t *testing.T) {
	o := newTimelineObserver(load(t, "spear", "tick_rate", "10", "frame_rate", "10"))
	// P1's world stands still from 1,100 to 1,400 ms, its clock is 7 ms fast, and it sees P2 50 units off.
	for i, drawn := range []time.Duration{800, 900, 900, 900, 900, 1300} {
		at := time.Second + time.Duration(i)*100*ms
		for seat, p2 := range []game.Point{game.At(30, 40), {}} {
			o.Drew(at, game.Seat(seat), &game.View{
				Ready: true, Time: game.Time(0).Add(drawn * ms),
				Bodies: []game.DrawnBody{{Present: true, HP: 1}, {Present: true, HP: 1, Pos: p2}},
				Gauges: game.Gauges{HubClock: game.Time(0).Add(at + 7*ms), RollbackDepth: game.Tick(i)},
			})
		}
	}
	line := o.finish()[0]
	got := [][]Sample{line.ClockErrorMS, line.DrawnLagMS, line.ViewError, line.StalledMS, line.RollbackDepth}
	for i, want := range [][]float64{
		{7, 7, 7, 7, 7, 7}, {200, 200, 300, 400, 500, 200}, {50, 50, 50, 50, 50, 50}, {0, 0, 0, 100, 200, 300}, {0, 1, 2, 3, 4, 5},
	} {
		if !slices.Equal(values(got[i]), want) {
			t.Errorf("line %d: got %v, want %v", i, got[i], want)
		}
	}
}

func TestRollbackDepthIsLevelBetweenSnapshots(t *testing.T) {
	// At 10 Hz, one frame in six follows a snapshot.
	for _, frames := range []int{178, 6003} {
		o := newTimelineObserver(load(t, "spear", "tick_rate", "10", "frame_rate", "60"))
		for i := range frames {
			o.Drew(time.Duration(i)*time.Second/60, 0, &game.View{Ready: true, Gauges: game.Gauges{RollbackDepth: game.Tick(i % 6 / 5 * 3)}})
		}
		if line := values(o.finish()[0].RollbackDepth); len(line) < 20 || len(line) > 80 || slices.Min(line) != 3 {
			t.Errorf("got %v, want a level line at 3", line)
		}
	}
}

func TestThinningKeepsSpikes(t *testing.T) {
	s := series{mostSpans: 100, framesInSpan: 1}
	odd := map[time.Duration]float64{0: math.NaN(), 17: 80, 9999: -5}
	for at := range time.Duration(10_000) {
		s.add(at, odd[at])
	}
	if kept := s.extremes(); len(kept) < 50 || len(kept) > 200 || !slices.Contains(kept, Sample{17, 80}) || !slices.Contains(kept, Sample{9999, -5}) {
		t.Errorf("kept %v", kept)
	}
}

func TestAnOpeningHoldsOnlyWhatFollowsTheFirstPresses(t *testing.T) {
	s := load(t, "duel", "duration", "40s")
	r, all := Record(s, models[0], 1), keepEverything(s, models[0])
	want := slices.DeleteFunc(all.packets, func(p match.Packet) bool {
		return p.Sent < r.Presses[0].At || p.Sent > r.Until || p.PacketInfo.Last == 0 && !p.PacketInfo.State
	})
	if len(want) == 0 || r.Until > 35*time.Second || !slices.Equal(r.Packets, want) {
		t.Errorf("kept %d packets until %v, want %d", len(r.Packets), r.Until, len(want))
	}
	for _, press := range r.Presses {
		for seat, frames := range all.screens {
			first := slices.IndexFunc(frames, func(f frame) bool { return f.Ready && f.Bodies[press.Seat].Shown >= press.Seq })
			if got := press.ShownAt[game.Seat(seat)]; got != frames[first].at {
				t.Errorf("seat %d shows %+v at %v, want %v", seat, press.Press, got, frames[first].at)
			}
		}
	}
}
