package figures

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/reports/internal/chart"
	"github.com/synclab-dev/synclab/reports/internal/format"
	"github.com/synclab-dev/synclab/reports/internal/sweep"
)

const (
	// maxPanelRows is the most values of a second axis that get a row of panels.
	maxPanelRows              = 8
	maxPanelColumns           = 4
	panelRowHeight  vg.Length = 270
)

// panelGrid has the first axis along each panel. With several models each is a
// line, and each value of the second axis a row of panels. With one, each value is a line.
type panelGrid struct {
	sweepFigures
	sweep.MetricGroup
	along, across scenario.Axis
	rows          []panelRow
}

type panelRow struct {
	heading string
	lines   []series
}

// series is one model at one value of the second axis.
type series struct {
	label string
	chart.SeriesStyle
	model, across int
}

func (m sweepFigures) layOut(s sweep.MetricGroup) panelGrid {
	f := panelGrid{sweepFigures: m, MetricGroup: s}
	f.along, f.across = m.TwoAxes()
	order, valuesAreLines := sweep.Ascending(f.across), len(m.Models) == 1 && len(m.Axes) >= 2
	if valuesAreLines {
		f.rows = []panelRow{{}}
	}
	picks := chart.EvenlySpaced(len(order), maxPanelRows)
	for place, i := range picks {
		label := m.DescribePoint(order[i], 0)
		if valuesAreLines {
			f.rows[0].lines = append(f.rows[0].lines, series{label, chart.ModelStyle(m.Catalog, m.Models[0]).Shade(place, len(picks)), 0, order[i]})
			continue
		}
		row := panelRow{heading: label}
		for model, name := range m.Models {
			row.lines = append(row.lines, series{name, chart.ModelStyle(m.Catalog, name), model, order[i]})
		}
		f.rows = append(f.rows, row)
	}
	return f
}

func (m sweepFigures) groupFigure(s sweep.MetricGroup) chart.Figure {
	f := m.layOut(s)
	height := panelRowHeight * vg.Length((len(s.Metrics)+maxPanelColumns-1)/maxPanelColumns)
	if f.rows[0].heading != "" {
		height += chart.RowHeadingHeight
	}
	return chart.Figure{
		Title: f.title(), Notes: f.notes(), Legend: f.legend(),
		Width: chart.Width, BodyHeight: vg.Length(len(f.rows)) * height,
		Body: func(c draw.Canvas) {
			for i, row := range f.rows {
				f.drawRow(chart.Row(c, i, len(f.rows)), row)
			}
		},
	}
}

func (f panelGrid) title() string {
	under := "each model"
	if len(f.Models) == 1 {
		under = f.Models[0]
	}
	title := fmt.Sprintf("%s: %s under %s", f.Scenario.Name, f.Question(f.MetricGroup), under)
	if sweep.IsCount(f.along) && !strings.Contains(f.along.Path, ".") {
		title += ", against the number of " + f.along.Path
	} else if f.along.Path != "" {
		title += " as " + f.along.Path + " changes"
	}
	return title
}

func (f panelGrid) notes() []string {
	marks := "Bars are 95% confidence intervals."
	if sweep.IsContinuous(f.along) && f.UsesBands() {
		marks = "Shading is the 95% confidence interval."
	} else if sweep.IsContinuous(f.along) {
		marks = "Bands are 95% confidence intervals."
	}
	notes := f.commonNotes(marks)
	ofAll := func(g sweep.Metric) bool { return g.Scope == sweep.MeanPlayer }
	if slices.Contains(f.Metrics, sweep.DamageShare) {
		notes[0] += " A match with no damage counts as an even share."
	}
	if f.isLogarithmic() {
		notes[0] += " The scales are logarithmic."
	}
	switch {
	case f.Name == sweep.BandwidthName && !ofAll(f.Metrics[len(f.Metrics)-1]):
		notes = slices.Insert(notes, 1, "Download and upload are the mean player's. The hub is the server, or the peers' relay.")
	case !slices.ContainsFunc(f.Metrics, func(g sweep.Metric) bool { return !ofAll(g) }):
		notes[0] += " A match counts as the mean of its players."
	case slices.ContainsFunc(f.Metrics, ofAll):
		notes = slices.Insert(notes, 1, "A panel that names no player has the mean of those for whom it was measured.")
	case f.Metrics[0].Scope == sweep.AllPlayers:
		notes[0] += " A match counts as the sum of its players."
	}
	if len(f.across.Values) > maxPanelRows {
		notes = append(notes, fmt.Sprintf("%d of the %d values of %s are drawn; %s has them all.", maxPanelRows, len(f.across.Values), f.across.Path, sweep.SummaryFile))
	}
	return notes
}

