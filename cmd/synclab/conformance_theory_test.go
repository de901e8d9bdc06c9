package main

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netcode"
)

// Formulas are the independent answer to what the packets give. They hold on average over
// the phases of ticks and frames, and each slack is less than the smallest term that it guards.
const (
	theoryRate    = game.Rate(128)
	theoryTick    = time.Second / time.Duration(theoryRate)
	theoryFrame   = time.Second / 60
	interpolation = 13 * theoryTick // 100 ms, rounded up.

	timingSlack = ms
	peekSlack   = theoryTick / 2
)

func wholeTicks(d time.Duration) time.Duration { return theoryRate.Span(theoryRate.Ticks(d)) }

// pacing is a scenario in which two players turn round at intervals that meet every phase of a tick and of a frame.
func pacing() string {
	const turns, interval = 64, 403_170 * time.Microsecond
	var script strings.Builder
	for turn := range turns {
		fmt.Fprintf(&script, "{at: %dms, move: [%d, 0]}, ", (time.Second + time.Duration(turn)*interval).Milliseconds(), turn%2*1000)
	}
	return fmt.Sprintf("duration: 28s\nplayers:\n  - {start: [400, 0], script: [%s]}\n  - {start: [600, 0], script: [%[1]s]}\n", &script)
}

func theoretical(t *testing.T, source string, first, second time.Duration, sets ...string) *scenario.Scenario {
	t.Helper()
	return staged(t, source, append([]string{
		"tick_rate=128", "netcode.interpolation=100ms", "P1.ping=" + first.String(), "P2.ping=" + second.String(),
	}, sets...)...)
}

func duration(milliseconds float64) time.Duration { return time.Duration(milliseconds * float64(ms)) }

func TestResponseTimesAgreeWithTheory(t *testing.T) {
	t.Parallel()
	// A peer's press waits for its tick to end. The server's runs from the start of the tick in which it came.
	peer := func(delay time.Duration) time.Duration { return wholeTicks(delay) + theoryTick/2 }
	auto := func(path time.Duration) time.Duration { return wholeTicks(path + theoryTick/2) }
	for _, c := range []struct {
		model, set string
		ready      func(mine, path time.Duration) time.Duration
	}{
		{"lockstep", "netcode.input_delay=auto", func(_, path time.Duration) time.Duration { return peer(auto(path)) }},
		{"lockstep", "netcode.input_delay=400ms", func(_, _ time.Duration) time.Duration { return peer(400 * ms) }},
		{"authority", "netcode.resend=true", func(mine, _ time.Duration) time.Duration { return mine + interpolation - theoryTick/2 }},
		{"rollback", "netcode.moves=backdate", func(_, _ time.Duration) time.Duration { return 0 }},
		{"rollback", "netcode.moves=lead", func(_, _ time.Duration) time.Duration { return 0 }},
		{"p2p-rollback", "netcode.input_delay=auto", func(_, path time.Duration) time.Duration { return peer(max(auto(path)-wholeTicks(133*ms), 0)) }},
		{"p2p-rollback", "netcode.input_delay=200ms", func(_, _ time.Duration) time.Duration { return peer(200 * ms) }},
	} {
		for _, pings := range [][2]time.Duration{{0, 0}, {20 * ms, 200 * ms}, {300 * ms, 240 * ms}} {
			s := theoretical(t, pacing(), pings[0], pings[1], c.set)
			for seat, player := range perform(t, s, modelNamed(c.model), 1).Players {
				got, want := duration(player.ResponseMS.Mean), c.ready(pings[seat], (pings[0]+pings[1])/2)+theoryFrame/2
				if t.Logf("%s, %s, %v: %s responds in %v, theory %v", c.model, c.set, pings, player.Name, got, want); !near(got, want, timingSlack) || player.ResponseMS.N < 60 {
					t.Errorf("that is too far out, or %d presses too few", player.ResponseMS.N)
				}
			}
		}
	}
}

// disputes plays some long duels between immortals on equal links, and counts per confirmed hit.
func disputes(t *testing.T, model string, ping time.Duration, sets ...string) (denied, surprises float64) {
	t.Helper()
	s := theoretical(t, "duel", ping, ping, append([]string{"rules.hp=1000", "netcode.max_rewind=1s"}, sets...)...)
	hits := 0.0
	for seed := range uint64(6) {
		for _, player := range measure.Run(s, modelNamed(model), seed).Players {
			hits, denied, surprises = hits+float64(player.Hits), denied+float64(player.DeniedHits), surprises+float64(player.SurpriseHits)
		}
	}
	if t.Logf("%s %v at %v: %v hits, %v denied, %v surprises", model, sets, ping, hits, denied, surprises); hits < 20 {
		t.Fatal("too few hits to tell")
	}
	return denied / hits, surprises / hits
}

func TestScreensThatShowOnlyTheTruthNeverDisputeAHit(t *testing.T) {
	t.Parallel()
	for _, model := range []string{"lockstep", "authority"} {
		if denied, surprises := disputes(t, model, 200*ms); denied+surprises > 0 {
			t.Fail()
		}
	}
}

