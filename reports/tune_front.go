package reports

import (
	"cmp"
	"fmt"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

var (
	frontLine = draw.LineStyle{Color: ink, Width: 1}
	limitLine = draw.LineStyle{Color: muted, Width: 1, Dashes: []vg.Length{4, 3}}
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
		return cmp.Or(cmp.Compare(t.badness(a, 1), t.badness(b, 1)), cmp.Compare(t.badness(a, 0), t.badness(b, 0)), cmp.Compare(a.changes(), b.changes()))
	})
	for _, c := range all {
		if len(front) == 0 || t.badness(c, 0) < t.badness(front[len(front)-1], 0) {
			front = append(front, c)
		}
	}
	return front
}

func (t *tuning) figure() figure {
	const height = 430
	var legend []legendEntry
	for _, model := range t.Models {
		legend = append(legend, modelLook(t.Catalog, model.Name).entry(model.Name, false))
	}
	line := func(label string, style draw.LineStyle) legendEntry {
		return legendEntry{label, func(c draw.Canvas, from, to vg.Point) { c.StrokeLines(style, []vg.Point{from, to}) }}
	}
	legend = append(legend, line("the front", frontLine))
	if g := t.goals[1]; g.limit != "" {
		legend = append(legend, line(g.name+g.limit, limitLine))
	}
	ringed := "the closest"
	if t.confirmed {
		ringed = "the pick"
	}
	legend = append(legend, legendEntry{ringed, func(c draw.Canvas, from, to vg.Point) { ring(c, midpoint(from, to)) }})
	return figure{
		title: t.Scenario.Name + ": " + t.task(),
		notes: []string{
			fmt.Sprintf("Each mark is a model with one set of settings: the worst-off player's mean over %d matches. A hollow one breaks a limit.", t.Matches),
			"No mean beats the front's in both figures, but luck picks among near marks. Crosses are 95% confidence intervals; numbers are explained on the right.",
			inALine(describeLinks(t.Scenario.Players)),
		},
		legend: legend, width: figureWidth, bodyHeight: height,
		body: func(c draw.Canvas) {
			const keyWidth = 330
			t.frontPanel().Draw(draw.Crop(c, 0, -keyWidth, 0, 0))
			t.drawKey(draw.Crop(c, c.Size().X-keyWidth+panelGap, 0, 0, -10))
		},
	}
}

func ring(c draw.Canvas, at vg.Point) {
	circle.draw(c, at, 8, ink, rgba(ink, 0))
}

// numbered picks as many of the front as the key has room for.
func (t *tuning) numbered() (picks []*candidate) {
	const most = 10
	front := t.front()
	for _, i := range spreadOut(len(front), most) {
		picks = append(picks, front[i])
	}
	return picks
}

func (t *tuning) drawKey(c draw.Canvas) {
	const lineHeight, lineLength = 13, 62
	at := vg.Point{X: c.Min.X, Y: c.Max.Y}
	for i, candidate := range t.numbered() {
		write(c, bold(10), at, c.Size().X, fmt.Sprint(i+1))
		for _, line := range wrapped(candidate.String(), lineLength) {
			write(c, lettering(10, ink), at.Add(vg.Point{X: 16}), c.Size().X-16, line)
			at.Y -= lineHeight
		}
		at.Y -= 4
	}
}

func (t *tuning) frontPanel() *plot.Plot {
	p := newPanel(t.goals[1].name, t.goals[0].name)
	wide, high := extent{}, extent{}
	for _, c := range t.plotted() {
		for goal, span := range []*extent{&high, &wide} {
			span.include(t.estimate(c, goal).Mean)
			span.include(t.estimate(c, goal).High)
		}
	}
	limit := t.goals[1]
	if limit.limit != "" {
		wide.include(limit.bound)
	}
	for axis, span := range map[*plot.Axis]extent{&p.X: wide, &p.Y: high} {
		if span.high-span.low < 1e-6 {
			span.high++
		}
		span.apply(axis)
	}
	p.Add(painter(func(c draw.Canvas, p *plot.Plot) {
		x, y := p.Transforms(&c)
		at := func(across, up float64) vg.Point {
			return vg.Point{X: x(max(across, wide.low)), Y: y(max(up, high.low))}
		}
		place := func(of *candidate) vg.Point { return at(t.estimate(of, 1).Mean, t.estimate(of, 0).Mean) }
		if limit.limit != "" {
			c.StrokeLine2(limitLine, x(limit.bound), c.Min.Y, x(limit.bound), c.Max.Y)
		}
		var steps []vg.Point
		for i, on := range t.front() {
			up, across := t.estimate(on, 0), t.estimate(on, 1)
			c.StrokeLines(draw.LineStyle{Color: muted, Width: 0.6},
				[]vg.Point{at(across.Low, up.Mean), at(across.High, up.Mean)}, []vg.Point{at(across.Mean, up.Low), at(across.Mean, up.High)})
			if i > 0 {
				steps = append(steps, vg.Point{X: place(on).X, Y: steps[len(steps)-1].Y})
			}
			steps = append(steps, place(on))
		}
		c.StrokeLines(frontLine, steps)
		for _, tried := range t.plotted() {
			l := modelLook(t.Catalog, tried.model.Name)
			fill := l.colour
			if !t.fits(tried) {
				fill = rgba(fill, 0)
			}
			l.shape.draw(c, place(tried), markerRadius, l.colour, fill)
		}
		labels := labelBoard{canvas: c}
		for i, on := range t.numbered() {
			labels.pin(place(on), 1, 3, fmt.Sprint(i+1))
		}
		labels.draw()
		if slices.Contains(t.plotted(), t.pick) {
			ring(c, place(t.pick))
		}
	}))
	return p
}
