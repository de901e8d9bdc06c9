package tune

import (
	"cmp"
	"fmt"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/synclab-dev/synclab/reports/internal/chart"
	"github.com/synclab-dev/synclab/reports/internal/describe"
	"github.com/synclab-dev/synclab/reports/internal/format"
)

var (
	frontLine = draw.LineStyle{Color: chart.Foreground, Width: 1}
	limitLine = draw.LineStyle{Color: chart.Muted, Width: 1, Dashes: []vg.Length{4, 3}}
)

// plotted returns the candidates that have both figures: the objective, and the goal after it.
func (t *tuning) plotted() []*candidate {
	return slices.DeleteFunc(slices.Clone(t.tried), func(c *candidate) bool {
		return c.failure != "" || t.estimate(c, 0).N == 0 || t.estimate(c, 1).N == 0
	})
}

// front returns the candidates that no other beats in one figure and matches in the other.
func (t *tuning) front() (front []*candidate) {
	all := t.plotted()
	slices.SortStableFunc(all, func(a, b *candidate) int {
		return cmp.Or(cmp.Compare(t.cost(a, 1), t.cost(b, 1)), t.compareTied(a, b))
	})
	for _, c := range all {
		if len(front) == 0 || t.cost(c, 0) < t.cost(front[len(front)-1], 0) {
			front = append(front, c)
		}
	}
	return front
}

// compareTied orders by the objective, and then puts first the one that keeps the limits which are not plotted.
func (t *tuning) compareTied(a, b *candidate) int {
	return cmp.Or(cmp.Compare(t.cost(a, 0), t.cost(b, 0)), t.compare(a, b))
}

func (t *tuning) figure() chart.Figure {
	const height = 430
	var legend []chart.LegendEntry
	for _, model := range t.Models {
		legend = append(legend, chart.ModelStyle(t.Catalog, model.Name).Entry(model.Name, false))
	}
	line := func(label string, style draw.LineStyle) chart.LegendEntry {
		return chart.LegendEntry{Label: label, Sample: func(c draw.Canvas, from, to vg.Point) { c.StrokeLines(style, []vg.Point{from, to}) }}
	}
	legend = append(legend, line("the front", frontLine))
	if g := t.goals[1]; g.limit != "" {
		legend = append(legend, line(g.name+g.limit, limitLine))
	}
	ringed := "the closest"
	if t.confirmed {
		ringed = "the pick"
	}
	legend = append(legend, chart.LegendEntry{Label: ringed, Sample: func(c draw.Canvas, from, to vg.Point) { ring(c, chart.Midpoint(from, to)) }})
	return chart.Figure{
		Title: t.Scenario.Name + ": " + t.task(),
		Notes: append([]string{
			fmt.Sprintf("Each mark is a model with one set of settings: the worst-off player's mean over %d matches. A hollow one breaks a limit.", t.Matches),
			"No mean beats the front's in both figures, but luck picks among near marks. Crosses are 95% confidence intervals; numbers are explained on the right.",
		}, format.Notes(slices.Concat(describe.Game(t.Scenario), describe.Links(t.Scenario), describe.OwnSettings(t.Scenario)))...),
		Legend: legend, Width: chart.Width, BodyHeight: height,
		Body: func(c draw.Canvas) {
			const keyWidth = 330
			t.frontPanel().Draw(draw.Crop(c, 0, -keyWidth, 0, 0))
			t.drawKey(draw.Crop(c, c.Size().X-keyWidth+chart.PanelGap, 0, 0, -10))
		},
	}
}

func ring(c draw.Canvas, at vg.Point) {
	chart.Circle.Draw(c, at, 8, chart.Foreground, chart.WithAlpha(chart.Foreground, 0))
}

// numbered picks as many of the front as the key has room for.
func (t *tuning) numbered() (picks []*candidate) {
	const most = 10
	front := t.front()
	for _, i := range chart.EvenlySpaced(len(front), most) {
		picks = append(picks, front[i])
	}
	return picks
}

func (t *tuning) drawKey(c draw.Canvas) {
	const lineHeight, lineLength = 13, 62
	at := vg.Point{X: c.Min.X, Y: c.Max.Y}
	for i, candidate := range t.numbered() {
		chart.WriteLine(c, chart.Bold(10), at, c.Size().X, fmt.Sprint(i+1))
		for _, line := range format.Wrap(candidate.String(), lineLength) {
			chart.WriteLine(c, chart.TextStyle(10, chart.Foreground), at.Add(vg.Point{X: 16}), c.Size().X-16, line)
			at.Y -= lineHeight
		}
		at.Y -= 4
	}
}

func (t *tuning) frontPanel() *plot.Plot {
	p := chart.NewPanel(t.goals[1].name, t.goals[0].name)
	wide, high := chart.Extent{}, chart.Extent{}
	for _, c := range t.plotted() {
		for goal, span := range []*chart.Extent{&high, &wide} {
			span.Include(t.estimate(c, goal).Mean)
			span.Include(t.estimate(c, goal).High)
		}
	}
	limit := t.goals[1]
	if limit.limit != "" {
		wide.Include(limit.bound)
	}
	for axis, span := range map[*plot.Axis]chart.Extent{&p.X: wide, &p.Y: high} {
		if span.High-span.Low < 1e-6 {
			span.High++
		}
		span.Apply(axis)
	}
	p.Add(chart.PlotterFunc(func(c draw.Canvas, p *plot.Plot) {
		x, y := p.Transforms(&c)
		at := func(across, up float64) vg.Point {
			return vg.Point{X: x(max(across, wide.Low)), Y: y(max(up, high.Low))}
		}
		place := func(of *candidate) vg.Point { return at(t.estimate(of, 1).Mean, t.estimate(of, 0).Mean) }
		if limit.limit != "" {
			c.StrokeLine2(limitLine, x(limit.bound), c.Min.Y, x(limit.bound), c.Max.Y)
		}
		var steps []vg.Point
		for i, on := range t.front() {
			up, across := t.estimate(on, 0), t.estimate(on, 1)
			c.StrokeLines(draw.LineStyle{Color: chart.Muted, Width: 0.6},
				[]vg.Point{at(across.Low, up.Mean), at(across.High, up.Mean)}, []vg.Point{at(across.Mean, up.Low), at(across.Mean, up.High)})
			if i > 0 {
				steps = append(steps, vg.Point{X: place(on).X, Y: steps[len(steps)-1].Y})
			}
			steps = append(steps, place(on))
		}
		c.StrokeLines(frontLine, steps)
		for _, tried := range t.plotted() {
			l := chart.ModelStyle(t.Catalog, tried.model.Name)
			fill := l.Colour
			if !t.fits(tried) {
				fill = chart.WithAlpha(fill, 0)
			}
			l.Shape.Draw(c, place(tried), chart.MarkerRadius, l.Colour, fill)
		}
		labels := chart.LabelLayout{Canvas: c}
		for i, on := range t.numbered() {
			labels.Place(place(on), 1, 3, fmt.Sprint(i+1))
		}
		labels.Draw()
		if slices.Contains(t.plotted(), t.pick) {
			ring(c, place(t.pick))
		}
	}))
	return p
}
