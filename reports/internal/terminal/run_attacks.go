package terminal

import (
	"fmt"
	"slices"
	"strings"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/reports/internal/describe"
	"github.com/synclab-dev/synclab/reports/internal/format"
)

const (
	// A model with more than fewAttacks has only sampledAttacks of them told.
	fewAttacks     = 6
	sampledAttacks = 3
)

func runAttacks(s *scenario.Scenario, seed uint64, results []measure.Result) string {
	setup := s.Setup(seed)
	var groups []string
	for _, result := range results {
		if len(result.Attacks) == 0 {
			continue
		}
		group := result.Model + "\n"
		told, rest := selectAttacks(result.Attacks)
		for _, attack := range told {
			lead := "  - "
			for _, line := range attack.Tell(&setup) {
				group += format.Paragraph(lead, line)
				lead = "    "
			}
		}
		if len(rest) > 0 {
			group += format.Paragraph("  ", fmt.Sprintf("and %d more %ss: %s.", len(rest), measure.AttackNoun(&setup), countOutcomes(rest, setup.Physics())))
		}
		groups = append(groups, group)
	}
	return strings.Join(groups, "\n")
}

// selectAttacks picks the first attack of each kind, starting with those on which
// a screen and the verdict disagree. Both lists keep the order of the match.
func selectAttacks(attacks []measure.Attack) (told, rest []measure.Attack) {
	if len(attacks) <= fewAttacks {
		return attacks, nil
	}
	kinds := []func(measure.Attack) bool{
		func(t measure.Attack) bool { return t.Cover },
		func(t measure.Attack) bool { return t.Surprise && !t.Cover },
		func(t measure.Attack) bool { return t.Denied },
		func(t measure.Attack) bool { return describe.OutcomeOf(t) == describe.Hit && !t.Surprise && !t.Cover },
		func(t measure.Attack) bool { return describe.OutcomeOf(t) == describe.Refused },
		func(t measure.Attack) bool { return describe.OutcomeOf(t) == describe.Lost },
		func(t measure.Attack) bool { return describe.OutcomeOf(t) == describe.Missed && !t.Denied },
	}
	picked := map[int]bool{}
	for _, kind := range kinds {
		if i := slices.IndexFunc(attacks, kind); i >= 0 && len(picked) < sampledAttacks {
			picked[i] = true
		}
	}
	for i, attack := range attacks {
		if picked[i] {
			told = append(told, attack)
		} else {
			rest = append(rest, attack)
		}
	}
	return told, rest
}

func countOutcomes(attacks []measure.Attack, physics game.Physics) string {
	counts := map[describe.Outcome]int{}
	order := []describe.Outcome{describe.Hit, describe.Missed, describe.Refused, describe.Lost, describe.OnItsWay, describe.InFlight}
	for _, attack := range attacks {
		outcome := describe.OutcomeOf(attack)
		if counts[outcome]++; !slices.Contains(order, outcome) {
			order = slices.Insert(order, slices.Index(order, describe.Missed), outcome)
		}
	}
	var parts []string
	for _, f := range order {
		if counts[f] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", counts[f], f.In(physics)))
		}
	}
	return strings.Join(parts, ", ")
}
