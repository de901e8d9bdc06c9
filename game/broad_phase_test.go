package game

import (
	"slices"
	"testing"
)

func TestTheBroadPhaseMissesNoContactAndRulesOutMostBodies(t *testing.T) {
	random := Random(1)
	within := func(l Length) Point {
		return Point{Length(random.Below(int64(2*l))) - l, Length(random.Below(int64(2*l))) - l}
	}
	var phase BroadPhase
	for _, c := range []struct {
		bodies       int
		field, reach Length
	}{{0, Unit, 0}, {64, 900 * Unit, 40 * Unit}, {65, 900 * Unit, 40 * Unit}, {700, 20_000 * Unit, 300 * Unit}, {300, 1000 * Unit, 5 * Unit}} {
		phase.Reset(c.bodies, c.reach)
		var moves [][2]Point
		for seat := range Seat(c.bodies) {
			from, stride := within(c.field), c.field/20
			if seat%50 == 7 {
				stride = c.field // A warp crosses every strip.
			}
			moves = append(moves, [2]Point{from, from.Add(within(stride))})
			phase.Add(seat, from, moves[seat][1])
		}
		const tries = 300
		contacts, offered := 0, 0
		for range tries {
			from := within(c.field)
			to := from.Add(within(c.field/10 + 1))
			near := phase.Near(from, to)
			if offered += len(near); !slices.IsSorted(near) {
				t.Fatalf("%+v: out of order: %v", c, near)
			}
			for seat, move := range moves {
				if _, touched := Contact(from.Sub(move[0]), to.Sub(move[1]), c.reach); touched {
					if contacts++; !slices.Contains(near, Seat(seat)) {
						t.Fatalf("%+v: %v to %v touches %v", c, from, to, move)
					}
				}
			}
		}
		if offered > tries*c.bodies/10 || c.bodies > 0 && contacts == 0 {
			t.Errorf("%+v: %d bodies were offered for %d contacts", c, offered, contacts)
		}
	}
}
