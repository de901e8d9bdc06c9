package scene

import (
	"fmt"
	"time"

	"github.com/synclab-dev/synclab/internal/recording"
)

// graphSpan is how far back the graph goes.
const graphSpan = 10 * time.Second

// graph draws how the user's link and screen have done lately, a lane for each measure.
type graph struct {
	*surface
	now time.Duration
	// readings are those within the span. The first starts at readFrom.
	readings []recording.Reading
	readFrom time.Duration
	marks    []recording.Mark
}

func (p *surface) drawGraph(latest *recording.LiveMoment, feed *recording.Feed, direct bool, area box) {
	first := max(len(latest.Readings)-int(graphSpan/recording.ReadingLength), 0)
	g := graph{surface: p, now: latest.At, readings: latest.Readings[first:], readFrom: time.Duration(first) * recording.ReadingLength}
	for _, mark := range marksAfter(latest.Marks, g.now-graphSpan) {
		if mark.Screen == feed.Seat {
			g.marks = append(g.marks, mark)
		}
	}
	own, presence := &latest.Screens[feed.Seat], feed.Presences[feed.Seat]
	if stall := feed.Stall(feed.Seat, g.now-own.MovedAt); own.Ready && stall > 0 && (presence.Leaves == 0 || g.now < presence.Leaves) {
		g.marks = append(g.marks, recording.Mark{At: g.now, Kind: recording.Stalled, Span: stall})
	}

	p.text(fmt.Sprintf("Your last %g seconds", graphSpan.Seconds()), p.strong, mainInk, area.CutTop(20*p.zoom))
	height := area.Size().Y
	g.drawPing(direct, area.CutTop(height*0.38))
	g.drawLoss(area.CutTop(height * 0.28))
	g.drawCorrections(area.CutTop(height * 0.17))
	g.drawStalls(area)
}

// lane names a lane, gives its figure and the value at its top, and returns the room to plot in.
func (g *graph) lane(name, figure, top string, area box) (canvas, box) {
	area.CutBottom(3 * g.zoom)
	words := area.CutLeft(128 * g.zoom)
	words.CutRight(8 * g.zoom)
	g.text(name, g.small, mainInk, g.textAtRight(figure, g.tag, mainInk, words))
	scale := area.CutRight(44 * g.zoom)
	scale.CutLeft(4 * g.zoom)
	g.text(top, g.tiny, quietInk, scale.CutTop(g.tiny.Height))
	g.fill(area, ground)
	return g.within(area), area
}

// spot returns where a share of a lane's height is, at a time.
func (g *graph) spot(plot box, at time.Duration, share float64) vec {
	return xy(plot.High.X-plot.Size().X*float64(g.now-at)/float64(graphSpan), plot.High.Y-plot.Size().Y*share)
}

func (g *graph) readingStart(index int) time.Duration {
	return g.readFrom + time.Duration(index)*recording.ReadingLength
}

func (g *graph) drawPing(direct bool, area box) {
	name := "ping"
	if direct {
		name = "ping to relay"
	}
	top, latest := 50*time.Millisecond, time.Duration(0)
	for _, reading := range g.readings {
		for latest = reading.Ping; latest > top*9/10; {
			top *= 2
		}
	}
	c, plot := g.lane(name, milliseconds(latest), milliseconds(top), area)
	spot := func(i int) vec { return g.spot(plot, g.readingStart(i+1), float64(g.readings[i].Ping)/float64(top)) }
	for i := 1; i < len(g.readings); i++ {
		c.line(spot(i-1), spot(i), pen{ink: mainInk, width: 1.5})
	}
}

func (g *graph) drawLoss(area box) {
	share := func(r recording.Reading) float64 { return float64(r.Lost) / float64(max(r.Sent, 1)) }
	total, top := recording.Reading{}, 0.25
	for _, reading := range g.readings {
		total.Sent, total.Lost = total.Sent+reading.Sent, total.Lost+reading.Lost
		for share(reading) > top {
			top *= 2
		}
	}
	figure := fmt.Sprintf("%.1f %%", 100*share(total))
	if total.Sent == 0 {
		figure = "unknown"
	}
	c, plot := g.lane("loss", figure, fmt.Sprintf("%g %%", 100*top), area)
	for i, reading := range g.readings {
		c.fill(box{Low: g.spot(plot, g.readingStart(i), share(reading)/top), High: g.spot(plot, g.readingStart(i+1), 0).Minus(xy(1, 0))}, alarmInk)
	}
}

func (g *graph) drawCorrections(area box) {
	var corrections []recording.Mark
	for _, mark := range g.marks {
		if mark.Kind == recording.Corrected || mark.Kind == recording.Warped {
			corrections = append(corrections, mark)
		}
	}
	c, plot := g.lane("corrections", fmt.Sprint(len(corrections)), "", area)
	for _, mark := range corrections {
		c.drawIcon(iconOf(mark), g.spot(plot, mark.At, 0.5))
	}
}

func (g *graph) drawStalls(area box) {
	var stalls []recording.Mark
	var total time.Duration
	for _, mark := range g.marks {
		if mark.Kind == recording.Stalled {
			stalls, total = append(stalls, mark), total+min(mark.Span, mark.At-(g.now-graphSpan))
		}
	}
	c, plot := g.lane("stalls", milliseconds(total), "", area)
	for _, mark := range stalls {
		c.fill(box{Low: g.spot(plot, mark.At-mark.Span, 0.8).Minus(xy(1, 0)), High: g.spot(plot, mark.At, 0.2)}, quietInk)
	}
}
