package sweep

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/reports/internal/bands"
	"github.com/synclab-dev/synclab/reports/internal/format"
	"github.com/synclab-dev/synclab/reports/internal/stats"
)

// BandMetrics are those that are given for each band of ping.
var BandMetrics = []Metric{DamageShare, HitRate, Response, download}

// Unbanded is the ping of a player whose ping an axis changes. No band holds it.
const Unbanded time.Duration = -1

// Pings are those of a point's players, by seat.
func (d *Design) Pings(point int) []time.Duration { return d.pingsOf(d.Roster(point)) }

func (d *Design) pingsOf(roster *scenario.Scenario) []time.Duration {
	pings := bands.Pings(roster)
	for seat, player := range roster.Players {
		if d.variesPing(player.Name) {
			pings[seat] = Unbanded
		}
	}
	return pings
}

// Bands are the same at every point. There are none unless they tell players apart.
func (d *Design) Bands() []bands.Band {
	var pings []time.Duration
	for _, roster := range d.distinctRosters() {
		pings = append(pings, d.pingsOf(roster)...)
	}
	if all := bands.Of(slices.DeleteFunc(pings, func(ping time.Duration) bool { return ping == Unbanded })); d.UsesBands() && len(all) > 1 {
		return all
	}
	return nil
}

// groupTotals follow the bands of ping, and then the players who are shown singly.
type groupTotals struct {
	bands []bands.Band
	// members has the groups of each roster.
	members map[*scenario.Scenario][]bands.Group
	// groupSamples go by cell, and then by group and metric.
	groupSamples map[Cell][]stats.Sample
	// acrossBands has, by model and metric, the lowest band against the highest at the key point.
	acrossBands []Contrast
}

// Show names players who get rows and marks of their own. It comes before any match is added.
func (m *Summary) Show(shown []string) {
	m.groupTotals = groupTotals{bands: m.Bands(), members: map[*scenario.Scenario][]bands.Group{}, groupSamples: map[Cell][]stats.Sample{}}
	for _, roster := range m.distinctRosters() {
		var groups []bands.Group
		for _, b := range m.bands {
			groups = append(groups, b.Group(m.pingsOf(roster)))
		}
		m.members[roster] = append(groups, bands.Singles(roster, shown)...)
	}
	if len(m.bands) > 0 {
		m.acrossBands = make([]Contrast, len(m.Models)*len(BandMetrics))
	}
}

// PlayerGroups are a point's bands of ping, and its players who are shown singly. One may be empty there.
func (m *Summary) PlayerGroups(point int) (banded, shown []bands.Group) {
	groups := m.members[m.Roster(point)]
	return groups[:len(m.bands)], groups[len(m.bands):]
}

func (m *Summary) addGroups(match PlayedMatch) {
	groups := m.members[m.Roster(match.Point)]
	if len(groups) == 0 {
		return
	} else if m.groupSamples[match.Cell] == nil {
		m.groupSamples[match.Cell] = make([]stats.Sample, len(groups)*len(BandMetrics))
	}
	for i, g := range BandMetrics {
		column := slices.Index(m.Columns, g.Name)
		of := func(group int) float64 { return g.readAmong(m.Design, match, column, groups[group].Seats) }
		for group := range groups {
			m.groupSamples[match.Cell][group*len(BandMetrics)+i].Add(of(group))
		}
		if len(m.bands) > 0 && match.Point == m.KeyPoint() {
			m.acrossBands[match.Model*len(BandMetrics)+i].Add(of(0), of(len(m.bands)-1))
		}
	}
}

// GroupEstimate is of the mean of a group's players, for one of [BandMetrics]. The shown players count on from the bands.
func (m *Summary) GroupEstimate(g Metric, c Cell, group int) stats.Estimate {
	samples := m.groupSamples[c]
	if samples == nil {
		return stats.Estimate{}
	}
	players := len(m.members[m.Roster(c.Point)][group].Seats)
	return samples[group*len(BandMetrics)+slices.Index(BandMetrics, g)].Estimate(g.supportAmong(m.Design, c.Point, players), m.IntervalRisk()).Scaled(g.scale)
}

