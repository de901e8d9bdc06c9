package fighter

import (
	"fmt"
	"testing"

	"github.com/synclab-dev/synclab/game"
)

// watched feeds a meter made-up frames of P2's screen, and events of P1's.
type watched struct{ game.Meter }

// draw shows P1's attack in each of those frames, as if it began in a tick.
func (w watched) draw(seq game.Seq, action game.Action, began game.Tick, frames ...game.Tick) {
	for _, frame := range frames {
		w.Drew(0, 1, &game.View{
			Time:    game.Rate(60).TimeOf(began + frame),
			Bodies:  []game.DrawnBody{{Pose: int32(attacking.in(action)), Frame: int32(frame)}, {}},
			Attacks: []game.DrawnAttack{{AttackID: game.AttackID{Seq: seq}}},
		})
	}
}

func (w watched) idle(tick game.Tick) {
	w.Drew(0, 1, &game.View{Time: game.Rate(60).TimeOf(tick), Bodies: make([]game.DrawnBody, 2)})
}

func (w watched) confirm(events ...game.Event) { w.Confirmed(0, events) }

func began(seq game.Seq, action game.Action, tick game.Tick) game.Event {
	return game.Event{Tick: tick, Kind: game.Acted, Action: action, Seq: seq}
}

func TestTheMeterCountsFramesThatWereConfirmedAndNotDrawn(t *testing.T) {
	for name, c := range map[string]struct {
		play func(watched)
		want string
	}{
		"drawn after it is confirmed": {func(w watched) { w.confirm(began(1, Jab, 10)); w.draw(1, Jab, 10, 0, 1, 2, 3, 4, 5) }, "0"},
		"drawn late, and twice over":  {func(w watched) { w.draw(1, Jab, 10, 3, 3, 4, 4, 5); w.confirm(began(1, Jab, 10)) }, "3"},
		"every other frame":           {func(w watched) { w.draw(1, Jab, 10, 0, 2, 4, 6); w.confirm(began(1, Jab, 10)) }, "2"},
		"wholly hidden":               {func(w watched) { w.confirm(began(1, Jab, 10)); w.idle(40) }, "5"},
		"not yet on the screen":       {func(w watched) { w.confirm(began(1, Jab, 10)); w.draw(1, Jab, 10, 0, 1) }, ""},
		"moved":                       {func(w watched) { w.draw(1, Jab, 8, 2, 3); w.draw(1, Jab, 10, 2, 3, 4, 5); w.confirm(began(1, Jab, 10)) }, "2"},
		"taken back": {func(w watched) {
			w.draw(1, Heavy, 5, 0, 1)
			w.confirm(game.Event{Kind: game.Refused, Action: Heavy, Seq: 1}, began(2, Jab, 10))
			w.draw(2, Jab, 10, 4, 5)
		}, "4"},
		"drawn on past an interruption": {func(w watched) {
			w.draw(1, Heavy, 10, 2, 3, 4, 5, 6)
			w.confirm(began(1, Heavy, 10), game.Event{Tick: 14, Kind: game.Noted, Name: interrupted, Seq: 1})
		}, "2"},
		"while it is away": {func(w watched) { w.confirm(game.Event{Kind: game.Left, Seat: 1}, began(1, Jab, 10)); w.idle(40) }, ""},
		"a mean": {func(w watched) {
			w.confirm(began(1, Heavy, 10))
			w.draw(2, Jab, 200, 0, 1, 2, 3, 5)
			w.confirm(began(2, Jab, 200))
		}, "10.5"},
	} {
		w, got := watched{newMeter(new(setupAt(300, 500, nil)))}, ""
		c.play(w)
		w.Report(func(seat game.Seat, figure string, value float64) {
			if got += fmt.Sprint(value); seat != 1 || figure != unseenStartupFrames {
				t.Errorf("%s: seat %d has %s", name, seat, figure)
			}
		})
		if got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestTheMeterDoesNotGrow(t *testing.T) {
	for _, dark := range []bool{false, true} {
		m := newMeter(new(setupAt(300, 500, nil))).(*meter)
		for seq := game.Seq(2); seq < 2000; seq += 2 {
			tick := 30 * game.Tick(seq)
			if !dark {
				watched{m}.draw(seq-1, Jab, tick-30, 0)
			}
			watched{m}.confirm(began(seq, Jab, tick))
		}
		if open := len(m.defenders[1].open); open > 32 {
			t.Errorf("dark %v: it holds %d attacks", dark, open)
		}
	}
}
