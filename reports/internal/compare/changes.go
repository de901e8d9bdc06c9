package compare

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/reports/internal/bands"
	"github.com/synclab-dev/synclab/reports/internal/describe"
)

// setting is one value that a side was played with.
type setting struct{ name, value, player string }

// settings spells out the defaults, so that stating one is no change.
func (s *source) settings() (all []setting) {
	addEach := func(group, line, player string) {
		for _, part := range scenario.SplitList(line) {
			if key, value, found := strings.Cut(part, "="); found {
				all = append(all, setting{group + "." + key, value, player})
			}
		}
	}
	all = append(all, setting{"synclab", s.Versions(), ""})
	for _, entry := range s.Largest().Outline(s.VariedValues()...) {
		if name := strings.TrimPrefix(entry.Player+"."+entry.Key, "."); entry.IsGroup {
			addEach(name, entry.Value, entry.Player)
		} else {
			all = append(all, setting{name, entry.Value, entry.Player})
		}
	}
	for _, model := range s.Catalog.Models {
		if slices.Contains(s.Models, model.Name) {
			addEach("netcode", describe.SettingsInALine(s.Scenario.Netcode, model.Settings, axisNames(s)), "")
		}
	}
	return all
}

// changes lists the first few settings in which B departs from A.
func (p *pairing) changes() (lines []string) {
	const most = 8
	inA, inB := p.a.settings(), p.b.settings()
	valuesA, valuesB, told := byName(inA), byName(inB), map[string]bool{}
	var ofPlayers describe.Shared
	if a, b := len(p.a.Largest().Players), len(p.b.Largest().Players); a != b && p.usesBands() {
		lines = append(lines, fmt.Sprintf("players: %d in A, %d in B", a, b))
	}
	for _, s := range slices.Concat(inB, inA) {
		before, after := valueOnlyIn(valuesA[s.name], valuesB[s.name]), valueOnlyIn(valuesB[s.name], valuesA[s.name])
		// A setting that only one side's models have is no change to the scenario.
		if before == after || strings.HasPrefix(s.name, "netcode.") && (before == "" || after == "") {
			continue
		}
		change := ": " + cmp.Or(before, "none") + " in A, " + cmp.Or(after, "none") + " in B"
		switch {
		case told[s.name]:
		case s.player == "" || !p.usesBands():
			lines = append(lines, s.name+change)
		case (bands.SeatOf(p.a.Largest(), s.player) < 0) == (bands.SeatOf(p.b.Largest(), s.player) < 0):
			ofPlayers.Add(strings.TrimPrefix(s.name, s.player+".")+change, s.player)
		}
		told[s.name] = true
	}
	lines = append(lines, ofPlayers.Lines(p.b.Largest(), func(change string, names []string) string { return bands.Who(p.b.Largest(), names) + ", " + change })...)
	if len(lines) > most {
		lines = append(lines[:most-1], fmt.Sprintf("and %d more", len(lines)-most+1))
	}
	return lines
}

// valueOnlyIn allows for a name with several values, as models may differ in a default.
func valueOnlyIn(own, other []string) (value string) {
	for _, v := range own {
		if value == "" || !slices.Contains(other, v) {
			value = v
		}
	}
	return value
}

func byName(settings []setting) map[string][]string {
	values := map[string][]string{}
	for _, s := range settings {
		values[s.name] = append(values[s.name], s.value)
	}
	return values
}
