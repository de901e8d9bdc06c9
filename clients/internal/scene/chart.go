package scene

import (
	"image/color"
	"slices"
	"time"

	"github.com/synclab-dev/synclab/internal/recording"
	"github.com/synclab-dev/synclab/internal/scenario"
)

// chartSpan is the most of a match that a chart shows at once.
const chartSpan = 30 * time.Second

// chart draws one of [scenario.Charts] for a tape. Its area is the room that is left.
type chart struct {
	*surface
	replay *Replay
	tape   *recording.Tape
	series *tapeSeries
	area   box
	// title and summary are its words, for a page to set again.
	title, summary string
}

func (p *surface) drawChart(s *Replay, tape *recording.Tape, name string, area box) *chart {
	p.fill(area, ground)
	c := &chart{surface: p, replay: s, tape: tape, series: s.seriesOf(tape), area: area.Grow(-8 * p.zoom)}
	if size := c.area.Size().Times(1 / p.zoom); size.X < 200 || size.Y < 90 {
		p.text("No room for the chart.", p.small, quietInk, area)
		return c
	}
	switch name {
	case "ticks":
		c.drawTicks()
	case "timers":
		c.drawTimers()
	case "clock":
		c.drawClock()
	case "distance":
		c.drawDistance()
	}
	return c
}

// head sets the title and the summary, on one line if they fit.
func (c *chart) head(title, summary string) {
	c.title, c.summary = title, summary
	rest := c.text(title, c.strong, mainInk, c.area.CutTop(c.strong.Height))
	if rest.CutLeft(10 * c.zoom); c.small.Width(summary) <= rest.Size().X {
		c.text(summary, c.small, mainInk, rest)
	} else {
		c.paragraph(summary, c.small, mainInk, &c.area)
	}
	c.area.CutTop(4 * c.zoom)
}

// key adds a colour and its name to a row, if they fit.
func (c *chart) key(name string, ink color.RGBA, row *box) {
	if c.tiny.Width(name)+12*c.zoom > row.Size().X {
		return
	}
	swatch := row.CutLeft(12 * c.zoom).Centre()
	c.fill(box{Low: swatch, High: swatch}.Grow(3.5*c.zoom), ink)
	*row = c.text(name, c.tiny, quietInk, *row)
	row.CutLeft(8 * c.zoom)
}

// overTime puts an axis at the foot of an area, and returns the plot above it.
func (c *chart) overTime(area box) timePlot {
	axis := area.CutBottom(c.tiny.Height + 2*c.zoom)
	t := newTimePlot(c.surface, c.replay, chartSpan, area)
	t.drawTimes(axis.Centre().Y + c.zoom)
	return t
}

// nextChart goes through the charts, and then to none.
func (s *Replay) nextChart() {
	if charts := append(scenario.Charts(), ""); s.mode == inWindow {
		s.chart = charts[(slices.Index(charts, s.chart)+1)%len(charts)]
	}
}
