package tune

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/internal/workers"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/reports/internal/describe"
	"github.com/synclab-dev/synclab/reports/internal/stats"
	"github.com/synclab-dev/synclab/reports/internal/sweep"
)

const (
	// A model with more combinations than mostCombinations is searched a setting at a time.
	mostCombinations = 48
	maxSteps         = 8
)

// parameter is a setting and the values to try. The first is the scenario's own.
type parameter struct {
	game.Setting
	values []parameterValue
	// rate is set if the values are whole ticks. The first inGrid of them are tried with all those of the other such parameter.
	rate   game.Rate
	inGrid int
}

type parameterValue struct {
	text string
	game.Value
}

// candidate is a model with a value for each of its parameters, and how it did.
type candidate struct {
	model      *netcode.Model
	parameters []parameter
	choice     []int
	// samples has one for each goal and each of that goal's seats.
	samples [][]stats.Sample
	// scores has the objective in each match, for each of its seats.
	scores  [][]float64
	failure string
	// tieBreak is the same candidate on further seeds, if it took those to compare it.
	tieBreak *candidate
}

func (c *candidate) unplayed() *candidate {
	return &candidate{model: c.model, parameters: c.parameters, choice: slices.Clone(c.choice)}
}

// with returns the candidate that has another value for one parameter.
func (c *candidate) with(k, value int) *candidate {
	other := c.unplayed()
	other.choice[k] = value
	return other
}

// changes counts the settings that differ from the scenario's.
func (c *candidate) changes() (n int) {
	for _, i := range c.choice {
		n += min(i, 1)
	}
	return n
}

func (c *candidate) String() string {
	var changed []string
	for k, i := range c.choice {
		if i > 0 || c.parameters[k].rate != 0 {
			changed = append(changed, c.parameters[k].Name+" "+c.parameters[k].values[i].text)
		}
	}
	if len(changed) == 0 {
		return c.model.Name
	}
	return c.model.Name + " with " + strings.Join(changed, ", ")
}

// search plays every candidate on the same seeds, so that luck favours none.
type search struct {
	Config
	// goals starts with the objective.
	goals           []goal
	tried           []*candidate
	played, planned int
}

func newSearch(t Config, goals []goal) *search {
	s := &search{Config: t, goals: goals, planned: confirmationFactor * t.Matches}
	for model := range t.Models {
		const usualSteps = 4
		start := s.start(model)
		combinations, neighbours := sizes(start.parameters)
		if combinations > mostCombinations {
			combinations = len(start.grid()) - 1 + usualSteps*neighbours
		}
		s.planned += combinations * t.Matches
	}
	return s
}

func sizes(parameters []parameter) (combinations, neighbours int) {
	combinations = 1
	for _, k := range parameters {
		combinations, neighbours = combinations*len(k.values), neighbours+len(k.values)-1
	}
	return combinations, neighbours
}

func (s *search) parametersOf(model int) (parameters []parameter) {
	for _, setting := range describe.SettingsOf(&s.Models[model], s.Scenario) {
		own := s.Scenario.Netcode.Get(setting)
		setting.Default = own
		written, _ := scenario.DescribeSetting(setting)
		k := parameter{Setting: setting, values: []parameterValue{{written, own}}}
		for _, text := range setting.Search {
			// The scenario may rule a value out, as a slow tick rate does a snapshot rate.
			changed, err := s.Scenario.With(s.Catalog, scenario.Override{Path: "netcode." + setting.Name, Value: text})
			if err == nil && changed.Netcode.Get(setting) != own && !slices.Contains(s.Held, setting.Name) {
				k.values = append(k.values, parameterValue{text, changed.Netcode.Get(setting)})
			}
		}
		heldAtAuto := own.Auto && slices.Contains(s.Held, setting.Name)
		if s.inFrames() && (setting.Name == inputDelay || setting.Name == window) && setting.Kind == game.TimeSetting && !heldAtAuto {
			k = s.frameParameter(k)
		}
		if len(setting.Search) > 0 {
			parameters = append(parameters, k)
		}
	}
	return parameters
}

