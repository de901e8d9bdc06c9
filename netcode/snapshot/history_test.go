package snapshot

import (
	"testing"
	"time"

	"github.com/synclab-dev/synclab/game"
)

const ms = time.Millisecond

// position is the state of a game with one body.
type position struct{ game.Point }

func (p *position) CopyFrom(other game.State) { *p = *other.(*position) }

// walker returns a second of history at 10 Hz. In its worlds a player walks east from tick 0, 10 units a tick.
func walker(ticks ...game.Tick) *History {
	h := NewHistory(10, time.Second)
	for _, tick := range ticks {
		body := &position{game.At(10*max(int(tick), 0), 0)}
		h.Put(&game.World{Tick: tick, State: body})
		body.Point = game.At(-1, -1) // The history must have its own copy.
	}
	return h
}

func TestAHistoryHoldsWhatWasPutWithinItsSpan(t *testing.T) {
	for _, c := range []struct{ put, held []game.Tick }{
		{nil, nil},
		{[]game.Tick{-3, 0, -12}, []game.Tick{-3, 0}},
		{[]game.Tick{9, 10, 20, 15}, []game.Tick{10, 15, 20}},
		// Tick 9 would share a place with tick 20.
		{[]game.Tick{20, 9}, []game.Tick{20}},
		{[]game.Tick{9, 20}, []game.Tick{20}},
		{[]game.Tick{1, 2, 40}, []game.Tick{40}},
	} {
		h, found := walker(c.put...), 0
		for tick := game.Tick(-20); tick < 60; tick++ {
			world := h.Get(tick)
			if world == nil {
				continue
			}
			if found == len(c.held) || tick != c.held[found] || world.State.(*position).Point != game.At(10*max(int(tick), 0), 0) {
				t.Fatalf("after %v: tick %d gives %+v", c.put, tick, world)
			}
			found++
		}
		if found != len(c.held) || found > 0 && h.Latest.Tick != c.held[found-1] {
			t.Errorf("after %v: holds %d worlds and the latest is %+v, want %v", c.put, found, h.Latest, c.held)
		}
	}
}

func TestAroundSpansGapsAndStopsAtTheEnds(t *testing.T) {
	h := walker(1, 12, 13, 17, 20)
	for at, want := range map[time.Duration][2]game.Tick{
		-time.Hour: {12, 12}, 100 * ms: {12, 12}, 1199 * ms: {12, 12}, 1200 * ms: {12, 13},
		1300 * ms: {13, 17}, 1699 * ms: {13, 17}, 1999 * ms: {17, 20}, 2000 * ms: {20, 20}, time.Hour: {20, 20},
	} {
		if older, newer := h.Around(game.Time(0).Add(at)); [2]game.Tick{older.Tick, newer.Tick} != want {
			t.Errorf("%v lies between %d and %d, want %v", at, older.Tick, newer.Tick, want)
		}
	}
}

func TestSwapKeepsEachWorldWhateverTheCallerDoesWithItsOwn(t *testing.T) {
	h, world := walker(0), new(game.World)
	world.CopyFrom(h.Latest)
	for tick := game.Tick(1); tick < 60; tick++ {
		world.Tick, world.State.(*position).Point = tick, game.At(int(tick), 0)
		h.Swap(world)
		world.State.(*position).Point = game.At(-1, -1)
		for held := max(tick-10, 1); held <= tick; held++ {
			if got := h.Get(held); got == nil || got.State.(*position).Point != game.At(int(held), 0) || h.Latest.Tick != tick {
				t.Fatalf("after tick %d, tick %d gives %+v", tick, held, got)
			}
		}
	}
}
