package scene

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/synclab-dev/synclab/clients/internal/display"
	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/recording"
)

// timerRow names a body's timer. With no name it is the row of that body's refused commands.
type timerRow struct {
	seat game.Seat
	name string
}

// timerRows puts the players who are followed first, as a crowd's may not all fit.
func (c *chart) timerRows() (rows []timerRow) {
	seen := map[timerRow]bool{}
	add := func(row timerRow) {
		if !seen[row] {
			rows, seen[row] = append(rows, row), true
		}
	}
	for _, run := range c.tape.Timers {
		add(timerRow{run.Seat, run.Name})
	}
	for _, mark := range c.tape.Marks {
		if refusedEarly(mark) {
			add(timerRow{seat: mark.Seat})
		}
	}
	rank := func(row timerRow) game.Seat {
		if row.seat == c.replay.left || row.seat == c.replay.right {
			return row.seat - game.MaxPlayers
		}
		return row.seat
	}
	slices.SortStableFunc(rows, func(a, b timerRow) int { return cmp.Compare(rank(a), rank(b)) })
	return rows
}

func refusedEarly(mark recording.Mark) bool {
	return mark.Kind == recording.Refused && mark.Reason == game.Cooldown
}

func (c *chart) drawTimers() {
	const title = "Timers in the confirmed world"
	if len(c.tape.Timers) == 0 {
		c.head(title, "This match lists none.")
		return
	}
	var ends [recording.Restarted + 1]int
	for _, run := range c.tape.Timers {
		if run.Until <= c.replay.horizon() {
			ends[run.End]++
		}
	}
	c.head(title, fmt.Sprintf("%d fired (dot), %d cancelled (cross), %d restarted early", ends[recording.Fired], ends[recording.Cancelled], ends[recording.Restarted]))

	if cooldown := c.tape.Physics.Cooldown; slices.ContainsFunc(c.tape.Timers, c.owed) {
		c.text(fmt.Sprintf("Over %g s left: each wait that was skipped is still owed.", cooldown.Seconds()), c.tiny, alarmInk, c.area.CutBottom(c.tiny.Height))
	}
	rows := c.timerRows()
	if room := max(int(c.area.Size().Y/(c.small.Height+2*c.zoom))-1, 2); len(rows) > room {
		c.text(fmt.Sprintf("and %d more", len(rows)-room+1), c.tiny, quietInk, c.area.CutBottom(c.tiny.Height))
		rows = rows[:room-1]
	}
	width := c.area.Size().X
	names, bars := c.area.CutLeft(min(116*c.zoom, width*0.34)), c.area.CutLeft(min(170*c.zoom, width*0.26))
	c.area.CutRight(8 * c.zoom)
	t := c.overTime(c.area)
	height, now := min(t.plot.Size().Y/float64(len(rows)), 48*c.zoom), c.tape.FrameAt(game.Nobody, c.replay.at).Time
	for lanes := t.plot; len(rows) > 0; rows = rows[1:] {
		row, lane, bar := rows[0], lanes.CutTop(height), bars.CutTop(height)
		c.text(c.replay.roster.Name(row.seat)+" "+cmp.Or(drawnWords(row.name), "refused"), c.small, mainInk, names.CutTop(height))
		if lane.CutTop(height / 6); row.name == "" {
			c.drawRefusals(&t, row.seat, lane)
			continue
		}
		c.drawCountdown(row, now, bar)
		for _, run := range c.tape.Timers {
			if (timerRow{run.Seat, run.Name}) == row && run.Until >= t.from && run.From <= min(t.to, c.replay.horizon()) {
				c.drawRun(&t, run, lane)
			}
		}
	}
	t.drawPlayhead()
}

// owed reports whether a cooldown is plainly longer than the rules'. One that is granted early
// starts from the end of the last, as [game.Grant.Grace] says.
func (c *chart) owed(run recording.TimerRun) bool {
	cooldown := c.tape.Physics.Cooldown
	return run.Name == "cooldown" && cooldown > 0 && run.Due.Sub(run.Set) > cooldown+100*time.Millisecond
}

// drawCountdown is the bar that runs down.
func (c *chart) drawCountdown(row timerRow, now game.Time, area box) {
	figure := area.CutRight(42 * c.zoom)
	figure.CutLeft(4 * c.zoom)
	bar := display.Around(area.Centre(), xy(area.Size().X, min(10*c.zoom, area.Size().Y-2)))
	c.fill(bar, gridInk)
	for _, run := range c.tape.Timers {
		if at := c.replay.at; (timerRow{run.Seat, run.Name}) == row && run.From <= at && (at < run.Until || run.End == recording.Running) {
			c.fill(bar.CutLeft(bar.Size().X*shareLeft(run, now)), c.replay.roster.ink(row.seat))
			ink := mainInk
			if c.owed(run) {
				ink = alarmInk
			}
			c.text(fmt.Sprintf("%.1f s", run.Due.Sub(now).Seconds()), c.tag, ink, figure)
			return
		}
	}
}

func shareLeft(run recording.TimerRun, now game.Time) float64 {
	return min(max(float64(run.Due-now)/float64(max(run.Due-run.Set, 1)), 0), 1)
}

// drawRun is a wedge whose height is the share of the timer that is left.
func (c *chart) drawRun(t *timePlot, run recording.TimerRun, lane box) {
	until, ink := min(run.Until, c.replay.horizon()), c.replay.roster.ink(run.Seat)
	corner := func(at time.Duration) vec {
		return xy(t.x(at), lane.High.Y-lane.Size().Y*shareLeft(run, c.tape.FrameAt(game.Nobody, at).Time))
	}
	wedge := func(from, to time.Duration, fade float64) {
		if from, to = max(from, t.from), min(to, t.to); from < to {
			c.polygon(pale(ink, fade), corner(from), corner(to).Minus(xy(0, 0.5)), xy(t.x(to), lane.High.Y), xy(t.x(from), lane.High.Y))
		}
	}
	wedge(run.From, min(until, c.replay.at), 0.4)
	wedge(max(run.From, c.replay.at), until, 0.8)
	switch {
	case run.Until > min(until, t.to):
	case run.End == recording.Fired:
		c.disc(xy(t.x(until), lane.High.Y), 3*c.zoom, c.replay.inkAt(until, mainInk))
	case run.End == recording.Cancelled:
		c.cross(corner(until), 6*c.zoom, pen{ink: c.replay.inkAt(until, alarmInk), width: 2})
	}
}

func (c *chart) drawRefusals(t *timePlot, seat game.Seat, lane box) {
	for _, mark := range marksAfter(c.tape.Marks, t.from) {
		if refusedEarly(mark) && mark.Seat == seat && mark.At <= min(t.to, c.replay.horizon()) {
			c.drawIcon(refusalIcon, xy(t.x(mark.At), lane.Centre().Y))
		}
	}
}
