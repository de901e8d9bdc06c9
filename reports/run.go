package reports

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netsim"
)

// WriteRun sets one scenario's results side by side, a column for each model, and
// tells the throws under them. It is for people: scripts read [WriteRunJSON].
func WriteRun(w io.Writer, s *scenario.Scenario, seed uint64, results []measure.Result) error {
	sections := []string{
		runHeading(s, seed),
		runLinks(s),
		runTable(s, results),
		runTroubles(results),
		runThrows(s, seed, results),
	}
	sections = slices.DeleteFunc(sections, func(section string) bool { return section == "" })
	_, err := io.WriteString(w, strings.Join(sections, "\n"))
	return err
}

func runHeading(s *scenario.Scenario, seed uint64) string {
	heading := paragraph("", fmt.Sprintf("%s: %s s at %d Hz, seed %d", s.Name, decimal(s.Duration.Seconds(), 3), s.TickRate, seed))
	if s.Lesson != "" {
		heading += paragraph("", s.Lesson)
	}
	return heading
}

func runLinks(s *scenario.Scenario) string {
	var out strings.Builder
	for _, link := range describeLinks(s.Players) {
		out.WriteString(paragraph("  ", link))
	}
	if len(s.Faults) > 0 {
		out.WriteString(paragraph("  ", "and "+counted(len(s.Faults), "fault", "faults")+" during the match"))
	}
	return out.String()
}

// describeLinks has an entry for each distinct link, with the players who have it.
func describeLinks(players []scenario.Player) []string {
	var links []string
	names := map[string][]string{}
	for _, player := range players {
		link := describeLink(player.Link)
		if names[link] == nil {
			links = append(links, link)
		}
		names[link] = append(names[link], player.Name)
	}
	for i, link := range links {
		links[i] = strings.Join(names[link], ", ") + ": " + link
	}
	return links
}

func linksInALine(players []scenario.Player) string {
	if len(players) == 0 {
		return ""
	}
	return strings.Join(describeLinks(players), ".  ") + "."
}

func describeLink(link scenario.Link) string {
	description := "ping " + decimal(millis(link.Ping), 3) + " ms"
	if link.Jitter > 0 {
		description += ", jitter " + decimal(millis(link.Jitter), 3) + " ms"
	}
	if link.Loss > 0 {
		description += ", loss " + decimal(float64(link.Loss)/float64(netsim.Percent), 4) + "%"
	}
	return description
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
