package shooter

import (
	"encoding/binary"
	"slices"

	"github.com/synclab-dev/synclab/game"
)

// Changed need not look at shots, as each changes its attacker's Acted.
func (*simulation) Changed(seat game.Seat, older, newer *game.World) bool {
	was, is := stateOf(older).Bodies[seat], &stateOf(newer).Bodies[seat]
	was.At = is.At
	return was != *is
}

// AppendBody writes a body and its shots since the baseline. A client keeps the earlier ones until they expire.
func (*simulation) AppendBody(packet []byte, seat game.Seat, from, to *game.World) []byte {
	w, was := stateOf(to), bodyIn(from, seat)
	packet = appendChanges(packet, &was, &w.Bodies[seat])
	for i := 0; i < len(w.Shots) && w.Bodies[seat].ReadyAt != was.ReadyAt; i++ {
		if s := &w.Shots[i]; s.Attacker == seat && s.Seq > was.Acted {
			packet = s.appendTo(append(packet, 1))
		}
	}
	return binary.AppendUvarint(packet, 0)
}

func bodyIn(w *game.World, seat game.Seat) body {
	if w.State == nil {
		return body{}
	}
	return stateOf(w).Bodies[seat]
}

func (g *simulation) ReadBody(data []byte, seat game.Seat, from, into *game.World) (rest []byte, ok bool) {
	r, w, was := reader{rest: data}, stateOf(into), bodyIn(from, seat)
	if !plausibleTick(into.Tick) || !g.readChanges(&r, &was, seat, into) {
		return nil, false
	}
	for r.below(2) == 1 {
		s := r.shot()
		if r.bad || !g.plausibleShot(&s) || len(w.Shots) >= len(g.Players)*maxShotsEach {
			return nil, false
		}
		if !w.hasShot(s.AttackID) {
			i := len(w.Shots)
			for i > 0 && w.Shots[i-1].At > s.At {
				i--
			}
			w.Shots = slices.Insert(w.Shots, i, s)
		}
	}
	return r.rest, !r.bad
}

// DeadReckon keeps each body to its velocity until a wall, as a starved screen does.
func (g *simulation) DeadReckon(world *game.World, to game.Tick) {
	w, from, now := stateOf(world), g.Rate.TimeOf(max(world.Tick, 0)), g.Rate.TimeOf(max(to, 0))
	for seat := range w.Bodies {
		b := &w.Bodies[seat]
		if b.At = now; b.alive() {
			g.slide(&b.motion, b.Velocity.Scale(int64(min(now-from, second)), int64(second)))
		}
	}
	w.Shots = slices.DeleteFunc(w.Shots, func(s shot) bool { return from.Sub(s.At) >= game.Linger })
	world.Tick = to
}

func (*simulation) Hide(w *game.World, seat game.Seat) {
	b := &stateOf(w).Bodies[seat]
	b.Present, b.Life, b.Velocity = false, game.Unseen, game.Point{}
}
