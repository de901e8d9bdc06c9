package reports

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
)

// PlotLink draws a link's delay over time and its distribution. It writes them to dir as
// PNG and SVG and returns their paths. It replaces a figure that it drew before, and no other file.
func PlotLink(dir string, s *survey.Survey) (files []string, err error) {
	return writeFigures(dir, []exhibit{{name: "link", figure: linkFigureOf(s)}})
}

const linkPanelHeight vg.Length = 175

const (
	linkBuckets = 700
	linkBars    = 60
)

var lostColour = rgb(0xf2bb92)

// linkFigureOf has a row for each path, with time on the left and the distribution on the right.
func linkFigureOf(s *survey.Survey) figure {
	var overTime, spread [][]*plot.Plot
	oneWay := max(longestOpening(&s.Up), longestOpening(&s.Down))
	oneWayRange := barRange(&s.Up, &s.Down)
	for i, row := range []struct {
		label   string
		path    *survey.Path
		highest time.Duration
		bars    extent
	}{
		{"round trip (ms)", &s.RoundTrip, longestOpening(&s.RoundTrip), barRange(&s.RoundTrip)},
		{"up (ms)", &s.Up, oneWay, oneWayRange},
		{"down (ms)", &s.Down, oneWay, oneWayRange},
	} {
		l := lookAt(playerColours, []int{0, 2, 5}[i])
		overTime = append(overTime, []*plot.Plot{delayPanel(row.label, row.path, s.Every, row.highest, l)})
		spread = append(spread, []*plot.Plot{spreadPanel(row.label, row.path, row.bars, l)})
	}
	overTime[0][0].Title.Text, spread[0][0].Title.Text = "Delay over time", "Distribution, over all probes"
	lostSample := func(c draw.Canvas, from, to vg.Point) {
		c.SetColor(lostColour)
		c.Fill(vg.Rectangle{Min: from.Add(vg.Point{Y: -5}), Max: to.Add(vg.Point{Y: 5})}.Path())
	}
	notes := []string{"Link: " + describeLink(s.Link) + "."}
	for _, r := range s.Link.Recordings() {
		notes = append(notes, "Trace: "+describeRecording(r)+".")
	}
	return figure{
		title: "What the link delivered", notes: append(notes, "Probes: "+describeProbes(s)+"."),
		legend: []legendEntry{{"share of probes lost, from none to all", lostSample}},
		width:  figureWidth, bodyHeight: 3 * linkPanelHeight,
		body: func(c draw.Canvas) {
			const timeShare, gap = 0.64, 24
			width := c.Size().X
			drawPanels(draw.Crop(c, 0, -width*(1-timeShare), 0, 0), overTime, 10)
			drawPanels(draw.Crop(c, width*timeShare+gap, 0, 0, 0), spread, 10)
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

func delayPanel(label string, path *survey.Path, every, highest time.Duration, l look) *plot.Plot {
	readings := make([]recording.Sample, len(path.Opening))
	for i, fate := range path.Opening {
		if readings[i] = (recording.Sample{At: time.Duration(i) * every, Value: millis(fate.Delay)}); fate.Lost {
			readings[i].Value = math.NaN()
		}
	}
	span, unit, unitName := time.Duration(len(readings))*every, time.Second, "s"
	if span > time.Hour {
		unit, unitName = time.Minute, "min"
	}
	along := func(at time.Duration) float64 { return float64(at) / float64(unit) }
	p := newPanel("time sent ("+unitName+")", label)
	p.Add(lostShares(path.Opening), painter(func(c draw.Canvas, p *plot.Plot) {
		x, y := p.Transforms(&c)
		stretches := [][]vg.Point{nil}
		for _, r := range recording.Thinned(readings, linkBuckets) {
			if last := len(stretches) - 1; !math.IsNaN(r.Value) {
				stretches[last] = append(stretches[last], vg.Point{X: x(along(r.At)), Y: y(r.Value)})
			} else if stretches[last] != nil {
				stretches = append(stretches, nil)
			}
		}
		c.StrokeLines(draw.LineStyle{Color: l.colour, Width: 0.8}, stretches...)
	}))
	p.X.Min, p.X.Max = 0, along(span)
	p.Y.Min, p.Y.Max, p.Y.Tick.Marker = 0, 1.05*millis(highest), roundTicks(5)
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
func barRange(paths ...*survey.Path) extent {
	e := extent{math.Inf(1), 0}
	for _, p := range paths {
		if p.Delay.N > 0 {
			reach := p.Delay.Min + 3*(p.Delay.Percentile(90)-p.Delay.Min)
			e.low, e.high = min(e.low, millis(p.Delay.Min)), max(e.high, millis(min(p.Delay.Max, reach)))
		}
	}
	if e.low = min(e.low, e.high); e.low == e.high {
		return extent{max(e.low-1, 0), e.high + 1}
	}
	return e
}

func spreadPanel(label string, path *survey.Path, span extent, l look) *plot.Plot {
	p := newPanel(label, "share (%)")
	width := (span.high - span.low) / linkBars
	shares, beyond := make([]float64, linkBars), 0.0
	for _, delay := range path.Sample {
		if share := 100 / float64(len(path.Sample)); millis(delay) > span.high {
			beyond += share
		} else {
			shares[min(int((millis(delay)-span.low)/width), linkBars-1)] += share
		}
	}
	p.Add(painter(func(c draw.Canvas, p *plot.Plot) {
		x, y := p.Transforms(&c)
		outline := []vg.Point{{X: x(span.low), Y: y(0)}}
		for i, share := range shares {
			from := span.low + float64(i)*width
			outline = append(outline, vg.Point{X: x(from), Y: y(share)}, vg.Point{X: x(from + width), Y: y(share)})
		}
		c.FillPolygon(l.colour, append(outline, vg.Point{X: x(span.high), Y: y(0)}))
	}))
	switch {
	case len(path.Sample) == 0:
		p.Add(note("nothing arrived"))
	case beyond > 0:
		p.Add(topNote(brief(beyond) + "% took longer than is shown, up to " + brief(millis(path.Delay.Max)) + " ms"))
	}
	span.apply(&p.X)
	p.Y.Min, p.Y.Max, p.Y.Tick.Marker = 0, 1.2*max(slices.Max(shares), 1), roundTicks(5)
	return p
}
