package main

import (
	"testing"
	"time"

	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/netcode"
	"github.com/synclab-dev/synclab/internal/scenario"
)

// Formulas are the independent answer to what the packets give. Ticks are short and
// interpolation long here, so that a formula with a term missing would fail.
const (
	interpolation = 100 * ms
	theoryTick    = time.Second / 128
	theorySlack   = 2*theoryTick + time.Second/60
)

func theoretical(t *testing.T, source string, first, second time.Duration, sets ...string) *scenario.Scenario {
	t.Helper()
	return staged(t, source, append([]string{
		"tick_rate=128", "netcode.interpolation=100ms", "P1.ping=" + first.String(), "P2.ping=" + second.String(),
	}, sets...)...)
}

func duration(milliseconds float64) time.Duration { return time.Duration(milliseconds * float64(ms)) }

func TestResponseTimesAgreeWithTheory(t *testing.T) {
	const window = 133 * ms
	for _, c := range []struct {
		model, set string
		response   func(mine, path time.Duration) time.Duration
	}{
		{"lockstep", "netcode.input_delay=auto", func(_, path time.Duration) time.Duration { return path }},
		{"lockstep", "netcode.input_delay=400ms", func(_, _ time.Duration) time.Duration { return 400 * ms }},
		{"authority", "netcode.resend=true", func(mine, _ time.Duration) time.Duration { return mine + interpolation }},
		{"rollback", "netcode.moves=backdate", func(_, _ time.Duration) time.Duration { return 0 }},
		{"rollback", "netcode.moves=lead", func(_, _ time.Duration) time.Duration { return 0 }},
		{"p2p-rollback", "netcode.input_delay=auto", func(_, path time.Duration) time.Duration { return max(path-window, 0) }},
		{"p2p-rollback", "netcode.input_delay=200ms", func(_, _ time.Duration) time.Duration { return 200 * ms }},
	} {
		for _, pings := range [][2]time.Duration{{0, 0}, {20 * ms, 200 * ms}, {300 * ms, 240 * ms}} {
			s := theoretical(t, "duel", pings[0], pings[1], "duration=8s", "rules.hp=100", c.set)
			for seat, player := range perform(t, s, modelNamed(c.model), 1).Players {
				got, want := duration(player.ResponseMS.Mean), c.response(pings[seat], (pings[0]+pings[1])/2)
				if t.Logf("%s, %s, %v: %s responds in %v, theory %v", c.model, c.set, pings, player.Name, got, want); !near(got, want, theorySlack) || got < want || player.ResponseMS.N < 10 {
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

func TestRollbackDepthIsThePathLessTheInputDelay(t *testing.T) {
	for _, delay := range []time.Duration{0, 60 * ms} {
		s := theoretical(t, "duel", 80*ms, 240*ms, "duration=10s", "netcode.max_prediction=500ms", "netcode.input_delay="+delay.String())
		for _, player := range perform(t, s, modelNamed("p2p-rollback"), 1).Players {
			depth := time.Duration(player.Counters["rollback_depth"] * float64(theoryTick))
			if !near(depth, 160*ms-delay, 2*theoryTick) {
				t.Errorf("with %v of delay, %s rolls back %v", delay, player.Name, depth)
			}
		}
	}
}

func peekersAdvantage(t *testing.T, model netcode.Model, peeker, holder time.Duration, set string) time.Duration {
	s := theoretical(t, "peek", peeker, holder, "frame_rate=240", "netcode.max_rewind=1s", set)
	advantage, found := perform(t, s, model, 1).Figure(0, "peekers_advantage_ms")
	if !found {
		t.Fatal("the first hit never changed hands")
	}
	return time.Duration(advantage * float64(ms))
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
			if t.Logf("%s, %s, %v: %v, theory %v", c.model, c.set, pings, got, want); !near(got, want, theorySlack) {
				t.Error("that is too far out")
			}
		}
	}
}
