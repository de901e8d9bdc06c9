package measure

import (
	"fmt"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netcode"
)

// Check returns a message for each of the scenario's expectations that a result breaks.
func Check(s *scenario.Scenario, result *Result) (broken []string) {
	for _, expect := range s.Expect {
		if expect.Model != "" && expect.Model != result.Model {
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
		value, measured = r.Players[seat].Counters[name]
	case name == "ticks":
		value, measured = float64(r.Ticks), true
	case name == "desync.tick" && r.Desync != nil:
		value, measured = float64(r.Desync.Tick), true
	default:
		value, measured = r.Counters[name]
	}
	return value, measured
}
