package reports

import (
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// newPanel returns empty axes with a light grid.
func newPanel(xLabel, yLabel string) *plot.Plot {
	p := plot.New()
	p.BackgroundColor = nil
	p.Title.TextStyle.Font, p.Title.TextStyle.Color = bold(13).Font, ink
	p.Title.TextStyle.Handler, p.Title.Padding = textHandler, 8
	p.X.Label.Text, p.Y.Label.Text = plain(xLabel), plain(yLabel)
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Label.TextStyle.Font, axis.Label.TextStyle.Color = lettering(11, ink).Font, ink
		axis.Label.TextStyle.Handler, axis.Tick.Label.Handler = textHandler, textHandler
		axis.Label.Padding = 4
		axis.Tick.Label.Font, axis.Tick.Label.Color = lettering(10, ink).Font, ink
		axis.Tick.Length = 4
		axis.Tick.Marker = roundTicks(7)
		axis.Color, axis.Tick.Color = muted, muted
		axis.Padding = 0
	}
	p.Add(painter(func(c draw.Canvas, p *plot.Plot) {
		_, y := p.Transforms(&c)
		for _, tick := range p.Y.Tick.Marker.Ticks(p.Y.Min, p.Y.Max) {
			c.StrokeLine2(draw.LineStyle{Color: faint, Width: 0.6}, c.Min.X, y(tick.Value), c.Max.X, y(tick.Value))
		}
	}), corner{})
	return p
}

// corner reserves room for a tick label at the top right of every panel. Gonum does so
// only where a label falls there, which puts neighbours' titles and axes out of line.
type corner struct{}

func (corner) Plot(draw.Canvas, *plot.Plot) {}

func (corner) GlyphBoxes(*plot.Plot) []plot.GlyphBox {
	return []plot.GlyphBox{{X: 1, Y: 1, Rectangle: vg.Rectangle{Max: vg.Point{X: 6, Y: 10}}}}
}

// painter makes a function a plot.Plotter.
type painter func(draw.Canvas, *plot.Plot)

func (paint painter) Plot(c draw.Canvas, p *plot.Plot) { paint(c, p) }

// roundTicks marks multiples of 1, 2 or 5 times a power of ten, in at most that many steps.
type roundTicks int

func (steps roundTicks) Ticks(low, high float64) []plot.Tick {
	least := (high - low) / float64(steps)
	power := math.Pow10(int(math.Floor(math.Log10(least))))
	step := 10 * power
	for _, factor := range []float64{5, 2, 1} {
		if factor*power >= least {
			step = factor * power
		}
	}
	var ticks []plot.Tick
	for i := math.Ceil(low / step); i*step <= high; i++ {
		ticks = append(ticks, plot.Tick{Value: i * step, Label: decimal(i*step, 6)})
	}
	return ticks
}

// extent is a range of values that grows to hold more.
type extent struct{ low, high float64 }

func (e *extent) include(v float64) { e.low, e.high = min(e.low, v), max(e.high, v) }

// apply sets an axis to the range, with a little room so that no line hides on the frame.
func (e extent) apply(axis *plot.Axis) {
	room := (e.high - e.low) * 0.04
	axis.Min, axis.Max = e.low-room, e.high+room
}

// note writes in the middle of a panel that has nothing to draw.
func note(words string) painter {
	return func(c draw.Canvas, _ *plot.Plot) {
		style := lettering(11, muted)
		style.XAlign = draw.XCenter
		write(c, style, c.Center(), c.Size().X, words)
	}
}

// topNote writes in a panel's top left corner.
func topNote(words string) painter {
	return func(c draw.Canvas, _ *plot.Plot) {
		write(c, lettering(10, ink), vg.Point{X: c.Min.X + 6, Y: c.Max.Y - 5}, c.Size().X-6, words)
	}
}

// drawPanels tiles c with rows of panels whose axes line up.
func drawPanels(c draw.Canvas, panels [][]*plot.Plot, gap vg.Length) {
	tiles := draw.Tiles{Rows: len(panels), Cols: len(panels[0]), PadX: gap, PadY: gap}
	for row, canvases := range plot.Align(panels, tiles, c) {
		for column, canvas := range canvases {
			panels[row][column].Draw(canvas)
		}
	}
}
