package main

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/netcode"
)

// P2 throws at P1, who stands 355 away: a second's flight.
const longThrow = `
duration: 4s
tick_rate: 128
rules: {spear_range: 600}
netcode: {interpolation: 100ms, max_rewind: 1s}
players:
  - {start: [0, 0]}
  - {start: [0, 355], link: {ping: 300ms}, script: [{at: 1s, throw: P1}]}
`

func TestEachSpearPolicyLandsItsDamageAtItsOwnTime(t *testing.T) {
	const unaided, oneWay = 2150 * ms, 150 * ms
	for policy, want := range map[string]time.Duration{
		"none": unaided, "full": unaided, "advance": unaided - oneWay, "catch-up": unaided - 2*oneWay - interpolation,
	} {
		p := perform(t, staged(t, longThrow, "netcode.spear="+policy), modelNamed("rollback"), 1)
		if got := p.scenario.TickRate.Span(p.only(t, "hit").Tick); !near(got, want, theoryTick) { // A hit is reported by its tick.
			t.Errorf("%s hits at %v, want %v", policy, got, want)
		}
	}
}

// On P2's screen P1 sets off too late. In the server's present it is gone 400 ms sooner.
func TestOnlyTheRewindingPoliciesHitWhatTheThrowerSaw(t *testing.T) {
	for policy, hits := range map[string]int{"catch-up": 1, "full": 1, "advance": 0, "none": 0} {
		s := staged(t, longThrow, "netcode.spear="+policy, "rules.speed=400", "P1.script=[{at: 1800ms, move: [900, 0]}]")
		if thrower := perform(t, s, modelNamed("rollback"), 1).Players[1]; thrower.Hits != hits || thrower.DeniedHits != 1-hits {
			t.Errorf("%s: %d hits and %d denied", policy, thrower.Hits, thrower.DeniedHits)
		}
	}
}

func TestTheCapLimitsARewindAndCountsIt(t *testing.T) {
	p := perform(t, staged(t, longThrow, "netcode.max_rewind=125ms"), modelNamed("rollback"), 1)
	if throw := p.only(t, "throw"); throw.Rewind != 125*ms || p.Players[1].Counters["limited_rewinds"] != 1 {
		t.Errorf("%+v, with %v", throw, p.Players[1].Counters)
	}
}

func TestALeadingClientIsNeverBackdated(t *testing.T) {
	text := fmt.Sprintf("duration: 4s\nplayers: [{start: [0, 0], script: %s}, {}]", zigzag(310*ms, 3*time.Second))
	for moves, backdates := range map[string]bool{"lead": false, "backdate": true} {
		p := perform(t, staged(t, text, "all.ping=200", "netcode.moves="+moves), modelNamed("rollback"), 1)
		must(t, p.unactedCommand())
		for _, tick := range p.ticks {
			for _, in := range tick.inputs {
				if in.Backdate > 0 != backdates {
					t.Errorf("%s: %+v", moves, in)
				}
			}
		}
		if mover := p.Players[0]; mover.Corrections > 0 {
			t.Errorf("%s: a right prediction was corrected %d times", moves, mover.Corrections)
		}
	}
}

func (p *performance) longestStep(screen, body game.Seat) (longest game.Length) {
	frames := p.frames[screen]
	for i := 1; i < len(frames); i++ {
		longest = max(longest, frames[i].Bodies[body].Pos.Sub(frames[i-1].Bodies[body].Pos).Len())
	}
	return longest
}

func TestAnErrorIsBlendedOrWarpedByItsSize(t *testing.T) {
	blended := perform(t, staged(t, "late-command"), modelNamed("rollback"), 1)
	warped := perform(t, staged(t, "late-command", "netcode.warp_distance=20"), modelNamed("rollback"), 1)
	must(t, blended.unsettledScreen(), warped.unsettledScreen())
	glide, leap := blended.longestStep(0, 0), warped.longestStep(0, 0)
	if blended.Players[0].Warps != 0 || warped.Players[0].Warps == 0 || leap < 20*game.Unit || glide > leap/3 {
		t.Errorf("the longest steps are %v blended and %v warped", glide, leap)
	}
	if blended.FinalHash != warped.FinalHash {
		t.Error("smoothing changed the simulation")
	}
}