func TestARewindDeniesNoHitAndTheVictimPays(t *testing.T) {
	t.Parallel()
	for _, policy := range []string{"netcode.spear=catch-up", "netcode.spear=full"} {
		deniedNear, surprisesNear := disputes(t, "rollback", 20*ms, policy)
		deniedFar, surprisesFar := disputes(t, "rollback", 300*ms, policy)
		if deniedNear+deniedFar > 0 || surprisesFar <= surprisesNear {
			t.Errorf("%s should deny nothing, and surprise more as ping grows", policy)
		}
	}
	if denied, _ := disputes(t, "rollback", 300*ms, "netcode.spear=none"); denied == 0 {
		t.Error("without a rewind some hits should be denied")
	}
}

func TestPeersDisputeMoreHitsUntilThePathFillsTheWindow(t *testing.T) {
	t.Parallel()
	count := func(ping time.Duration, sets ...string) float64 {
		denied, surprises := disputes(t, "p2p-rollback", ping, sets...)
		return denied + surprises
	}
	short, filled, beyond, widened := count(10*ms), count(130*ms), count(400*ms), count(400*ms, "netcode.max_prediction=500ms")
	if filled <= short || beyond > 2*filled || widened <= beyond {
		t.Fail()
	}
}

// A depth includes the tick of the command that is replayed.
func TestRollbackDepthAgreesWithTheory(t *testing.T) {
	t.Parallel()
	const path = 160 * ms
	// A move is replayed on each frame until the snapshot of its tick comes, so at half that age on average.
	untilAnswered := func(wait time.Duration) time.Duration { return (wait+theoryTick/2)/2 + theoryTick }
	for _, c := range []struct {
		model, set string
		depth      func(mine time.Duration) time.Duration
	}{
		{"p2p-rollback", "netcode.input_delay=0", func(time.Duration) time.Duration { return wholeTicks(path) }},
		{"p2p-rollback", "netcode.input_delay=60ms", func(time.Duration) time.Duration { return wholeTicks(path) - wholeTicks(60*ms) }},
		{"rollback", "netcode.moves=backdate", untilAnswered},
		{"rollback", "netcode.moves=lead", func(mine time.Duration) time.Duration { return untilAnswered(mine + theoryTick) }},
	} {
		pings := [2]time.Duration{path / 2, path * 3 / 2}
		s := theoretical(t, pacing(), pings[0], pings[1], "netcode.max_prediction=500ms", c.set)
		for seat, player := range perform(t, s, modelNamed(c.model), 1).Players {
			got, want := time.Duration(player.Counters["rollback_depth"]*float64(theoryTick)), c.depth(pings[seat])
			if t.Logf("%s, %s: %s rolls back %v, theory %v", c.model, c.set, player.Name, got, want); !near(got, want, timingSlack) {
				t.Error("that is too far out")
			}
		}
	}
}

func TestAClientThatNeverMovesReplaysNothing(t *testing.T) {
	p := perform(t, staged(t, "spear"), modelNamed("rollback"), 1)
	for seat, moves := range []bool{true, false} {
		drawn := slices.ContainsFunc(p.frames[seat], func(f shownFrame) bool { return f.Gauges.RollbackDepth > 0 })
		if depth := p.Players[seat].Counters["rollback_depth"]; depth > 0 != moves || drawn != moves {
			t.Errorf("%s has a depth of %v; a frame shows one: %v", p.Players[seat].Name, depth, drawn)
		}
	}
}

// peekersAdvantage is the mean over starts that are spread through a tick, as one match is up to half a tick out.
func peekersAdvantage(t *testing.T, model netcode.Model, peeker, holder time.Duration, set string) (mean time.Duration) {
	const starts = 8
	for start := range starts {
		s := theoretical(t, "peek", peeker, holder, "frame_rate=240", "netcode.max_rewind=1s", set,
			"duration=1400ms", "P1.start=[100, 100]", fmt.Sprintf("P1.script.1.at=%dms", 100+start))
		result := measure.Run(s, model, uint64(start))
		advantage, found := result.Figure(0, "peekers_advantage_ms")
		if !found {
			t.Fatal("the first hit never changed hands")
		}
		mean += duration(advantage) / starts
	}
	return mean
}

func TestAPeekWithNoLineOfSightHasNoAdvantage(t *testing.T) {
	p := perform(t, staged(t, "peek", "P1.script=none", "duration=2s"), models()[0], 1)
	if _, found := p.Figure(0, "peekers_advantage_ms"); found || len(p.Warnings) != 1 {
		t.Errorf("it has one, or warns %q", p.Warnings)
	}
}

func TestPeekersAdvantageAgreesWithTheory(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		model, set string
		advantage  func(peeker, holder time.Duration) time.Duration
	}{
		{"lockstep", "netcode.resend=true", func(_, _ time.Duration) time.Duration { return 0 }},
		{"authority", "netcode.resend=true", func(peeker, holder time.Duration) time.Duration { return holder - peeker }},
		{"rollback", "netcode.moves=lead", func(_, holder time.Duration) time.Duration { return holder + interpolation + theoryTick }},
		{"rollback", "netcode.moves=backdate", func(peeker, holder time.Duration) time.Duration { return holder + interpolation - peeker/2 }},
	} {
		for _, pings := range [][2]time.Duration{{40 * ms, 160 * ms}, {200 * ms, 80 * ms}} {
			got, want := peekersAdvantage(t, modelNamed(c.model), pings[0], pings[1], c.set), c.advantage(pings[0], pings[1])
			if t.Logf("%s, %s, %v: %v, theory %v", c.model, c.set, pings, got, want); !near(got, want, peekSlack) {
				t.Error("that is too far out")
			}
		}
	}
}
