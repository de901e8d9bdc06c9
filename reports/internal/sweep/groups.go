package sweep

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/reports/internal/describe"
)

// followed lists every metric that the report may come to show.
func (d *Design) followed() []Metric {
	var all []Metric
	for _, s := range usualGroups {
		all = append(all, s.Metrics...)
	}
	for _, name := range d.Scenario.Game.Figures {
		all = append(all, d.gameFigure(name), d.gameFigure(name).ofAll())
	}
	return slices.Concat(all, []Metric{meanResponse, hubUpload, hubDownload}, rollbacksGroup.Metrics, interestGroup.Metrics)
}

// IsLevel reports whether the report is about all players alike, because the network singles none
// out. One of the default game without paths is about one player unless all are the same bot.
func (d *Design) IsLevel() bool {
	s, first := d.largest, d.largest.Players[0]
	for _, axis := range d.Axes {
		if d.isOwned(axis) || axis.Path == "players" && !IsCount(axis) || axis.Path == "faults" {
			return false
		}
	}
	if slices.ContainsFunc(s.Faults, func(f scenario.Fault) bool { return f.Node != netcode.Hub }) {
		return false
	}
	return !slices.ContainsFunc(s.Players, func(p scenario.Player) bool {
		if d.UsesBands() && d.variesPing(p.Name) {
			p.Link.Ping = first.Link.Ping
		}
		sameBot := p.Bot != nil && len(p.Script) == 0 && reflect.DeepEqual(p.Bot, first.Bot)
		return !sameBot && !s.NamesGame() && !d.HasPaths() || describe.Link(p.Link) != describe.Link(first.Link) ||
			p.FrameRate != first.FrameRate || !maps.Equal(p.Netcode, first.Netcode) || p.LocalLatency != first.LocalLatency || p.Cheat != first.Cheat
	})
}

// HasPaths reports whether the scenario or an axis gives peers a direct path.
func (d *Design) HasPaths() bool {
	return len(d.Scenario.Paths) > 0 || slices.ContainsFunc(d.Axes, func(a scenario.Axis) bool { return a.Path == "paths" || strings.HasPrefix(a.Path, "paths.") })
}

// HadDamage is false for a game in which nobody scored.
func (m *Summary) HadDamage() bool { return m.applies(DamageShare) }

// applies is false for what the game does not have. Reports of the default game keep all their panels.
func (m *Summary) applies(g Metric) bool {
	switch game := m.Scenario.Game; {
	case !m.Scenario.NamesGame():
		return true
	case followsDamage(g.Name):
		return m.damaged
	case g == coverHits:
		return game.Maps && measure.HasAttacks(game)
	case g == HitRate || g == DeniedHits || g == SurpriseHits:
		return measure.HasAttacks(game)
	}
	return true
}

// Response is that of the focus player, or of all if the sweep is level.
func (m *Summary) Response() Metric {
	if m.IsLevel() {
		return meanResponse
	}
	return Response
}

// GameFigures are the focus player's. In a level sweep, or if only others have one, it is the mean of those who do.
func (m *Summary) GameFigures() (figures []Metric) {
	for _, name := range m.Scenario.Game.Figures {
		i := slices.IndexFunc(m.Totals, func(t *MetricTotals) bool { return t.isGameFigure && t.Meaning == name })
		if m.IsLevel() || !m.Measured(m.Totals[i].Metric) {
			i++
		}
		if g := m.Totals[i].Metric; m.Measured(g) {
			figures = append(figures, g)
		}
	}
	return figures
}

// Groups returns those that have something to show, in the report's order. The first is always on fairness.
func (m *Summary) Groups() (groups []MetricGroup) {
	for _, s := range usualGroups {
		s.Metrics = slices.DeleteFunc(slices.Clone(s.Metrics), func(g Metric) bool { return !m.applies(g) })
		if s.Name == BandwidthName && (m.IsOfScale() || m.UsesBands()) {
			s.Metrics = m.traffic()
		}
		if s.Name == Fairness.Name || len(s.Metrics) > 0 && m.Measured(s.Metrics[0]) {
			groups = append(groups, s)
		}
	}
	fairness, figures := &groups[0], m.GameFigures()
	fairness.Metrics[len(fairness.Metrics)-1] = m.Response()
	if m.IsLevel() && m.applies(DamageShare) {
		// On equal links the shares only check that nobody is favoured.
		fairness.Metrics, fairness.topic = append([]Metric{m.Response()}, fairness.Metrics[:len(fairness.Metrics)-1]...), "how the players fare"
	} else if !m.applies(DamageShare) {
		// The game's figures are then all that says who did well.
		if fairness.Metrics, figures = append(figures, fairness.Metrics...), nil; m.IsLevel() {
			fairness.topic = "how the players fare"
		}
	}
	counters := rollbacksGroup
	counters.Metrics = slices.DeleteFunc(slices.Clone(counters.Metrics), func(g Metric) bool {
		return !m.Measured(g) || slices.Contains(m.Scenario.Game.Figures, g.Name)
	})
	// These are zero wherever every client is told everything.
	if slices.ContainsFunc(interestGroup.Metrics, func(g Metric) bool { return !m.TotalsOf(g).isZero() }) {
		groups = append(groups, interestGroup)
	}
	own := []MetricGroup{{gameGroupName, "the game's own figures", figures}, counters}
	return slices.Insert(groups, 1, slices.DeleteFunc(own, func(s MetricGroup) bool { return len(s.Metrics) == 0 })...)
}

// traffic is what a large match costs a client and the hub.
func (d *Design) traffic() []Metric {
	if d.HasPaths() {
		return []Metric{download, Upload}
	}
	return []Metric{download, Upload, hubUpload, hubDownload}
}

// stated returns the totals about which the report has findings.
func (m *Summary) stated() (all []*MetricTotals) {
	for _, s := range m.Groups() {
		for _, g := range s.Metrics {
			if m.Measured(g) {
				all = append(all, m.TotalsOf(g))
			}
		}
	}
	return all
}

// Headlines are the few metrics that say most: the bytes if a count is varied, who wins if the network
// singles a player out, and otherwise what it costs everyone.
func (m *Summary) Headlines() []Metric {
	if m.IsOfScale() {
		return slices.DeleteFunc(m.traffic(), func(g Metric) bool { return g == hubDownload })
	}
	if (m.Scenario.NamesGame() || m.IsLevel()) && m.Measured(peekersAdvantage) {
		return []Metric{peekersAdvantage, m.Response()}
	}
	if m.IsLevel() {
		return slices.DeleteFunc([]Metric{meanResponse, Stalls, meanDepth}, func(g Metric) bool { return g == meanDepth && !m.Measured(g) })
	}
	return slices.DeleteFunc([]Metric{DamageShare, HitRate, Response}, func(g Metric) bool { return !m.applies(g) })
}
