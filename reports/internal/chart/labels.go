package chart

import (
	"image/color"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const (
	labelSize vg.Length = 9.5
	labelRow  vg.Length = 11.5
)

// labelBacking dims an arrow behind a label, and still lets the eye follow it.
var labelBacking = color.NRGBA{R: 0xff, G: 0xff, B: 0xff, A: 0xb8}

// LabelLayout places labels near their marks so that none covers another.
type LabelLayout struct {
	Canvas draw.Canvas
	labels []label
}

type label struct {
	words  string
	anchor vg.Point
	box    vg.Rectangle
}

// Place puts words above the anchor if side is 1, and below it if -1, in the nearest
// of some rows that has room. If none has, the legend still explains the mark.
func (b *LabelLayout) Place(anchor vg.Point, side vg.Length, rows int, words string) {
	const overhang = 4
	width := TextStyle(labelSize, Foreground).Width(words)
	// The first pass also keeps the lines from marks to labels clear of other labels.
	for _, strict := range []bool{true, false} {
		for row := range rows {
			y := anchor.Y + side*(18+vg.Length(row)*labelRow) - labelRow/2
			for _, x := range []vg.Length{anchor.X - width/2, anchor.X - overhang, anchor.X - width + overhang} {
				x = max(b.Canvas.Min.X, min(x, b.Canvas.Max.X-width))
				l := label{words, anchor, vg.Rectangle{Min: vg.Point{X: x, Y: y}, Max: vg.Point{X: x + width, Y: y + labelRow}}}
				if !slices.ContainsFunc(b.labels, func(other label) bool { return l.collides(other, strict) }) {
					b.labels = append(b.labels, l)
					return
				}
			}
		}
	}
}

// leader is the line from the mark to the near edge of its label.
func (l label) leader() vg.Rectangle {
	if l.box.Min.Y > l.anchor.Y {
		return vg.Rectangle{Min: l.anchor, Max: vg.Point{X: l.anchor.X, Y: l.box.Min.Y}}
	}
	return vg.Rectangle{Min: vg.Point{X: l.anchor.X, Y: l.box.Max.Y}, Max: l.anchor}
}

func (l label) collides(other label, strict bool) bool {
	return Overlap(l.box, other.box, 8) || strict && (Overlap(l.leader(), other.box, 0) || Overlap(l.box, other.leader(), 0))
}

// Overlap also counts boxes that are less than gap apart sideways.
func Overlap(a, b vg.Rectangle, gap vg.Length) bool {
	const rounding = 0.01
	return a.Min.X < b.Max.X+gap && b.Min.X < a.Max.X+gap && a.Min.Y < b.Max.Y-rounding && b.Min.Y < a.Max.Y-rounding
}

// Draw draws the labels that found room.
func (b *LabelLayout) Draw() {
	for _, l := range b.labels {
		leader := l.leader()
		b.Canvas.StrokeLines(draw.LineStyle{Color: Muted, Width: 0.5}, []vg.Point{leader.Min, leader.Max})
	}
	for _, l := range b.labels {
		b.Canvas.SetColor(labelBacking)
		b.Canvas.Fill(l.box.Path())
		b.Canvas.FillText(TextStyle(labelSize, Foreground), vg.Point{X: l.box.Min.X, Y: l.box.Min.Y + labelRow/2}, l.words)
	}
}

// Around is the square that reaches that far from its centre.
func Around(centre vg.Point, reach vg.Length) vg.Rectangle {
	corner := vg.Point{X: reach, Y: reach}
	return vg.Rectangle{Min: centre.Sub(corner), Max: centre.Add(corner)}
}
