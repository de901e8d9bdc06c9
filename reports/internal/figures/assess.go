package figures

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/synclab-dev/synclab/reports/internal/assess"
	"github.com/synclab-dev/synclab/reports/internal/chart"
	"github.com/synclab-dev/synclab/reports/internal/format"
	"github.com/synclab-dev/synclab/reports/internal/stats"
)

// assessFigures draws the figures of an assessment.
type assessFigures struct{ *assess.Report }

// OfAssessment starts with the figure that shows the answer.
func OfAssessment(report *assess.Report) []chart.NamedFigure {
	r := assessFigures{report}
	return []chart.NamedFigure{
		{Name: assess.LimitsFigure, Figure: r.limitsFigure()},
		{Name: assess.PopulationFigure, Figure: r.populationFigure()},
		{Name: assess.WorstFigure, Figure: r.worstFigure()},
		{Name: assess.PairingsFigure, Figure: r.pairingsFigure()},
	}
}

var dottedLine = draw.LineStyle{Color: chart.Muted, Width: 0.7, Dashes: []vg.Length{1, 3}}

func (r assessFigures) style(model int) chart.SeriesStyle {
	return chart.ModelStyle(r.Plan.Catalog, r.Plan.Models[model])
}

func (r assessFigures) legend() (entries []chart.LegendEntry) {
	for model, name := range r.Plan.Models {
		entries = append(entries, r.style(model).Entry(name, true))
	}
	return entries
}

func (r assessFigures) sampleNote() string {
	return fmt.Sprintf("%s, for the %s of %s. %s, with 95%% intervals.", r.Scenario, format.Count(r.Population.Rows, "row", "rows"), r.Population.File, r.Plan.SampleSize())
}

// markLimits draws a line at each ping limit that has room for its label.
func (r assessFigures) markLimits(place func(assess.Result) (x float64, label string)) chart.PlotterFunc {
	return func(c draw.Canvas, p *plot.Plot) {
		x, _ := p.Transforms(&c)
		style, free := chart.TextStyle(10, chart.Foreground), c.Max.X+100
		for _, result := range slices.Backward(r.Results[:len(r.Results)/len(r.Plan.Models)]) {
			at, label := place(result)
			if label == "" || at < p.X.Min || at > p.X.Max {
				continue
			}
			if half := style.Width(label) / 2; x(at)+half < free {
				c.StrokeLine2(dottedLine, x(at), c.Min.Y, x(at), c.Max.Y)
				c.FillText(style, vg.Point{X: x(at) - half, Y: c.Max.Y + 7}, label)
				free = x(at) - half - 4
			}
		}
	}
}

// byAdmitted has a curve for each model, on which each point is a ping limit.
func (r assessFigures) byAdmitted(title, yLabel string, least float64, of func(assess.Result) stats.Estimate) *plot.Plot {
	p := chart.NewPanel("Players admitted (%)", yLabel)
	p.Title.Text = title
	curves, span, measured := chart.Curves{}, chart.Extent{High: least}, false
	for model, results := range r.Curves {
		curve := chart.Curve{SeriesStyle: r.style(model)}
		for _, result := range results {
			e := of(result)
			curve.Points, measured = append(curve.Points, chart.CurvePoint{X: 100 * result.Admitted, Estimate: e}), measured || e.N > 0
			span.Include(e.High)
		}
		curves.All, curves.Joined = append(curves.All, curve), true
	}
	chart.Extent{High: 100}.Apply(&p.X)
	span.Apply(&p.Y)
	p.Add(r.markLimits(func(result assess.Result) (float64, string) {
		if result.MaxPing == nil {
			return 100, "none"
		}
		return 100 * result.Admitted, result.MaxPing.String()
	}), curves)
	if !measured {
		p.Add(chart.CentreNote("too few matches measured it"))
	}
	return p
}

