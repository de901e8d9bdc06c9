package main

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/match"
	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/netcode"
)

// restless has players who each press every ten ticks for five seconds, and then rest.
func restless(players int) string {
	var presses []string
	for i := range 30 {
		presses = append(presses, fmt.Sprintf("{at: %df, move: [%d, 500]}", 10*i+5, 300+i%2*400))
	}
	return "duration: 8s\nplayers:\n" + strings.Repeat("  - {link: {ping: 60}, script: ["+strings.Join(presses, ", ")+"]}\n", players)
}

// wantDepth fails unless all 30 of the other's presses were rolled back that deep, or for 0 none was.
func wantDepth(t *testing.T, p *performance, seat game.Seat, depth int, what string) {
	t.Helper()
	var want []int
	if depth > 0 {
		want = append(make([]int, depth), 30)
	}
	if got := p.Players[seat].RollbackDepths; !slices.Equal(got, want) {
		t.Errorf("%s: P%d's depths are %v, want %v", what, seat+1, got, want)
	}
}

// measured plays without the checker, which hides a client's depths.
func measured(t *testing.T, model string, source string, sets ...string) *performance {
	t.Helper()
	return &performance{Result: measure.Run(staged(t, source, sets...), modelNamed(model), 1)}
}

// The depth is the one-way time in ticks, rounded up, less the sender's input delay.
func TestRollbackDepthOnADirectPathIsTransitLessDelay(t *testing.T) {
	for ping, transit := range map[int]int{50: 2, 100: 3, 150: 5, 200: 6} {
		for delay := range 4 {
			// The relay would be quicker than any of the paths, or slower than all.
			for _, relay := range []string{"all.ping=10", "all.ping=250"} {
				p := measured(t, "p2p-rollback", restless(2), relay, fmt.Sprint("paths.all.ping=", ping), fmt.Sprintf("netcode.input_delay=%df", delay))
				for seat := range game.Seat(2) {
					wantDepth(t, p, seat, max(transit-delay, 0), fmt.Sprintf("%d ms, %df, %s", ping, delay, relay))
				}
			}
		}
	}
}

// At these pings one way is a whole number of ticks, so that any jitter in the scenario would show.
func TestTheBuiltInFightRollsBackByTransitLessDelay(t *testing.T) {
	for ping, transit := range map[int]int{100: 3, 200: 6} {
		p := measured(t, "p2p-rollback", "fight", "duration=20s", fmt.Sprint("paths.all.ping=", ping), "netcode.input_delay=1f")
		for _, player := range p.Players {
			depths := player.RollbackDepths
			if shallowest := slices.IndexFunc(depths, func(n int) bool { return n > 0 }); shallowest != transit-1 || len(depths) != transit {
				t.Errorf("at %d ms the depths are %v, want all at %d", ping, depths, transit-1)
			}
		}
	}
}

func TestOnePeersDelayOrLeadMovesTheOthersRollbacks(t *testing.T) {
	for set, depths := range map[string][2]int{"P2.netcode.input_delay=2f": {3, 5}, "P1.netcode.frame_advantage=2f": {7, 3}} {
		p := measured(t, "p2p-rollback", restless(2), "paths.all.ping=150", "netcode.input_delay=0", set)
		wantDepth(t, p, 0, depths[0], set)
		wantDepth(t, p, 1, depths[1], set)
	}
}

func TestStallsBeginWhereTheWindowAndTheDelayEnd(t *testing.T) {
	// Eight ticks of window and two of delay cover a round trip of 333 ms.
	for ping, stalls := range map[int]bool{325: false, 375: true} {
		p := measured(t, "p2p-rollback", restless(2), fmt.Sprint("paths.all.ping=", ping), "netcode.input_delay=2f", "netcode.max_prediction=8f")
		if stall := p.Players[0].StallMS; stall > 0 != stalls {
			t.Errorf("at %d ms it stalls for %v ms", ping, stall)
		}
	}
}

func TestPacingSharesTheRollbacksAgainAfterAFreeze(t *testing.T) {
	for pacing, level := range map[string]bool{"ease": true, "wait": true, "off": false} {
		p := measured(t, "p2p-rollback", restless(2), "paths.all.ping=110", "netcode.input_delay=0", "netcode.pacing="+pacing,
			"netcode.max_catch_up=0", "faults=[{at: 100ms, for: 65ms, node: P2, freeze: true}]")
		one, other := p.Players[0].Counters["rollback_depth"], p.Players[1].Counters["rollback_depth"]
		if other == 0 || near(one, other, 1) != level {
			t.Errorf("with pacing %s the mean depths are %v and %v", pacing, one, other)
		}
	}
}

func TestLockstepsDelayFollowsThePathAndNotTheRelay(t *testing.T) {
	// Half a tick more than one way, in whole ticks.
	for _, relay := range []string{"all.ping=10", "all.ping=400", "P2.ping=300"} {
		p := measured(t, "lockstep", restless(2), relay, "paths.all.ping=100")
		if got := p.Players[0]; !near(got.Counters["input_delay_ms"], 66.67, 0.1) || got.StallMS > 0 || got.ResponseMS.N != 30 {
			t.Errorf("%s: %+v", relay, got)
		}
	}
}

func TestPathsSurviveFaultsAndServerModelsIgnoreThem(t *testing.T) {
	under(t, peerModels(), func(t *testing.T, model netcode.Model) {
		for _, set := range []string{
			"paths.all.loss=100", "paths.all.loss=30", "paths=[{between: [P3, P1], link: {ping: 20}}]", "P3.leaves=5s", "netcode.resend=false",
			"faults=[{at: 1s, for: 3s, node: P2, outage: both}]", "faults=[{at: 1s, for: 3s, node: server, outage: both}]",
		} {
			p := perform(t, staged(t, restless(3), "duration=15s", "netcode.timeout=2s", "paths.all.ping=80", set), model, 1)
			direct := slices.ContainsFunc(p.packets, func(packet match.Packet) bool { return packet.Direct() })
			if must(t, p.unsettledScreen()); direct == (set == "netcode.resend=false") || direct == (len(p.Warnings) > 0) {
				t.Errorf("%s: direct packets %v, with warnings %q", set, direct, p.Warnings)
			}
		}
	})
	under(t, serverModels(), func(t *testing.T, model netcode.Model) {
		with, without := measured(t, model.Name, restless(2), "paths.all.ping=200"), measured(t, model.Name, restless(2))
		if !reflect.DeepEqual(with.Result, without.Result) {
			t.Errorf("got %+v, want %+v", with.Result, without.Result)
		}
	})
}

func TestAPlayersOwnFrameRateIsItsScreensAlone(t *testing.T) {
	under(t, models(), func(t *testing.T, model netcode.Model) {
		p := perform(t, staged(t, restless(2), "P2.frame_rate=20"), model, 1)
		for seat, frame := range []time.Duration{time.Second / 60, time.Second / 20} {
			if frames := p.frames[seat]; !near(frames[9].at-frames[8].at, frame, time.Microsecond) || p.Players[seat].StallMS > 0 {
				t.Errorf("P%d draws every %v, and stalls for %v ms", seat+1, frames[9].at-frames[8].at, p.Players[seat].StallMS)
			}
		}
	})
}
