package reports

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netsim"
)

// WriteRun sets one scenario's results side by side, a column for each model, and
// tells the throws under them. It is for people: scripts read [WriteRunJSON].
// The results are those of s.Seated(seed).
func WriteRun(w io.Writer, s *scenario.Scenario, seed uint64, results []measure.Result) error {
	var unseated []measure.Result
	for _, result := range results {
		unseated = append(unseated, result.Unseated(s.Seats(seed)))
	}
	sections := []string{
		runHeading(s, seed),
		runLinks(s),
		runTable(s, unseated) + tableKey,
		runTroubles(results),
		runThrows(s.Seated(seed), seed, results),
	}
	sections = slices.DeleteFunc(sections, func(section string) bool { return section == "" })
	_, err := io.WriteString(w, strings.Join(sections, "\n"))
	return err
}

func runHeading(s *scenario.Scenario, seed uint64) string {
	heading := fmt.Sprintf("%s: %s at %d Hz, seed %d", s.Name, seconds(s.Duration), s.TickRate, seed)
	if !slices.IsSorted(s.Seats(seed)) {
		heading += ", with which the bots swap seats"
	}
	heading = paragraph("", heading)
	if s.Lesson != "" {
		heading += paragraph("", s.Lesson)
	}
	return heading
}

func runLinks(s *scenario.Scenario) string {
	const mostFaults = 8
	var out strings.Builder
	for _, link := range describeLinks(s.Players) {
		out.WriteString(paragraph("  ", link))
	}
	for _, player := range s.Players {
		if conduct := describeConduct(player); len(conduct) > 0 {
			out.WriteString(paragraph("  ", player.Name+" "+listed(conduct)))
		}
	}
	for _, fault := range s.Faults[:min(len(s.Faults), mostFaults)] {
		out.WriteString(paragraph("  ", describeFault(s, fault)))
	}
	if more := len(s.Faults) - mostFaults; more > 0 {
		out.WriteString(paragraph("  ", "and "+counted(more, "more fault", "more faults")))
	}
	return out.String()
}

func describeConduct(player scenario.Player) (parts []string) {
	note := func(words string, d time.Duration) {
		if d != 0 {
			parts = append(parts, words+seconds(d))
		}
	}
	note("joins at ", player.Joins)
	note("leaves at ", player.Leaves)
	note("holds its commands back for ", player.Cheat.HoldCommands)
	note("forges its times by ", player.Cheat.ForgeTime)
	if drift := player.Clock.Drift; drift != 0 {
		parts = append(parts, "has a clock that drifts by "+decimal(float64(drift)/float64(netsim.Percent), 4)+"%")
	}
	return parts
}

func runTroubles(results []measure.Result) string {
	var out strings.Builder
	for i := range results {
		if problem := trouble(&results[i]); problem != "" {
			out.WriteString(paragraph(results[i].Model+" ", problem))
		}
	}
	return out.String()
}

// trouble says why a match cannot be trusted, or is empty.
func trouble(result *measure.Result) string {
	var problems []string
	if d := result.Desync; d != nil {
		problems = append(problems,
			fmt.Sprintf("desynced in tick %d: %s differ in %s", d.Tick, strings.Join(d.Players, " and "), d.Field))
	}
	if result.Failure != "" {
		problems = append(problems, "failed: "+result.Failure)
	}
	return plain(strings.Join(problems, "; "))
}