func (r assessFigures) limitsFigure() chart.Figure {
	const yLabel = "Unfair pairings (%)"
	goalLine := draw.LineStyle{Color: chart.Foreground, Width: 0.8}
	goal := chart.PlotterFunc(func(c draw.Canvas, p *plot.Plot) {
		_, y := p.Transforms(&c)
		c.StrokeLine2(goalLine, c.Min.X, y(100*r.MaxUnfair), c.Max.X, y(100*r.MaxUnfair))
	})
	return chart.Figure{
		Title: "What a ping limit buys, and whom it costs", Notes: []string{r.Definition(), r.sampleNote()},
		Legend: append(r.legend(), chart.LegendEntry{Label: "the most that may be unfair", Sample: func(c draw.Canvas, from, to vg.Point) {
			c.StrokeLines(goalLine, []vg.Point{from, to})
		}}),
		Width: chart.Width, BodyHeight: 340,
		Body: func(c draw.Canvas) {
			limits := r.byAdmitted("A ping limit", yLabel, 200*r.MaxUnfair, func(e assess.Result) stats.Estimate { return e.Unfair.Scaled(100) })
			limits.Add(goal)
			others := r.Alternatives()
			if len(others) == 0 {
				limits.Draw(c)
				return
			}
			p, each := chart.NewPanel("Gap limit, or gap after a delay (ms)", yLabel), len(others)/len(r.Plan.Models)
			p.Title.Text, p.Y.Min, p.Y.Max = "With nobody shut out", limits.Y.Min, limits.Y.Max
			var curves chart.Curves
			var labels []string
			for i, e := range others {
				model, point := i/each, chart.CurvePoint{Estimate: e.Unfair.Scaled(100)}
				point.X, p.Y.Max = float64(i%each)+0.6*((float64(model)+0.5)/float64(len(r.Plan.Models))-0.5), max(p.Y.Max, point.High)
				curves.All = append(curves.All, chart.Curve{SeriesStyle: r.style(model), Points: []chart.CurvePoint{point}})
				if model == 0 {
					labels = append(labels, strings.NewReplacer(" up to", "", " to gap", " to", " ms", "").Replace(e.String()))
				}
			}
			limits.Y.Max = p.Y.Max
			chart.MarkCategories(&p.X, labels, chart.PanelWidth(3))
			p.Add(goal, curves)
			third := c.Size().X / 3
			limits.Draw(draw.Crop(c, 0, -third-chart.PanelGap, 0, 0))
			p.Draw(draw.Crop(c, 2*third, 0, 0, 0))
		},
	}
}

func (r assessFigures) worstFigure() chart.Figure {
	return chart.Figure{
		Title: "What the worst-served 5% feel, under each ping limit", Notes: []string{"The 95th percentile of the players' matches.", r.sampleNote()},
		Legend: r.legend(), Width: chart.Width, BodyHeight: 280,
		Body: func(c draw.Canvas) {
			chart.DrawPanels(c, [][]*plot.Plot{{
				r.byAdmitted("Response time", "From press to own screen (ms)", 1, func(e assess.Result) stats.Estimate { return e.Worst.Response.Estimate() }),
				r.byAdmitted("Disputes", "Denied and surprise hits (a minute)", 1, func(e assess.Result) stats.Estimate { return e.Worst.Disputes.Estimate() }),
				r.byAdmitted("Stalls", "Screen stood still (ms a minute)", 1, func(e assess.Result) stats.Estimate { return e.Worst.Stall.Estimate() }),
			}}, chart.PanelGap)
		},
	}
}

