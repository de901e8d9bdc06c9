package describe

import (
	"regexp"
	"slices"
	"strings"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/reports/internal/bands"
	"github.com/synclab-dev/synclab/reports/internal/format"
)

// PlayedWith is all that a finding holds for: a line for the match, one for each group
// of the scenario's keys, and one for each value that players share. Paths are varied.
func PlayedWith(s *scenario.Scenario, varied ...string) []string {
	var match, keys []string
	values := map[string]*Shared{}
	for _, entry := range s.Outline(varied...) {
		if entry.Player == "" && !entry.IsGroup {
			match = append(match, entry.Key+"="+entry.Value)
			continue
		}
		if values[entry.Key] == nil {
			keys, values[entry.Key] = append(keys, entry.Key), new(Shared)
		}
		if entry.Key == "link" && bands.Needed(s) && bands.SeatOf(s, entry.Player) >= 0 {
			entry.Value = onePing.ReplaceAllString(entry.Value, "ping="+anyPing+"$1")
		}
		values[entry.Key].Add(entry.Value, entry.Player)
	}
	lines := []string{format.Sanitize(strings.Join(match, ", "))}
	for _, key := range keys {
		lines = append(lines, values[key].Lines(s, func(value string, names []string) string {
			label := key
			if whose := bands.Who(s, names); whose != "" {
				label += " of " + whose
			}
			return format.Sanitize(label + ": " + withPings(s, value, names, "ms..", "ms"))
		})...)
	}
	return lines
}

var onePing = regexp.MustCompile(`^ping=\d+(?:\.\d+)?m?s(,|$)`)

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
