package describe

import (
	"slices"
	"strings"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/reports/internal/format"
)

// PlayedWith is all that a finding holds for: a line for the match, one for each group
// of the scenario's keys, and one for each value that players share. Paths are varied.
func PlayedWith(s *scenario.Scenario, varied ...string) []string {
	var match []string
	var order []scenario.Entry
	players := map[scenario.Entry][]string{}
	for _, entry := range s.Outline(varied...) {
		if entry.Player == "" && !entry.IsGroup {
			match = append(match, entry.Key+"="+entry.Value)
			continue
		}
		shared := scenario.Entry{Key: entry.Key, Value: entry.Value}
		if players[shared] == nil {
			order = append(order, shared)
		}
		players[shared] = append(players[shared], entry.Player)
	}
	place := func(e scenario.Entry) int {
		return slices.IndexFunc(order, func(first scenario.Entry) bool { return first.Key == e.Key })
	}
	lines := []string{format.Sanitize(strings.Join(match, ", "))}
	for _, entry := range slices.SortedStableFunc(slices.Values(order), func(a, b scenario.Entry) int { return place(a) - place(b) }) {
		label := entry.Key
		if whose := format.List(players[entry]); whose != "" {
			label += " of " + whose
		}
		lines = append(lines, format.Sanitize(label+": "+entry.Value))
	}
	return lines
}

// SettingsOf leaves out a model's setting for projectiles if the game has none.
func SettingsOf(model *netcode.Model, s *scenario.Scenario) []game.Setting {
	setup := s.Setup(0)
	none := s.NamesGame() && setup.Physics().Reach == 0
	return slices.DeleteFunc(slices.Clone(model.Settings), func(setting game.Setting) bool { return none && setting.Name == "spear" })
}

// SettingsInALine includes the defaults. Varied holds the paths of a sweep's axes.
func SettingsInALine(stated game.Values, settings []game.Setting, varied []string) string {
	var parts []string
	for _, setting := range settings {
		setting.Default = stated.Get(setting)
		value, _ := scenario.DescribeSetting(setting)
		if slices.Contains(varied, "netcode."+setting.Name) || slices.Contains(varied, "netcode") {
			value = scenario.Varied
		}
		parts = append(parts, setting.Name+"="+value)
	}
	return strings.Join(parts, ", ")
}
