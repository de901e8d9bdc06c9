package reports

import (
	"fmt"
	"slices"
	"strings"

	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/internal/sim"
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
		told, rest := tellingThrows(result.Throws)
		for _, throw := range told {
			lead := "  - "
			for _, line := range throw.Tell(&setup) {
				group += paragraph(lead, line)
				lead = "    "
			}
		}
		if len(rest) > 0 {
			group += paragraph("  ", fmt.Sprintf("and %d more throws: %s.", len(rest), tallyFates(rest)))
		}
		groups = append(groups, group)
	}
	return strings.Join(groups, "\n")
}

// tellingThrows picks the first throw of each kind, starting with those on which
// a screen and the verdict disagree. Both lists keep the order of the match.
func tellingThrows(throws []measure.Throw) (told, rest []measure.Throw) {
	if len(throws) <= fewThrows {
		return throws, nil
	}
	kinds := []func(measure.Throw) bool{
		func(t measure.Throw) bool { return t.Cover },
		func(t measure.Throw) bool { return t.Surprise && !t.Cover },
		func(t measure.Throw) bool { return t.Denied },
		func(t measure.Throw) bool { return fateOf(t) == hit && !t.Surprise && !t.Cover },
		func(t measure.Throw) bool { return fateOf(t) == refused },
		func(t measure.Throw) bool { return fateOf(t) == lost },
		func(t measure.Throw) bool { return fateOf(t) == missed && !t.Denied },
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

// fate is how a throw ended in the confirmed world.
type fate string

const (
	hit      fate = "hit"
	missed   fate = "missed"
	refused  fate = "refused"
	lost     fate = "lost"
	onItsWay fate = "still on the way"
	inFlight fate = "still in the air"
)

func fateOf(throw measure.Throw) fate {
	switch {
	case throw.Answer.Tick == 0 && throw.Finished:
		return lost
	case throw.Answer.Tick == 0:
		return onItsWay
	case throw.Answer.Kind == sim.Refused:
		return refused
	case throw.Hit.Tick != 0:
		return hit
	case !throw.Finished:
		return inFlight
	}
	return missed
}

func tallyFates(throws []measure.Throw) string {
	counts := map[fate]int{}
	for _, throw := range throws {
		counts[fateOf(throw)]++
	}
	var parts []string
	for _, f := range []fate{hit, missed, refused, lost, onItsWay, inFlight} {
		if counts[f] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", counts[f], f))
		}
	}
	return strings.Join(parts, ", ")
}