func TestALostCommandIsGoneFromEveryScreenUnlessResent(t *testing.T) {
	under(t, models(), func(t *testing.T, model netcode.Model) {
		for resend, want := range map[bool]game.Point{false: game.At(200, 0), true: game.At(100, 0)} {
			p := perform(t, staged(t, "lost-command", fmt.Sprint("netcode.resend=", resend), "faults.1.for=200ms"), model, 1)
			if must(t, p.unsettledScreen()); p.lastWorld().Bodies[0].Pos != want {
				t.Errorf("with resend %v, P1 ends at %v", resend, p.lastWorld().Bodies[0].Pos)
			}
		}
	})
}

func TestARefusalGivesItsReason(t *testing.T) {
	under(t, models(), func(t *testing.T, model netcode.Model) {
		for reason, sets := range map[game.Reason][]string{
			game.Cooldown: {"rules.cooldown=1s", "P2.script=[{at: 1s, throw: P1}, {at: 1700ms, throw: P1}]"},
			game.Dead:     {"rules.hp=1", "P1.script=[{at: 3s, move: [100, 0]}]"},
			game.Flooding: {"P2.script=" + every(10*ms, 0, 650*ms, "throw: [900, 355]")},
		} {
			if got := perform(t, staged(t, longThrow, sets...), model, 1).only(t, "refused"); got.Reason != reason {
				t.Errorf("want %v, got %+v", reason, got)
			}
		}
	})
}

func TestAServerRefusesAFloodOfMoves(t *testing.T) {
	under(t, serverModels(), func(t *testing.T, model netcode.Model) {
		p := perform(t, staged(t, longThrow, "P1.script="+zigzag(2*ms, 2*time.Second)), model, 1)
		refused := p.events("refused")
		if must(t, p.unactedCommand()); !near(len(refused), 400, 20) || slices.ContainsFunc(refused, func(e game.Event) bool { return e.Reason != game.Flooding }) {
			t.Errorf("%d of 1,000 moves were refused", len(refused))
		}
	})
}

func TestAnOverloadedServerSlowsEveryoneAndWarns(t *testing.T) {
	under(t, serverModels(), func(t *testing.T, model netcode.Model) {
		for cost, want := range map[string]struct {
			lasts time.Duration
			warns bool
		}{"10ms": {5 * time.Second, false}, "13ms": {5 * time.Second, true}, "25ms": {7500 * ms, true}} {
			p := perform(t, staged(t, "overload", "server.tick_cost="+cost), model, 1)
			if lasted := p.ticks[300].at - p.ticks[0].at; !near(lasted, want.lasts, 50*ms) || len(p.Warnings) > 0 != want.warns {
				t.Errorf("at %s a tick, the game lasted %v, and warned %q", cost, lasted, p.Warnings)
			}
		}
	})
}

func TestDuplicatesArriveAndChangeNothing(t *testing.T) {
	under(t, models(), func(t *testing.T, model netcode.Model) {
		received := func(duplicate string) (count int) {
			counted := wiretapped(model, func([]byte) []byte {
				count++
				return nil
			})
			must(t, perform(t, staged(t, "spear", "all.duplicate="+duplicate), counted, 1).unactedCommand())
			return count
		}
		if once, twice := received("0"), received("100"); twice < 2*once-10 {
			t.Errorf("%d packets arrive, and %d when each is duplicated", once, twice)
		}
	})
}

func TestAPacketTakesBandwidthByItsSize(t *testing.T) {
	p := perform(t, staged(t, "spear", "P1.ping=0", "P1.rate=80kbit"), modelNamed("authority"), 1)
	for _, packet := range p.packets {
		if least := time.Duration(packet.Size+28) * 100 * time.Microsecond; packet.From == 0 && packet.Arrival-packet.Sent < least {
			t.Fatalf("%+v takes under %v", packet, least)
		}
	}
}
