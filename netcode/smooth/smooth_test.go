package smooth

import (
	"testing"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/netcode"
)

const ms = netcode.Local(1000)

// drawn returns how a blend draws a body that is really at the origin.
func drawn(b *Blend, now netcode.Local, life int) game.DrawnBody {
	body := game.DrawnBody{Life: life}
	b.Apply(now, &body)
	return body
}

func TestAnErrorFadesEvenlyOverTheSmoothingTime(t *testing.T) {
	b := NewBlend(nil)
	b.Correct(1000*ms, game.At(40, -20), game.Point{})
	b.Correct(1010*ms, game.At(7, 7), game.At(7, 7)) // Being right doesn't restart the fade.
	for after, want := range map[netcode.Local]game.Point{0: game.At(40, -20), 25: game.At(30, -15), 100: {}, 5000: {}} {
		if got := drawn(&b, (1000+after)*ms, 0); got.Pos != want || got.Cuts != 0 {
			t.Errorf("after %d ms: at %v with %d cuts, want %v", after, got.Pos, got.Cuts, want)
		}
	}
}

func TestASecondErrorAddsToWhatIsLeftOfTheFirst(t *testing.T) {
	b := NewBlend(nil)
	b.Correct(0, game.At(40, 0), game.Point{})
	b.Correct(50*ms, game.At(0, 10), game.Point{})
	for now, want := range map[netcode.Local]game.Point{50: game.At(20, 10), 100: game.At(10, 5), 150: {}} {
		if got := drawn(&b, now*ms, 0).Pos; got != want {
			t.Errorf("at %d ms: %v, want %v", now, got, want)
		}
	}
}

func TestOnlyAnErrorBeyondTheWarpDistanceIsCut(t *testing.T) {
	for _, c := range []struct {
		settings game.Values
		errors   []game.Point
		want     game.DrawnBody
	}{
		{nil, []game.Point{game.At(60, 80)}, game.DrawnBody{Pos: game.At(60, 80)}},
		{nil, []game.Point{game.At(60, 81)}, game.DrawnBody{Cuts: 1}},
		{nil, []game.Point{game.At(60, 0), game.At(60, 0)}, game.DrawnBody{Cuts: 1}},
		{game.Values{"warp_distance": {}}, []game.Point{game.At(1, 0), {}, game.At(1, 0)}, game.DrawnBody{Cuts: 2}},
		{game.Values{"smoothing": {}}, []game.Point{game.At(60, 0)}, game.DrawnBody{}},
	} {
		b := NewBlend(c.settings)
		for _, thought := range c.errors {
			b.Correct(0, thought, game.Point{})
		}
		if got := drawn(&b, 0, 0); got != c.want {
			t.Errorf("%v after %v: at %v with %d cuts", c.settings, c.errors, got.Pos, got.Cuts)
		}
	}
}

func TestANewLifeStartsWithNoError(t *testing.T) {
	b := NewBlend(nil)
	b.Correct(0, game.At(40, 0), game.Point{})
	if got := drawn(&b, 0, 2).Pos; got != (game.Point{}) {
		t.Errorf("respawned %v from its place", got)
	}
	b.Correct(0, game.At(8, 0), game.Point{})
	if got := drawn(&b, 0, 2).Pos; got != game.At(8, 0) {
		t.Errorf("the new life's own error is drawn as %v", got)
	}
}

func TestAScreenBlendsOnlyTheBodiesThatItHadWrong(t *testing.T) {
	screen := NewScreen(netcode.Config{
		Setup:    game.Setup{Game: &game.Game{}, Players: make([]game.Entrant, 2), Monsters: make([]game.Monster, 3)},
		Settings: game.Values{"smoothing": {Time: 200 * time.Millisecond}},
	})
	truth := func() *game.View {
		return &game.View{Bodies: []game.DrawnBody{
			{Present: true, Pos: game.At(5, 5)}, {Present: true, Pos: game.At(500, 0), Life: 2}, {Present: true, Pos: game.At(40, 0)},
			{Present: true, Pos: game.At(30, 0)}, {}, // One has come into view, and one has gone out of it.
		}}
	}
	screen.Apply(0, &game.View{Bodies: []game.DrawnBody{
		{Present: true, Pos: game.At(5, 5)}, {Present: true}, {Present: true}, {}, {Present: true, Pos: game.At(20, 0)},
	}})
	// Each frame revises again, which must not take the blend itself for a new error.
	for step, x := range []int{0, 10, 20, 30, 40, 40} {
		now, view, want := netcode.Local(step)*50*ms, truth(), truth()
		screen.Revise(now, view)
		screen.Apply(now, view)
		want.Bodies[2].Pos = game.At(x, 0)
		for seat, body := range view.Bodies {
			if body != want.Bodies[seat] {
				t.Errorf("frame %d, seat %d: %+v, want %+v", step, seat, body, want.Bodies[seat])
			}
		}
	}
}
