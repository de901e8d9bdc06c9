package scene

import (
	"errors"
	"fmt"
	"image/color"

	"github.com/synclab-dev/synclab/clients/internal/display"
	"github.com/synclab-dev/synclab/game"
)

// painting is what a game's painter made of a view, with every shape fit to draw.
type painting []game.Shape

// painted reports whether the game draws itself.
func (c *roster) painted() bool { return c.Game.Paint != nil }

// aspect is the width over the height that a pane should have, or 0 if any will do.
func (c *roster) aspect() float64 {
	const most = 4
	if size := arenaBox(c.Arena).Size(); shownWhole(&c.Setup) && size.X > 0 && size.Y > 0 {
		return min(max(size.X/size.Y, 1.0/most), most)
	}
	return 0
}

// paint runs the game's painter. A view from a file may hold numbers that no match
// gives, so nothing that the painter does with them is trusted.
func (c *roster) paint(view *game.View) (shapes painting, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			shapes, err = nil, fmt.Errorf("%v", cause)
		}
	}()
	var lent game.View
	var picture game.Picture
	lent.CopyFrom(view)
	c.Game.Paint(&c.Setup, &lent, &picture)
	if len(picture.Shapes) > game.MaxShapes {
		return nil, fmt.Errorf("more than %d shapes", game.MaxShapes)
	}
	// The time to draw goes by the area covered.
	const mostLayers = 64
	arena := arenaBox(c.Arena)
	room := mostLayers * area(arena)
	for i := range picture.Shapes {
		shape := &picture.Shapes[i]
		tame(shape, c.Bodies())
		if room -= cover(*shape, arena); room < 0 {
			return nil, errors.New("too many layers of shapes")
		}
	}
	return picture.Shapes, nil
}

func tame(shape *game.Shape, bodies int) {
	const far, longest = game.MaxCoordinate, 200
	low, high := game.Point{X: -far, Y: -far}, game.Point{X: far, Y: far}
	shape.A, shape.B, shape.Size = shape.A.Clamp(low, high), shape.B.Clamp(low, high), min(max(shape.Size, 0), far)
	shape.Text = plain(shape.Text[:min(len(shape.Text), longest)])
	if shape.Ink.Tone >= game.Body && (shape.Ink.Seat < 0 || int(shape.Ink.Seat) >= bodies) {
		shape.Ink = game.Ink{Tone: game.Grey}
	}
}

// shapeBox is in game units. A text's letters are taken to be half as wide as they are high.
func shapeBox(shape game.Shape) box {
	a, b, size := units(shape.A), units(shape.B), shape.Size.Units()
	span := box{Low: a, High: a}.Union(box{Low: b, High: b})
	switch shape.Kind {
	case game.RectShape:
		return span
	case game.LineShape:
		return span.Grow(size / 2)
	case game.TextShape:
		return display.Around(a, xy(size*float64(len(shape.Text))/2, size))
	}
	return box{Low: a, High: a}.Grow(size)
}

func area(b box) float64 { return b.Size().X * b.Size().Y }

// cover is roughly how much of the arena a shape inks.
func cover(shape game.Shape, arena box) float64 {
	whole := shapeBox(shape)
	inked := area(box{Low: arena.Nearest(whole.Low), High: arena.Nearest(whole.High)})
	if shape.Kind == game.LineShape {
		return min(inked, whole.Size().Length()*shape.Size.Units())
	}
	return inked
}

// body returns the shapes that are a seat's body.
func (p painting) body(seat game.Seat) (shapes painting) {
	for _, shape := range p {
		if shape.Ink == (game.Ink{Tone: game.Body, Seat: seat}) && shape.Kind != game.TextShape {
			shapes = append(shapes, shape)
		}
	}
	return shapes
}

func (p painting) bounds() box {
	bounds := display.Nowhere
	for _, shape := range p {
		bounds = bounds.Union(shapeBox(shape))
	}
	return bounds
}

func (c *roster) colour(ink game.Ink) color.RGBA {
	switch ink.Tone {
	case game.Grey:
		return wallInk
	case game.Faint:
		return gridInk
	case game.Alarm:
		return alarmInk
	case game.Body:
		return pale(c.ink(ink.Seat), 0.5)
	case game.Strong:
		return c.ink(ink.Seat)
	case game.Pale:
		return pale(c.ink(ink.Seat), 0.8)
	}
	return mainInk
}
