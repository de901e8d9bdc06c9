package game

import "fmt"

// Picture is a display list: shapes and text in game units, with Y downwards, drawn in
// order. Windows and exports draw what is within the arena, on white, and add walls, names,
// marks and ghosts. A pane may be only 200 pixels wide, and text is kept large enough to read.
type Picture struct {
	Shapes []Shape
}

// MaxShapes is the most that a picture holds. Adding another panics, which ends a painter
// that a damaged recording has sent into a loop. A window then draws the view without it.
const MaxShapes = 4096

func (p *Picture) add(shape Shape) {
	if len(p.Shapes) >= MaxShapes {
		panic(fmt.Sprintf("more than %d shapes", MaxShapes))
	}
	p.Shapes = append(p.Shapes, shape)
}

// Shape is one item of a [Picture].
type Shape struct {
	Kind ShapeKind
	// A is a centre, a corner or an end, and B the other corner or end.
	A, B Point
	// Size is a disc's radius, a line's width or a text's height.
	Size Length
	Text string
	Ink  Ink
}

// ShapeKind says which fields of a [Shape] count.
type ShapeKind uint8

// The kinds of shape.
const (
	DiscShape ShapeKind = iota
	RectShape
	LineShape
	TextShape
)

// Ink is a colour, by what it means.
type Ink struct {
	Tone Tone
	// Seat is whose body or belonging it is, in the tones that say so.
	Seat Seat
}

// Tone is the role of an [Ink].
type Tone uint8

// The tones. The last three are in a seat's colour.
const (
	Dark Tone = iota
	Grey
	Faint
	Alarm
	// Body shapes are what a name is put beside, and what a ghost outlines.
	Body
	Strong
	Pale
)

// Disc adds a filled circle.
func (p *Picture) Disc(centre Point, radius Length, ink Ink) {
	p.add(Shape{Kind: DiscShape, A: centre, Size: radius, Ink: ink})
}

// Rect adds a filled upright rectangle between any two opposite corners.
func (p *Picture) Rect(a, b Point, ink Ink) {
	p.add(Shape{Kind: RectShape, A: a, B: b, Ink: ink})
}

// Line adds a line with round ends.
func (p *Picture) Line(from, to Point, width Length, ink Ink) {
	p.add(Shape{Kind: LineShape, A: from, B: to, Size: width, Ink: ink})
}

// Text adds one line of text.
func (p *Picture) Text(centre Point, height Length, text string, ink Ink) {
	p.add(Shape{Kind: TextShape, A: centre, Size: height, Text: text, Ink: ink})
}
