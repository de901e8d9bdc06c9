package spear

import (
	"fmt"

	"github.com/synclab-dev/synclab/game"
)

// Hash returns a hash of every field. Peers take one each tick, so it reads the fields
// directly. A test checks that it misses none of a record's.
func (w *state) Hash() game.Hash {
	const start = game.Hash(0x9e3779b97f4a7c15)
	h := hasher(start.Fold(uint64(w.Tick)).Fold(uint64(w.Random)).Fold(uint64(w.LastTimer)).Fold(uint64(len(w.Bodies))).Fold(uint64(len(w.Spears))))
	for i := range w.Bodies {
		b := &w.Bodies[i]
		walk, life := &b.Walk, int64(b.Life)<<1
		if b.Present {
			life++
		}
		h = h.four(int64(b.HP), life, int64(b.Acted), int64(b.Waypoint)).points(b.Pos, walk.From).points(walk.Leg.From, walk.Leg.To).
			four(int64(walk.Goal.X), int64(walk.Goal.Y), int64(walk.Since), int64(walk.Leg.Since))
	}
	for i := range w.Spears {
		s := &w.Spears[i]
		h = h.points(s.From, s.To).four(int64(s.Attacker), int64(s.Seq), int64(s.Victim), int64(s.Lag)).
			four(int64(s.Launch), int64(s.Stop), int64(s.Born), int64(s.Landed))
	}
	for i := range w.Timers {
		t := &w.Timers[i]
		h = h.four(int64(t.ID), int64(t.Due), int64(t.Kind), int64(t.Every)).four(int64(t.Seat), int64(t.Source), 0, 0)
	}
	return game.Hash(game.Scramble(uint64(h)))
}

// hasher adds to game.Hash.
type hasher game.Hash

// four folds in four numbers at once. The factors are odd, so a change in any one shows.
func (h hasher) four(a, b, c, d int64) hasher {
	return hasher(game.Hash(h).Fold(uint64(a) + uint64(b)*0xbf58476d1ce4e5b9 + uint64(c)*0x94d049bb133111eb + uint64(d)*0xd6e8feb86659fd93))
}

func (h hasher) points(p, q game.Point) hasher {
	return h.four(int64(p.X), int64(p.Y), int64(q.X), int64(q.Y))
}

// Difference names a field as in "P2.hp".
func (g *simulation) Difference(one, other *game.World) game.Difference {
	a, b := stateOf(one), stateOf(other)
	var left, right record
	// The header goes last: its counters differ as a result of other differences.
	for _, list := range []recordList{bodyList, spearList, timerList, headerList} {
		label := [...]string{"world", "bodies", "spears", "timers"}[list]
		if a.Len(list) != b.Len(list) {
			return game.Difference{Field: label + ".count", A: fmt.Sprint(a.Len(list)), B: fmt.Sprint(b.Len(list))}
		}
		for i := range a.Len(list) {
			a.Record(list, i, &left)
			b.Record(list, i, &right)
			for field, name := range list.names() {
				if left[field] == right[field] {
					continue
				}
				if list == bodyList {
					label = g.Name(game.Seat(i))
				} else if list != headerList {
					label = fmt.Sprintf("%s[%d]", label, i)
				}
				return game.Difference{Field: label + "." + name, A: fmt.Sprint(left[field]), B: fmt.Sprint(right[field])}
			}
		}
	}
	return game.Difference{}
}

// Corrupt nudges one field as a determinism bug would.
func (*simulation) Corrupt(s game.State, seat game.Seat, field string) {
	w := s.(*state)
	body := &w.Bodies[seat]
	switch field {
	case "hp":
		body.HP++
	case "x":
		body.shift(game.Point{X: game.Unit})
	case "y":
		body.shift(game.Point{Y: game.Unit})
	case "random":
		w.Random++
	}
}

func (b *body) shift(by game.Point) {
	for _, p := range []*game.Point{&b.Pos, &b.Walk.From, &b.Walk.Goal, &b.Walk.Leg.From, &b.Walk.Leg.To} {
		*p = p.Add(by)
	}
}
