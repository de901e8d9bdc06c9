package game

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
)

// everything has each kind of field that a state may have.
type everything struct {
	toy
	Small  int8
	wide   uint64
	on     bool
	ratio  float32
	name   string
	corner [2]Point
	rows   [][]uint16
	tree   branch
}

type branch struct{ twigs []branch }

func (*everything) NewState() State { return new(everything) }

// CopyFrom is used only on the empty state.
func (*everything) CopyFrom(State) {}

func everythingSimulator() *Simulator {
	return NewSimulator(Setup{Game: &Game{New: func(*Setup) Simulation { return new(everything) }}, Rate: 60, Players: []Entrant{{Name: "P1"}, {Name: "P2"}}})
}

func randomWorld(dice *rand.Rand) *World {
	e := &everything{
		Small: int8(dice.Uint32()), wide: dice.Uint64(), on: dice.IntN(2) == 0, ratio: dice.Float32(), name: "\xffné"[:dice.IntN(5)],
		corner: [2]Point{{X: math.MinInt64}, {Y: Length(dice.Int64())}}, tree: branch{make([]branch, dice.IntN(3))},
	}
	for range dice.IntN(4) {
		e.rows = append(e.rows, []uint16{math.MaxUint16, uint16(dice.Uint32())}[:dice.IntN(3)])
	}
	return &World{Tick: 7, Players: []Presence{{true, Seq(dice.IntN(99)), 2}, {}}, State: e}
}

func TestAWorldComesThroughADeltaFromAnyBaseline(t *testing.T) {
	s, dice := everythingSimulator(), seeded(1)
	var got World
	for i := range 2000 {
		baseline, world := randomWorld(dice), randomWorld(dice)
		if i%4 == 0 {
			baseline = &World{}
		}
		delta := s.AppendDelta(nil, baseline, world)
		if !s.ReadDelta(delta, baseline, 7, &got) || fmt.Sprint(got.Players, got.State) != fmt.Sprint(world.Players, world.State) || got.Hash() != world.Hash() {
			t.Fatalf("%+v came through as %+v", world.State, got.State)
		}
		if s.ReadDelta(delta[:dice.IntN(len(delta))], baseline, 7, &got) {
			t.Fatalf("a part of %x was taken", delta)
		}
		delta[dice.IntN(len(delta))] = byte(dice.Uint32())
		s.ReadDelta(delta, baseline, 7, &got)
		if same := s.AppendDelta(nil, world, world); len(same) != 2 {
			t.Fatalf("no change takes %x", same)
		}
	}
}

func TestEveryFieldIsHashedAndNamed(t *testing.T) {
	s := everythingSimulator()
	fresh := func() *World {
		return &World{Players: make([]Presence, 2), State: &everything{rows: [][]uint16{{1}, {}}}}
	}
	for want, change := range map[string]func(*World, *everything){
		"P2.acted (0 against 4)":       func(w *World, _ *everything) { w.Players[1].Acted = 4 },
		"Small (0 against -1)":         func(_ *World, e *everything) { e.Small = -1 },
		"wide (0 against 1)":           func(_ *World, e *everything) { e.wide = 1 },
		"on (false against true)":      func(_ *World, e *everything) { e.on = true },
		"ratio (0 against 0.5)":        func(_ *World, e *everything) { e.ratio = 0.5 },
		`name ("" against "\n")`:       func(_ *World, e *everything) { e.name = "\n" },
		"corner[1].Y (0 against 3)":    func(_ *World, e *everything) { e.corner[1].Y = 3 },
		"rows[0][0] (1 against 2)":     func(_ *World, e *everything) { e.rows[0][0] = 2 },
		"rows[0].len (1 against 0)":    func(_ *World, e *everything) { e.rows = [][]uint16{{}, {1}} },
		"tree.twigs.len (0 against 1)": func(_ *World, e *everything) { e.tree.twigs = []branch{{}} },
	} {
		changed := fresh()
		change(changed, changed.State.(*everything))
		if got := s.Difference(fresh(), changed).String(); got != want || changed.Hash() == fresh().Hash() {
			t.Errorf("got %s, want %s and another hash", got, want)
		}
	}
}

// deltaOf writes a row of that length, which has those numbers from an index on.
func deltaOf(length, from int, numbers ...int64) []byte {
	delta := binary.AppendUvarint(nil, uint64(length))
	for _, n := range numbers {
		delta, from = binary.AppendVarint(binary.AppendUvarint(delta, uint64(from+1)), n), 0
	}
	return append(delta, 0)
}

func TestARowThatFitsNoWorldIsRefused(t *testing.T) {
	const small, on, rows, twigs, length = 6, 8, 15, 16, 17
	s := everythingSimulator()
	if !s.ReadDelta(deltaOf(length, small, 127), &World{}, 1, new(World)) {
		t.Fatal("a sound row was refused")
	}
	for name, delta := range map[string][]byte{
		"too short":       deltaOf(length-1, 0),
		"too long":        deltaOf(length+1, 0),
		"huge":            deltaOf(math.MaxInt32, 0),
		"past its end":    deltaOf(length, length, 1),
		"out of range":    deltaOf(length, small, 128),
		"no boolean":      deltaOf(length, on, 2),
		"a negative size": deltaOf(length, rows, -1),
		"a huge size":     deltaOf(length, rows, math.MaxInt32),
	} {
		if s.ReadDelta(delta, &World{}, 1, new(World)) {
			t.Errorf("a row that is %s was taken", name)
		}
	}

	var nested World
	s.ReadDelta(deltaOf(mostNumbers, twigs, 60_000, 60_000, 60_000), &World{}, 1, &nested)
	if inner := nested.State.(*everything).tree.twigs[0].twigs; cap(inner) > 0 {
		t.Errorf("nested slices each got room for the whole row: %d", cap(inner))
	}
}
