package scene

import (
	"testing"
	"time"

	"github.com/synclab-dev/synclab/clients/internal/fixture"
	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/game/shooter"
	"github.com/synclab-dev/synclab/internal/recording"
	"github.com/synclab-dev/synclab/rollback"
)

func TestHitboxesShowWhatTheRewindDid(t *testing.T) {
	for limit, capped := range map[string]bool{"1s": false, "50ms": true} {
		s := fixture.Builtin(t, models, "firefight", "duration", "20s", "rules.hp", "1000", "all.ping", "200", "netcode.max_rewind", limit)
		tape, _ := recording.RecordTape(s, rollback.Model(), 1)
		var hits, misses, misplaced, escaped int
		for i := range tape.Attacks {
			shot := &tape.Attacks[i]
			h := findHitboxes(tape, shot)
			if h == nil {
				continue
			}
			if shot.Hit.Tick != 0 {
				hits++
			} else {
				misses++
			}
			if h.tested.Sub(h.drawn).Len() > game.Unit/2 {
				misplaced++
			}
			if h.actual.Sub(h.drawn).Len() > 20*game.Unit {
				escaped++
			}
		}
		if hits == 0 || misses == 0 || escaped == 0 || misplaced > 0 != capped {
			t.Errorf("cap %s: of %d hits and %d misses, %d were not tested where drawn, and %d targets had moved on", limit, hits, misses, misplaced, escaped)
		}
	}
}

func TestAimFollowsThePointerAndAHeldButtonFiresAgain(t *testing.T) {
	s := fixture.Builtin(t, models, "firefight", "tick_rate", "20")
	p, played := seatedPlayer(recording.NewFeed(s, "any", 0), PlayOptions{}, small)
	played.feed.Drew(0, 0, &game.View{Ready: true, Bodies: []game.DrawnBody{{Present: true, HP: 1}, {}}})
	p.refresh()
	now := time.Now()
	second := func(input func(update int) Input) (counts [3]int) {
		for update := range 100 {
			now = now.Add(10 * ms)
			p.Update(now, input(update))
		}
		for _, press := range played.presses {
			counts[press.Action]++
		}
		played.presses = nil
		return counts
	}
	if got := second(func(i int) Input { return Input{Cursor: p.PixelOf(game.At(100+3*i, 100))} }); got != [3]int{shooter.Aim: 20} {
		t.Errorf("a moving pointer pressed %v", got)
	}
	at := p.PixelOf(game.At(300, 300))
	if got := second(func(int) Input { return Input{Cursor: at} }); got != [3]int{shooter.Aim: 1} {
		t.Errorf("a still pointer pressed %v", got)
	}
	if got := second(func(i int) Input { return Input{Cursor: at, Clicked: i == 0, Holding: i < 50} }); got != [3]int{shooter.Fire: 4} {
		t.Errorf("half a second of the button pressed %v", got)
	}
}
