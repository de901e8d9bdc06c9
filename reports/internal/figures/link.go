package figures

import (
	"cmp"
	"math"
	"slices"
	"time"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/synclab-dev/synclab/internal/recording"
	"github.com/synclab-dev/synclab/internal/survey"
	"github.com/synclab-dev/synclab/reports/internal/chart"
	"github.com/synclab-dev/synclab/reports/internal/describe"
	"github.com/synclab-dev/synclab/reports/internal/format"
)

// PlotLink draws a link's delay over time and its distribution. It writes them to dir as
// PNG and SVG and returns their paths. It replaces a figure that it drew before, and no other file.
func PlotLink(dir string, s *survey.Survey) (files []string, err error) {
	return chart.WriteFiles(dir, []chart.NamedFigure{{Name: "link", Figure: linkFigure(s)}})
}

const linkPanelHeight vg.Length = 175

const (
	linkBuckets = 700
	linkBars    = 60
)

var lostColour = chart.RGB(0xf2bb92)

// linkFigure has a row for each path, with time on the left and the distribution on the right.
func linkFigure(s *survey.Survey) chart.Figure {
	var overTime, spread [][]*plot.Plot
	oneWay := max(longestOpening(&s.Up), longestOpening(&s.Down))
	oneWayRange := barRange(&s.Up, &s.Down)
	for i, row := range []struct {
		label   string
		path    *survey.Path
		highest time.Duration
		bars    chart.Extent
	}{
		{"round trip (ms)", &s.RoundTrip, longestOpening(&s.RoundTrip), barRange(&s.RoundTrip)},
		{"up (ms)", &s.Up, oneWay, oneWayRange},
		{"down (ms)", &s.Down, oneWay, oneWayRange},
	} {
		l := chart.StyleAt(chart.PlayerColours, []int{0, 2, 5}[i])
		overTime = append(overTime, []*plot.Plot{delayPanel(row.label, row.path, s.Every, row.highest, l)})
		spread = append(spread, []*plot.Plot{spreadPanel(row.label, row.path, row.bars, l)})
	}
	overTime[0][0].Title.Text, spread[0][0].Title.Text = "Delay over time", "Distribution, over all probes"
	lostSample := func(c draw.Canvas, from, to vg.Point) {
		c.SetColor(lostColour)
		c.Fill(vg.Rectangle{Min: from.Add(vg.Point{Y: -5}), Max: to.Add(vg.Point{Y: 5})}.Path())
	}
	notes := []string{"Link: " + describe.Link(s.Link) + "."}
	for _, r := range s.Link.Recordings() {
		notes = append(notes, "Trace: "+describe.Trace(r)+".")
	}
	return chart.Figure{
		Title: "What the link delivered", Notes: append(notes, "Probes: "+describe.Probes(s)+"."),
		Legend: []chart.LegendEntry{{Label: "share of probes lost, from none to all", Sample: lostSample}},
		Width:  chart.Width, BodyHeight: 3 * linkPanelHeight,
		Body: func(c draw.Canvas) {
			const timeShare, gap = 0.64, 24
			width := c.Size().X
			chart.DrawPanels(draw.Crop(c, 0, -width*(1-timeShare), 0, 0), overTime, 10)
			chart.DrawPanels(draw.Crop(c, width*timeShare+gap, 0, 0, 0), spread, 10)
		},
	}
}

func longestOpening(p *survey.Path) (longest time.Duration) {
	for _, fate := range p.Opening {
		if !fate.Lost {
			longest = max(longest, fate.Delay)
		}
	}
	return cmp.Or(longest, time.Millisecond)
}

