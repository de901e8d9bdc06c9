package scene

import (
	"fmt"
	"math"
	"time"

	"github.com/synclab-dev/synclab/clients/internal/display"
	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/recording"
)

func (c *chart) drawClock() {
	probe, found := c.shownProbe()
	if !found {
		c.head("Server time", "No answered request for it was recorded.")
		c.drawClockErrors(c.area)
		return
	}
	// Rounded first, so that the sum holds as it is written.
	said, now := probe.Answered.Round(time.Millisecond), probe.Returned.Round(time.Millisecond)
	half := (probe.Estimate() - probe.Answered).Round(time.Millisecond)
	c.head("Server time", fmt.Sprintf("The reply says %s. With half the round trip, %s makes it %s. It is really %s.",
		milliseconds(said), c.replay.roster.Name(probe.Seat), milliseconds(said+half), milliseconds(now)))
	if size := c.area.Size(); size.X > 520*c.zoom {
		c.drawProbe(probe, c.area.CutLeft(size.X*0.36))
		c.area.CutLeft(16 * c.zoom)
	} else if size.Y > 190*c.zoom {
		c.drawProbe(probe, c.area.CutTop(max(size.Y*0.36, 84*c.zoom)))
	}
	c.drawClockErrors(c.area)
}

// shownProbe is one of the player on the right. It changes once a second, so that it can be read.
func (c *chart) shownProbe() (shown recording.Probe, found bool) {
	for _, probe := range c.tape.Probes {
		if probe.Seat != c.replay.right {
			continue
		}
		if found && probe.Returned > c.replay.at.Truncate(time.Second) {
			break
		}
		shown, found = probe, true
	}
	return shown, found
}

func (c *chart) drawProbe(p recording.Probe, area box) {
	roster, ink := c.replay.roster, seatInk(p.Seat)
	area = area.CutTop(170 * c.zoom)
	names, bracket := area.CutLeft(52*c.zoom), area.CutBottom(c.tiny.Height+14*c.zoom)
	area.CutTop(c.tiny.Height + 4*c.zoom)
	area.CutRight(6 * c.zoom)
	hub, player := area.Low.Y, area.High.Y
	spot := func(at time.Duration, y float64) vec {
		return xy(area.Low.X+area.Size().X*float64(at-p.Sent)/float64(max(p.Returned-p.Sent, 1)), y)
	}
	label := func(text string, centre vec) {
		size := xy(c.tiny.Width(text)+4*c.zoom, c.tiny.Height)
		centre.X = min(max(centre.X, area.Low.X+size.X/2), area.High.X-size.X/2)
		c.chip(text, c.tiny, mainInk, ground, display.Around(centre, size))
	}
	for _, node := range [...]struct {
		name string
		y    float64
	}{{roster.hubName(c.tape.Served), hub}, {roster.Name(p.Seat), player}} {
		c.text(node.name, c.tag, mainInk, display.Around(xy(names.Centre().X, node.y), xy(names.Size().X-4*c.zoom, 0)))
		c.line(spot(p.Sent, node.y), spot(p.Returned, node.y), pen{ink: wallInk, width: 1.5})
	}
	arrow := func(from, to vec, text string) {
		c.line(from, to, pen{ink: ink, width: 2})
		c.packet(recording.Commands, from.Lerp(to, 0.85), to.Minus(from).Angle(), ink)
		label(text, from.Lerp(to, 0.3))
	}
	arrow(spot(p.Sent, player), spot(p.Arrived, hub), "request, "+milliseconds(p.Arrived-p.Sent))
	arrow(spot(p.Answered, hub), spot(p.Returned, player), "reply, "+milliseconds(p.Returned-p.Answered))
	c.disc(spot(p.Answered, hub), 3.5*c.zoom, mainInk)
	label("reads "+milliseconds(p.Answered), spot(p.Answered, hub-c.tiny.Height/2-4*c.zoom))

	// The client takes the reading to have been made here. The gap to the dot is its error.
	half, y := p.Estimate()-p.Answered, bracket.Low.Y+7*c.zoom
	c.line(spot(p.Returned-half, hub), spot(p.Returned-half, y), pen{ink: alarmInk, width: 1, dash: 2})
	c.line(spot(p.Returned-half, y), spot(p.Returned, y), pen{ink: alarmInk, width: 2.5})
	label("half the round trip, "+milliseconds(half), spot(p.Returned-half/2, y+c.tiny.Height/2+3*c.zoom))
}

// drawClockErrors gives each player a lane, all on one scale. In a crowd, those who are followed get one.
func (c *chart) drawClockErrors(area box) {
	all, reach := c.series.clockErrors(), 10.0
	var seats []game.Seat
	for seat := range game.Seat(len(all)) {
		if !c.replay.roster.crowd && float64(len(all)+2)*c.small.Height < area.Size().Y || seat == c.replay.left || seat == c.replay.right {
			seats, reach = append(seats, seat), max(reach, math.Ceil(largest(all[seat])))
		}
	}
	c.text(fmt.Sprintf("Each estimate's error, from −%.0f to +%.0f ms", reach, reach), c.tiny, quietInk, area.CutTop(c.tiny.Height))
	names, figures := area.CutLeft(56*c.zoom), area.CutRight(84*c.zoom)
	figures.CutLeft(6 * c.zoom)
	t := c.overTime(area)
	for i, seat := range seats {
		lane, samples := t.plot.Cell(i, 1, len(seats), xy(0, 2*c.zoom)), samplesUntil(all[seat], c.replay.horizon())
		beside := func(column box, lines float64) box {
			return display.Around(xy(column.Centre().X, lane.Centre().Y), xy(column.Size().X, lines*c.tiny.Height))
		}
		c.text(c.replay.roster.Name(seat), c.small, mainInk, beside(names, 1))
		c.line(xy(lane.Low.X, lane.Centre().Y), xy(lane.High.X, lane.Centre().Y), pen{ink: edgeInk, width: 1})
		t.drawSeries(samples, lane, -reach, reach, pen{ink: seatInk(seat), width: 1.3})
		lines := []string{fmt.Sprintf("worst %.0f ms", largest(samples)), fmt.Sprintf("jumps %.0f ms", largestStep(samples))}
		if lane.Size().Y < 2*c.tiny.Height {
			lines = lines[:1]
		}
		room := beside(figures, float64(len(lines)))
		for _, line := range lines {
			c.text(line, c.tiny, mainInk, room.CutTop(c.tiny.Height))
		}
	}
	t.drawPlayhead()
}
