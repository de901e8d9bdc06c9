package sweep

import (
	"fmt"
	"slices"
	"strings"

	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/reports/internal/describe"
	"github.com/synclab-dev/synclab/reports/internal/format"
)

// FocusName is the short name of the player whom the headlines are about.
func (m *Summary) FocusName() string {
	if m.focusBand != "" {
		return "a player at " + m.focusBand
	}
	return format.ShortName(m.focusName)
}

// FocusTitle is FocusName at the start of a sentence, as the owner of what follows.
func (m *Summary) FocusTitle() string {
	if m.focusBand != "" {
		return "The " + m.focusBand + " band's"
	}
	return m.FocusName() + "'s"
}

// TitleOf names the focus player if the metric is that player's.
func (m *Summary) TitleOf(g Metric) string {
	if g.Scope == FocusPlayer && m.focusBand != "" {
		return g.title + " at " + m.focusBand
	} else if g.Scope == FocusPlayer {
		return g.title + " of " + m.FocusName()
	}
	return g.title
}

// Question is a group's topic with the focus player's name filled in.
func (m *Summary) Question(s MetricGroup) string {
	return strings.Replace(s.topic, "PLAYER", m.FocusName(), 1)
}

// SampleSize says how many matches each mean has.
func (d *Design) SampleSize() string {
	effort := format.Count(d.Seeds.Count, "match", "matches") + " for each model"
	if len(d.Points) > 1 {
		effort += fmt.Sprintf(" at each of %d points", len(d.Points))
	}
	return effort
}

// Notes say what a reader must know of how the matches were played.
func (m *Summary) Notes() (notes []string) {
	if m.Precision != nil {
		notes = append(notes, m.PrecisionNote())
	}
	if len(m.LaterVersions) > 0 {
		notes = append(notes, "The matches were played by synclab "+m.Versions()+", whose results may differ.")
	}
	return notes
}

// ValueLabel is safe to print, and has no unit.
func ValueLabel(value scenario.AxisValue) string { return format.Sanitize(value.Label) }

// AxisTitle is the axis's path with its unit.
func AxisTitle(axis scenario.Axis) string {
	switch axis.Unit {
	case "":
		return format.Sanitize(axis.Path)
	case scenario.TickUnit:
		axis.Unit = "ticks"
	}
	return format.Sanitize(axis.Path + " (" + axis.Unit + ")")
}

// ValueWithUnit gives a unit to numbers only.
func ValueWithUnit(axis scenario.Axis, value scenario.AxisValue) string {
	if !value.Numeric {
		return ValueLabel(value)
	} else if axis.Unit == scenario.TickUnit {
		return ValueLabel(value) + axis.Unit
	}
	return format.WithUnit(ValueLabel(value), format.Sanitize(axis.Unit))
}

// AscendingLabels is in the order of [Ascending].
func AscendingLabels(axis scenario.Axis) (labels []string) {
	for _, i := range Ascending(axis) {
		labels = append(labels, ValueLabel(axis.Values[i]))
	}
	return labels
}

// PlayedWith adds a line for each model's settings, with their defaults.
func (d *Design) PlayedWith() []string {
	varied := d.VariedValues()
	lines := describe.PlayedWith(d.largest, varied...)
	if d.VariesPlayers() {
		lines[0] += ", players=" + scenario.Varied
	}
	if d.HasPaths() {
		lines = append(lines, PathsCaveat)
	}
	for _, model := range d.Catalog.Models {
		if slices.Contains(d.Models, model.Name) && len(model.Settings) > 0 {
			lines = append(lines, model.Name+": "+describe.SettingsInALine(d.Scenario.Netcode, describe.SettingsOf(&model, d.Scenario), varied))
		}
	}
	return lines
}

// Conditions are a figure's notes on what else its matches had, beside [Design.FixedLinks].
func (d *Design) Conditions() []string {
	parts := append(describe.Game(d.Scenario), describe.OwnSettings(d.largest, d.VariedValues()...)...)
	if d.HasPaths() {
		parts = append(parts, PathsCaveat)
	}
	return format.Notes(parts)
}

// PathsCaveat keeps a server's figures from being read as if they were for the ping of a path.
const PathsCaveat = "Only peer models use a direct path; a server's players have their links to the hub"

// VariedValues are the paths of the axes, but for those that only count the players.
func (d *Design) VariedValues() (paths []string) {
	for _, axis := range d.Axes {
		if !countsPlayers(axis) {
			paths = append(paths, axis.Path)
		}
	}
	return paths
}

func (d *Design) variedPaths() (paths []string) {
	for _, axis := range d.Axes {
		paths = append(paths, axis.Path)
	}
	return paths
}
