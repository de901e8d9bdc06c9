package reports

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/synclab-dev/synclab/internal/scenario"
)

const (
	// maxSheetRows is the most values of a second axis that get a row of panels.
	maxSheetRows               = 6
	sheetRowHeight   vg.Length = 270
	rowHeadingHeight vg.Length = 30
	panelGap         vg.Length = 18
)

// sheetLayout has the first axis along each panel. With several models each is a
// line, and each value of the second axis a row of panels. With one, each value is a line.
type sheetLayout struct {
	*summary
	sheet
	along, across scenario.Axis
	rows          []sheetRow
}

type sheetRow struct {
	heading string
	lines   []series
}

// series is one model at one value of the second axis.
type series struct {
	label string
	look
	model, across int
}

// twoAxes stands in for a missing axis with one that has a single, nameless value.
func (d *design) twoAxes() (first, second scenario.Axis) {
	none := scenario.Axis{Values: []scenario.AxisValue{{}}}
	axes := append(slices.Clone(d.axes), none, none)
	return axes[0], axes[1]
}

func (m *summary) layOut(s sheet) sheetLayout {
	f := sheetLayout{summary: m, sheet: s}
	f.along, f.across = m.twoAxes()
	order, valuesAreLines := ascending(f.across), len(m.Models) == 1 && len(m.axes) == 2
	if valuesAreLines {
		f.rows = []sheetRow{{}}
	}
	for place, i := range spreadOut(len(order), maxSheetRows) {
		var label string
		if len(m.axes) == 2 {
			label = f.across.Path + " = " + valueWithUnit(f.across, f.across.Values[order[i]])
		}
		if valuesAreLines {
			f.rows[0].lines = append(f.rows[0].lines, series{label, lookAt(playerColours, place), 0, order[i]})
			continue
		}
		row := sheetRow{heading: label}
		for model, name := range m.Models {
			row.lines = append(row.lines, series{name, modelLook(m.catalog, name), model, order[i]})
		}
		f.rows = append(f.rows, row)
	}
	return f
}

func (m *summary) sheetFigure(s sheet) figure {
	f := m.layOut(s)
	height := sheetRowHeight
	if f.rows[0].heading != "" {
		height += rowHeadingHeight
	}
	return figure{
		title: f.title(), notes: f.notes(), legend: f.legend(),
		width: figureWidth, bodyHeight: vg.Length(len(f.rows)) * height,
		body: func(c draw.Canvas) {
			for i, row := range f.rows {
				f.drawRow(strip(c, i, len(f.rows)), row)
			}
		},
	}
}

// spreadOut picks up to limit of n indexes, evenly and with both ends.
func spreadOut(n, limit int) []int {
	picks := make([]int, min(n, limit))
	for i := 1; i < len(picks); i++ {
		picks[i] = i * (n - 1) / (len(picks) - 1)
	}
	return picks
}

func (f sheetLayout) title() string {
	under := "each model"
	if len(f.Models) == 1 {
		under = f.Models[0]
	}
	title := fmt.Sprintf("%s: %s under %s", f.scenario.Name, f.summary.question(f.sheet), under)
	if f.along.Path != "" {
		title += " as " + f.along.Path + " changes"
	}
	return title
}

func (f sheetLayout) notes() []string {
	marks := "Bars are 95% confidence intervals."
	if isContinuous(f.along) {
		marks = "Bands are 95% confidence intervals."
	}
	notes := f.smallPrint(marks)
	switch f.gauges[0].of {
	case focusPlayer:
		notes[0] += " A match with no damage counts as an even share."
	case meanPlayer:
		notes[0] += " A match counts as the mean of its players."
	case allPlayers:
		notes[0] += " A match counts as the sum of its players."
	}
	if len(f.across.Values) > maxSheetRows {
		notes = append(notes, fmt.Sprintf("%d of the %d values of %s are drawn; %s has them all.", maxSheetRows, len(f.across.Values), f.across.Path, summaryFile))
	}
	return notes
}

// smallPrint is the notes that every figure of a sweep has, with how it marks intervals.
func (m *summary) smallPrint(marks string) []string {
	notes := []string{"Means of " + m.effort() + ". " + marks}
	if m.Seeds.Count == 1 {
		notes[0] = m.effort() + ", so there are no confidence intervals."
	}
	if m.cells() > 1 {
		notes = append(notes, "Every model and point plays the same seeds, so a run of luck shifts them all together.")
	}
	if links := m.fixedLinks(); links != "" {
		notes = append(notes, links)
	}
	if m.failures > 0 {
		notes = append(notes, fmt.Sprintf("Left out: %s that failed or desynced.", counted(m.failures, "match", "matches")))
	}
	return notes
}

