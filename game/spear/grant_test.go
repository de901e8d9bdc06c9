package spear

import (
	"slices"
	"testing"
	"time"

	"github.com/synclab-dev/synclab/game"
)

func TestABackdatedOrderEndsUpAsIfItHadComeOnTime(t *testing.T) {
	for _, second := range []game.Input{move(0, game.At(0, 0)), order(0, Stop)} {
		setup := field(game.At(0, 0))
		setup.Arena = arenaOf(t, maze...)
		onTime, late := newMatch(setup), newMatch(setup)
		onTime.step(move(0, game.At(400, 400)))
		late.step(move(0, game.At(400, 400)))
		onTime.runTo(25)
		onTime.step(second)
		onTime.runTo(41)
		late.runTo(40) // By now it has turned a corner.
		late.step(granted(second, game.Grant{Backdate: 1500 * ms}))
		if difference := setup.difference(onTime.world, late.world); difference != "" {
			t.Errorf("%v: they differ in %s", second.Action, difference)
		}
	}
}

func TestABackdateReachesNoFurtherThanTheLastOrder(t *testing.T) {
	m := newMatch(field(game.At(0, 0)))
	m.runTo(10)
	m.step(order(0, Stop))
	m.step(granted(move(0, game.At(900, 0)), game.Grant{Backdate: time.Second}))
	m.wantAt(t, 0, game.At(20, 0))
}

func TestANegativeBackdateFallsInsideTheTick(t *testing.T) {
	m := newMatch(field(game.At(0, 0), game.At(0, 0)))
	m.step(granted(move(0, game.At(900, 0)), game.Grant{Backdate: -30 * ms}), granted(move(1, game.At(900, 0)), game.Grant{Backdate: -time.Second}))
	m.step()
	m.wantAt(t, 0, game.At(17, 0))
	m.wantAt(t, 1, game.At(10, 0))
}

func TestABackdatedThrowLeavesFromWhereTheThrowerWas(t *testing.T) {
	m := newMatch(field(game.At(0, 0)))
	m.step(move(0, game.At(900, 0)))
	m.runTo(10)
	m.step(granted(throw(0, game.At(70, 500)), game.Grant{Backdate: 300 * ms}))
	m.wantAt(t, 0, game.At(110, 0))
	if spear := m.world.Spears[0]; spear.From != game.At(70, 0) || spear.Launch != m.Rate.TimeOf(10) {
		t.Errorf("got %+v", spear)
	}
}

// P1 walks off at once. P2's throw, pressed at the same moment, is granted 800 ms
// later. On time it would have struck after 330 ms, with P1 at x = 33.
func TestGrantsDecideALateThrow(t *testing.T) {
	const late = 800 * ms
	for name, c := range map[string]struct {
		grant game.Grant
		hits  []game.Tick
	}{
		"plain":              {game.Grant{}, nil},
		"head start":         {game.Grant{HeadStart: late}, nil},
		"rewound head start": {game.Grant{HeadStart: late, Rewound: true}, []game.Tick{9}},
		"lag":                {game.Grant{Lag: late}, []game.Tick{12}},
		"half of each":       {game.Grant{HeadStart: 250 * ms, Rewound: true, Lag: 550 * ms}, []game.Tick{9}},
	} {
		t.Run(name, func(t *testing.T) {
			m := newMatch(field(game.At(0, 0), game.At(0, 140)))
			m.step(move(0, game.At(200, 0)))
			m.runTo(8)
			m.step(granted(throw(1, game.At(0, 0)), c.grant))
			m.runTo(30)
			m.wantTicks(t, game.Hit, c.hits...)
			if c.hits == nil {
				return
			}
			if hit := m.only(t, game.Hit); hit.Place.X < 31*game.Unit || hit.Place.X > 33*game.Unit || hit.Rewind <= 0 || m.only(t, threw).Rewind != late {
				t.Errorf("got %+v after %+v", hit, m.only(t, threw))
			}
		})
	}
}

func TestAHeadStartWithoutRewindSweepsThePresent(t *testing.T) {
	m := newMatch(field(game.At(0, 0), game.At(100, 150)))
	m.step(move(1, game.At(100, 0)))
	m.runTo(15)
	m.step(granted(throw(0, game.At(1, 0)), game.Grant{HeadStart: time.Second}))
	if hit := m.only(t, game.Hit); hit.Tick != 16 || hit.Place != game.At(100, 0) || hit.Rewind != 0 {
		t.Errorf("got %+v", hit)
	}
}

func TestARewindNeverReachesIntoAnEarlierLife(t *testing.T) {
	for _, grant := range []game.Grant{{HeadStart: time.Second, Rewound: true}, {Lag: time.Second}} {
		setup := pointBlank(1)
		setup.Rules.Respawn = 500 * ms
		m := newMatch(setup)
		m.runTo(5)
		m.step(throw(0, game.At(170, 0)))
		m.runTo(11)
		m.wantTicks(t, game.Respawned, 11)
		m.step(granted(throw(0, game.At(170, 0)), grant))
		m.runTo(30)
		m.wantTicks(t, game.Hit, 6)
	}
}

func TestGraceAllowsAnEarlyThrowButGainsNothingOverTime(t *testing.T) {
	setup := field(game.At(0, 0))
	setup.Rules.Cooldown = time.Second
	m := newMatch(setup)
	for range 40 {
		m.step(granted(throw(0, game.At(1, 0)), game.Grant{Grace: 200 * ms}))
	}
	m.wantTicks(t, threw, 1, 9, 19, 29, 39)
}

func TestARefusalTurnsACommandDownButCountsIt(t *testing.T) {
	m := newMatch(field(game.At(5, 5)))
	events := m.step(granted(move(0, game.At(900, 0)), game.Grant{Refusal: game.Flooding}))
	want := []game.Event{{Tick: 1, Kind: game.Refused, Seq: 1, Other: game.Nobody, Reason: game.Flooding, Place: game.At(5, 5)}}
	if m.wantAt(t, 0, game.At(5, 5)); !slices.Equal(events, want) || m.body(0).Acted != 1 {
		t.Errorf("got %+v, with command %d acted on", events, m.body(0).Acted)
	}
}
