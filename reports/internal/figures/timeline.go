package figures

import (
	"fmt"
	"math"
	"time"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/recording"
	"github.com/synclab-dev/synclab/reports/internal/bands"
	"github.com/synclab-dev/synclab/reports/internal/chart"
	"github.com/synclab-dev/synclab/reports/internal/describe"
	"github.com/synclab-dev/synclab/reports/internal/format"
)

// timelineRow is one quantity, on one scale under every model.
type timelineRow struct {
	label   string
	samples func(*recording.Timeline) []recording.Sample
	// least is the smallest range of the scale, which keeps noise from looking large.
	least chart.Extent
	// summary is written in the panel, so that runs compare even where their scales differ. It may be nil.
	summary func(*recording.Recording) string
}

var timelineRows = []timelineRow{
	// The scale holds single samples from a bad link, so steering and snapping are drawn on the same one.
	{"clock error (ms)", func(t *recording.Timeline) []recording.Sample { return t.ClockErrorMS }, chart.Extent{Low: -150, High: 150}, meanClockErrors},
	{"drawn time,\nbehind true time (ms)", func(t *recording.Timeline) []recording.Sample { return t.DrawnLagMS }, chart.Extent{Low: 0, High: 20}, stepsBack},
	{"view error (units)", func(t *recording.Timeline) []recording.Sample { return t.ViewError }, chart.Extent{Low: 0, High: 10}, nil},
	{"stalled so far (ms)", func(t *recording.Timeline) []recording.Sample { return t.StalledMS }, chart.Extent{Low: 0, High: 100}, slowestRecovery},
	{"rollback depth (ticks)", func(t *recording.Timeline) []recording.Sample { return t.RollbackDepth }, chart.Extent{Low: 0, High: 5}, nil},
}

func meanClockErrors(r *recording.Recording) string {
	var best, worst float64
	for seat, player := range r.Result.Players {
		if seat == 0 {
			best = player.ClockErrorMS
		}
		best, worst = min(best, player.ClockErrorMS), max(worst, player.ClockErrorMS)
	}
	if format.Approx(best) == format.Approx(worst) {
		return fmt.Sprintf("off by %s ms on average", format.Approx(worst))
	}
	return fmt.Sprintf("off by %s (best player) to %s ms on average", format.Approx(best), format.Approx(worst))
}

// stepsBack counts the frames that drew an earlier time than the one before, which a line is too coarse to show.
func stepsBack(r *recording.Recording) string {
	steps := 0
	for _, timeline := range r.Timelines {
		steps += timeline.StepsBack
	}
	if steps == 0 {
		return "drawn time never ran backwards"
	}
	return "drawn time ran backwards " + format.Count(steps, "time", "times")
}

const (
	timelineRowHeight   vg.Length = 165
	timelineColumnWidth vg.Length = 290
	traceWidth          vg.Length = 1
	// summaryRoom is the share of a scale that is added above the lines.
	summaryRoom = 0.16
)

