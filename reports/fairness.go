package reports

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/synclab-dev/synclab/internal/netcode"
	"github.com/synclab-dev/synclab/internal/scenario"
)

const (
	// maxFairnessRows is the most values of a second axis that get a row of panels.
	maxFairnessRows             = 6
	fairnessRowHeight vg.Length = 290
	rowHeadingHeight  vg.Length = 30
)

// fairness lays out a sweep's headlines. The first axis runs along each panel, and
// the second has a row of panels for each value.
type fairness struct {
	*summary
	along, across scenario.Axis
}

func fairnessFigure(totals *summary) figure {
	// A missing axis is one with a single, nameless value.
	none := scenario.Axis{Values: []scenario.AxisValue{{}}}
	axes := append(slices.Clone(totals.sweep.Axes), none, none)
	f := fairness{totals, axes[0], axes[1]}

	rows := spreadOut(len(f.across.Values), maxFairnessRows)
	height := fairnessRowHeight
	if f.across.Path != "" {
		height += rowHeadingHeight
	}
	return figure{
		title: f.title(), notes: f.notes(len(rows)), legend: f.legend(),
		width: figureWidth, bodyHeight: vg.Length(len(rows)) * height,
		body: func(c draw.Canvas) {
			for i, row := range rows {
				f.drawRow(strip(c, i, len(rows)), row)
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

func (f fairness) title() string {
	title := fmt.Sprintf("%s: how %s fares under each model", f.sweep.Scenario.Name, f.focusName())
	if f.along.Path != "" {
		title += " as " + f.along.Path + " changes"
	}
	return title
}

func (f fairness) notes(rows int) []string {
	method := "Means of " + f.effort() + "."
	switch {
	case f.sweep.Matches == 1:
		method = f.effort() + ", so there are no confidence intervals."
	case f.isContinuous():
		method += " Bands are 95% confidence intervals."
	default:
		method += " Bars are 95% confidence intervals."
	}
	notes := []string{method + " A match with no damage counts as an even share."}
	if len(f.sweep.Models) > 1 || len(f.points) > 1 {
		notes = append(notes, "Every model and point plays the same seeds, so a run of luck shifts them all together.")
	}
	if links := f.fixedLinks(); links != "" {
		notes = append(notes, links)
	}
	if rows < len(f.across.Values) {
		notes = append(notes, fmt.Sprintf("%d of the %d values of %s are drawn; %s has them all.", rows, len(f.across.Values), f.across.Path, summaryFile))
	}
	if f.failures > 0 {
		notes = append(notes, fmt.Sprintf("Left out: %s that failed or desynced.", counted(f.failures, "match", "matches")))
	}
	return notes
}

// fixedLinks describes the links that no axis changes, without which a ping means little.
func (f fairness) fixedLinks() string {
	var fixed []scenario.Player
	for seat, player := range f.players() {
		if !slices.ContainsFunc(f.points, func(p point) bool { return p.scenario.Players[seat].Link != player.Link }) {
			fixed = append(fixed, player)
		}
	}
	return inALine(describeLinks(fixed))
}

// modelLook depends on the catalog, so a model looks the same whichever others run.
func (f fairness) modelLook(model int) look {
	name := f.sweep.Models[model].Name
	place := slices.IndexFunc(f.sweep.Catalog.Models, func(m netcode.Model) bool { return m.Name == name })
	if place < 0 {
		place = len(f.sweep.Catalog.Models) + model
	}
	return lookAt(modelColours, place)
}

func (f fairness) legend() []legendEntry {
	var entries []legendEntry
	for i, model := range f.sweep.Models {
		l := f.modelLook(i)
		entries = append(entries, legendEntry{model.Name, func(c draw.Canvas, from, to vg.Point) {
			if f.isContinuous() {
				c.StrokeLines(l.line(curveWidth), []vg.Point{from, to})
			}
			l.shape.draw(c, midpoint(from, to), markerRadius, l.colour, l.colour)
		}})
	}
	return append(entries, legendEntry{"even share of the damage", func(c draw.Canvas, from, to vg.Point) {
		c.StrokeLines(evenShareLine, []vg.Point{from, to})
	}})
}

var evenShareLine = draw.LineStyle{Color: muted, Width: 0.8}

// isContinuous reports whether a line between the values means anything.
func (f fairness) isContinuous() bool {
	values := f.along.Values
	return !slices.ContainsFunc(values, func(v scenario.AxisValue) bool { return !v.Numeric }) &&
		slices.ContainsFunc(values, func(v scenario.AxisValue) bool { return v.Number != values[0].Number })
}

func (f fairness) drawRow(c draw.Canvas, row int) {
	if f.across.Path != "" {
		c.StrokeLine2(draw.LineStyle{Color: faint, Width: 1}, c.Min.X, c.Max.Y-6, c.Max.X, c.Max.Y-6)
		write(c, bold(13), vg.Point{X: c.Min.X, Y: c.Max.Y - 18}, c.Size().X, axisTitle(f.across)+" = "+valueLabel(f.across.Values[row]))
		c.Max.Y -= rowHeadingHeight
	}
	var panels []*plot.Plot
	for _, h := range headlines {
		panels = append(panels, f.panel(h, row))
	}
	drawPanels(c, [][]*plot.Plot{panels}, 22)
}

func (f fairness) panel(h headline, row int) *plot.Plot {
	p := newPanel("", h.meaning+" ("+h.unit+")")
	p.Title.Text = h.title + " of " + f.focusName()
	f.markAlong(&p.X)
	f.heights(h).apply(&p.Y)
	if h == headlines[0] {
		even := h.scale / float64(len(f.players()))
		p.Add(painter(func(c draw.Canvas, p *plot.Plot) {
			_, y := p.Transforms(&c)
			c.StrokeLine2(evenShareLine, c.Min.X, y(even), c.Max.X, y(even))
		}))
	}
	all := curves{joined: f.isContinuous()}
	measured := false
	for model := range f.sweep.Models {
		c := f.curve(h, model, row)
		all.curves = append(all.curves, c)
		measured = measured || slices.ContainsFunc(c.points, func(p curvePoint) bool { return p.n > 0 })
	}
	p.Add(all)
	if !measured {
		p.Add(note("nothing to measure"))
	}
	return p
}

// heights covers every row, so that rows can be compared. It starts at zero, and a
// rate's stops at 100%.
func (f fairness) heights(h headline) extent {
	heights := extent{0, 10}
	if h == headlines[0] {
		heights.include(min(2*h.scale/float64(len(f.players())), h.scale))
	}
	seat := f.focus()
	for model := range f.sweep.Models {
		for point := range f.points {
			heights.include(h.scaled(f.estimate(subject{model, point, seat}, h.metric)).high)
		}
	}
	return heights
}

func (f fairness) markAlong(axis *plot.Axis) {
	axis.Label.Text = axisTitle(f.along)
	if f.isContinuous() {
		span := extent{math.Inf(1), math.Inf(-1)}
		for _, value := range f.along.Values {
			span.include(value.Number)
		}
		span.apply(axis)
		return
	}
	var labels []string
	if f.along.Path == "" {
		for _, model := range f.sweep.Models {
			labels = append(labels, shortName(model.Name))
		}
	} else {
		for _, value := range f.along.Values {
			labels = append(labels, valueLabel(value))
		}
	}
	markCategories(axis, labels)
}

// markCategories puts labels at 0, 1, 2..., slanted if they would collide.
func markCategories(axis *plot.Axis, labels []string) {
	const panelWidth, mostLabels = 250, 14
	var ticks plot.ConstantTicks
	for _, i := range spreadOut(len(labels), mostLabels) {
		ticks = append(ticks, plot.Tick{Value: float64(i), Label: labels[i]})
		if style := &axis.Tick.Label; style.Width(labels[i]) > panelWidth/vg.Length(len(labels))-3 {
			style.Rotation, style.XAlign, style.YAlign = math.Pi/5, draw.XRight, draw.YTop
		}
	}
	axis.Tick.Marker = ticks
	axis.Min, axis.Max = -0.5, float64(len(labels))-0.5
}

func (f fairness) curve(h headline, model, row int) curve {
	c := curve{look: f.modelLook(model)}
	seat, continuous := f.focus(), f.isContinuous()
	for i, value := range f.along.Values {
		x := value.Number
		if f.along.Path == "" {
			x = float64(model)
		} else if !continuous {
			// The models stand side by side within a category.
			x = float64(i) + 0.7*((float64(model)+0.5)/float64(len(f.sweep.Models))-0.5)
		}
		e := f.estimate(subject{model, i*len(f.across.Values) + row, seat}, h.metric)
		c.points = append(c.points, curvePoint{x, h.scaled(e)})
	}
	slices.SortStableFunc(c.points, func(a, b curvePoint) int { return cmp.Compare(a.x, b.x) })
	return c
}
