package measure

import (
	"fmt"
	"strings"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netcode"
)

// Problems lists all that went wrong in a match, with or without its scenario's expectations.
func Problems(s *scenario.Scenario, result *Result, expects bool) (problems []string) {
	if d := result.Desync; d != nil {
		problems = append(problems, fmt.Sprintf("%s: desync in tick %d: %s differ in %s", result.Model, d.Tick, strings.Join(d.Players, " and "), d.Field))
	}
	if result.Failure != "" {
		return append(problems, result.Model+": "+result.Failure)
	} else if expects {
		return append(problems, Check(s, result)...)
	}
	return problems
}

// Check returns a message for each of the scenario's expectations that a result breaks.
func Check(s *scenario.Scenario, result *Result) (broken []string) {
	for _, expect := range s.Expect {
		// What is expected of all models is not of one that the scenario is not meant for.
		if expect.Model != result.Model && (expect.Model != "" || !s.AppliesTo(result.Model)) {
			continue
		}
		got := "the run has no such figure"
		if value, measured := result.Figure(expect.Seat, expect.Figure); measured {
			if value >= expect.Min && value <= expect.Max {
				continue
			}
			got = fmt.Sprintf("it is %.6g", value)
		}
		broken = append(broken, fmt.Sprintf("%s: under %s, %s should be %s, but %s", expect.Place, result.Model, expect.Path, expect.Want, got))
	}
	return broken
}

// Figure returns a metric or counter of a player, or of the run for netcode.Hub.
// It returns false if the match gave none.
func (r *Result) Figure(seat game.Seat, name string) (value float64, measured bool) {
	switch {
	case seat != netcode.Hub:
		for _, metric := range Metrics() {
			if metric.Name == name {
				return metric.Read(&r.Players[seat])
			}
		}
		value, measured = Counter(name).Read(&r.Players[seat])
	case name == "ticks":
		value, measured = float64(r.Ticks), true
	case name == "desync.tick" && r.Desync != nil:
		value, measured = float64(r.Desync.Tick), true
	default:
		value, measured = r.Counters[name]
	}
	return value, measured
}
