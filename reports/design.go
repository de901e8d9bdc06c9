package reports

import (
	"errors"
	"fmt"
	"iter"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/synclab-dev/synclab/internal/scenario"
)

const (
	maxAxes = 2
	// These limits keep a slip of the finger from filling memory or overflowing a count.
	maxPoints  = 10_000
	maxMatches = 1_000_000_000
)

// design is which matches a sweep holds. It follows from sweep.json alone, so a
// report needs none of the files that the sweep read.
type design struct {
	manifest
	scenario *scenario.Scenario
	catalog  scenario.Catalog
	axes     []scenario.Axis
	// points lists every combination of the axes' values, with the last axis changing fastest.
	points [][]scenario.AxisValue
}

func newDesign(m manifest, s *scenario.Scenario, c scenario.Catalog) (*design, error) {
	if err := m.check(); err != nil {
		return nil, err
	}
	d := &design{manifest: m, scenario: s, catalog: c, points: [][]scenario.AxisValue{nil}}
	for _, stored := range m.Axes {
		axis := scenario.Axis{Path: stored.Path, Unit: stored.Unit}
		short := shortLabels(stored.Labels)
		for i, label := range stored.Labels {
			number, err := strconv.ParseFloat(label, 64)
			value := scenario.AxisValue{Text: stored.Values[i], Label: short[i]}
			if err == nil && isFinite(number) {
				value.Number, value.Numeric = number, true
			}
			axis.Values = append(axis.Values, value)
		}
		var longer [][]scenario.AxisValue
		for _, point := range d.points {
			for _, value := range axis.Values {
				longer = append(longer, append(slices.Clone(point), value))
			}
		}
		d.axes, d.points = append(d.axes, axis), longer
	}
	return d, nil
}

// shortLabels fits an axis's labels to a figure, as far as they can still be told apart.
func shortLabels(labels []string) []string {
	for _, shorten := range []func(string) string{filepath.Base, shortName} {
		var shorter []string
		for _, label := range labels {
			shorter = append(shorter, shorten(label))
		}
		if len(slices.Compact(slices.Sorted(slices.Values(shorter)))) == len(labels) {
			labels = shorter
		}
	}
	return labels
}

func (m manifest) check() error {
	switch {
	case len(m.Models) == 0:
		return errors.New("a sweep needs a model: give --model NAME")
	case len(m.Axes) > maxAxes:
		return fmt.Errorf("--vary is given %d times: a sweep has at most %d axes, so fix the others with --set", len(m.Axes), maxAxes)
	case len(m.Axes) == 2 && m.Axes[0].Path == m.Axes[1].Path:
		return fmt.Errorf("--vary names %s twice: list all its values in one --vary", plain(m.Axes[0].Path))
	case !m.Shard.isValid():
		return badShard(m.Shard.String())
	}
	for _, saved := range m.Traces {
		if err := saved.check(); err != nil {
			return err
		}
	}
	points := 1
	for _, axis := range m.Axes {
		if len(axis.Labels) != len(axis.Values) {
			return fmt.Errorf("the axis %s needs one label for each value", plain(axis.Path))
		}
		points *= len(axis.Values)
	}
	if points < 1 || points > maxPoints {
		return fmt.Errorf("--vary gives %d points: choose steps that give from 1 to %d", points, maxPoints)
	}
	if most := maxMatches / points / len(m.Models); m.Seeds.Count < 1 || m.Seeds.Count > most {
		return fmt.Errorf("--matches is %d: give a number from 1 to %d, as a sweep holds at most %d matches in all", m.Seeds.Count, most, maxMatches)
	}
	return nil
}

// cell is one model at one point. Both are indexes.
type cell struct{ model, point int }

// trial is one match of a sweep. Its round counts the seeds from 0.
type trial struct {
	cell
	round int
}

func (d *design) seed(t trial) uint64 { return d.Seeds.First + uint64(t.round) }

func (d *design) cells() int { return len(d.points) * len(d.Models) }

func (d *design) cellIndex(c cell) int { return c.point*len(d.Models) + c.model }

// trials yields a shard's matches in the order of the rows. It goes a seed at a
// time, so that matches can be paired by seed in constant memory.
func (d *design) trials(part shard) iter.Seq[trial] {
	return func(yield func(trial) bool) {
		for round := range d.Seeds.Count {
			for i := range d.cells() {
				t := trial{cell{i % len(d.Models), i / len(d.Models)}, round}
				if d.shardOf(t, part.Count) == part && !yield(t) {
					return
				}
			}
		}
	}
}

// shardOf moves on by one with each seed, so that no shard gets all of a slow model.
func (d *design) shardOf(t trial, count int) shard {
	return shard{(t.round+d.cellIndex(t.cell))%count + 1, count}
}

// size counts a shard's matches without walking through them.
func (d *design) size(part shard) (matches int) {
	for i := range d.cells() {
		firstRound := (part.Index - 1 - i%part.Count + part.Count) % part.Count
		matches += (d.Seeds.Count - firstRound + part.Count - 1) / part.Count
	}
	return matches
}

func (d *design) overrides(point int) (all []scenario.Override) {
	for a, value := range d.points[point] {
		path := d.axes[a].Path
		all = append(all, scenario.Override{Path: path, Value: value.Text, Origin: "--vary " + path + "=" + value.Text})
	}
	return all
}

func (d *design) duration(point int) time.Duration {
	for a, value := range d.points[point] {
		if d.axes[a].Path == "duration" {
			return time.Duration(value.Number * float64(time.Millisecond))
		}
	}
	return d.scenario.Duration
}

// owner returns the seat of the player whose value a path names, or -1, and the rest of the path.
func (d *design) owner(path string) (owner int, rest string) {
	owner, rest = -1, path
	for seat, player := range d.scenario.Players {
		for _, prefix := range []string{player.Name + ".", fmt.Sprintf("players.%d.", seat+1)} {
			// The longest name wins, as one may hold a dot.
			if after, found := strings.CutPrefix(path, prefix); found && len(after) < len(rest) {
				owner, rest = seat, after
			}
		}
	}
	return owner, rest
}

// focus returns the seat that the headlines are about: the first player whose value
// is varied, or else the one with the highest ping.
func (d *design) focus() (slowest int) {
	for _, axis := range d.axes {
		if owner, _ := d.owner(axis.Path); owner >= 0 {
			return owner
		}
	}
	players := d.scenario.Players
	for seat, player := range players {
		if player.Link.Ping > players[slowest].Link.Ping {
			slowest = seat
		}
	}
	return slowest
}

// fixedLinks describes the links that no axis can change, without which a ping means little.
func (d *design) fixedLinks() string {
	var fixed []scenario.Player
	for seat, player := range d.scenario.Players {
		changesLink := func(axis scenario.Axis) bool {
			owner, rest := d.owner(axis.Path)
			rest, ofAll := strings.CutPrefix(rest, "all.")
			key, _, _ := strings.Cut(rest, ".")
			return key == "players" || (owner == seat || ofAll) && !slices.Contains([]string{"bot", "clock", "cheat", "script", "start"}, key)
		}
		if !slices.ContainsFunc(d.axes, changesLink) {
			fixed = append(fixed, player)
		}
	}
	return inALine(describeLinks(fixed))
}
