package main

import (
	"cmp"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/netcode"
)

func (p *performance) worstClockError(seat game.Seat, from time.Duration) (worst time.Duration) {
	for _, frame := range p.frames[seat] {
		if frame.at >= from {
			worst = max(worst, (frame.Gauges.HubClock.Sub(0) - frame.at).Abs())
		}
	}
	return worst
}

func TestServerTimeSettlesWithinFiveMillisecondsOnAJitteryLink(t *testing.T) {
	under(t, models(), func(t *testing.T, model netcode.Model) {
		var worst time.Duration
		for seed := range uint64(10) {
			worst = max(worst, perform(t, staged(t, "clock"), model, seed).worstClockError(0, 5*time.Second))
		}
		if t.Logf("from 5 s on, the steady player is never more than %v out", worst); worst > 5*ms {
			t.Fail()
		}
	})
}

func TestSnappingToEachSampleIsWorse(t *testing.T) {
	under(t, models(), func(t *testing.T, model netcode.Model) {
		p := perform(t, staged(t, "clock", "netcode.clock_sync=snap"), model, 1)
		reversed := false
		for _, frames := range p.frames {
			reversed = reversed || !slices.IsSortedFunc(frames, func(a, b shownFrame) int { return cmp.Compare(a.Time, b.Time) })
		}
		if worst := p.worstClockError(0, 5*time.Second); worst < 10*ms || !reversed {
			t.Errorf("the clock is at most %v out, and drawn time never ran back %s", worst, p.Failure)
		}
	})
}

func TestAWalkAndAFlightTakeAsLongAtEveryTickRate(t *testing.T) {
	const walk, flight = 2370 * ms, 750 * ms // 237 units at 100, and 280 - 55 at 300.
	under(t, models(), func(t *testing.T, model netcode.Model) {
		for _, rate := range []game.Rate{10, 20, 30, 60, 64, 128} {
			p := perform(t, staged(t, `
duration: 4s
netcode: {spear: none}
players:
  - {start: [0, 500], script: [{at: 100ms, move: [237, 500]}]}
  - {start: [0, 0], script: [{at: 100ms, throw: P3}]}
  - {start: [280, 0]}`, fmt.Sprint("tick_rate=", rate)), model, 1)
			arrived := slices.IndexFunc(p.ticks, func(c confirmedTick) bool { return c.world.Bodies[0].Pos == game.At(237, 500) })
			walked := rate.TimeOf(game.Tick(arrived)).Sub(p.walkBegan(0))
			flew := rate.Span(p.only(t, "hit").Tick - p.only(t, "throw").Tick + 1)
			if !near(walked, walk, rate.Span(1)) || !near(flew, flight, rate.Span(1)) {
				t.Errorf("at %d Hz the walk took %v and the flight %v", rate, walked, flew)
			}
		}
	})
}

func TestAStarvedScreenGuessesForAQuarterOfASecond(t *testing.T) {
	under(t, serverModels(), func(t *testing.T, model netcode.Model) {
		p := perform(t, staged(t, `
duration: 4s
players: [{start: [0, 0], script: [{at: 0, move: [900, 0]}]}, {start: [0, 300]}]
faults: [{at: 1s, for: 1s, node: P2, outage: down}]`, "all.ping=60"), model, 1)
		last := p.frameAt(1, 1900*ms)
		guessed := last.Time.Sub(0) - time.Second
		if !near(guessed, 250*ms, 17*ms) || !near(last.Bodies[0].Pos.X.Units(), 122, 5) || p.Players[1].StallMS < 500 || p.Players[0].StallMS > 0 {
			t.Errorf("it guessed %v ahead, to %v, and stalled %v ms", guessed, last.Bodies[0].Pos, p.Players[1].StallMS)
		}
	})
}

func TestInterpolationFollowsTheSnapshotRateAndTheJitter(t *testing.T) {
	under(t, serverModels(), func(t *testing.T, model netcode.Model) {
		s := staged(t, "duel", "duration=10s", "all.ping=100", "P2.jitter=20", "netcode.snapshot_rate=20")
		p := perform(t, s, model, 1)
		snapshots := 0
		for _, packet := range p.packets {
			if packet.To == 0 && packet.PacketInfo.State && packet.Sent < s.Duration {
				snapshots++
			}
		}
		calm, rough := p.frameAt(0, s.Duration).Gauges.Delay, p.frameAt(1, s.Duration).Gauges.Delay
		if !near(snapshots, 200, 1) || !near(calm, 100*ms, ms) || !near(rough, 140*ms, 20*ms) {
			t.Errorf("%d snapshots, drawn %v behind on the calm link and %v on the rough one", snapshots, calm, rough)
		}
	})
}

func TestInputDelayRisesQuicklyAndFallsSlowly(t *testing.T) {
	under(t, peerModels(), func(t *testing.T, model netcode.Model) {
		p := perform(t, staged(t, `
duration: 20s
players: [{link: {ping: 40ms}}, {link: {ping: 40ms}}]
faults: [{at: 2s, for: 4s, node: P2, link: {ping: 600ms}}]`), model, 1)
		delay := func(at time.Duration) time.Duration { return p.frameAt(0, at).Gauges.Delay }
		usual, peak := delay(1900*ms), delay(5900*ms)
		risen, left := delay(4*time.Second)-usual, delay(8*time.Second)-usual
		if peak < usual+150*ms || risen < (peak-usual)*3/4 || left < (peak-usual)/4 || !near(delay(19*time.Second), usual, 17*ms) {
			t.Errorf("from %v to %v; 2 s after each change it was %v and %v above the first", usual, peak, risen, left)
		}
	})
}
