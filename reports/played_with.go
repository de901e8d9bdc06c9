package reports

import (
	"slices"
	"strings"

	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netcode"
)

// playedWith is all that a finding holds for: a line for the match, one for each group
// of the scenario's keys, and one for each value that players share. Paths are varied.
func playedWith(s *scenario.Scenario, varied ...string) []string {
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
	lines := []string{plain(strings.Join(match, ", "))}
	for _, entry := range slices.SortedStableFunc(slices.Values(order), func(a, b scenario.Entry) int { return place(a) - place(b) }) {
		label := entry.Key
		if whose := listed(players[entry]); whose != "" {
			label += " of " + whose
		}
		lines = append(lines, plain(label+": "+entry.Value))
	}
	return lines
}

// playedWith adds a line for each model's settings, with their defaults.
func (d *design) playedWith() []string {
	varied := d.variedPaths()
	lines := playedWith(d.scenario, varied...)
	for _, model := range d.catalog.Models {
		if slices.Contains(d.Models, model.Name) && len(model.Settings) > 0 {
			lines = append(lines, model.Name+": "+settingsInALine(d.scenario.Netcode, model.Settings, varied))
		}
	}
	return lines
}

func (d *design) variedPaths() (paths []string) {
	for _, axis := range d.axes {
		paths = append(paths, axis.Path)
	}
	return paths
}

func settingsInALine(stated netcode.Values, settings []netcode.Setting, varied []string) string {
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

func bulleted(lines []string) (text string) {
	for _, line := range lines {
		text += paragraph("- ", line)
	}
	return text
}
