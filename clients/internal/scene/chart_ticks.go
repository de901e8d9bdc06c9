package scene

import (
	"fmt"
	"image/color"
	"sort"
	"time"

	"github.com/synclab-dev/synclab/clients/internal/display"
	"github.com/synclab-dev/synclab/internal/match"
	"github.com/synclab-dev/synclab/internal/recording"
)

// phase is one part of a tick's bar.
type phase struct {
	name string
	ink  color.RGBA
	cost time.Duration
}

// phases are stacked from the foot. The spike goes on top, where it can be cut off.
func phases(cost match.Cost) [4]phase {
	return [...]phase{{"input", seatInk(6), cost.Input}, {"update", pale(seatInk(4), 0.4), cost.Update}, {"output", seatInk(2), cost.Output}, {"spike", seatInk(1), cost.Spike}}
}

func workUntil(tape *recording.Tape, at time.Duration) []match.Work {
	return tape.Work[:sort.Search(len(tape.Work), func(i int) bool { return tape.Work[i].At > at })]
}

// profile is the match's own profiler, fed the ticks up to a time.
func profile(tape *recording.Tape, until time.Duration) *match.Profiler {
	p := &match.Profiler{Budget: tape.Roster.Rate.Span(1)}
	for _, work := range workUntil(tape, until) {
		p.Add(work.Total())
	}
	return p
}

func (c *chart) drawTicks() {
	const title = "Each tick against its budget"
	if len(c.tape.Work) == 0 {
		c.head(title, "No tick with a cost was recorded. That needs a server model, and a cost such as server.tick_cost.")
		return
	}
	p := profile(c.tape, c.replay.horizon())
	c.head(title, fmt.Sprintf("mean %.1f ms (%.0f%%), maximum %.1f ms, %s",
		millis(p.Times.Mean()), 100*p.Times.Mean().Seconds()/p.Budget.Seconds(), millis(p.Times.Max), counted(p.Overruns, "overrun")))
	c.drawBacklog(c.area.CutBottom(c.area.Size().Y * 0.45))
	keys := c.area.CutTop(c.tiny.Height)
	for _, phase := range phases(match.Cost{}) {
		c.key(phase.name, phase.ink, &keys)
	}
	c.area.CutBottom(6 * c.zoom)
	c.drawBars(p.Budget, keys, c.area)
}

// tickScale is the width, in points, of the labels to the right of the plots.
const tickScale = 84

// drawBars has the ticks round the playhead.
func (c *chart) drawBars(budget time.Duration, note, area box) {
	all, top := c.tape.Work, budget*5/4
	for i := range all {
		top = max(top, (all[i].Total()-all[i].Spike)*5/4)
	}
	scale := area.CutRight(tickScale * c.zoom)
	scale.CutLeft(4 * c.zoom)
	y := func(d time.Duration) float64 { return area.High.Y - area.Size().Y*min(float64(d)/float64(top), 1) }

	count, begun := min(max(int(area.Size().X/c.zoom/12), 1), 90, len(all)), len(workUntil(c.tape, c.replay.at))
	first := max(min(begun-count*3/4, len(all)-count), 0)
	if text := fmt.Sprintf("ticks %d to %d", all[first].Tick, all[first+count-1].Tick); c.tiny.Width(text) <= note.Size().X {
		c.textAtRight(text, c.tiny, quietInk, note)
	}
	free, pitch := area.Low.X, area.Size().X/float64(count)
	for i, work := range all[first:][:count] {
		if work.At > c.replay.horizon() {
			break
		}
		left, sum := area.Low.X+float64(i)*pitch, time.Duration(0)
		bar := box{Low: xy(left, area.Low.Y), High: xy(left+pitch-2*c.zoom, area.High.Y)}
		for _, phase := range phases(work.Cost) {
			c.fill(box{Low: xy(bar.Low.X, y(sum+phase.cost)), High: xy(bar.High.X, y(sum))}, c.replay.inkAt(work.At, phase.ink))
			sum += phase.cost
		}
		text := milliseconds(sum)
		if label := (box{Low: xy(bar.High.X+c.zoom, area.Low.Y), High: xy(bar.High.X+c.zoom+c.tinyTag.Width(text), area.Low.Y+c.tinyTag.Height)}); sum > top && label.Low.X >= free && area.Grow(1).Holds(label) {
			c.text(text, c.tinyTag, mainInk, label)
			free = label.High.X
		}
	}
	level := func(d time.Duration, text string, labelY float64, with pen) {
		c.line(xy(area.Low.X, y(d)), xy(area.High.X, y(d)), with)
		c.text(text, c.tiny, with.ink, display.Around(xy(scale.Centre().X, labelY), xy(scale.Size().X, 0)))
	}
	warning := budget * match.WarnAbove / 100
	level(budget, fmt.Sprintf("budget %.1f ms", millis(budget)), min(y(budget), y(warning)-c.tiny.Height), pen{ink: alarmInk, width: 1.5})
	level(warning, fmt.Sprintf("%d%%", match.WarnAbove), y(warning), pen{ink: mainInk, width: 1, dash: 3})
}

// drawBacklog has how late each tick began, over a stroke for each time that snapshots left.
func (c *chart) drawBacklog(area box) {
	horizon, sent := c.replay.horizon(), c.series.snapshots()
	keys := area.CutTop(c.tiny.Height)
	c.key(fmt.Sprintf("backlog, at most %.0f ms", largest(samplesUntil(c.series.backlog, horizon))), alarmInk, &keys)
	c.key(fmt.Sprintf("snapshots sent, up to %.0f ms apart", largest(samplesUntil(sent, horizon))), mainInk, &keys)
	c.key("backlog and dropped time", wallInk, &keys)
	area.CutTop(2 * c.zoom)
	scale := area.CutRight(tickScale * c.zoom)
	scale.CutLeft(4 * c.zoom)
	top := max(largest(c.series.slip), 100)
	c.text(fmt.Sprintf("%.0f ms behind", top), c.tiny, quietInk, scale.CutTop(c.tiny.Height))

	t := c.overTime(area)
	lane := t.plot
	strokes := lane.CutBottom(min(8*c.zoom, lane.Size().Y/3))
	lane.CutBottom(2 * c.zoom)
	t.drawSeries(c.series.slip, lane, 0, top, pen{ink: wallInk, width: 1})
	t.drawSeries(c.series.backlog, lane, 0, top, pen{ink: alarmInk, width: 1.5})
	for _, s := range samplesUntil(sent, min(t.to, horizon))[len(samplesUntil(sent, min(t.from, horizon))):] {
		c.fill(box{Low: xy(t.x(s.At), strokes.Low.Y), High: xy(t.x(s.At)+1, strokes.High.Y)}, c.replay.inkAt(s.At, mainInk))
	}
	t.drawPlayhead()
}
