package scene

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/synclab-dev/synclab/clients/internal/fixture"
	"github.com/synclab-dev/synclab/game"
)

func TestAPresenterGivesNoVerdictBeforeItHappens(t *testing.T) {
	for row, tape := range fixture.Recorded(t, models, "spear") {
		s, attack := replayOf(tape), &tape.Attacks[0]
		s.Present(true)
		want, settled := verdict(attack, &s.roster.Setup), s.settledAt(tape, attack)
		if settled <= attack.Answer.At && row == authorityRow || settled < attack.Hit.At || settled > 2500*ms {
			t.Errorf("%s settles %+v at %v", tape.Model, attack, settled)
		}
		for at, told := range map[time.Duration]bool{0: false, settled - ms: false, settled: true, tape.Length: true} {
			s.seek(at)
			p := drawn(s, small)
			words := p.read(p.layout.blocks[0].caption)
			if strings.Contains(words, "throw:  "+want) != told || strings.Contains(words, "Will P2's throw hit?") == told {
				t.Errorf("%s at %v reads %q", tape.Model, at, words)
			}
			for _, e := range s.entries(tape) {
				if e.icon != attackIcon && e.to > at {
					t.Errorf("%s at %v has a mark of %v on its timeline", tape.Model, at, e.to)
				}
			}
		}
	}
}

func TestAMissIsDecidedAsItEnds(t *testing.T) {
	for _, name := range []string{"duel", "fight"} {
		tape, misses := fixture.Recorded(t, models, name, "duration", "10s")[0], 0
		for _, attack := range tape.Attacks {
			if attack.Hit.Tick != 0 || attack.Answer.Kind != game.Acted || !attack.Finished {
				continue
			}
			underWay := func(at time.Duration) bool {
				return slices.ContainsFunc(tape.MomentAt(at).Confirmed.Attacks, func(a game.DrawnAttack) bool { return a.AttackID == attack.AttackID && !a.Landed })
			}
			if misses++; !underWay(decidedAt(tape, &attack)-ms) || underWay(decidedAt(tape, &attack)) {
				t.Errorf("%s decides %+v at %v", name, attack, decidedAt(tape, &attack))
			}
		}
		if misses == 0 {
			t.Errorf("%s has no miss", name)
		}
	}
}

func TestToFireIsAShot(t *testing.T) {
	s := replayOf(fixture.Recorded(t, models, "corner")[rollbackRow])
	s.seek(s.length)
	if p := drawn(s, small); !strings.Contains(p.read(p.bounds()), "latest shot:  P2's shot") || slices.Contains(strings.Fields(p.read(p.bounds())), "fire") {
		t.Errorf("it reads %q", p.read(p.bounds()))
	}
}

func TestAPresenterHasLargeTypeThatFits(t *testing.T) {
	s := replayOf(fixture.Recorded(t, models, "spear")...)
	s.sliders = slidersOf(s)
	s.seek(1500 * ms)
	for _, s.simple = range []bool{false, true} {
		w := newWatcher(s)
		usual := w.picture.body.Height
		if w.do(key(KeyP)); w.picture.body.Height < 1.3*usual {
			t.Errorf("type of %v pixels became %v", usual, w.picture.body.Height)
		}
		checkLegible(t, s, w.picture)
		checkLegible(t, s, drawn(s, LeastSize()))
		w.do(key(KeyP))
	}
}
