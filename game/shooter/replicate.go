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
	return was != *is || is.Velocity != game.Point{}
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
	w.Unseen = w.Unseen.Without(seat)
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

// DeadReckon keeps each body to its velocity until a wall, as a starved screen does. It does not touch the unseen.
func (g *simulation) DeadReckon(earlier *game.World, to game.Tick, into *game.World) {
	was, w, from, now := stateOf(earlier), stateOf(into), g.Rate.TimeOf(max(earlier.Tick, 0)), g.Rate.TimeOf(max(to, 0))
	into.Tick, w.Unseen, w.Shots = to, was.Unseen, w.Shots[:0]
	for seat := range game.Seat(len(w.Bodies)) {
		if w.Unseen.Has(seat) {
			continue
		}
		b := &w.Bodies[seat]
		*b, into.Players[seat] = was.Bodies[seat], earlier.Players[seat]
		if b.At = now; b.alive() {
			g.slide(&b.motion, b.Velocity.Scale(int64(min(now-from, second)), int64(second)))
		}
	}
	for i := range was.Shots {
		if from.Sub(was.Shots[i].At) < game.Linger {
			w.Shots = append(w.Shots, was.Shots[i])
		}
	}
}

func (*simulation) Hide(w *game.World, seat game.Seat) {
	stateOf(w).Unseen = stateOf(w).Unseen.With(seat)
}
