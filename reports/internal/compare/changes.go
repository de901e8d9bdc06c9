package compare

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/reports/internal/describe"
)

// setting is one value that a side was played with.
type setting struct{ name, value string }

// settings spells out the defaults, so that stating one is no change.
func (s *source) settings() (all []setting) {
	addEach := func(group, line string) {
		for _, part := range scenario.SplitList(line) {
			if key, value, found := strings.Cut(part, "="); found {
				all = append(all, setting{group + "." + key, value})
			}
		}
	}
	all = append(all, setting{"synclab", s.Versions()})
	for _, entry := range s.Scenario.Outline(axisNames(s)...) {
		if name := strings.TrimPrefix(entry.Player+"."+entry.Key, "."); entry.IsGroup {
			addEach(name, entry.Value)
		} else {
			all = append(all, setting{name, entry.Value})
		}
	}
	for _, model := range s.Catalog.Models {
		if slices.Contains(s.Models, model.Name) {
			addEach("netcode", describe.SettingsInALine(s.Scenario.Netcode, model.Settings, axisNames(s)))
		}
	}
	return all
}

// changes lists the first few settings in which B departs from A.
func (p *pairing) changes() (lines []string) {
	const most = 8
	inA, inB := p.a.settings(), p.b.settings()
	for _, s := range slices.Concat(inB, inA) {
		before, after := valueOnlyIn(inA, inB, s.name), valueOnlyIn(inB, inA, s.name)
		// A setting that only one side's models have is no change to the scenario.
		if before == after || strings.HasPrefix(s.name, "netcode.") && (before == "" || after == "") {
			continue
		}
		if line := s.name + ": " + cmp.Or(before, "none") + " in A, " + cmp.Or(after, "none") + " in B"; !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	if len(lines) > most {
		lines = append(lines[:most-1], fmt.Sprintf("and %d more", len(lines)-most+1))
	}
	return lines
}

// valueOnlyIn allows for a name with several values, as models may differ in a default.
func valueOnlyIn(own, other []setting, name string) string {
	value := ""
	for _, s := range own {
		if s.name == name && (value == "" || !slices.Contains(other, s)) {
			value = s.value
		}
	}
	return value
}