// commonNotes is the notes that every figure of a sweep has, with how it marks intervals.
func (m sweepFigures) commonNotes(marks string) []string {
	notes := []string{"Means of " + m.SampleSize() + ". " + marks}
	if m.Seeds.Count == 1 {
		notes[0] = m.SampleSize() + ", so there are no confidence intervals."
	}
	if m.CellCount() > 1 {
		notes = append(notes, "Every model and point plays the same seeds, so a run of luck shifts them all together.")
	}
	if links := m.FixedLinks(); links != "" {
		notes = append(notes, links)
	}
	notes = append(notes, m.Conditions()...)
	if m.Failures > 0 {
		notes = append(notes, fmt.Sprintf("Left out: %s that failed or desynced.", format.Count(m.Failures, "match", "matches")))
	}
	return notes
}

func (f panelGrid) legend() (entries []chart.LegendEntry) {
	for _, line := range f.rows[0].lines {
		entries = append(entries, line.Entry(line.label, sweep.IsContinuous(f.along)))
	}
	if slices.Contains(f.Metrics, sweep.DamageShare) {
		entries = append(entries, chart.LegendEntry{Label: "even share", Sample: func(c draw.Canvas, from, to vg.Point) {
			c.StrokeLines(evenShareLine, []vg.Point{from, to})
		}})
	}
	return entries
}

var evenShareLine = draw.LineStyle{Color: chart.Muted, Width: 0.8}

func (f panelGrid) drawRow(c draw.Canvas, row panelRow) {
	if row.heading != "" {
		c = chart.UnderHeading(c, row.heading)
	}
	var panels []*plot.Plot
	for _, g := range f.Metrics {
		panels = append(panels, f.panel(g, row))
	}
	lines := slices.Collect(slices.Chunk(panels, f.columns()))
	last := &lines[len(lines)-1]
	*last = append(*last, make([]*plot.Plot, f.columns()-len(*last))...)
	chart.DrawPanels(c, lines, chart.PanelGap)
}

func (f panelGrid) columns() int {
	return min(len(f.Metrics), maxPanelColumns)
}

func (f panelGrid) panel(g sweep.Metric, row panelRow) *plot.Plot {
	p := chart.NewPanel("", g.WithUnit(g.Meaning))
	p.Title.Text = f.TitleOf(g)
	f.markAlong(&p.X)
	heights := f.valueRange(g)
	if heights.Apply(&p.Y); f.isLogarithmic() {
		f.positiveRange(g).ApplyLog(&p.Y)
		heights.Low = math.Pow(10, p.Y.Min)
	}
	if g == sweep.DamageShare || g == sweep.WinRate {
		p.Add(chart.PlotterFunc(func(c draw.Canvas, p *plot.Plot) {
			x, y := p.Transforms(&c)
			even := []vg.Point{{X: c.Min.X, Y: y(f.EvenShare(0))}, {X: c.Max.X, Y: y(f.EvenShare(0))}}
			if !f.VariesPlayers() {
				c.StrokeLines(evenShareLine, even)
				return
			}
			for place, line := range row.lines {
				even = nil
				for _, i := range sweep.Ascending(f.along) {
					even = append(even, vg.Point{X: x(f.curveX(row, place, i)), Y: y(f.EvenShare(i*len(f.across.Values) + line.across))})
				}
				c.StrokeLines(evenShareLine, even)
			}
		}))
	}
	all := chart.Curves{Joined: sweep.IsContinuous(f.along), Floor: heights.Low, Logarithmic: f.isLogarithmic()}
	for place := range row.lines {
		all.All = append(all.All, f.curve(g, row, place))
	}
	p.Add(all)
	if !f.Measured(g) {
		p.Add(chart.CentreNote("nothing to measure"))
	}
	return p
}

