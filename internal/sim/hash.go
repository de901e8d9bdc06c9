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

// Hash returns a hash of every field.
func (w *World) Hash() Hash {
	h := Hash(goldenGamma).Fold(uint64(w.Tick))
	var fields Fields
	for list := range Lists {
		h = h.Fold(uint64(w.Len(list)))
		for i := range w.Len(list) {
			w.Record(list, i, &fields)
			for _, n := range fields[:list.Width()] {
				h = h.Fold(uint64(n))
			}
		}
	}
	return Hash(scramble(uint64(h)))
}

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
