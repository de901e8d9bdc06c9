package scene

import (
	"testing"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/game/spear"
)

func TestCameraGlidesAndKeepsEveryBodyOfEveryRowInView(t *testing.T) {
	s := field(game.At(0, 0), game.At(0, 140))
	s.Duration = time.Minute
	view := replayOf(
		staged(s, orders{250: {order(0, spear.Move, 300, 0)}}),
		staged(s, orders{250: {order(0, spear.Move, 1000, 1000)}, 400: {order(0, spear.Move, 0, 0)}}),
	)
	field, radius := box{Low: xy(100, 50), High: xy(400, 180)}, new(s.Setup(0)).Physics().Radius.Units()
	last := view.camera.framing(0)
	for at := time.Duration(0); at <= view.length; at += 20 * ms {
		framing := view.camera.framing(at)
		if jump := framing.High.Minus(last.High).Length(); jump > 10 {
			t.Fatalf("at %v the framing jumped by %.0f units", at, jump)
		}
		last = framing
		viewport := fit(framing, field)
		for _, r := range view.tapes {
			for _, viewer := range view.viewers() {
				for _, body := range paneStateAt(r, viewer, at).Bodies {
					if centre := viewport.show(body.Pos); !field.Grow(1e-6).Holds(box{Low: centre, High: centre}.Grow(radius * viewport.scale)) {
						t.Fatalf("at %v a body at %v is cut off", at, body.Pos)
					}
				}
			}
		}
	}
	if start, middle := view.camera.framing(0).Size(), view.camera.framing(35*time.Second).Size(); start.Y > 250 || middle.Y < 1000 {
		t.Errorf("the camera frames %v at the start and %v during the long walk", start, middle)
	}
}

func TestCameraHoldsStillForAShortMatch(t *testing.T) {
	view, want := replayOf(skirmish()), box{Low: xy(-50, -50), High: xy(200, 190)}
	for _, at := range []time.Duration{0, view.length} {
		if got := view.camera.framing(at); got != want {
			t.Errorf("at %v the framing is %v, want %v", at, got, want)
		}
	}
}

func TestCameraShowsASmallMapWhole(t *testing.T) {
	s := field(game.At(0, 0), game.At(100, 0))
	s.Arena = maze(t)
	if got, want := replayOf(staged(s, nil)).camera.framing(0), (box{Low: xy(-50, -50), High: xy(450, 450)}); got != want {
		t.Errorf("the framing is %v", got)
	}
}

func TestAMatchThatDrewNothingIsStillFramed(t *testing.T) {
	view := replayOf(unplayed(""))
	if got := view.camera.framing(0); got != (box{High: xy(1000, 1000)}) {
		t.Errorf("the framing is %v, want the whole field", got)
	}
}

func TestAMissedSpearStaysInViewUnlessThePlayersWouldShrink(t *testing.T) {
	for spearRange, kept := range map[game.Length]bool{300 * game.Unit: true, 800 * game.Unit: false} {
		s := field(game.At(200, 0), game.At(0, 140))
		s.Rules["spear_range"] = game.Value{Length: spearRange}
		view := replayOf(staged(s, orders{1: {order(1, spear.Throw, 0, 0)}}))
		if framing := view.camera.framing(0); framing.Has(xy(0, 140-spearRange.Units())) != kept {
			t.Errorf("with a range of %v the framing is %v", spearRange.Units(), framing)
		}
		// Either way, a spear in flight is drawn or pointed at above the thrower.
		view.seek(game.Speed(300*game.Unit).TimeFor(spearRange) - 100*ms)
		p := drawn(view, large)
		top := p.pane(confirmedPane)
		top.High.Y = p.viewportFor(view.roster, view.camera.framing(view.at), top).show(game.At(0, 0)).Y
		if p.count(seatInk(1), top) == 0 {
			t.Errorf("with a range of %v nothing shows where the spear is", spearRange.Units())
		}
	}
}

func maze(t *testing.T) *game.Arena {
	t.Helper()
	arena, err := game.ParseArena([]string{"..#..", ".#...", ".#.#.", "...#.", "..#.."})
	if err != nil {
		t.Fatal(err)
	}
	return arena
}