// timelineFigure has a column for each model, and in each panel a line for each player or band of ping.
func timelineFigure(recordings []*recording.Recording, shown ...string) chart.Figure {
	s := recordings[0].Scenario
	var legend []chart.LegendEntry
	groups := seriesOf(s, shown)
	for place, g := range groups {
		l := playerStyle(game.Seat(place))
		legend = append(legend, chart.LegendEntry{Label: g.Label, Sample: func(c draw.Canvas, from, to vg.Point) {
			c.StrokeLine2(draw.LineStyle{Color: l.Colour, Width: traceWidth}, from.X, from.Y, to.X, to.Y)
			l.Shape.Draw(c, chart.Midpoint(from, to), chart.MarkerRadius, l.Colour, chart.Background)
		}})
	}
	title := s.Name + ": each player's screen over time"
	if bands.Needed(s) {
		title = s.Name + ": the median screen of each band of ping over time"
		legend = append(legend, chart.LegendEntry{Label: "lowest to highest of all players", Sample: func(c draw.Canvas, from, to vg.Point) {
			c.SetColor(envelopeColour)
			c.Fill(vg.Rectangle{Min: from.Sub(vg.Point{Y: 6}), Max: to.Add(vg.Point{Y: 6})}.Path())
		}})
	}
	if len(s.Faults) > 0 {
		legend = append(legend, chart.LegendEntry{Label: "fault", Sample: func(c draw.Canvas, from, to vg.Point) {
			paintFault(c, vg.Rectangle{Min: from.Sub(vg.Point{Y: 6}), Max: to.Add(vg.Point{Y: 6})})
		}})
	}
	var panels [][]*plot.Plot
	for _, row := range timelineRows {
		panels = append(panels, row.panels(recordings, groups))
	}
	for column, r := range recordings {
		title := r.Result.Model
		if failed := describe.FailureLabel(&r.Result); failed != "" {
			title += " (" + failed + ")"
		}
		panels[0][column].Title.Text = format.Sanitize(title)
		panels[len(panels)-1][column].X.Label.Text = "true time (s)"
	}
	return chart.Figure{
		Title: title,
		Notes: append(append(describe.RunConditions(recordings), faultNotes(s)...),
			"Clock error is the client's estimate of the hub's clock, minus true time. View error is how far a screen shows the others from where they see themselves."),
		Legend: legend,
		Width:  max(chart.Width, vg.Length(len(recordings))*timelineColumnWidth), BodyHeight: vg.Length(len(panels)) * timelineRowHeight,
		Body: func(c draw.Canvas) { chart.DrawPanels(c, panels, 14) },
	}
}

func (row timelineRow) panels(recordings []*recording.Recording, groups []bands.Group) []*plot.Plot {
	heights, end := row.least, recordings[0].Scenario.Duration.Seconds()
	var panels []*plot.Plot
	for _, r := range recordings {
		var lines traceLines
		for seat := range r.Timelines {
			samples := row.samples(&r.Timelines[seat])
			for _, sample := range samples {
				if !math.IsNaN(sample.Value) {
					heights.Include(sample.Value)
					end = max(end, sample.At.Seconds())
				}
			}
			lines = append(lines, samples)
		}
		p := chart.NewPanel("", "")
		if p.Add(faultBands(r.Scenario.Faults)); bands.Needed(r.Scenario) {
			t := slotsFor(lines, time.Duration(end*float64(time.Second)))
			p.Add(t.envelope(lines))
			lines = t.grouped(lines, groups)
		}
		p.Add(lines)
		if row.summary != nil {
			p.Add(chart.TopNote(row.summary(r)))
		}
		panels = append(panels, p)
	}
	if row.summary != nil {
		heights.High += (heights.High - heights.Low) * summaryRoom
	}
	for _, p := range panels {
		p.X.Min, p.X.Max = 0, end
		p.Y.Tick.Marker = chart.RoundTicks(7)
		heights.Apply(&p.Y)
	}
	panels[0].Y.Label.Text = row.label
	return panels
}

// traceLines holds each player's samples, by seat.
type traceLines [][]recording.Sample

// Plot tells the players apart by markers, since dashes get lost in a jagged line.
func (lines traceLines) Plot(c draw.Canvas, p *plot.Plot) {
	x, y := p.Transforms(&c)
	place := func(r recording.Sample) vg.Point { return vg.Point{X: x(r.At.Seconds()), Y: y(r.Value)} }
	for seat, samples := range lines {
		segments := [][]vg.Point{nil}
		for _, r := range samples {
			if last := len(segments) - 1; !math.IsNaN(r.Value) {
				segments[last] = append(segments[last], place(r))
			} else if segments[last] != nil {
				segments = append(segments, nil)
			}
		}
		c.StrokeLines(draw.LineStyle{Color: playerStyle(game.Seat(seat)).Colour, Width: traceWidth}, segments...)
	}
	markers := max(2, 12/len(lines))
	for seat, samples := range lines {
		l := playerStyle(game.Seat(seat))
		for turn := range min(markers, len(samples)) {
			// The players take turns, so each still shows where their lines coincide.
			share := (float64(turn*len(lines)+seat) + 0.5) / float64(markers*len(lines))
			if r := samples[int(share*float64(len(samples)))]; !math.IsNaN(r.Value) {
				l.Shape.Draw(c, place(r), chart.MarkerRadius, l.Colour, chart.Background)
			}
		}
	}
}
