package scene

import (
	"math"
	"strings"
	"testing"
	"time"
	"unicode"

	"github.com/synclab-dev/synclab/clients/internal/display"
	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/game/spear"
	"github.com/synclab-dev/synclab/internal/recording"
)

type painter = func(*game.Setup, *game.View, *game.Picture)

// boxes paints each body as a box that stands on its place, under a line of text.
func boxes(_ *game.Setup, view *game.View, picture *game.Picture) {
	picture.Text(game.At(400, 30), 30*game.Unit, "ROUND", game.Ink{})
	for seat, body := range view.Bodies {
		picture.Rect(body.Pos.Sub(game.At(30, 120)), body.Pos.Add(game.At(30, 0)), game.Ink{Tone: game.Body, Seat: game.Seat(seat)})
	}
}

// stage has P1 walk right from x = 100 at 100 units a second, in an arena twice as wide as it is high.
func stage(paint painter) *recording.Tape {
	s := field(game.At(100, 350), game.At(600, 350))
	s.Game.Paint, s.Game.Size = paint, game.At(800, 400)
	s.Arena = s.Game.Field()
	return staged(s, orders{1: {order(0, spear.Move, 400, 350)}})
}

func TestAPainterReplacesTheDefaultDrawing(t *testing.T) {
	s := replayOf(stage(boxes))
	s.seek(2 * time.Second)
	p := drawn(s, large)
	checkLegible(t, s, p)
	pane := p.pane(rightPane)
	if size := pane.Grow(-1).Size(); math.Abs(size.X/size.Y-2) > 0.02 {
		t.Errorf("the pane is %v, for an arena of 2:1", size)
	}
	near := func(x, y int) box {
		return display.Around(p.viewportFor(s.roster, arenaBox(s.roster.Arena), pane).show(game.At(x, y)), xy(12, 12))
	}
	// P2's screen has P1 at x = 280, and the confirmed world at 300.
	for name, pixels := range map[string]int{
		"the body":  p.count(pale(seatInk(0), 0.5), near(260, 250)),
		"its ghost": p.count(seatInk(0), near(330, 290)),
		"the text":  p.count(mainInk, near(400, 30)),
	} {
		if pixels == 0 {
			t.Errorf("%s is missing", name)
		}
	}
	for name, pixels := range map[string]int{
		"a goal": p.count(seatInk(0), near(400, 350)), "a grid": p.count(gridInk, near(50, 150)),
		"the ghost of a body that agrees": p.count(seatInk(1), pane),
	} {
		if pixels > 0 {
			t.Errorf("there is %s", name)
		}
	}
	if legend := p.read(p.layout.signs); strings.Contains(legend, "spear") || strings.Contains(legend, "goal") {
		t.Errorf("the legend reads %q", legend)
	}
}

func TestNoPainterBringsAWindowDown(t *testing.T) {
	huge := game.Point{X: math.MaxInt64, Y: math.MinInt64}
	for want, paint := range map[string]painter{
		"index out of range": func(_ *game.Setup, view *game.View, _ *game.Picture) { view.Bodies[0].HP = int(view.Extra[3]) },
		"more than 4096 shapes": func(_ *game.Setup, _ *game.View, picture *game.Picture) {
			for {
				picture.Disc(game.Point{}, 1, game.Ink{})
			}
		},
		"too many layers": func(_ *game.Setup, _ *game.View, picture *game.Picture) {
			for range game.MaxShapes {
				picture.Disc(game.Point{}, game.MaxLength, game.Ink{})
			}
		},
		"": func(_ *game.Setup, view *game.View, picture *game.Picture) {
			view.Bodies = nil
			for kind := range game.TextShape + 2 {
				for _, size := range []game.Length{math.MinInt64, 0, math.MaxInt64} {
					for _, ink := range []game.Ink{{Tone: game.Body}, {Tone: game.Strong, Seat: -7}, {Tone: 99, Seat: 99}} {
						picture.Shapes = append(picture.Shapes, game.Shape{Kind: kind, A: game.At(790, 390), B: huge, Size: size, Ink: ink, Text: strings.Repeat("a\x1b\n\xff", 1000)})
					}
				}
			}
			picture.Line(huge, game.Point{X: math.MinInt64, Y: math.MaxInt64}, 1, game.Ink{Tone: game.Body, Seat: 1})
		},
	} {
		p := drawnAt(stage(paint), time.Second)
		p.pixels()
		words := p.read(p.pane(leftPane))
		if strings.Contains(words, "painter failed") != (want != "") || !strings.Contains(words, want) || want != "" && !strings.Contains(words, "P1 ♥10") {
			t.Errorf("want %q, and the pane reads %q", want, words)
		}
		for _, item := range p.list.Items {
			if text, ok := item.Shape.(display.Text); ok && strings.ContainsFunc(text.Text, unicode.IsControl) {
				t.Errorf("it draws %q", text.Text)
			}
		}
	}
}

func TestASeparateWindowIsPaintedIfItsProgramHasTheGame(t *testing.T) {
	tape := stage(boxes)
	specs, err := replayOf(tape).Split(large)
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]bool{"spear": true, "another": false} {
		m, err := NewSyncedWatcher(specs[0], []*game.Game{{Name: name, Paint: boxes}}, nil)
		if err != nil {
			t.Fatal(err)
		}
		m.Resize(small)
		m.Redraw()
		checkLegible(t, m.Replay, m.picture)
		if got := m.picture.count(pale(seatInk(1), 0.5), m.picture.pane(0)) > 1000; got != want {
			t.Errorf("with the game %q, painted: %v", name, got)
		}
	}
}
