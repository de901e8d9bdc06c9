package reports

import (
	"fmt"
	"image/color"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/synclab-dev/synclab/internal/scenario"
)

// Purple against orange stays apart under every common colour blindness.
var belowEven, aboveEven, slowResponse = rgb(0xb35806), rgb(0x542788), rgb(0x01665e)

// heatMapFigure has a map of the two axes for each model: a row for damage share, and one for response time.
func (m *summary) heatMapFigure() figure {
	const rowHeight = 250
	var legend []legendEntry
	swatch := func(g gauge, value float64) {
		legend = append(legend, legendEntry{g.amount(value), func(c draw.Canvas, from, to vg.Point) {
			c.SetColor(m.heat(g)(value))
			c.Fill(vg.Rectangle{Min: from.Sub(vg.Point{Y: 6}), Max: to.Add(vg.Point{Y: 6})}.Path())
		}})
	}
	for _, part := range []float64{0, 0.5, 1, 1.5, 2} {
		swatch(damageShare, part*m.evenShare())
	}
	for _, part := range []float64{0, 0.5, 1} {
		swatch(response, part*m.heights(response).high)
	}
	return figure{
		title:  fmt.Sprintf("%s: how %s fares at each %s and %s", m.scenario.Name, m.focusName(), m.axes[0].Path, m.axes[1].Path),
		notes:  m.smallPrint("A damage share is bold where it is clearly not even, allowing for all that the report compares. Colours may be luck."),
		legend: legend, width: figureWidth, bodyHeight: 2 * (rowHeight + rowHeadingHeight),
		body: func(c draw.Canvas) {
			for i, g := range []gauge{damageShare, response} {
				var panels []*plot.Plot
				for model := range m.Models {
					panels = append(panels, m.heatPanel(g, model))
				}
				drawPanels(underHeading(strip(c, i, 2), m.titleOf(g)+" ("+g.unit+")"), [][]*plot.Plot{panels}, panelGap)
			}
		},
	}
}

// heat returns a gauge's colour scale, which is the same for every model.
func (m *summary) heat(g gauge) func(value float64) color.NRGBA {
	even, highest := m.evenShare(), m.heights(g).high
	return func(value float64) color.NRGBA {
		switch {
		case g != damageShare:
			return tint(slowResponse, value/highest)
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

func (m *summary) heatPanel(g gauge, model int) *plot.Plot {
	along, across := m.twoAxes()
	p := newPanel(axisTitle(along), axisTitle(across))
	p.Title.Text = shortName(m.Models[model])
	markCategories(&p.X, ascendingLabels(along), panelWidth(len(m.Models)))
	markCategories(&p.Y, ascendingLabels(across), figureWidth)
	heat, risk := m.heat(g), m.risk()
	p.Add(painter(func(c draw.Canvas, p *plot.Plot) {
		x, y := p.Transforms(&c)
		at := func(column, row float64) vg.Point { return vg.Point{X: x(column), Y: y(row)} }
		for column, i := range ascending(along) {
			for row, j := range ascending(across) {
				tile := cell{model, i*len(across.Values) + j}
				e := m.estimate(g, tile)
				if e.N == 0 {
					continue
				}
				box := vg.Rectangle{Min: at(float64(column)-0.5, float64(row)-0.5), Max: at(float64(column)+0.5, float64(row)+0.5)}
				uneven := g == damageShare && m.estimateAt(risk, g, tile).Excludes(m.evenShare())
				drawTile(c, box, heat(e.Mean), brief(e.Mean), uneven)
			}
		}
	}))
	return p
}

// drawTile leaves out a number that does not fit.
func drawTile(c draw.Canvas, box vg.Rectangle, fill color.NRGBA, number string, stressed bool) {
	const size, dark = 9, 130
	c.SetColor(fill)
	c.Fill(box.Path())
	style := lettering(size, ink)
	if stressed {
		style = bold(size)
	}
	if color.GrayModel.Convert(fill).(color.Gray).Y < dark {
		style.Color = paper
	}
	style.XAlign = draw.XCenter
	if room := box.Size(); style.Width(number)+2 < room.X && size < room.Y {
		c.FillText(style, midpoint(box.Min, box.Max), number)
	}
}

func ascendingLabels(axis scenario.Axis) (labels []string) {
	for _, i := range ascending(axis) {
		labels = append(labels, valueLabel(axis.Values[i]))
	}
	return labels
}
