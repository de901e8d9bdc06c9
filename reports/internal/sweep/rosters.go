package sweep

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/reports/internal/bands"
	"github.com/synclab-dev/synclab/reports/internal/limit"
)

var countPath = regexp.MustCompile(`^(players|monsters)(\.\d+\.count)?$`)

// IsCount reports whether an axis sets the number of players or of monsters.
func IsCount(axis scenario.Axis) bool {
	return countPath.MatchString(axis.Path) && !slices.ContainsFunc(axis.Values, func(v scenario.AxisValue) bool { return v.Number < 1 })
}

func countsPlayers(axis scenario.Axis) bool {
	return IsCount(axis) && strings.HasPrefix(axis.Path, "players")
}

// VariesPlayers reports whether points may differ in their number of players.
func (d *Design) VariesPlayers() bool { return slices.ContainsFunc(d.Axes, countsPlayers) }

// IsOfScale reports whether the sweep asks what more players or monsters cost.
func (d *Design) IsOfScale() bool { return slices.ContainsFunc(d.Axes, IsCount) }

// makeRosters applies only the axes that count players, as the others may name files that a report does not have.
func (d *Design) makeRosters() (err error) {
	made := map[string]*scenario.Scenario{}
	for point := range d.Points {
		var counts []scenario.Override
		for a, o := range d.overrides(point) {
			if countsPlayers(d.Axes[a]) {
				counts = append(counts, o)
			}
		}
		key := fmt.Sprint(counts)
		if len(counts) == 0 {
			made[key] = d.Scenario
		} else if made[key] == nil {
			if made[key], err = d.Scenario.With(d.Catalog, counts...); err != nil {
				return err
			}
		}
		d.rosters = append(d.rosters, made[key])
	}
	return nil
}

// Roster is the scenario with a point's number of players, and none of its other values.
func (d *Design) Roster(point int) *scenario.Scenario { return d.rosters[point] }

// distinctRosters has each once, the smallest first.
func (d *Design) distinctRosters() (all []*scenario.Scenario) {
	for _, s := range d.rosters {
		if !slices.Contains(all, s) {
			all = append(all, s)
		}
	}
	slices.SortStableFunc(all, func(a, b *scenario.Scenario) int { return len(a.Players) - len(b.Players) })
	return all
}

// Largest is the roster with the most players. Limits and --show may name any of them.
func (d *Design) Largest() *scenario.Scenario { return d.largest }

// UsesBands reports whether the report is about bands of ping: the players are too many to list, or not the same throughout.
func (d *Design) UsesBands() bool { return bands.Needed(d.largest) || d.VariesPlayers() }

// Covers reports whether a figure, which was read with [Design.Largest], is the metric of a point's player.
func (d *Design) Covers(f limit.Figure, point, seat int, metric string) bool {
	return f.Metric == metric && (f.Seat == limit.Everyone || d.largest.Players[f.Seat].Name == d.Roster(point).Players[seat].Name)
}

// changes reports whether an axis changes a player's link, or with onlyPing its round trip.
func (d *Design) changes(axis scenario.Axis, name string, onlyPing bool) bool {
	owner, rest := d.owner(axis.Path)
	rest, ofAll := strings.CutPrefix(rest, "all.")
	key, _, _ := strings.Cut(strings.TrimPrefix(rest, "link."), ".")
	switch {
	case IsCount(axis), onlyPing && slices.Contains([]string{"jitter", "loss", "burst", "duplicate", "rate", "queue", "ordered", "distribution"}, key):
		return false
	case key == "players":
		return true
	}
	return (ofAll || owner >= 0 && d.Scenario.Players[owner].Name == name) &&
		!slices.Contains([]string{"bot", "clock", "cheat", "script", "start", "netcode", "frame_rate", "local_latency"}, key)
}

func (d *Design) variesPing(name string) bool {
	return slices.ContainsFunc(d.Axes, func(axis scenario.Axis) bool { return d.changes(axis, name, true) })
}
