package spear

import (
	"slices"
	"testing"
	"time"

	"github.com/synclab-dev/synclab/game"
)

func TestAFlightTakesAsLongAtEveryRate(t *testing.T) {
	for _, rate := range rates {
		setup := field(game.At(0, 0), game.At(256, 0))
		setup.Rate = rate
		m := newMatch(setup)
		m.step(throw(0, game.At(1, 0)), throw(0, game.At(0, 1)))
		m.runFor(1500 * ms)
		// The first touches after 256 - 55 units, and the second flies its 300.
		m.wantTicks(t, game.Hit, rate.Ticks(670*ms))
		hit, miss := m.world.flight(game.AttackID{Attacker: 0, Seq: 1}), m.world.flight(game.AttackID{Attacker: 0, Seq: 2})
		if off := hit.Stop.Sub(0) - 670*ms; off.Abs() > 10*time.Microsecond || hit.Victim != 1 {
			t.Errorf("%d Hz: the hit is %+v", rate, hit)
		}
		if miss.Landed != game.Tick(rate) || miss.Victim != game.Nobody || miss.At(m.end, m.Rules.SpearSpeed) != game.At(0, 300) {
			t.Errorf("%d Hz: the miss is %+v", rate, miss)
		}
	}
}

func TestNoSpeedOrRateLetsASpearPassThrough(t *testing.T) {
	for _, rate := range rates {
		for _, speed := range []game.Length{300 * game.Unit, 1400 * game.Unit, 33_333 * game.Unit, game.MaxLength} {
			for aside, hits := range map[game.Length]int{0: 1, 990: 1, -990: 1, 1010: 0} {
				setup := field(game.At(0, 500), game.At(277, 500).Add(game.Point{Y: aside}))
				setup.Rate, setup.Rules.SpearSpeed, setup.Rules.Radius, setup.Rules.SpearRadius = rate, game.Speed(speed), game.Unit, 0
				m := newMatch(setup)
				m.step(throw(0, game.At(1, 500)))
				m.runFor(time.Second)
				if got := len(m.all(game.Hit)); got != hits {
					t.Errorf("%d Hz, speed %d, %d aside: %d hits, want %d", rate, speed, aside, got, hits)
				}
			}
		}
	}
}

func TestABodyThatCrossesASpearWithinATickIsHit(t *testing.T) {
	setup := field(game.At(0, 500), game.At(60, 0))
	setup.Rules.Speed = game.Speed(10_000 * game.Unit)
	m := newMatch(setup)
	m.step(throw(0, game.At(1, 500)), move(1, game.At(60, 1000)))
	m.wantAt(t, 1, game.At(60, 1000))
	m.wantTicks(t, game.Hit, 1)
}

// The closest approach is 94.87 h + 44.27 for a head start of h seconds, so the
// walker escapes a reach of 55 from h = 0.113.
func TestAWalkerEscapesWithTheHeadStartThatGeometryPredicts(t *testing.T) {
	for headStart, hits := range map[game.Tick]int{0: 1, 11: 1, 12: 0, 20: 0} {
		setup := field(game.At(0, 0), game.At(0, 140))
		setup.Rate = 100
		m := newMatch(setup)
		walk := move(0, game.At(200, 0))
		if headStart == 0 {
			m.step(walk, throw(1, game.At(0, 0)))
		} else {
			m.step(walk)
			m.runTo(headStart)
			m.step(throw(1, game.At(0, 0)))
		}
		m.runFor(time.Second)
		if got := len(m.all(game.Hit)); got != hits {
			t.Errorf("%d0 ms ahead: %d hits, want %d", headStart, got, hits)
		}
	}
}

func TestASpearHurtsTheFirstLivingPlayerOnceAndNeverItsThrower(t *testing.T) {
	for _, speed := range []game.Length{300 * game.Unit, game.MaxLength} {
		setup := field(game.At(0, 0), game.At(280, 0), game.At(70, 0), game.At(120, 0), game.At(200, 0))
		setup.Rules.SpearSpeed, setup.Players[3].Late = game.Speed(speed), true
		m := newMatch(setup)
		m.body(2).HP = 0
		m.step(throw(0, game.At(1, 0)))
		m.runTo(20)
		if hit := m.only(t, game.Hit); hit.Seat != 0 || hit.Seq != 1 || hit.Other != 4 || hit.Damage != 1 || hit.Place != game.At(200, 0) {
			t.Errorf("speed %d: got %+v", speed, hit)
		}
		for seat, want := range []int{10, 10, 0, 10, 9} {
			if got := m.body(game.Seat(seat)).HP; got != want {
				t.Errorf("speed %d: seat %d has %d hp, want %d", speed, seat, got, want)
			}
		}
	}
}