// start is a model with the scenario's settings.
func (s *search) start(model int) *candidate {
	parameters := s.parametersOf(model)
	return &candidate{model: &s.Models[model], parameters: parameters, choice: make([]int, len(parameters))}
}

// explore tries all of a model's combinations if they are few. Otherwise it starts from
// the best of the grid, and takes the best single change for as long as one helps.
func (s *search) explore(ctx context.Context, model int) error {
	best := s.start(model)
	parameters := best.parameters
	if combinations, _ := sizes(parameters); combinations <= mostCombinations {
		all := []*candidate{best}
		for k := range parameters {
			for _, c := range all {
				all = append(all, c.neighbours(k)...)
			}
		}
		all, err := s.try(ctx, all)
		if err != nil {
			return err
		}
		return s.refine(ctx, slices.MinFunc(all, s.compare))
	}
	grid, err := s.try(ctx, best.grid())
	if err != nil {
		return err
	}
	best = slices.MinFunc(grid, s.compare)
	for range maxSteps {
		near := []*candidate{best}
		for k := range parameters {
			near = append(near, best.neighbours(k)...)
		}
		near, err := s.try(ctx, near)
		if err != nil {
			return err
		}
		if best = slices.MinFunc(near, s.compare); best == near[0] {
			break
		}
	}
	return s.refine(ctx, best)
}

// neighbours returns the candidates that differ in one parameter.
func (c *candidate) neighbours(k int) (others []*candidate) {
	for i := range c.parameters[k].values {
		if i != c.choice[k] {
			others = append(others, c.with(k, i))
		}
	}
	return others
}

// try returns the candidates with their results, and plays only those that are new.
func (s *search) try(ctx context.Context, wanted []*candidate) (all []*candidate, err error) {
	known := len(s.tried)
	for _, c := range wanted {
		i := slices.IndexFunc(s.tried, func(old *candidate) bool { return old.model == c.model && slices.Equal(old.choice, c.choice) })
		if i < 0 {
			i, s.tried = len(s.tried), append(s.tried, c)
		}
		all = append(all, s.tried[i])
	}
	return all, s.play(ctx, s.tried[known:], s.Seed, s.Matches)
}

func (s *search) play(ctx context.Context, candidates []*candidate, firstSeed uint64, matches int) error {
	type task struct {
		*candidate
		scenario *scenario.Scenario
		seed     uint64
	}
	var tasks []task
	for _, c := range candidates {
		var overrides []scenario.Override
		for k, i := range c.choice {
			overrides = append(overrides, scenario.Override{Path: "netcode." + c.parameters[k].Name, Value: c.parameters[k].values[i].text})
		}
		tuned, err := s.Scenario.With(s.Catalog, overrides...)
		if err != nil {
			return err
		}
		for _, g := range s.goals {
			c.samples = append(c.samples, make([]stats.Sample, len(g.seats)))
		}
		c.scores = make([][]float64, len(s.goals[0].seats))
		for match := range matches {
			tasks = append(tasks, task{c, tuned, firstSeed + uint64(match)})
		}
	}
	s.planned = max(s.planned, s.played+len(tasks)+confirmationFactor*s.Matches)
	play := func(t task) measure.Result { return sweep.Play(t.scenario, *t.model, t.seed) }
	for t, result := range workers.InOrder(slices.Values(tasks), workers.For(s.Jobs), play) {
		if ctx.Err() != nil {
			return fmt.Errorf("the search was %w", workers.ErrStopped)
		}
		t.add(s.goals, s.Scenario.Game, &result)
		if s.played++; s.Progress != nil {
			s.Progress(s.played, s.planned)
		}
	}
	return nil
}

func (c *candidate) add(goals []goal, played *game.Game, result *measure.Result) {
	if c.failure = cmp.Or(c.failure, describe.Failure(result)); c.failure != "" {
		return
	}
	for i, g := range goals {
		for j, seat := range g.seats {
			value, measured := result.Figure(seat, g.figure)
			if !measured || !sweep.Means(played, result, g.figure) {
				value = math.NaN()
			}
			if c.samples[i][j].Add(value); i == 0 {
				c.scores[j] = append(c.scores[j], value)
			}
		}
	}
}
