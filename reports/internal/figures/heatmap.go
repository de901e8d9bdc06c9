package figures

import (
	"fmt"
	"image/color"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/synclab-dev/synclab/reports/internal/chart"
	"github.com/synclab-dev/synclab/reports/internal/format"
	"github.com/synclab-dev/synclab/reports/internal/sweep"
)

// Purple against orange stays apart under every common colour blindness.
var belowEven, aboveEven = chart.RGB(0xb35806), chart.RGB(0x542788)

// rowHues tell the legend's scales apart.
var rowHues = []color.NRGBA{chart.RGB(0x01665e), chart.RGB(0xa50f15), chart.RGB(0x08519c), chart.RGB(0x404040), chart.RGB(0x8c6d1f)}

// heatMapRows are the headlines, but for the hit rate, and the game's first figures.
func (m sweepFigures) heatMapRows() []sweep.Metric {
	const most = 2
	rows, figures := slices.DeleteFunc(m.Headlines(), func(g sweep.Metric) bool { return g == sweep.HitRate }), m.GameFigures()
	return append(rows, figures[:min(len(figures), most)]...)
}

// heatMapFigure has a map of the two axes for each model, in a row for each metric.
func (m sweepFigures) heatMapFigure() chart.Figure {
	const rowHeight = 250
	along, across := m.TwoAxes()
	rows := m.heatMapRows()
	var legend []chart.LegendEntry
	for _, g := range rows {
		span := m.valueRange(g)
		values := []float64{span.Low, (span.Low + span.High) / 2, span.High}
		if even := m.EvenShare(0); g == sweep.DamageShare {
			values = []float64{0, even / 2, even, 1.5 * even, 2 * even}
		}
		for _, value := range values {
			legend = append(legend, chart.LegendEntry{Label: g.Format(value), Sample: func(c draw.Canvas, from, to vg.Point) {
				c.SetColor(m.colourScale(g)(value))
				c.Fill(vg.Rectangle{Min: from.Sub(vg.Point{Y: 6}), Max: to.Add(vg.Point{Y: 6})}.Path())
			}})
		}
	}
	who, marks := m.FocusName()+" fares", "Colours may be luck."
	if m.IsOfScale() {
		who = "much is sent"
	} else if m.IsLevel() {
		who = "the players fare"
	}
	if rows[0] == sweep.DamageShare {
		marks = "A damage share is bold where it is clearly not even, allowing for all that the report compares. " + marks
	}
	return chart.Figure{
		Title:  fmt.Sprintf("%s: how %s at each %s and %s", m.Scenario.Name, who, along.Path, across.Path),
		Notes:  m.commonNotes(marks),
		Legend: legend, Width: chart.Width, BodyHeight: vg.Length(len(rows)) * (rowHeight + chart.RowHeadingHeight),
		Body: func(c draw.Canvas) {
			for i, g := range rows {
				var panels []*plot.Plot
				for model := range m.Models {
					panels = append(panels, m.heatPanel(g, model))
				}
				chart.DrawPanels(chart.UnderHeading(chart.Row(c, i, len(rows)), g.WithUnit(m.TitleOf(g))), [][]*plot.Plot{panels}, chart.PanelGap)
			}
		},
	}
}

// colourScale returns a metric's colour scale, which is the same for every model.
func (m sweepFigures) colourScale(g sweep.Metric) func(value float64) color.NRGBA {
	even, span, hue := m.EvenShare(0), m.valueRange(g), rowHues[0]
	if row := slices.Index(slices.DeleteFunc(m.heatMapRows(), func(g sweep.Metric) bool { return g == sweep.DamageShare }), g); row > 0 {
		hue = rowHues[row%len(rowHues)]
	}
	return func(value float64) color.NRGBA {
		switch {
		case g != sweep.DamageShare:
			return tint(hue, (value-span.Low)/(span.High-span.Low))
		case value < even:
			return tint(belowEven, 1-value/even)
		}
		return tint(aboveEven, value/even-1)
	}
}

// tint goes from a pale grey at 0 to the colour at 1.
func tint(c color.NRGBA, strength float64) color.NRGBA {
	const pale = 0xf4
	mix := func(channel uint8) uint8 { return uint8(pale + min(strength, 1)*(float64(channel)-pale)) }
	return color.NRGBA{R: mix(c.R), G: mix(c.G), B: mix(c.B), A: 0xff}
}

func (m sweepFigures) heatPanel(g sweep.Metric, model int) *plot.Plot {
	along, across := m.TwoAxes()
	p := chart.NewPanel(sweep.AxisTitle(along), sweep.AxisTitle(across))
	p.Title.Text, p.Title.TextStyle.Color = format.ShortName(m.Models[model]), chart.ModelStyle(m.Catalog, m.Models[model]).Colour
	chart.MarkCategories(&p.X, sweep.AscendingLabels(along), chart.PanelWidth(len(m.Models)))
	chart.MarkCategories(&p.Y, sweep.AscendingLabels(across), chart.Width)
	p.Y.Tick.Label.Rotation, p.Y.Tick.Label.YAlign = 0, draw.YCenter
	if model > 0 && len(m.Axes) > 2 {
		// Labels of several values each would leave the tiles no room.
		p.Y.Label.Text, p.Y.Tick.Marker = "", plot.ConstantTicks{}
	}
	colourOf, risk := m.colourScale(g), m.Risk()
	p.Add(chart.PlotterFunc(func(c draw.Canvas, p *plot.Plot) {
		x, y := p.Transforms(&c)
		at := func(column, row float64) vg.Point { return vg.Point{X: x(column), Y: y(row)} }
		for column, i := range sweep.Ascending(along) {
			for row, j := range sweep.Ascending(across) {
				tile := sweep.Cell{Model: model, Point: i*len(across.Values) + j}
				e := m.Estimate(g, tile)
				if e.N == 0 {
					continue
				}
				box := vg.Rectangle{Min: at(float64(column)-0.5, float64(row)-0.5), Max: at(float64(column)+0.5, float64(row)+0.5)}
				uneven := g == sweep.DamageShare && m.EstimateAt(risk, g, tile).Excludes(m.EvenShare(tile.Point))
				drawTile(c, box, colourOf(e.Mean), format.Approx(e.Mean), uneven)
			}
		}
	}))
	measured := false
	for point := range m.Points {
		measured = measured || m.Estimate(g, sweep.Cell{Model: model, Point: point}).N > 0
	}
	if !measured {
		p.Add(chart.CentreNote("nothing to measure"))
	}
	return p
}

// drawTile leaves out a number that does not fit.
func drawTile(c draw.Canvas, box vg.Rectangle, fill color.NRGBA, number string, stressed bool) {
	const size, dark = 9, 130
	c.SetColor(fill)
	c.Fill(box.Path())
	style := chart.TextStyle(size, chart.Foreground)
	if stressed {
		style = chart.Bold(size)
	}
	if color.GrayModel.Convert(fill).(color.Gray).Y < dark {
		style.Color = chart.Background
	}
	style.XAlign = draw.XCenter
	if room := box.Size(); style.Width(number)+2 < room.X && size < room.Y {
		c.FillText(style, chart.Midpoint(box.Min, box.Max), number)
	}
}
