package fighter

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/synclab-dev/synclab/game"
)

func painted(setup *game.Setup, view *game.View, tone game.Tone, kind game.ShapeKind) []game.Shape {
	var picture game.Picture
	paint(setup, view, &picture)
	return slices.DeleteFunc(picture.Shapes, func(s game.Shape) bool { return s.Ink.Tone != tone || s.Kind != kind })
}

func TestAHitboxShowsInTheActiveFramesAlone(t *testing.T) {
	b := apart(300)
	for tick := game.Tick(1); tick < 60; tick++ {
		box := painted(&b.Setup, b.until(tick, press{1, 0, Heavy, 0}).view(), game.Alarm, game.LineShape)
		if active := tick >= 21 && tick <= 23; active != (len(box) > 0) || active && box[0].B.X != (300+30+120)*unit {
			t.Errorf("tick %d has %+v", tick, box)
		}
	}
}

func TestEachPoseHasItsOwnFigure(t *testing.T) {
	b, figures := apart(300), map[string]bool{}
	view := b.view()
	show := func(p pose, frame game.Tick) {
		view.Bodies[0].Pose, view.Bodies[0].Frame = int32(p), int32(frame)
		figure := fmt.Sprint(painted(&b.Setup, view, game.Body, game.LineShape), painted(&b.Setup, view, game.Dark, game.LineShape))
		if figures[figure] {
			t.Errorf("pose %d at frame %d looks like another", p, frame)
		}
		figures[figure] = true
	}
	for s := range down + 1 {
		if s != attacking {
			show(s.pose(), 0)
		}
	}
	for action, m := range readRules(&b.Setup).moves {
		for _, frame := range []game.Tick{0, m.startup, m.length() - 1} {
			show(attacking.in(game.Action(action)), frame)
		}
	}
}

func TestThePainterSurvivesAnyNumbers(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 0))
	wild := func() int64 {
		return []int64{math.MinInt64, math.MaxInt64, math.MaxInt32, -1, dice.Int64N(25), dice.Int64N(25), dice.Int64()}[dice.IntN(7)]
	}
	for range 5000 {
		setup := setupAt(int(wild()), int(wild()), game.Values{})
		for _, rule := range setup.Game.Rules { // A recording has the rules too.
			setup.Rules[rule.Name] = game.Value{Ticks: game.Tick(wild()), Count: int(wild()), Length: game.Length(wild())}
		}
		view := game.View{Extra: []int64{wild(), wild()}[:dice.IntN(3)]}
		for range dice.IntN(4) {
			view.Bodies = append(view.Bodies, game.DrawnBody{
				Present: true, Pos: game.Point{X: game.Length(wild())}, HP: int(wild()), Pose: int32(wild()), Frame: int32(wild()), Score: int32(wild()),
			})
		}
		var picture game.Picture
		if paint(&setup, &view, &picture); len(picture.Shapes) > 2*3*mostFrames+100 {
			t.Fatalf("%d shapes for %+v", len(picture.Shapes), view)
		}
	}
}
