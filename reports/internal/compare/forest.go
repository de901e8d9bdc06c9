package compare

import (
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/synclab-dev/synclab/reports/internal/chart"
	"github.com/synclab-dev/synclab/reports/internal/format"
	"github.com/synclab-dev/synclab/reports/internal/sweep"
)

const (
	forestColumns                        = 3
	mostPanels, mostForestRows           = 12, 16
	forestRow, forestFrame     vg.Length = 16, 92
)

var (
	noChangeLine = draw.LineStyle{Color: chart.Muted, Width: 0.8}
	limitLine    = draw.LineStyle{Color: chart.Foreground, Width: 1, Dashes: []vg.Length{3, 2}}
)

// forestPanels has the differences of each leading metric, in the order of the results. If any pair
// differs, it leaves out the rows in which none does.
func (r *result) forestPanels() (panels [][]*difference, cut bool) {
	for _, d := range r.ranked() {
		if d.Differing() == 0 && (r.tested > 0 || !slices.Contains(leadingMetrics[:4], d.Metric)) {
			continue
		}
		base, _, _ := strings.Cut(d.Metric, ".")
		repeats := func(rows []*difference) bool { return rows[0].Metric == base+".mean" }
		switch i := slices.IndexFunc(panels, func(rows []*difference) bool { return rows[0].Metric == d.Metric }); {
		case i < 0 && len(d.limits) == 0 && slices.ContainsFunc(panels, repeats):
			cut = true
		case i < 0 && len(panels) < mostPanels:
			panels = append(panels, []*difference{d})
		case i >= 0 && len(panels[i]) < mostForestRows:
			panels[i] = append(panels[i], d)
		default:
			cut = true
		}
	}
	for _, rows := range panels {
		slices.SortFunc(rows, func(a, b *difference) int { return slices.Index(r.differences, a) - slices.Index(r.differences, b) })
	}
	return panels, cut
}

// forest has a panel for each metric, as each has a scale of its own.
func (r *result) forest() chart.Figure {
	panels, cut := r.forestPanels()
	notes := []string{r.answer() + " " + r.sampleSize(), "Bars are intervals that hold together at 95%. A filled marker is a clear change."}
	if r.tested > 0 {
		notes[1] += " What is the same in every pair is left out."
	}
	if cut {
		notes[1] += " " + tableFile + " has more."
	}
	var legend []chart.LegendEntry
	for _, model := range r.models {
		if name := r.b.Models[model.b]; slices.ContainsFunc(slices.Concat(panels...), func(d *difference) bool { return d.Model == model.b }) {
			legend = append(legend, chart.ModelStyle(r.b.Catalog, name).Entry(name, false))
		}
	}
	if len(r.limits) > 0 {
		legend = append(legend, chart.LegendEntry{Label: "limit", Sample: func(c draw.Canvas, from, to vg.Point) { c.StrokeLines(limitLine, []vg.Point{from, to}) }})
	}
	columns, tallest := forestColumns, 1
	if len(r.b.Axes) > 1 {
		columns-- // The rows have long labels.
	}
	for _, rows := range panels {
		tallest = max(tallest, len(rows))
	}
	lines := max((len(panels)+columns-1)/columns, 1)
	return chart.Figure{
		Title: "What changes from " + r.a.name + " to " + r.b.name, Notes: append(notes, format.Notes(r.changes())...), Legend: legend,
		Width: chart.Width, BodyHeight: vg.Length(lines) * (forestFrame + vg.Length(tallest)*forestRow),
		Body: func(c draw.Canvas) {
			tiles := draw.Tiles{Rows: lines, Cols: columns, PadX: chart.PanelGap, PadY: chart.PanelGap / 2}
			for i, rows := range panels {
				r.forestPanel(rows).Draw(tiles.At(c, i%columns, i/columns))
			}
		},
	}
}

func (r *result) forestPanel(rows []*difference) *plot.Plot {
	scale, unit := 100.0, " (percentage points)"
	if slices.ContainsFunc(rows, func(d *difference) bool { return d.scale() == 1 }) {
		scale, unit = 1, ""
	}
	p := chart.NewPanel("B - A"+unit, "")
	p.Title.Text = format.Sanitize(rows[0].Metric)
	var span chart.Extent
	var labels plot.ConstantTicks
	for i, d := range rows {
		label := []string{format.ShortName(r.b.Models[d.Model])}
		for a, value := range r.b.Points[d.Point] {
			label = append(label, sweep.ValueWithUnit(r.b.Axes[a], value))
		}
		labels = append(labels, plot.Tick{Value: float64(-i), Label: strings.Join(append(label, format.ShortName(d.Player)), ", ")})
		span.Include(d.Low * scale)
		span.Include(d.High * scale)
		for _, l := range d.limits {
			span.Include(l.Bound * scale)
		}
	}
	if span.Low == span.High {
		span = chart.Extent{Low: -1, High: 1}
	}
	span.Apply(&p.X)
	p.X.Tick.Marker, p.Y.Tick.Marker = chart.RoundTicks(5), labels
	p.Y.Min, p.Y.Max = 0.5-float64(len(rows)), 0.5
	p.Add(chart.PlotterFunc(func(c draw.Canvas, p *plot.Plot) {
		x, y := p.Transforms(&c)
		c.StrokeLine2(noChangeLine, x(0), c.Min.Y, x(0), c.Max.Y)
		for i, d := range rows {
			row, style, fill := float64(-i), chart.ModelStyle(r.b.Catalog, r.b.Models[d.Model]), chart.Background
			for _, l := range d.limits {
				c.StrokeLine2(limitLine, x(l.Bound*scale), y(row-0.5), x(l.Bound*scale), y(row+0.5))
			}
			if d.verdict.IsClear() {
				fill = style.Colour
			}
			c.StrokeLine2(draw.LineStyle{Color: style.Colour, Width: chart.CurveWidth}, x(d.Low*scale), y(row), x(d.High*scale), y(row))
			style.Shape.Draw(c, vg.Point{X: x(d.Mean * scale), Y: y(row)}, chart.MarkerRadius+0.5, style.Colour, fill)
		}
	}))
	return p
}
