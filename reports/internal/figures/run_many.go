package figures

import (
	"math"
	"slices"
	"time"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/recording"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/reports/internal/bands"
	"github.com/synclab-dev/synclab/reports/internal/chart"
	"github.com/synclab-dev/synclab/reports/internal/describe"
	"github.com/synclab-dev/synclab/reports/internal/format"
	"github.com/synclab-dev/synclab/reports/internal/stats"
	"github.com/synclab-dev/synclab/reports/internal/sweep"
)

// seriesOf has whom a run's lines and bars stand for: each player, or else the bands of ping and those who are shown.
func seriesOf(s *scenario.Scenario, shown []string) []bands.Group {
	if !bands.Needed(s) {
		return bands.Singles(s, bands.Names(s))
	}
	groups := bands.Groups(s)
	for i, g := range groups {
		groups[i].Label = "ping " + g.Counted()
	}
	return append(groups, bands.Singles(s, shown)...)
}

func runPlayersFigure(recordings []*recording.Recording, shown []string) chart.Figure {
	s := recordings[0].Scenario
	f := playersFigure{pings: bands.Pings(s), bands: bands.Groups(s), shown: bands.Singles(s, shown)}
	var catalog scenario.Catalog
	for _, r := range recordings {
		catalog.Models = append(catalog.Models, netcode.Model{Name: r.Result.Model})
		f.models, f.styles = append(f.models, r.Result.Model), append(f.styles, chart.ModelStyle(catalog, r.Result.Model))
	}
	for _, g := range sweep.BandMetrics {
		if !measure.HasAttacks(s.Game) && stats.IsRate(g.Name) {
			continue
		}
		value := func(model, seat int) float64 {
			if result := &recordings[model].Result; describe.Failure(result) == "" {
				if v, measured := result.Figure(game.Seat(seat), g.Name); measured {
					return g.InUnit(v, s.Duration)
				}
			}
			return math.NaN()
		}
		f.columns = append(f.columns, playersColumn{g.Title(), g.Column(), value, func(model, band int) stats.Estimate {
			var players stats.Sample
			for _, seat := range f.bands[band].Seats {
				players.Add(value(model, seat))
			}
			// The players of one match are not independent, so they give no interval.
			return stats.Estimate{N: min(players.N(), 1), Mean: players.Mean(), Low: players.Mean(), High: players.Mean()}
		}})
	}
	return f.figure(s.Name+": how the players fare", append(describe.RunConditions(recordings), "One match of "+format.Seconds(s.Duration)+". A match that failed is left out."))
}

// slots cuts a match into equal stretches, in which the samples of different players can be set side by side.
type slots struct{ length time.Duration }

const slotCount = 120

// slotsFor makes them long enough for a player to have a sample in each.
func slotsFor(players traceLines, end time.Duration) slots {
	longest := slices.MaxFunc(players, func(a, b []recording.Sample) int { return len(a) - len(b) })
	return slots{end/time.Duration(min(len(longest)/2+1, slotCount)) + 1}
}

func (t slots) middle(slot int) time.Duration { return t.length*time.Duration(slot) + t.length/2 }

func (t slots) of(at time.Duration) int { return min(int(at/t.length), slotCount-1) }

// medians has, for each slot with any sample, the median of the players' means.
func (t slots) medians(players traceLines) (line []recording.Sample) {
	var values [slotCount][]float64
	for _, samples := range players {
		var means [slotCount]stats.Sample
		for _, sample := range samples {
			means[t.of(sample.At)].Add(sample.Value)
		}
		for slot := range means {
			if means[slot].N() > 0 {
				values[slot] = append(values[slot], means[slot].Mean())
			}
		}
	}
	for slot, all := range values {
		if slices.Sort(all); len(all) > 0 {
			line = append(line, recording.Sample{At: t.middle(slot), Value: all[(len(all)-1)/2]})
		}
	}
	return line
}

// envelope shades from the lowest to the highest sample of any player, so that medians hide no spike.
func (t slots) envelope(players traceLines) chart.PlotterFunc {
	var all [slotCount]*chart.Extent
	for _, samples := range players {
		for _, sample := range samples {
			if span := &all[t.of(sample.At)]; !math.IsNaN(sample.Value) {
				if *span == nil {
					*span = &chart.Extent{Low: sample.Value, High: sample.Value}
				}
				(*span).Include(sample.Value)
			}
		}
	}
	return func(c draw.Canvas, p *plot.Plot) {
		x, y := p.Transforms(&c)
		var lows, highs []vg.Point
		for slot, span := range all {
			if at := x(t.middle(slot).Seconds()); span != nil {
				lows, highs = append(lows, vg.Point{X: at, Y: y(span.Low)}), append(highs, vg.Point{X: at, Y: y(span.High)})
			}
		}
		slices.Reverse(highs)
		c.FillPolygon(envelopeColour, append(lows, highs...))
	}
}

var envelopeColour = chart.WithAlpha(chart.RGB(0x88ccee), 0x50)

// grouped has a line for each group: a lone player's own, or else the median.
func (t slots) grouped(players traceLines, groups []bands.Group) (lines traceLines) {
	for _, g := range groups {
		var members traceLines
		for _, seat := range g.Seats {
			members = append(members, players[seat])
		}
		if len(members) == 1 {
			lines = append(lines, members[0])
		} else {
			lines = append(lines, t.medians(members))
		}
	}
	return lines
}

// laneSeats are the players of the message diagrams. Those of a large match are the ones who pressed,
// the ones who are shown, and those in their range with the lowest and the highest ping.
func laneSeats(recordings []*recording.Recording, shown []string) (seats []game.Seat) {
	s := recordings[0].Scenario
	lowest, highest := -1, -1
	for seat, player := range s.Players {
		if slices.ContainsFunc(recordings, func(r *recording.Recording) bool {
			return len(r.Presses) > 0 && (r.Presses[0].OutOfRange.Has(game.Seat(seat)) || int(r.Presses[0].Seat) == seat)
		}) {
			continue
		}
		if lowest < 0 || player.Link.Ping < s.Players[lowest].Link.Ping {
			lowest = seat
		}
		if highest < 0 || player.Link.Ping >= s.Players[highest].Link.Ping {
			highest = seat
		}
	}
	for seat, player := range s.Players {
		pressed := func(r *recording.Recording) bool {
			return slices.ContainsFunc(r.Presses, func(p recording.FollowedPress) bool { return int(p.Seat) == seat })
		}
		if !bands.Needed(s) || seat == lowest || seat == highest || slices.Contains(shown, player.Name) || slices.ContainsFunc(recordings, pressed) {
			seats = append(seats, game.Seat(seat))
		}
	}
	return seats
}
