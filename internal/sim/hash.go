package sim

import (
	"fmt"
	"math/bits"
)

// Hash sums up a world.
type Hash uint64

func (h Hash) String() string { return fmt.Sprintf("%016x", uint64(h)) }

// Fold returns the hash of h followed by n.
func (h Hash) Fold(n uint64) Hash { return Hash(bits.RotateLeft64((uint64(h)^n)*goldenGamma, 29)) }

// Hash returns a hash of every field. Peers take one each tick, so it reads the fields
// directly. A test checks that it misses none of a record's.
func (w *World) Hash() Hash {
	h := Hash(goldenGamma).Fold(uint64(w.Tick)).Fold(w.Random).Fold(uint64(w.LastTimer)).Fold(uint64(len(w.Bodies))).Fold(uint64(len(w.Spears)))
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
		h = h.points(s.From, s.To).four(int64(s.Thrower), int64(s.Seq), int64(s.Victim), int64(s.Lag)).
			four(int64(s.Launch), int64(s.Stop), int64(s.Born), int64(s.Landed))
	}
	for i := range w.Timers {
		t := &w.Timers[i]
		h = h.four(int64(t.ID), int64(t.Due), int64(t.Kind), int64(t.Every)).four(int64(t.Seat), int64(t.Source), 0, 0)
	}
	return Hash(scramble(uint64(h)))
}

// four folds in four numbers at once. The factors are odd, so a change in any one shows.
func (h Hash) four(a, b, c, d int64) Hash {
	return h.Fold(uint64(a) + uint64(b)*0xbf58476d1ce4e5b9 + uint64(c)*0x94d049bb133111eb + uint64(d)*0xd6e8feb86659fd93)
}

func (h Hash) points(p, q Point) Hash { return h.four(int64(p.X), int64(p.Y), int64(q.X), int64(q.Y)) }

// Difference names the first field in which two worlds differ, such as "P2.hp",
// or returns "" if there is none.
func (s *Setup) Difference(a, b *World) string {
	if a.Tick != b.Tick {
		return "tick"
	}
	var left, right Fields
	// The header goes last: its counters differ as a result of other differences.
	for _, list := range []List{BodyList, SpearList, TimerList, HeaderList} {
		label := [...]string{"world", "bodies", "spears", "timers"}[list]
		if a.Len(list) != b.Len(list) {
			return label + ".count"
		}
		for i := range a.Len(list) {
			a.Record(list, i, &left)
			b.Record(list, i, &right)
			for field, name := range list.names() {
				switch {
				case left[field] == right[field]:
				case list == BodyList:
					return s.Name(Seat(i)) + "." + name
				case list == HeaderList:
					return label + "." + name
				default:
					return fmt.Sprintf("%s[%d].%s", label, i, name)
				}
			}
		}
	}
	return ""
}

// Corruptible lists the fields that [World.Corrupt] can spoil.
func Corruptible() []string { return []string{"hp", "x", "y", "random"} }

// Corrupt nudges one field as a determinism bug would.
func (w *World) Corrupt(seat Seat, field string) {
	body := &w.Bodies[seat]
	switch field {
	case "hp":
		body.HP++
	case "x":
		body.shift(Point{X: Unit})
	case "y":
		body.shift(Point{Y: Unit})
	case "random":
		w.Random++
	}
}

func (b *Body) shift(by Point) {
	for _, p := range []*Point{&b.Pos, &b.Walk.From, &b.Walk.Goal, &b.Walk.Leg.From, &b.Walk.Leg.To} {
		*p = p.Add(by)
	}
}
