package measure

import (
	"testing"
	"time"

	"github.com/synclab-dev/synclab/game"
)

func TestRecoveryRunsFromAFaultsEndToTheLastBadFrame(t *testing.T) {
	const outage, none = "{at: 2s, for: 1s, node: P2, outage: both}", -1
	type span struct{ from, to time.Duration }
	for name, c := range map[string]struct {
		faults string
		// P2's screen stands still in these spans, and draws nothing from dark on.
		still []span
		dark  time.Duration
		want  float64
	}{
		"no fault":               {"", []span{{2000 * ms, 3400 * ms}}, 0, none},
		"a change that stays":    {"{at: 2s, node: P2, link: {ping: 300}}", nil, 0, none},
		"unnoticed":              {outage, nil, 0, 0},
		"still for 400 ms more":  {outage, []span{{2000 * ms, 3400 * ms}}, 0, 400},
		"a relapse":              {outage, []span{{2000 * ms, 3100 * ms}, {3500 * ms, 3900 * ms}}, 0, 900},
		"a stall long after":     {outage, []span{{2000 * ms, 3100 * ms}, {6000 * ms, 6500 * ms}}, 0, 100},
		"as bad as it was":       {outage, []span{{1000 * ms, 1400 * ms}, {3000 * ms, 3400 * ms}}, 0, 0},
		"the longer of two":      {outage + ", {at: 6s, for: 1s, node: P2, hold: up}", []span{{2000 * ms, 3100 * ms}, {6000 * ms, 7700 * ms}}, 0, 700},
		"never, as it went dark": {outage, nil, 2500 * ms, 7000},
	} {
		s := newStage(t, pair+"duration: 10s\nfaults: ["+c.faults+"]\n")
		for at := time.Duration(0); at < 10*time.Second; at += 10 * ms {
			if at%(100*ms) == 0 {
				s.confirm(game.Tick(at / (100 * ms)))
			}
			draw := s.draw
			for _, still := range c.still {
				if still.from < at && at < still.to {
					draw = func(at time.Duration, screens ...game.Seat) { s.redraw(at, screens[0]) }
				}
			}
			if s.draw(at, p1); c.dark == 0 || at < c.dark {
				draw(at, p2)
			}
		}
		for seat, player := range s.end().Players {
			got, want := float64(none), c.want
			if player.RecoveryMS != nil {
				got = *player.RecoveryMS
			}
			if seat == int(p1) {
				want = min(want, 0)
			}
			equal(t, name+", "+player.Name, got, want)
		}
	}
}
