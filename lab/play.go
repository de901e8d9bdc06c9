package lab

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/lab/internal/additions"
	"github.com/synclab-dev/synclab/netcode"
)

// Match says what to play, as the arguments of `synclab run` do.
type Match struct {
	// Scenario is a built-in's name or a file's path. YAML is a file's text. Give one of them.
	Scenario, YAML string
	Model          string
	// Seed is 1 if it is 0.
	Seed uint64
	// Set holds changes to the scenario, each as PATH=VALUE.
	Set []string
}

// Result is what a match measured.
type Result struct {
	// FinalHash sums up the last confirmed world.
	FinalHash string
	Warnings  []string

	measured measure.Result
}

// Play plays a match on virtual time, just as `synclab run` does. A match that fails, panics,
// desyncs or breaks its scenario's expect gives an error, and a result too. A built-in's expect
// is checked only if nothing is changed. Play may be called from several goroutines at once.
func Play(m Match, options ...Option) (*Result, error) {
	c, err := additions.Catalog(Games(), Models(), options)
	if err != nil {
		return nil, err
	}
	s, err := m.load(c)
	if err != nil {
		return nil, err
	}
	models, err := c.Pick([]string{m.Model})
	if err != nil || len(models) != 1 {
		return nil, cmp.Or(err, errors.New("a match has one model"))
	}
	seed := cmp.Or(m.Seed, 1)
	seated := s.Seated(seed)
	measured := measure.Run(seated, models[0], seed)
	checked := !slices.Contains(c.Builtins(), m.Scenario) || seed == 1 && len(m.Set) == 0
	if problems := measure.Problems(seated, &measured, checked); len(problems) > 0 {
		err = errors.New(strings.Join(problems, "\n"))
	}
	return &Result{measured.FinalHash, append(s.Unreached(), measured.Warnings...), measured.Unseated(s.Seats(seed))}, err
}

func (m Match) load(c scenario.Catalog) (*scenario.Scenario, error) {
	var overrides []scenario.Override
	for _, set := range m.Set {
		path, value, found := strings.Cut(set, "=")
		if !found {
			return nil, fmt.Errorf("%q in Set is not PATH=VALUE, as P2.ping=150 is", set)
		}
		overrides = append(overrides, scenario.Override{Path: strings.TrimSpace(path), Value: value})
	}
	switch {
	case m.Scenario == "" == (m.YAML == ""):
		return nil, errors.New("a match needs a Scenario or YAML, and not both")
	case m.YAML != "":
		return scenario.Parse("scenario", []byte(m.YAML), c, overrides...)
	}
	return scenario.Load(m.Scenario, c, overrides...)
}

// Metric returns a figure by the name that it has under a scenario's expect, such as
// "P2.damage_share", "P1.response_ms.p99", "P1.rollbacks" or "ticks". It is an error if
// the match gave none, as for the hit rate of a player who never attacked.
func (r *Result) Metric(name string) (float64, error) {
	if value, measured := r.measured.Figure(netcode.Hub, name); measured {
		return value, nil
	}
	for seat, player := range r.measured.Players {
		if figure, own := strings.CutPrefix(name, player.Name+"."); own {
			if value, measured := r.measured.Figure(game.Seat(seat), figure); measured {
				return value, nil
			}
			return 0, fmt.Errorf("the match gave %s no %s; it has %s", player.Name, figure, strings.Join(figuresOf(&player), ", "))
		}
	}
	return 0, fmt.Errorf("%q is no figure of the match, and does not start with a player's name, as P1.hits does", name)
}

func figuresOf(player *measure.Player) (names []string) {
	for _, metric := range measure.Metrics() {
		if _, measured := metric.Read(player); measured {
			names = append(names, metric.Name)
		}
	}
	return append(names, slices.Sorted(maps.Keys(player.Counters))...)
}

// RollbackDepths returns a list in which element n counts a player's rollbacks that replayed n ticks.
func (r *Result) RollbackDepths(player string) ([]int, error) {
	for _, p := range r.measured.Players {
		if p.Name == player {
			return p.RollbackDepths, nil
		}
	}
	return nil, fmt.Errorf("the match has no player %q", player)
}