func (f sheetLayout) legend() (entries []legendEntry) {
	for _, line := range f.rows[0].lines {
		entries = append(entries, line.entry(line.label, isContinuous(f.along)))
	}
	if slices.Contains(f.gauges, damageShare) {
		entries = append(entries, legendEntry{"even share", func(c draw.Canvas, from, to vg.Point) {
			c.StrokeLines(evenShareLine, []vg.Point{from, to})
		}})
	}
	return entries
}

var evenShareLine = draw.LineStyle{Color: muted, Width: 0.8}

func (f sheetLayout) drawRow(c draw.Canvas, row sheetRow) {
	if row.heading != "" {
		c = underHeading(c, row.heading)
	}
	var panels []*plot.Plot
	for _, g := range f.gauges {
		panels = append(panels, f.panel(g, row))
	}
	drawPanels(c, [][]*plot.Plot{panels}, panelGap)
}

// underHeading writes a heading at the top of c, and returns the rest.
func underHeading(c draw.Canvas, heading string) draw.Canvas {
	c.StrokeLine2(draw.LineStyle{Color: faint, Width: 1}, c.Min.X, c.Max.Y-6, c.Max.X, c.Max.Y-6)
	write(c, bold(13), vg.Point{X: c.Min.X, Y: c.Max.Y - 18}, c.Size().X, heading)
	c.Max.Y -= rowHeadingHeight
	return c
}

func (f sheetLayout) panel(g gauge, row sheetRow) *plot.Plot {
	p := newPanel("", g.meaning+" ("+g.unit+")")
	p.Title.Text = f.titleOf(g)
	f.markAlong(&p.X)
	f.heights(g).apply(&p.Y)
	if g == damageShare || g == winRate {
		p.Add(painter(func(c draw.Canvas, p *plot.Plot) {
			_, y := p.Transforms(&c)
			c.StrokeLine2(evenShareLine, c.Min.X, y(f.evenShare()), c.Max.X, y(f.evenShare()))
		}))
	}
	all := curves{joined: isContinuous(f.along), floor: f.heights(g).low}
	for place := range row.lines {
		all.curves = append(all.curves, f.curve(g, row, place))
	}
	p.Add(all)
	if !f.measured(g) {
		p.Add(note("nothing to measure"))
	}
	return p
}

// heights covers every cell, so that panels can be compared. It includes zero, and
// goes below it only as far as a mean's interval does.
func (m *summary) heights(g gauge) extent {
	heights := extent{0, 1}
	if g == damageShare || g == winRate {
		heights.include(2 * m.evenShare())
	}
	for model := range m.Models {
		for point := range m.points {
			e := m.estimate(g, cell{model, point})
			heights.include(e.High)
			if e.Mean < 0 {
				heights.include(e.Low)
			}
		}
	}
	return heights
}

func (f sheetLayout) markAlong(axis *plot.Axis) {
	axis.Label.Text = axisTitle(f.along)
	if isContinuous(f.along) {
		low, high := ends(f.along)
		axis.Tick.Marker = roundTicks(min(panelWidth(len(f.gauges))/32, 10))
		extent{f.along.Values[low].Number, f.along.Values[high].Number}.apply(axis)
		return
	}
	var labels []string
	if f.along.Path == "" {
		for _, name := range f.Models {
			labels = append(labels, shortName(name))
		}
	} else {
		for _, value := range f.along.Values {
			labels = append(labels, valueLabel(value))
		}
	}
	markCategories(axis, labels, panelWidth(len(f.gauges)))
}

// panelWidth is about what is left for the data in each of that many panels in a row.
func panelWidth(panels int) vg.Length { return figureWidth/vg.Length(panels) - 70 }

// markCategories puts labels at 0, 1, 2..., slanted if they would collide.
func markCategories(axis *plot.Axis, labels []string, panelWidth vg.Length) {
	const mostLabels = 12
	var ticks plot.ConstantTicks
	for _, i := range spreadOut(len(labels), mostLabels) {
		ticks = append(ticks, plot.Tick{Value: float64(i), Label: labels[i]})
		if style := &axis.Tick.Label; style.Width(labels[i]) > panelWidth/vg.Length(min(len(labels), mostLabels))-3 {
			style.Rotation, style.XAlign, style.YAlign = math.Pi/5, draw.XRight, draw.YTop
		}
	}
	axis.Tick.Marker = ticks
	axis.Min, axis.Max = -0.5, float64(len(labels))-0.5
}

func (f sheetLayout) curve(g gauge, row sheetRow, place int) curve {
	line := row.lines[place]
	c, continuous := curve{look: line.look}, isContinuous(f.along)
	for _, i := range ascending(f.along) {
		x := f.along.Values[i].Number
		if f.along.Path == "" {
			x = float64(place)
		} else if !continuous {
			// The lines stand side by side within a category.
			x = float64(i) + 0.7*((float64(place)+0.5)/float64(len(row.lines))-0.5)
		}
		c.points = append(c.points, curvePoint{x, f.estimate(g, cell{line.model, i*len(f.across.Values) + line.across})})
	}
	return c
}
