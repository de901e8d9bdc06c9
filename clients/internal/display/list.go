// Package display is the display list: a picture as plain shapes and text.
package display

import (
	"image"
	"image/color"
)

// List is a picture. Its items are drawn in order, and the first covers all of it.
type List struct {
	Size  image.Point
	Items []Item
}

// Item is a shape in one opaque colour. Nothing of it is drawn outside Clip.
type Item struct {
	Shape  Shape
	Colour color.RGBA
	Clip   image.Rectangle
}

// Shape is one of the types below. Places and sizes are in pixels.
type Shape interface{ shape() }

type (
	// Rect fills whole pixels.
	Rect struct{ Area image.Rectangle }
	// Disc is a filled circle.
	Disc struct {
		Centre Vec
		Radius float64
	}
	// HatchedDisc is a circle filled with rising diagonal lines, Pitch apart.
	HatchedDisc struct {
		Centre               Vec
		Radius, Width, Pitch float64
	}
	// Ring is a line along a circle. Dash is as in a [Line], stretched so that the pattern closes.
	Ring struct {
		Centre              Vec
		Radius, Width, Dash float64
	}
	// Line has round ends. Its dashes repeat every 2×Dash, and with 0 it is solid.
	Line struct {
		From, To    Vec
		Width, Dash float64
	}
	// Polygon is filled and convex, and its corners run clockwise on the screen.
	Polygon struct{ Corners []Vec }
	// Text is one line.
	Text struct {
		Text string
		Font Font
		// Start is the left end of the baseline.
		Start image.Point
		// Halo is drawn for a pixel round each letter. The zero colour is none.
		Halo color.RGBA
	}
)

// Font is Go Regular or Go Bold, with its size in pixels.
type Font struct {
	Size float64
	Bold bool
}

func (Rect) shape()        {}
func (Disc) shape()        {}
func (HatchedDisc) shape() {}
func (Ring) shape()        {}
func (Line) shape()        {}
func (Polygon) shape()     {}
func (Text) shape()        {}

// Mix returns the opaque colour that is a share of the way from one to another.
func Mix(from, to color.RGBA, share float64) color.RGBA {
	mix := func(from, to uint8) uint8 { return uint8(float64(from) + (float64(to)-float64(from))*share + 0.5) }
	return color.RGBA{mix(from.R, to.R), mix(from.G, to.G), mix(from.B, to.B), 0xff}
}