// populationFigure gives the slowest half percent no bars, or one outlier would squeeze the rest into one.
func (r assessFigures) populationFigure() chart.Figure {
	const bars = 60
	pool, ping := r.Plan.Pool, r.Population.Ping
	end := max(float64(min(pool.Percentile(0.995)*1.3, ping.Max*1.1)), bars/10)
	ticks := chart.RoundTicks(bars).Ticks(0, end)
	width := ticks[1].Value
	end = math.Ceil(end/width) * width
	note := fmt.Sprintf("%s of %s. The median is %s, and 90%% lie from %s to %s.", format.Count(r.Population.Rows, "row", "rows"), r.Population.File, ping.P50, ping.P5, ping.P95)
	if beyond := 1 - pool.Admitted(assess.Millis(end)); beyond > 0 {
		note += fmt.Sprintf(" Not drawn: %s%% above %s, up to %s.", format.Approx(max(100*beyond, 0.01)), assess.Millis(end), ping.Max)
	}
	return chart.Figure{
		Title: "The players' pings, and the share that each limit admits", Notes: []string{note}, Width: chart.Width, BodyHeight: 240,
		Body: func(c draw.Canvas) {
			p := chart.NewPanel("Ping (ms)", "Players in each "+assess.Millis(width).String()+" (%)")
			// A bar includes its upper end, as a limit does.
			var heights []float64
			for i, below := 1.0, 0.0; (i-0.5)*width < end; i++ {
				upTo := pool.Admitted(assess.Millis(i * width))
				heights, below = append(heights, 100*(upTo-below)), upTo
			}
			p.X.Min, p.X.Max, p.Y.Min, p.Y.Max = 0, end, 0, 1.05*slices.Max(heights)
			p.Add(chart.PlotterFunc(func(c draw.Canvas, p *plot.Plot) {
				x, y := p.Transforms(&c)
				c.SetColor(chart.RGB(0x8c8c8c))
				for i, height := range heights {
					c.Fill(vg.Rectangle{Min: vg.Point{X: x(float64(i)*width) + 0.5, Y: y(0)}, Max: vg.Point{X: x(float64(i+1)*width) - 0.5, Y: y(height)}}.Path())
				}
			}), r.markLimits(func(result assess.Result) (float64, string) {
				if result.MaxPing == nil {
					return 0, ""
				}
				return float64(*result.MaxPing), format.Percent(result.Admitted)
			}))
			p.Draw(draw.Crop(c, 0, 0, 0, -8))
		},
	}
}

func (r assessFigures) pairingsFigure() chart.Figure {
	const inARow = 4
	rows := (len(r.Plan.Models) + inARow - 1) / inARow
	return chart.Figure{
		Title: "The slower player's expected damage share (%)", Width: chart.Width, BodyHeight: 260 * vg.Length(rows),
		Notes: []string{"For players alike in jitter and loss. Bold: the whole interval is outside the fair range.", r.sampleNote()},
		Body: func(c draw.Canvas) {
			var panels [][]*plot.Plot
			for models := range slices.Chunk(r.Plan.Models, inARow) {
				row := make([]*plot.Plot, min(len(r.Plan.Models), inARow))
				for i, model := range models {
					row[i] = r.pairingsPanel(model, len(row))
				}
				panels = append(panels, row)
			}
			chart.DrawPanels(c, panels, chart.PanelGap)
		},
	}
}

func (r assessFigures) pairingsPanel(model string, inARow int) *plot.Plot {
	p := chart.NewPanel("Slower ping (ms)", "Quicker ping (ms)")
	p.Title.Text = format.ShortName(model)
	var labels []string
	for _, ping := range r.Grid {
		labels = append(labels, format.Decimal(float64(ping), 1))
	}
	chart.MarkCategories(&p.X, labels, chart.PanelWidth(inARow))
	chart.MarkCategories(&p.Y, labels, chart.Width)
	own := slices.DeleteFunc(slices.Clone(r.Pairings), func(e assess.PairedShare) bool { return e.Model != model })
	if len(own) == 0 {
		p.Add(chart.CentreNote("nothing to measure"))
	}
	p.Add(chart.PlotterFunc(func(c draw.Canvas, p *plot.Plot) {
		x, y := p.Transforms(&c)
		for _, e := range own {
			column, row, share := float64(slices.Index(r.Grid, e.Slower)), float64(slices.Index(r.Grid, e.Quicker)), e.Share
			fill := tint(aboveEven, 2*share.Mean-1)
			if share.Mean < 0.5 {
				fill = tint(belowEven, 1-2*share.Mean)
			}
			box := vg.Rectangle{Min: vg.Point{X: x(column - 0.5), Y: y(row - 0.5)}, Max: vg.Point{X: x(column + 0.5), Y: y(row + 0.5)}}
			drawTile(c, box, fill, format.Decimal(100*share.Mean, 0), share.High < r.Fair[0] || share.Low > r.Fair[1])
		}
	}))
	return p
}