func TestATieBetweenTargetsFavoursNoSeat(t *testing.T) {
	const matches = 1000
	first := 0
	for seed := range uint64(matches) {
		setup := field(game.At(0, 500), game.At(60, 480), game.At(60, 520))
		setup.Seed = seed
		m := newMatch(setup)
		m.step(throw(0, game.At(1, 500)))
		if m.only(t, game.Hit).Other == 1 {
			first++
		}
	}
	if first < 445 || first > 555 { // 3.5 deviations.
		t.Errorf("the lower seat took %d of %d", first, matches)
	}
}

func TestAThrowAtOnesOwnFeetFliesEast(t *testing.T) {
	m := newMatch(field(game.At(100, 100)))
	m.step(throw(0, game.At(100, 100)))
	if to := m.world.Spears[0].To; to != game.At(400, 100) {
		t.Errorf("it flies to %v", to)
	}
}

func TestALandedSpearLingersHarmlesslyAndThenGoes(t *testing.T) {
	m := newMatch(field(game.At(0, 0), game.At(300, 60)))
	m.step(throw(0, game.At(1, 0)))
	m.runTo(10)
	m.step(move(1, game.At(300, 0)))
	m.runTo(19)
	if m.world.flight(game.AttackID{Attacker: 0, Seq: 1}) == nil {
		t.Error("it went early")
	}
	if m.step(); m.world.flight(game.AttackID{Attacker: 0, Seq: 1}) != nil {
		t.Error("it stayed")
	}
	m.wantTicks(t, game.Hit)
}

func TestAPlayerWithTooManySpearsIsRefused(t *testing.T) {
	m := newMatch(field(game.At(0, 0), game.At(900, 900)))
	var inputs []game.Input
	for range maxSpearsEach + 1 {
		inputs = append(inputs, throw(0, game.At(1, 0)))
	}
	m.step(append(inputs, throw(1, game.At(0, 0)))...)
	if refused := m.only(t, game.Refused); refused.Reason != game.Flooding || refused.Seq != maxSpearsEach+1 {
		t.Errorf("got %+v", refused)
	}
}

func TestACrowdSharesTheSpearsInFlightEqually(t *testing.T) {
	for players, share := range map[int]game.Seq{5: 51, 8: 32, 16: 16} {
		m := newMatch(field(append(slices.Repeat([]game.Point{game.At(900, 900)}, players-1), game.At(0, 0))...))
		thrower := game.Seat(players - 1)
		m.step(append(slices.Repeat([]game.Input{throw(thrower, game.At(1, 0))}, int(share)+1), throw(0, game.At(0, 0)))...)
		if refused := m.only(t, game.Refused); refused.Reason != game.Flooding || refused.Seat != thrower || refused.Seq != share+1 {
			t.Errorf("of %d players: got %+v", players, refused)
		}
		m.runTo(11) // They have landed, and still lie there.
		if events := m.step(throw(thrower, game.At(1, 0))); kindOf(events[0]) != threw || len(m.world.Spears) <= int(share) {
			t.Errorf("of %d players: with %d spears, got %+v", players, len(m.world.Spears), events)
		}
	}
}

func TestCooldownLastsItsTimeRoundedUpToTicks(t *testing.T) {
	for _, rate := range rates {
		setup := field(game.At(0, 0))
		setup.Rate, setup.Rules.Cooldown = rate, 800*ms
		m := newMatch(setup)
		for range 2 * rate {
			m.step(throw(0, game.At(1, 0)))
		}
		wait := rate.Ticks(800 * ms)
		m.wantTicks(t, threw, 1, 1+wait, 1+2*wait)
		if refused := m.all(game.Refused); len(refused) != int(2*rate)-3 || refused[0].Reason != game.Cooldown {
			t.Errorf("%d Hz: refused %+v", rate, refused)
		}
	}
}

func TestWallsStopSpears(t *testing.T) {
	setup := field(game.At(0, 0), game.At(200, 0))
	setup.Arena, setup.Rules.SpearSpeed = arenaOf(t, ".#."), game.Speed(game.MaxLength)
	m := newMatch(setup)
	m.step(throw(0, game.At(200, 0)))
	m.wantTicks(t, game.Hit)
	if spear := m.world.Spears[0]; spear.To.Sub(game.At(50, 0)).Len() > 1 || spear.Landed != 1 {
		t.Errorf("got %+v, want it at the wall's face", spear)
	}
}

func TestTracePredictsAHitAndChangesNothingElse(t *testing.T) {
	m := newMatch(field(game.At(0, 0), game.At(0, 140)))
	m.step(move(0, game.At(200, 0)), throw(1, game.At(0, 0)))
	m.runTo(8)
	before, traced := m.world.Hash(), m.newFlight(game.AttackID{Attacker: 1, Seq: 1}, game.At(0, 140), game.At(0, 0), 0)
	m.trace(m.world, &traced, 0, m.Rate.TimeOf(8))
	if thrown := m.world.Spears[0]; traced.Victim != 0 || traced.Stop != thrown.Stop {
		t.Errorf("traced %+v, thrown %+v", traced, thrown)
	}
	if m.world.Hash() != before || len(m.step()) != 0 {
		t.Error("tracing changed the game")
	}
}
