// Package terminal writes what the commands print: tables for people, and JSON for scripts.
package terminal

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netsim"
	"github.com/synclab-dev/synclab/reports/internal/bands"
	"github.com/synclab-dev/synclab/reports/internal/describe"
	"github.com/synclab-dev/synclab/reports/internal/format"
)

// WriteRun sets one scenario's results side by side, a column for each model, and
// tells the attacks under them. It is for people: scripts read [WriteRunJSON].
// The results are those of s.Seated(seed). The shown players get rows of their own, however many play.
func WriteRun(w io.Writer, s *scenario.Scenario, seed uint64, results []measure.Result, shown ...string) error {
	who := roster{s, bands.Groups(s), bands.Singles(s, shown)}
	var unseated []measure.Result
	for _, result := range results {
		unseated = append(unseated, result.Unseated(s.Seats(seed)))
	}
	sections := []string{
		runHeading(s, seed),
		runLinks(s),
		runTable(who, unseated) + tableKey(s) + who.bandsKey(),
		runFailures(results),
		runAttacks(s.Seated(seed), seed, results),
	}
	sections = slices.DeleteFunc(sections, func(section string) bool { return section == "" })
	_, err := io.WriteString(w, strings.Join(sections, "\n"))
	return err
}

func runHeading(s *scenario.Scenario, seed uint64) string {
	length := format.Seconds(s.Duration)
	if s.NamesGame() {
		length += " of the game " + s.Game.Name
	}
	heading := fmt.Sprintf("%s: %s at %d Hz, seed %d", s.Name, length, s.TickRate, seed)
	const fewMonsters = 4
	if len(s.Monsters) > fewMonsters {
		heading += fmt.Sprintf(", %d monsters", len(s.Monsters))
	}
	if s.Preset != "" {
		heading += ", preset " + s.Preset
	}
	if !slices.IsSorted(s.Seats(seed)) {
		heading += ", with which the bots swap seats"
	}
	heading = format.Paragraph("", heading)
	if s.Lesson != "" {
		heading += format.Paragraph("", s.Lesson)
	}
	return heading
}

func runLinks(s *scenario.Scenario) string {
	const mostFaults = 8
	var out strings.Builder
	for _, line := range append(describe.Links(s), describe.OwnSettings(s)...) {
		out.WriteString(format.Paragraph("  ", line))
	}
	var alike describe.Shared
	for _, player := range s.Players {
		switch behaviour := format.List(describePlayer(player)); {
		case behaviour == "":
		case bands.Needed(s):
			alike.Add(behaviour, player.Name)
		default:
			out.WriteString(format.Paragraph("  ", player.Name+" "+behaviour))
		}
	}
	for _, line := range alike.Lines(s, func(behaviour string, names []string) string { return bands.Who(s, names) + ": " + behaviour }) {
		out.WriteString(format.Paragraph("  ", line))
	}
	for _, fault := range s.Faults[:min(len(s.Faults), mostFaults)] {
		out.WriteString(format.Paragraph("  ", describe.Fault(s, fault)))
	}
	if more := len(s.Faults) - mostFaults; more > 0 {
		out.WriteString(format.Paragraph("  ", "and "+format.Count(more, "more fault", "more faults")))
	}
	return out.String()
}

func describePlayer(player scenario.Player) (parts []string) {
	note := func(words string, d time.Duration) {
		if d != 0 {
			parts = append(parts, words+format.Seconds(d))
		}
	}
	note("joins at ", player.Joins)
	note("leaves at ", player.Leaves)
	note("holds its commands back for ", player.Cheat.HoldCommands)
	note("forges its times by ", player.Cheat.ForgeTime)
	if player.LocalLatency != 0 {
		parts = append(parts, "has a local latency of "+format.Decimal(format.Millis(player.LocalLatency), 3)+" ms")
	}
	if player.Cheat.ClaimHits {
		parts = append(parts, "claims that every attack hit")
	}
	if drift := player.Clock.Drift; drift != 0 {
		parts = append(parts, "has a clock that drifts by "+format.Decimal(float64(drift)/float64(netsim.Percent), 4)+"%")
	}
	return parts
}

func runFailures(results []measure.Result) string {
	var out strings.Builder
	for i := range results {
		if problem := describe.Failure(&results[i]); problem != "" {
			out.WriteString(format.Paragraph(results[i].Model+" ", problem))
		}
	}
	return out.String()
}
