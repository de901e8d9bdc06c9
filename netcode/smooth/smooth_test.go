package smooth

import (
	"testing"
	"time"

	"github.com/synclab-dev/synclab/internal/sim"
	"github.com/synclab-dev/synclab/netcode"
)

const ms = netcode.Local(1000)

// drawn returns how a blend draws a body that is really at the origin.
func drawn(b *Blend, now netcode.Local, life int) netcode.DrawnBody {
	body := netcode.DrawnBody{Life: life}
	b.Apply(now, &body)
	return body
}

func TestAnErrorFadesEvenlyOverTheSmoothingTime(t *testing.T) {
	b := NewBlend(nil)
	b.Correct(1000*ms, sim.At(40, -20), sim.Point{})
	b.Correct(1010*ms, sim.At(7, 7), sim.At(7, 7)) // Being right doesn't restart the fade.
	for after, want := range map[netcode.Local]sim.Point{0: sim.At(40, -20), 25: sim.At(30, -15), 100: {}, 5000: {}} {
		if got := drawn(&b, (1000+after)*ms, 0); got.Pos != want || got.Cuts != 0 {
			t.Errorf("after %d ms: at %v with %d cuts, want %v", after, got.Pos, got.Cuts, want)
		}
	}
}

func TestASecondErrorAddsToWhatIsLeftOfTheFirst(t *testing.T) {
	b := NewBlend(nil)
	b.Correct(0, sim.At(40, 0), sim.Point{})
	b.Correct(50*ms, sim.At(0, 10), sim.Point{})
	for now, want := range map[netcode.Local]sim.Point{50: sim.At(20, 10), 100: sim.At(10, 5), 150: {}} {
		if got := drawn(&b, now*ms, 0).Pos; got != want {
			t.Errorf("at %d ms: %v, want %v", now, got, want)
		}
	}
}

func TestOnlyAnErrorBeyondTheWarpDistanceIsCut(t *testing.T) {
	for _, c := range []struct {
		settings netcode.Values
		errors   []sim.Point
		want     netcode.DrawnBody
	}{
		{nil, []sim.Point{sim.At(60, 80)}, netcode.DrawnBody{Pos: sim.At(60, 80)}},
		{nil, []sim.Point{sim.At(60, 81)}, netcode.DrawnBody{Cuts: 1}},
		{nil, []sim.Point{sim.At(60, 0), sim.At(60, 0)}, netcode.DrawnBody{Cuts: 1}},
		{netcode.Values{"warp_distance": {}}, []sim.Point{sim.At(1, 0), {}, sim.At(1, 0)}, netcode.DrawnBody{Cuts: 2}},
		{netcode.Values{"smoothing": {}}, []sim.Point{sim.At(60, 0)}, netcode.DrawnBody{}},
	} {
		b := NewBlend(c.settings)
		for _, thought := range c.errors {
			b.Correct(0, thought, sim.Point{})
		}
		if got := drawn(&b, 0, 0); got != c.want {
			t.Errorf("%v after %v: at %v with %d cuts", c.settings, c.errors, got.Pos, got.Cuts)
		}
	}
}

func TestANewLifeStartsWithNoError(t *testing.T) {
	b := NewBlend(nil)
	b.Correct(0, sim.At(40, 0), sim.Point{})
	if got := drawn(&b, 0, 2).Pos; got != (sim.Point{}) {
		t.Errorf("respawned %v from its place", got)
	}
	b.Correct(0, sim.At(8, 0), sim.Point{})
	if got := drawn(&b, 0, 2).Pos; got != sim.At(8, 0) {
		t.Errorf("the new life's own error is drawn as %v", got)
	}
}

func TestAScreenBlendsOnlyTheBodiesThatItHadWrong(t *testing.T) {
	screen := NewScreen(netcode.Config{
		Setup:    sim.Setup{Players: make([]sim.Entrant, 2), Monsters: make([]sim.Monster, 1)},
		Settings: netcode.Values{"smoothing": {Time: 200 * time.Millisecond}},
	})
	truth := func() *netcode.View {
		return &netcode.View{Bodies: []netcode.DrawnBody{{Pos: sim.At(5, 5)}, {Pos: sim.At(500, 0), Life: 2}, {Pos: sim.At(40, 0)}}}
	}
	screen.Apply(0, &netcode.View{Bodies: []netcode.DrawnBody{{Pos: sim.At(5, 5)}, {}, {}}})
	// Each frame revises again, which must not take the blend itself for a new error.
	for step, x := range []int{0, 10, 20, 30, 40, 40} {
		now, view, want := netcode.Local(step)*50*ms, truth(), truth()
		screen.Revise(now, view)
		screen.Apply(now, view)
		want.Bodies[2].Pos = sim.At(x, 0)
		for seat, body := range view.Bodies {
			if body != want.Bodies[seat] {
				t.Errorf("frame %d, seat %d: %+v, want %+v", step, seat, body, want.Bodies[seat])
			}
		}
	}
}
