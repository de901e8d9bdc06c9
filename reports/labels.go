package reports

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

// labelBoard places labels near their marks so that none covers another.
type labelBoard struct {
	canvas draw.Canvas
	labels []label
}

type label struct {
	words  string
	anchor vg.Point
	box    vg.Rectangle
}

// pin puts words above the anchor if side is 1, and below it if -1, in the nearest
// of some rows that has room. If none has, the legend still explains the mark.
func (b *labelBoard) pin(anchor vg.Point, side vg.Length, rows int, words string) {
	const overhang = 4
	width := lettering(labelSize, ink).Width(words)
	// The first pass also keeps the lines from marks to labels clear of other labels.
	for _, strict := range []bool{true, false} {
		for row := range rows {
			y := anchor.Y + side*(18+vg.Length(row)*labelRow) - labelRow/2
			for _, x := range []vg.Length{anchor.X - width/2, anchor.X - overhang, anchor.X - width + overhang} {
				x = max(b.canvas.Min.X, min(x, b.canvas.Max.X-width))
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
	return overlap(l.box, other.box, 8) || strict && (overlap(l.leader(), other.box, 0) || overlap(l.box, other.leader(), 0))
}

// overlap also counts boxes that are less than gap apart sideways.
func overlap(a, b vg.Rectangle, gap vg.Length) bool {
	const rounding = 0.01
	return a.Min.X < b.Max.X+gap && b.Min.X < a.Max.X+gap && a.Min.Y < b.Max.Y-rounding && b.Min.Y < a.Max.Y-rounding
}

func (b *labelBoard) draw() {
	for _, l := range b.labels {
		leader := l.leader()
		b.canvas.StrokeLines(draw.LineStyle{Color: muted, Width: 0.5}, []vg.Point{leader.Min, leader.Max})
	}
	for _, l := range b.labels {
		b.canvas.SetColor(labelBacking)
		b.canvas.Fill(l.box.Path())
		b.canvas.FillText(lettering(labelSize, ink), vg.Point{X: l.box.Min.X, Y: l.box.Min.Y + labelRow/2}, l.words)
	}
}