// valueRange covers every cell, so that panels can be compared. It includes zero, and
// goes below it only as far as a mean's interval does.
func (m sweepFigures) valueRange(g sweep.Metric) chart.Extent {
	heights := chart.Extent{Low: 0, High: 1}
	for model := range m.Models {
		for point := range m.Points {
			if g == sweep.DamageShare || g == sweep.WinRate {
				heights.Include(2 * m.EvenShare(point))
			}
			e := m.Estimate(g, sweep.Cell{Model: model, Point: point})
			heights.Include(e.High)
			if e.Mean < 0 {
				heights.Include(e.Low)
			}
		}
	}
	return heights
}

// isLogarithmic is set for bytes against a count, in which the models differ a hundredfold.
func (f panelGrid) isLogarithmic() bool { return f.Name == sweep.BandwidthName && f.IsOfScale() }

// positiveRange covers every cell's mean, and at least a factor of four, so that a flat line looks flat.
func (m sweepFigures) positiveRange(g sweep.Metric) chart.Extent {
	heights := chart.Extent{Low: math.Inf(1), High: 1}
	for c := range m.Cells() {
		if e := m.Estimate(g, c); e.Mean > 0 {
			heights.Low, heights.High = min(heights.Low, e.Mean), max(heights.High, e.High)
		}
	}
	heights.Low = min(heights.Low, heights.High/4)
	return heights
}

func (f panelGrid) markAlong(axis *plot.Axis) {
	axis.Label.Text = sweep.AxisTitle(f.along)
	if sweep.IsContinuous(f.along) {
		low, high := sweep.Ends(f.along)
		axis.Tick.Marker = chart.RoundTicks(min(chart.PanelWidth(f.columns())/32, 10))
		if f.along.Unit == scenario.TickUnit {
			axis.Tick.Marker = chart.WholeTicks(min(chart.PanelWidth(f.columns())/32, 10))
		}
		span := chart.Extent{Low: f.along.Values[low].Number, High: f.along.Values[high].Number}
		if span.Apply(axis); sweep.IsCount(f.along) {
			chart.Extent{Low: math.Log10(span.Low), High: math.Log10(span.High)}.Apply(axis)
			f.markCounts(axis)
		}
		return
	}
	var labels []string
	if f.along.Path == "" {
		for _, name := range f.Models {
			labels = append(labels, format.ShortName(name))
		}
	} else {
		for _, value := range f.along.Values {
			labels = append(labels, sweep.ValueLabel(value))
		}
	}
	chart.MarkCategories(axis, labels, chart.PanelWidth(f.columns()))
}

// markCounts puts the ticks at the counts that were played, as far as there is room.
func (f panelGrid) markCounts(axis *plot.Axis) {
	const leastGap = 0.13
	var ticks plot.ConstantTicks
	last := math.Inf(-1)
	for _, i := range sweep.Ascending(f.along) {
		if x := math.Log10(f.along.Values[i].Number); axis.Norm(x)-last >= leastGap {
			ticks, last = append(ticks, plot.Tick{Value: x, Label: f.along.Values[i].Label}), axis.Norm(x)
		}
	}
	axis.Tick.Marker = ticks
}

// curveX is where a line has a value of the first axis.
func (f panelGrid) curveX(row panelRow, place, value int) float64 {
	switch {
	case f.along.Path == "":
		return float64(place)
	case sweep.IsContinuous(f.along) && sweep.IsCount(f.along):
		return math.Log10(f.along.Values[value].Number)
	case sweep.IsContinuous(f.along):
		return f.along.Values[value].Number
	}
	// The lines stand side by side within a category.
	return float64(value) + 0.7*((float64(place)+0.5)/float64(len(row.lines))-0.5)
}

func (f panelGrid) curve(g sweep.Metric, row panelRow, place int) chart.Curve {
	line := row.lines[place]
	c := chart.Curve{SeriesStyle: line.SeriesStyle}
	for _, i := range sweep.Ascending(f.along) {
		c.Points = append(c.Points, chart.CurvePoint{X: f.curveX(row, place, i), Estimate: f.Estimate(g, sweep.Cell{Model: line.model, Point: i*len(f.across.Values) + line.across})})
	}
	return c
}
