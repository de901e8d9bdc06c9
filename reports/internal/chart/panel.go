package chart

import (
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/synclab-dev/synclab/reports/internal/format"
)

// NewPanel returns empty axes with a light grid.
func NewPanel(xLabel, yLabel string) *plot.Plot {
	p := plot.New()
	p.BackgroundColor = nil
	p.Title.TextStyle.Font, p.Title.TextStyle.Color = Bold(13).Font, Foreground
	p.Title.TextStyle.Handler, p.Title.Padding = textHandler, 8
	p.X.Label.Text, p.Y.Label.Text = format.Sanitize(xLabel), format.Sanitize(yLabel)
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Label.TextStyle.Font, axis.Label.TextStyle.Color = TextStyle(11, Foreground).Font, Foreground
		axis.Label.TextStyle.Handler, axis.Tick.Label.Handler = textHandler, textHandler
		axis.Label.Padding = 4
		axis.Tick.Label.Font, axis.Tick.Label.Color = TextStyle(10, Foreground).Font, Foreground
		axis.Tick.Length = 4
		axis.Tick.Marker = RoundTicks(7)
		axis.Color, axis.Tick.Color = Muted, Muted
		axis.Padding = 0
	}
	p.Add(PlotterFunc(func(c draw.Canvas, p *plot.Plot) {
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

// PlotterFunc makes a function a plot.Plotter.
type PlotterFunc func(draw.Canvas, *plot.Plot)

// Plot implements plot.Plotter.
func (paint PlotterFunc) Plot(c draw.Canvas, p *plot.Plot) { paint(c, p) }

// RoundTicks marks multiples of 1, 2 or 5 times a power of ten, in at most that many steps.
type RoundTicks int

// Ticks implements plot.Ticker.
func (steps RoundTicks) Ticks(low, high float64) []plot.Tick {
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
		ticks = append(ticks, plot.Tick{Value: i * step, Label: format.Decimal(i*step, 6)})
	}
	return ticks
}

// WholeTicks is RoundTicks for what cannot be split.
type WholeTicks int

// Ticks implements plot.Ticker.
func (steps WholeTicks) Ticks(low, high float64) []plot.Tick {
	return slices.DeleteFunc(RoundTicks(steps).Ticks(low, high), func(t plot.Tick) bool { return strings.Contains(t.Label, ".") })
}

// Extent is a range of values that grows to hold more.
type Extent struct{ Low, High float64 }

// Include widens the range to hold v.
func (e *Extent) Include(v float64) { e.Low, e.High = min(e.Low, v), max(e.High, v) }

// Apply sets an axis to the range, with a little room so that no line hides on the frame.
func (e Extent) Apply(axis *plot.Axis) {
	room := (e.High - e.Low) * 0.04
	axis.Min, axis.Max = e.Low-room, e.High+room
}

// CentreNote writes in the middle of a panel that has nothing to draw.
func CentreNote(words string) PlotterFunc {
	return func(c draw.Canvas, _ *plot.Plot) {
		style := TextStyle(11, Muted)
		style.XAlign = draw.XCenter
		WriteLine(c, style, c.Center(), c.Size().X, words)
	}
}

// TopNote writes in a panel's top left corner.
func TopNote(words string) PlotterFunc {
	return func(c draw.Canvas, _ *plot.Plot) {
		WriteLine(c, TextStyle(10, Foreground), vg.Point{X: c.Min.X + 6, Y: c.Max.Y - 5}, c.Size().X-6, words)
	}
}

// DrawPanels tiles c with rows of panels whose axes line up. A nil one leaves a gap.
func DrawPanels(c draw.Canvas, panels [][]*plot.Plot, gap vg.Length) {
	tiles := draw.Tiles{Rows: len(panels), Cols: len(panels[0]), PadX: gap, PadY: gap}
	for row, canvases := range plot.Align(panels, tiles, c) {
		for column, canvas := range canvases {
			if p := panels[row][column]; p != nil {
				p.Draw(canvas)
			}
		}
	}
}

// The spacing of rows of panels.
const (
	RowHeadingHeight vg.Length = 30
	PanelGap         vg.Length = 18
)

// EvenlySpaced picks up to limit of n indexes, evenly and with both ends.
func EvenlySpaced(n, limit int) []int {
	picks := make([]int, min(n, limit))
	for i := 1; i < len(picks); i++ {
		picks[i] = i * (n - 1) / (len(picks) - 1)
	}
	return picks
}

// UnderHeading writes a heading at the top of c, and returns the rest.
func UnderHeading(c draw.Canvas, heading string) draw.Canvas {
	c.StrokeLine2(draw.LineStyle{Color: faint, Width: 1}, c.Min.X, c.Max.Y-6, c.Max.X, c.Max.Y-6)
	WriteLine(c, Bold(13), vg.Point{X: c.Min.X, Y: c.Max.Y - 18}, c.Size().X, heading)
	c.Max.Y -= RowHeadingHeight
	return c
}

// PanelWidth is about what is left for the data in each of that many panels in a row.
func PanelWidth(panels int) vg.Length { return Width/vg.Length(panels) - 70 }

// MarkCategories puts labels at 0, 1, 2..., slanted if they would collide.
func MarkCategories(axis *plot.Axis, labels []string, panelWidth vg.Length) {
	const mostLabels = 12
	var ticks plot.ConstantTicks
	for _, i := range EvenlySpaced(len(labels), mostLabels) {
		ticks = append(ticks, plot.Tick{Value: float64(i), Label: labels[i]})
		if style := &axis.Tick.Label; style.Width(labels[i]) > panelWidth/vg.Length(min(len(labels), mostLabels))-3 {
			style.Rotation, style.XAlign, style.YAlign = math.Pi/5, draw.XRight, draw.YTop
		}
	}
	axis.Tick.Marker = ticks
	axis.Min, axis.Max = -0.5, float64(len(labels))-0.5
}
