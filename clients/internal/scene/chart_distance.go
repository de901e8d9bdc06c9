package scene

import (
	"fmt"
	"strings"

	"github.com/synclab-dev/synclab/game"
)

func (c *chart) drawDistance() {
	const title, most = "Distance walked", 4
	walked := c.series.walked()
	if walked = walked[:min(len(walked), most)]; len(walked) == 0 {
		c.head(title, "This match has no monsters.")
		return
	}
	name := func(monster int) string { return c.replay.roster.Name(game.Seat(len(c.tape.Presences) + monster)) }
	var speeds []string
	top := 1.0
	for i, samples := range walked {
		speeds, top = append(speeds, fmt.Sprintf("%s %.0f", name(i), perSecond(samplesUntil(samples, c.replay.horizon())))), max(top, lastValue(samples))
	}
	c.head(title, fmt.Sprintf("Units a second at %d Hz: %s", c.tape.Roster.Rate, strings.Join(speeds, ", ")))

	keys, scale := c.area.CutTop(c.tiny.Height+2*c.zoom), c.area.CutRight(64*c.zoom)
	scale.CutLeft(4 * c.zoom)
	c.text(fmt.Sprintf("%.0f units", top), c.tiny, quietInk, scale.CutTop(c.tiny.Height))
	t := c.overTime(c.area)
	for i, samples := range walked {
		// Each line is thinner than the last, so that equal ones both show.
		ink := seatInk(game.Seat(len(c.tape.Presences) + i))
		c.key(name(i), ink, &keys)
		t.drawSeries(samples, t.plot, 0, top, pen{ink: ink, width: 2*float64(len(walked)-i) - 0.5})
	}
	t.drawPlayhead()
}
