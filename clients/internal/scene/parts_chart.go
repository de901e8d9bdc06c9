package scene

import (
	"github.com/synclab-dev/synclab/game"
)

// Chart draws one of scenario.Charts at the playhead.
func (r *PageReplay) Chart(tape int, name string, c Canvas) Drawing {
	surface := r.parts.begin(c)
	drawn := surface.drawChart(r.replay, r.replay.tapes[tape], name, surface.bounds())
	d := r.parts.end()
	d.Title, d.Alt = drawn.title, drawn.summary
	return d
}

// Figures returns, for a whole match, those that the charts show and a run's metrics lack.
func (r *PageReplay) Figures(tape int) map[string]float64 {
	t := r.replay.tapes[tape]
	series, p := r.replay.seriesOf(t), profile(t, t.Length)
	figures := map[string]float64{
		"budget_ms": millis(p.Budget), "load": p.Times.Mean().Seconds() / p.Budget.Seconds(),
		"behind_ms": largest(series.backlog), "silence_ms": largest(series.snapshots()),
	}
	for seat, errors := range series.clockErrors() {
		name := t.Roster.Name(game.Seat(seat))
		figures[name+".clock_worst_ms"], figures[name+".clock_jump_ms"] = largest(errors), largestStep(errors)
	}
	for monster, walked := range series.walked() {
		figures[t.Roster.Monsters[monster].Name+".speed"] = perSecond(walked)
	}
	for _, event := range t.Events {
		if event.Kind == game.Hurt && event.Name != "" && event.Other != game.Nobody {
			figures[t.Roster.Name(event.Other)+"."+event.Name]++
		}
	}
	return figures
}