// PlayerMean is in the metric's unit, or NaN.
func (m *Summary) PlayerMean(g Metric, c Cell, seat int) float64 {
	column := slices.Index(m.Columns, g.Name)
	if column < 0 || m.players[c] == nil || m.players[c][seat].samples[column].N() == 0 {
		return math.NaN()
	}
	return g.InUnit(m.players[c][seat].samples[column].Mean(), m.duration(c.Point))
}

// MeasuredBandMetrics are those of [BandMetrics] that mean something in the game.
func (m *Summary) MeasuredBandMetrics() []Metric {
	return slices.DeleteFunc(slices.Clone(BandMetrics), func(g Metric) bool {
		if g == Response {
			g = meanResponse
		}
		return !m.applies(g) || g.Scope != FocusPlayer && !m.Measured(g)
	})
}

// GroupTable has a row for each model and group at the key point. It has none if there are no groups.
func (m *Summary) GroupTable() Table {
	t, metrics, point := Table{Header: []string{"model", "of"}}, m.MeasuredBandMetrics(), m.KeyPoint()
	for _, g := range metrics {
		t.Header = append(t.Header, g.Column())
	}
	for model, name := range m.Models {
		for group, members := range m.members[m.Roster(point)] {
			row := []string{format.Sanitize(name), members.Label}
			for _, g := range metrics {
				row = append(row, format.WithInterval(m.GroupEstimate(g, Cell{model, point}, group)))
			}
			t.Rows, name = append(t.Rows, row), ""
		}
	}
	return t
}

// GroupCaption introduces [Summary.GroupTable].
func (m *Summary) GroupCaption() string {
	banded, shown := m.PlayerGroups(m.KeyPoint())
	var parts []string
	for _, g := range banded {
		parts = append(parts, g.Counted())
	}
	if len(parts) > 0 {
		parts = []string{"the mean player at " + format.List(parts)}
	}
	for _, g := range shown {
		parts = append(parts, g.Label)
	}
	return format.Sentence(m.atKeyPoint(), "these are the figures of "+strings.Join(parts, "; "))
}

// ByPing ends the topic of a finding about the bands.
const ByPing = " by ping"

// BandFindings set the band with the highest pings against that with the lowest, within each match.
func (m *Summary) BandFindings() (all []Finding) {
	if len(m.bands) == 0 || m.tooSmall() != "" {
		return nil
	}
	for _, g := range m.MeasuredBandMetrics() {
		t, v := m.TotalsOf(g), verdicts{}
		for model, name := range m.Models {
			if c := m.acrossBands[model*len(BandMetrics)+slices.Index(BandMetrics, g)]; c.After.N() > 0 {
				verdict := t.verdict(c, m.Risk())
				v[verdict] = append(v[verdict], fmt.Sprintf("%s (%s)", name, t.describe(c, m.Risk())))
			}
		}
		opening := fmt.Sprintf("from pings of %s to those of %s", m.bands[0], m.bands[len(m.bands)-1])
		if at := m.atKeyPoint(); at != "" {
			opening = at + ", " + opening
		}
		if len(v) > 0 {
			all = append(all, Finding{g.title + ByPing, []string{v.sentence(opening, "it rises", "it falls", "there is no clear difference")}})
		}
	}
	return all
}

// focusOn settles whom the headlines are about: the highest band of ping, unless there is none or an axis names a player.
func (m *Summary) focusOn() {
	m.focusSeats = map[*scenario.Scenario][]int{}
	if len(m.bands) > 0 && !slices.ContainsFunc(m.Axes, m.isOwned) {
		m.focusBand = m.bands[len(m.bands)-1].String()
	}
	m.focusName = m.Scenario.Players[m.focus()].Name
	rosters := m.distinctRosters()
	if bands.SeatOf(rosters[0], m.focusName) < 0 {
		m.focusName = rosters[0].Players[0].Name
	}
	for _, roster := range rosters {
		if m.focusSeats[roster] = bands.Singles(roster, []string{m.focusName})[0].Seats; m.focusBand != "" {
			m.focusSeats[roster] = m.members[roster][len(m.bands)-1].Seats
		}
	}
}

func (d *Design) isOwned(axis scenario.Axis) bool {
	owner, _ := d.owner(axis.Path)
	return owner >= 0
}
