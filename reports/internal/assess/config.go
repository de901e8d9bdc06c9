// Package assess says what a population of players would meet under each model and each rule of a
// matchmaker. Its matches are a sweep with no axes, in which each seed has a pairing of its own. It touches no file.
package assess

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/internal/trace"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/reports/internal/format"
	"github.com/synclab-dev/synclab/reports/internal/sweep"
)

// The limits of an assessment.
const (
	maxMatches = 100_000
	maxTimes   = 100
	maxDelays  = 5
	longest    = 10 * time.Second
)

// Config has the fields of reports.Assess, which describes them.
type Config struct {
	Scenario                    *scenario.Scenario
	Catalog                     scenario.Catalog
	Models                      []netcode.Model
	Population                  *trace.Population
	MaxPing, MaxGap, DelayToGap string
	Fair, MaxUnfair             string
	Matches                     int
	Seed                        uint64
	Shard                       string
	Jobs                        int
	Version, Dir                string
	JSON                        bool
	Progress                    func(done, total int)
}

// Question is what is asked of the matches. It decides none of them, so it can change without any being played again.
type Question struct {
	MaxPing []Millis `json:"max_ping_ms"`
	MaxGap  []Millis `json:"max_gap_ms"`
	// Fair is the range of the slower player's expected share.
	Fair      [2]float64 `json:"fair"`
	MaxUnfair float64    `json:"max_unfair"`
}

// Millis is a time as the files have it.
type Millis float64

func millis(d time.Duration) Millis { return Millis(format.Millis(d)) }

func (m Millis) duration() time.Duration {
	return time.Duration(float64(m*1000)+0.5) * time.Microsecond
}

func (m Millis) number() string { return format.Decimal(float64(m), 3) }

func (m Millis) String() string { return m.number() + " ms" }

// Sweep is the one that plays the matches.
func (c Config) Sweep() sweep.Config {
	return sweep.Config{
		Scenario: c.Scenario, Catalog: c.Catalog, Models: c.Models, Matches: c.Matches, Seed: c.Seed,
		Shard: c.Shard, Jobs: c.Jobs, Version: c.Version, Dir: c.Dir, Progress: c.Progress,
	}
}

// NewPlan checks all that was given.
func (c Config) NewPlan() (*Plan, error) {
	switch {
	case c.Dir == "":
		return nil, errors.New("assess needs a folder for its files: give --out DIR")
	case c.Matches < 1 || c.Matches > maxMatches:
		return nil, fmt.Errorf("--matches is %d: give a number from 1 to %d, for each model", c.Matches, maxMatches)
	case c.JSON && c.Shard != "" && c.Shard != sweep.WholeSweep.String():
		return nil, errors.New("a shard has no results for --json: give that to `synclab report` when you merge them")
	}
	if err := checkScenario(c.Scenario); err != nil {
		return nil, err
	}
	pool := NewPool(c.Population)
	question, err := c.question(pool)
	if err != nil {
		return nil, err
	}
	delays, err := parseTimes("--delay-to-gap", c.DelayToGap, maxDelays, []Millis{0})
	if err != nil {
		return nil, err
	}
	d, err := c.Sweep().NewDesign()
	if err != nil {
		return nil, err
	}
	return &Plan{Design: d, Pool: pool, Stored: Manifest{
		Format: manifestFormat, Sweep: d.Manifest, Population: storedPopulation{c.Population.Reading, pool.hash()}, DelayToGap: delays, Question: question,
	}}, nil
}

func checkScenario(s *scenario.Scenario) error {
	switch {
	case len(s.Players) < 2:
		return errors.New("a pairing needs two players, and the scenario has one: add another")
	case len(s.Paths) > 0:
		return errors.New("peers on a direct path would ignore the population's pings: remove the scenario's paths, or give --set 'paths=[]'")
	}
	for _, p := range s.Players {
		if p.Link.Split || len(p.Link.Recordings()) > 0 {
			return fmt.Errorf("the link of %s has a trace or a value for one direction, so it cannot take the population's ping: give --link none, or a profile", p.Name)
		}
	}
	return nil
}

func (c Config) question(pool *Pool) (q Question, err error) {
	if q.MaxPing, err = parseTimes("--max-ping", c.MaxPing, maxTimes, pool.telling([]Millis{30, 40, 60, 80, 100, 150, 200, 300})); err != nil {
		return q, err
	}
	if q.MaxGap, err = parseTimes("--max-gap", c.MaxGap, maxTimes, []Millis{10, 20, 50}); err != nil {
		return q, err
	}
	low, high, _ := strings.Cut(cmp.Or(c.Fair, "45..55"), "..")
	if q.Fair = [2]float64{parsePercent(low), parsePercent(high)}; !q.hasFairRange() {
		return q, fmt.Errorf("--fair %s: write LOW..HIGH in percent, on either side of 50, as in 45..55", c.Fair)
	}
	if q.MaxUnfair = parsePercent(cmp.Or(c.MaxUnfair, "5")); !(0 < q.MaxUnfair && q.MaxUnfair < 1) {
		return q, fmt.Errorf("--max-unfair %s: write a percentage between 0 and 100, as in 5%%", c.MaxUnfair)
	} else if q.MaxUnfair < 0.01 && !strings.Contains(c.MaxUnfair, "%") {
		return q, fmt.Errorf("--max-unfair %s may be a fraction or a percentage: write %s%% or %s%%", c.MaxUnfair, format.Decimal(1e4*q.MaxUnfair, 6), strings.TrimSpace(c.MaxUnfair))
	}
	return q, nil
}

func (q Question) hasFairRange() bool {
	return 0 <= q.Fair[0] && q.Fair[0] < even && even < q.Fair[1] && q.Fair[1] <= 1
}

// parsePercent returns a share, or -1.
func parsePercent(text string) float64 {
	value, err := strconv.ParseFloat(strings.TrimSpace(strings.TrimSuffix(strings.TrimSpace(text), "%")), 64)
	if err != nil {
		return -1
	}
	return value / 100
}

// parseTimes reads a list in which an item may be FROM:TO:STEP, and sorts it.
func parseTimes(flag, text string, most int, usual []Millis) ([]Millis, error) {
	all, origin := []Millis{}, flag+" "+text
	switch text {
	case "":
		return append(all, usual...), nil
	case "none":
		return all, nil
	}
	for item := range strings.SplitSeq(text, ",") {
		var parts []time.Duration
		for part := range strings.SplitSeq(item, ":") {
			value, err := scenario.ParseTimeWithin(strings.TrimSpace(part), origin, 0, longest)
			if err != nil {
				return nil, err
			}
			parts = append(parts, value)
		}
		if len(parts) == 1 {
			parts = append(parts, parts[0], longest)
		}
		if len(parts) != 3 || parts[0] > parts[1] || parts[2] == 0 {
			return nil, fmt.Errorf("%s: a range is FROM:TO:STEP with the lower end first, as in 40:200:20", origin)
		}
		for value := parts[0]; value <= parts[1]; value += parts[2] {
			if all = append(all, millis(value)); len(all) > most {
				return nil, fmt.Errorf("%s: give at most %d values", origin, most)
			}
		}
	}
	slices.Sort(all)
	return slices.Compact(all), nil
}
