package tune

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/reports/internal/chart"
)

// Input delay and the window cover a path between them, so neither can be searched alone.
const inputDelay, window = "input_delay", "max_prediction"

// inFrames reports whether the game's rules, or the scenario's delay or window, are given in ticks.
func (t Config) inFrames() bool {
	s := t.Scenario
	return s.Netcode[inputDelay].Ticks != 0 || s.Netcode[window].Ticks != 0 ||
		slices.ContainsFunc(s.Game.Rules, func(rule game.Setting) bool { return rule.Default.Ticks != 0 })
}

// frameParameter starts from the scenario's value in whole ticks, or from none in place of auto.
// Its other values go up to the slowest path, and then on through those that the model lists.
func (s *search) frameParameter(listed parameter) parameter {
	const mostSteps = 10
	k, rate := parameter{Setting: listed.Setting, rate: s.Scenario.TickRate}, s.Scenario.TickRate
	k.indexOfFrames(listed.values[0].InTicks(rate))
	if slices.Contains(s.Held, k.Name) {
		return k
	}
	enough := rate.Ticks(slowestPath(s.Scenario)) + 1
	for _, frames := range chart.EvenlySpaced(int(enough)+1, mostSteps) {
		k.indexOfFrames(game.Tick(frames))
	}
	k.inGrid = len(k.values)
	for _, value := range listed.values {
		if frames := value.InTicks(rate); frames > enough {
			k.indexOfFrames(frames)
		}
	}
	return k
}

// indexOfFrames adds the value if it is new. It returns 0 for one that the setting rules out.
func (k *parameter) indexOfFrames(frames game.Tick) int {
	value := game.Value{Time: k.rate.Span(frames), Ticks: frames}
	if i := slices.IndexFunc(k.values, func(v parameterValue) bool { return v.Value == value }); i >= 0 {
		return i
	}
	// With no window, a peer that guesses is only lockstep again.
	if len(k.values) > 0 && (frames < k.Min.InTicks(k.rate) || frames > k.Max.InTicks(k.rate) || k.Name == window && frames == 0) {
		return 0
	}
	k.values = append(k.values, parameterValue{fmt.Sprint(frames, scenario.TickUnit), value})
	return len(k.values) - 1
}

// slowestPath is about the longest that a command takes from one peer to another.
func slowestPath(s *scenario.Scenario) (slowest time.Duration) {
	crossing := func(link scenario.Link) time.Duration {
		up, down := link.Way(scenario.Up), link.Way(scenario.Down)
		return max(up.Delay+3*up.Jitter, down.Delay+3*down.Jitter)
	}
	for a := range game.Seat(len(s.Players)) {
		for b := range a {
			took := crossing(s.Players[a].Link) + crossing(s.Players[b].Link)
			if i := slices.IndexFunc(s.Paths, func(p scenario.Path) bool { return p.Joins(a, b) }); i >= 0 {
				took = crossing(s.Paths[i].Link)
			}
			slowest = max(slowest, took)
		}
	}
	return slowest
}

// grid returns the candidate with every combination of the first values of its parameters in frames.
func (c *candidate) grid() []*candidate {
	return c.crossed(func(k int) (values []int) {
		for i := range c.parameters[k].inGrid {
			values = append(values, i)
		}
		return values
	})
}

// crossed starts with c, and goes on with every combination of those values of each parameter.
func (c *candidate) crossed(values func(k int) []int) []*candidate {
	all := []*candidate{c}
	for k := range c.parameters {
		others := slices.DeleteFunc(values(k), func(i int) bool { return i == c.choice[k] })
		for _, earlier := range all {
			for _, i := range others {
				all = append(all, earlier.with(k, i))
			}
		}
	}
	return all
}

// refine moves the parameters in frames by one, alone or together, for as long as that helps.
func (s *search) refine(ctx context.Context, best *candidate) error {
	for range maxSteps {
		near, err := s.try(ctx, best.crossed(func(k int) []int {
			p := &best.parameters[k]
			if p.inGrid == 0 {
				return nil
			}
			frames := p.values[best.choice[k]].Ticks
			return []int{p.indexOfFrames(frames - 1), p.indexOfFrames(frames + 1)}
		}))
		if err != nil {
			return err
		}
		if best = slices.MinFunc(near, s.compare); best == near[0] {
			break
		}
	}
	return nil
}
