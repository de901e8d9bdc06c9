package terminal

import (
	"fmt"
	"slices"
	"strings"

	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/reports/internal/describe"
	"github.com/synclab-dev/synclab/reports/internal/format"
)

const (
	// A model with more than fewThrows has only sampledThrows of them told.
	fewThrows     = 6
	sampledThrows = 3
)

func runThrows(s *scenario.Scenario, seed uint64, results []measure.Result) string {
	setup := s.Setup(seed)
	var groups []string
	for _, result := range results {
		if len(result.Throws) == 0 {
			continue
		}
		group := result.Model + "\n"
		told, rest := selectThrows(result.Throws)
		for _, throw := range told {
			lead := "  - "
			for _, line := range throw.Tell(&setup) {
				group += format.Paragraph(lead, line)
				lead = "    "
			}
		}
		if len(rest) > 0 {
			group += format.Paragraph("  ", fmt.Sprintf("and %d more throws: %s.", len(rest), countOutcomes(rest)))
		}
		groups = append(groups, group)
	}
	return strings.Join(groups, "\n")
}

// selectThrows picks the first throw of each kind, starting with those on which
// a screen and the verdict disagree. Both lists keep the order of the match.
func selectThrows(throws []measure.Throw) (told, rest []measure.Throw) {
	if len(throws) <= fewThrows {
		return throws, nil
	}
	kinds := []func(measure.Throw) bool{
		func(t measure.Throw) bool { return t.Cover },
		func(t measure.Throw) bool { return t.Surprise && !t.Cover },
		func(t measure.Throw) bool { return t.Denied },
		func(t measure.Throw) bool { return describe.OutcomeOf(t) == describe.Hit && !t.Surprise && !t.Cover },
		func(t measure.Throw) bool { return describe.OutcomeOf(t) == describe.Refused },
		func(t measure.Throw) bool { return describe.OutcomeOf(t) == describe.Lost },
		func(t measure.Throw) bool { return describe.OutcomeOf(t) == describe.Missed && !t.Denied },
	}
	picked := map[int]bool{}
	for _, kind := range kinds {
		if i := slices.IndexFunc(throws, kind); i >= 0 && len(picked) < sampledThrows {
			picked[i] = true
		}
	}
	for i, throw := range throws {
		if picked[i] {
			told = append(told, throw)
		} else {
			rest = append(rest, throw)
		}
	}
	return told, rest
}

func countOutcomes(throws []measure.Throw) string {
	counts := map[describe.Outcome]int{}
	for _, throw := range throws {
		counts[describe.OutcomeOf(throw)]++
	}
	var parts []string
	for _, f := range []describe.Outcome{describe.Hit, describe.Missed, describe.Refused, describe.Lost, describe.OnItsWay, describe.InFlight} {
		if counts[f] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", counts[f], f))
		}
	}
	return strings.Join(parts, ", ")
}
