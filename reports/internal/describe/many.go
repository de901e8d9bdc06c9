package describe

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/reports/internal/bands"
	"github.com/synclab-dev/synclab/reports/internal/format"
)

// Shared gathers the players of whom the same is said, in the order in which it first is.
type Shared struct {
	Texts []string
	Names map[string][]string
}

// Add notes that a text holds for a player.
func (g *Shared) Add(text, name string) {
	if g.Names == nil {
		g.Names = map[string][]string{}
	}
	if g.Names[text] == nil {
		g.Texts = append(g.Texts, text)
	}
	g.Names[text] = append(g.Names[text], name)
}

// Lines has one for each text. A large match has only the first few, and counts the players of the rest.
func (g *Shared) Lines(s *scenario.Scenario, line func(text string, names []string) string) (lines []string) {
	const most = 6
	for i, text := range g.Texts {
		if bands.Needed(s) && len(g.Texts) > most && i == most-1 {
			var rest []string
			for _, text := range g.Texts[i:] {
				rest = append(rest, g.Names[text]...)
			}
			return append(lines, fmt.Sprintf("and %d more of the kind, for %s", len(g.Texts)-i, format.Count(len(slices.Compact(slices.Sorted(slices.Values(rest)))), "player", "players")))
		}
		lines = append(lines, line(text, g.Names[text]))
	}
	return lines
}

// labelled writes a text after its players.
func labelled(s *scenario.Scenario) func(string, []string) string {
	return func(text string, names []string) string {
		if bands.Needed(s) {
			return bands.Who(s, names) + ": " + text
		}
		return strings.Join(names, ", ") + ": " + text
	}
}

// anyPing stands in a link's text for its ping, so that links which differ only in that share a line.
const anyPing = "\x00"

// withPings puts the range of the players' pings in the place of anyPing.
func withPings(s *scenario.Scenario, text string, names []string, to, unit string) string {
	if !strings.Contains(text, anyPing) {
		return text
	}
	var pings []time.Duration
	for _, name := range names {
		pings = append(pings, s.Players[bands.SeatOf(s, name)].Link.Ping)
	}
	ends := []string{format.Decimal(format.Millis(slices.Min(pings)), 3), format.Decimal(format.Millis(slices.Max(pings)), 3)}
	return strings.Replace(text, anyPing, strings.Join(slices.Compact(ends), to)+unit, 1)
}