func delayPanel(label string, path *survey.Path, every, highest time.Duration, l chart.SeriesStyle) *plot.Plot {
	readings := make([]recording.Sample, len(path.Opening))
	for i, fate := range path.Opening {
		if readings[i] = (recording.Sample{At: time.Duration(i) * every, Value: format.Millis(fate.Delay)}); fate.Lost {
			readings[i].Value = math.NaN()
		}
	}
	span, unit, unitName := time.Duration(len(readings))*every, time.Second, "s"
	if span > time.Hour {
		unit, unitName = time.Minute, "min"
	}
	along := func(at time.Duration) float64 { return float64(at) / float64(unit) }
	p := chart.NewPanel("time sent ("+unitName+")", label)
	p.Add(lostShares(path.Opening), chart.PlotterFunc(func(c draw.Canvas, p *plot.Plot) {
		x, y := p.Transforms(&c)
		segments := [][]vg.Point{nil}
		for _, r := range recording.Thinned(readings, linkBuckets) {
			if last := len(segments) - 1; !math.IsNaN(r.Value) {
				segments[last] = append(segments[last], vg.Point{X: x(along(r.At)), Y: y(r.Value)})
			} else if segments[last] != nil {
				segments = append(segments, nil)
			}
		}
		c.StrokeLines(draw.LineStyle{Color: l.Colour, Width: 0.8}, segments...)
	}))
	p.X.Min, p.X.Max = 0, along(span)
	p.Y.Min, p.Y.Max, p.Y.Tick.Marker = 0, 1.05*format.Millis(highest), chart.RoundTicks(5)
	return p
}

// lostShares draws bars that fill the panel where every probe was lost. Shading every
// time with a loss would make 1% of a long recording look like an outage.
type lostShares []survey.Fate

func (fates lostShares) Plot(c draw.Canvas, _ *plot.Plot) {
	const shortest = 3
	bars := min(len(fates), linkBuckets)
	outline := []vg.Point{c.Min}
	for bar := range bars {
		within, lost := fates[bar*len(fates)/bars:(bar+1)*len(fates)/bars], 0
		for _, fate := range within {
			if fate.Lost {
				lost++
			}
		}
		height := c.Size().Y * vg.Length(lost) / vg.Length(len(within))
		if lost > 0 {
			height = max(height, shortest)
		}
		for _, edge := range []int{bar, bar + 1} {
			outline = append(outline, c.Min.Add(vg.Point{X: c.Size().X * vg.Length(edge) / vg.Length(bars), Y: height}))
		}
	}
	c.FillPolygon(lostColour, append(outline, vg.Point{X: c.Max.X, Y: c.Min.Y}))
}

// barRange leaves out a far tail, which would squeeze the rest into one bar.
func barRange(paths ...*survey.Path) chart.Extent {
	e := chart.Extent{Low: math.Inf(1), High: 0}
	for _, p := range paths {
		if p.Delay.N > 0 {
			reach := p.Delay.Min + 3*(p.Delay.Percentile(90)-p.Delay.Min)
			e.Low, e.High = min(e.Low, format.Millis(p.Delay.Min)), max(e.High, format.Millis(min(p.Delay.Max, reach)))
		}
	}
	if e.Low = min(e.Low, e.High); e.Low == e.High {
		return chart.Extent{Low: max(e.Low-1, 0), High: e.High + 1}
	}
	return e
}

func spreadPanel(label string, path *survey.Path, span chart.Extent, l chart.SeriesStyle) *plot.Plot {
	p := chart.NewPanel(label, "share (%)")
	width := (span.High - span.Low) / linkBars
	shares, beyond := make([]float64, linkBars), 0.0
	for _, delay := range path.Sample {
		if share := 100 / float64(len(path.Sample)); format.Millis(delay) > span.High {
			beyond += share
		} else {
			shares[min(int((format.Millis(delay)-span.Low)/width), linkBars-1)] += share
		}
	}
	p.Add(chart.PlotterFunc(func(c draw.Canvas, p *plot.Plot) {
		x, y := p.Transforms(&c)
		outline := []vg.Point{{X: x(span.Low), Y: y(0)}}
		for i, share := range shares {
			from := span.Low + float64(i)*width
			outline = append(outline, vg.Point{X: x(from), Y: y(share)}, vg.Point{X: x(from + width), Y: y(share)})
		}
		c.FillPolygon(l.Colour, append(outline, vg.Point{X: x(span.High), Y: y(0)}))
	}))
	switch {
	case len(path.Sample) == 0:
		p.Add(chart.CentreNote("nothing arrived"))
	case beyond > 0:
		p.Add(chart.TopNote(format.Approx(beyond) + "% took longer than is shown, up to " + format.Approx(format.Millis(path.Delay.Max)) + " ms"))
	}
	span.Apply(&p.X)
	p.Y.Min, p.Y.Max, p.Y.Tick.Marker = 0, 1.2*max(slices.Max(shares), 1), chart.RoundTicks(5)
	return p
}
