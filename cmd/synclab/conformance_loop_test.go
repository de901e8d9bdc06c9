package main

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/synclab-dev/synclab/authority"
	"github.com/synclab-dev/synclab/internal/match"
	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/recording"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/rollback"
)

// snapshotGaps follows the server's ticks, and the times between its snapshots to the first player.
type snapshotGaps struct {
	match.Observer
	last time.Duration
	gaps []time.Duration
	work []match.Work
}

func (g *snapshotGaps) Worked(work match.Work) { g.work = append(g.work, work) }

func (g *snapshotGaps) Sent(p match.Packet) {
	if p.PacketInfo.State && p.To == 0 && p.Sent > g.last {
		g.gaps, g.last = append(g.gaps, p.Sent-g.last), p.Sent
	}
}

func followLoop(t *testing.T, model netcode.Model, name string, overrides ...string) *snapshotGaps {
	t.Helper()
	s := staged(t, name, overrides...)
	g := &snapshotGaps{Observer: recording.NewRecorder(s, model.Name)}
	if failure := match.Run(s, model, 1, g).Failure; failure != "" {
		t.Fatal(failure)
	}
	return g
}

// A tick of 25 ms at 60 Hz lets one and a half more fall due, so each pass is half as long again as the last.
func TestWithNoCapEachBatchIsLongerThanTheLast(t *testing.T) {
	under(t, serverModels(), func(t *testing.T, model netcode.Model) {
		gaps := followLoop(t, model, "overload", "server.batch=true", "netcode.max_catch_up=1000").gaps
		if slices.Max(gaps) < 2*time.Second {
			t.Fatalf("the gaps between snapshots were %v", gaps)
		}
		for i, gap := range gaps[:len(gaps)-1] {
			if gap > 100*ms && !near(gaps[i+1], gap*3/2, 26*ms) {
				t.Errorf("a gap of %v follows one of %v", gaps[i+1], gap)
			}
		}
		for want, overrides := range map[time.Duration][]string{
			75 * ms: {"server.batch=true", "netcode.max_catch_up=2"}, 25 * ms: {"netcode.max_catch_up=1000"},
		} {
			if longest := slices.Max(followLoop(t, model, "overload", overrides...).gaps[1:]); longest != want {
				t.Errorf("with %v the longest gap is %v, not %v", overrides, longest, want)
			}
		}
	})
}

func TestATicksCostGrowsWithItsWorkAndSpikes(t *testing.T) {
	work := followLoop(t, authority.Model(), "spiral").work
	for tick, want := range map[int]match.Cost{
		30:  {Input: 2 * ms, Update: 14 * ms, Output: 2 * ms},
		60:  {Input: 2 * ms, Update: 14 * ms, Output: 2 * ms, Spike: 120 * ms},
		150: {Input: 2 * ms, Update: 42 * ms, Output: 2 * ms},
	} {
		if got := work[tick-1]; got.Cost != want || work[tick].At < got.At+want.Total() {
			t.Errorf("tick %d is %+v, not %+v, and the next began at %v", tick, got, want, work[tick].At)
		}
	}
}

func TestEachStagedMistakeHasItsCure(t *testing.T) {
	for _, c := range []struct {
		scenario, cure string
		figure         func(p []measure.Player) float64
		wrong, right   float64
	}{
		{"spiral", "netcode.max_catch_up=2", func(p []measure.Player) float64 { return min(p[0].StallMS, 5000) }, 5000, 0},
		{"timers", "rules.poison.cancel_on_death=true", func(p []measure.Player) float64 { return float64(p[0].HP) }, 1, 4},
		{"fast-clock", "netcode.cooldowns=server", func(p []measure.Player) float64 { return float64(p[1].Refused + p[0].Refused) }, 0, 5},
		{"free-clock", "netcode.clock_sync=steer", func(p []measure.Player) float64 { return min(math.Floor(p[0].ClockErrorMS/5), 10) }, 10, 0},
		{"behind-wall", "netcode.max_rewind=100ms", func(p []measure.Player) float64 { return float64(p[0].Deaths * p[0].CoverHits) }, 1, 0},
	} {
		model := authority.Model()
		if !staged(t, c.scenario).AppliesTo(model.Name) {
			model = rollback.Model()
		}
		wrong, right := c.figure(measure.Run(staged(t, c.scenario), model, 1).Players), c.figure(measure.Run(staged(t, c.scenario, c.cure), model, 1).Players)
		if wrong != c.wrong || right != c.right {
			t.Errorf("%s gives %v, and with %s %v; want %v and %v", c.scenario, wrong, c.cure, right, c.wrong, c.right)
		}
	}
}
