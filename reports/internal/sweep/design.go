package sweep

import (
	"errors"
	"fmt"
	"iter"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/reports/internal/describe"
	"github.com/synclab-dev/synclab/reports/internal/format"
)

// The limits of a sweep.
const (
	maxAxes = 4
	// These limits keep a slip of the finger from filling memory or overflowing a count.
	maxPoints  = 10_000
	MaxMatches = 1_000_000_000
)

// Design is which matches a sweep holds. It follows from sweep.json alone, so a
// report needs none of the files that the sweep read.
type Design struct {
	Manifest
	Scenario *scenario.Scenario
	Catalog  scenario.Catalog
	Axes     []scenario.Axis
	// Points lists every combination of the axes' values, with the last axis changing fastest.
	Points [][]scenario.AxisValue
	// metrics are those that a match's rows have.
	metrics []measure.Metric
	// rosters has one for each point.
	rosters []*scenario.Scenario
	largest *scenario.Scenario
}

// NewDesign takes the scenario whose text the manifest has.
func NewDesign(m Manifest, s *scenario.Scenario, c scenario.Catalog) (*Design, error) {
	if err := m.Check(); err != nil {
		return nil, err
	}
	d := &Design{Manifest: m, Scenario: s, Catalog: c, Points: [][]scenario.AxisValue{nil}}
	for _, stored := range m.StoredAxes {
		axis := scenario.Axis{Path: stored.Path, Unit: stored.Unit}
		short := ShortLabels(stored.Labels)
		for i, label := range stored.Labels {
			number, err := strconv.ParseFloat(label, 64)
			value := scenario.AxisValue{Text: stored.Values[i], Label: short[i]}
			if err == nil && isFinite(number) {
				value.Number, value.Numeric = number, true
			}
			axis.Values = append(axis.Values, value)
		}
		var longer [][]scenario.AxisValue
		for _, point := range d.Points {
			for _, value := range axis.Values {
				longer = append(longer, append(slices.Clone(point), value))
			}
		}
		d.Axes, d.Points = append(d.Axes, axis), longer
	}
	if err := d.makeRosters(); err != nil {
		return nil, err
	}
	rosters := d.distinctRosters()
	d.metrics, d.largest = d.playedMetrics(), rosters[len(rosters)-1]
	return d, nil
}

// ShortLabels fits an axis's labels to a figure, as far as they can still be told apart.
func ShortLabels(labels []string) []string {
	for _, shorten := range []func(string) string{filepath.Base, format.ShortName} {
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

// Check refuses a manifest that is past the limits or does not fit together.
func (m Manifest) Check() error {
	switch {
	case len(m.Models) == 0:
		return errors.New("a sweep needs a model: give --model NAME")
	case len(m.StoredAxes) > maxAxes:
		return fmt.Errorf("--vary is given %d times: a sweep has at most %d axes, so fix the others with --set", len(m.StoredAxes), maxAxes)
	}
	if err := m.Shard.Check(); err != nil {
		return err
	}
	for _, saved := range m.Traces {
		if err := saved.check(); err != nil {
			return err
		}
	}
	points := int64(1)
	for a, axis := range m.StoredAxes {
		if slices.ContainsFunc(m.StoredAxes[:a], func(earlier manifestAxis) bool { return earlier.Path == axis.Path }) {
			return fmt.Errorf("--vary names %s twice: list all its values in one --vary", format.Sanitize(axis.Path))
		}
		if len(axis.Labels) != len(axis.Values) {
			return fmt.Errorf("the axis %s needs one label for each value", format.Sanitize(axis.Path))
		}
		points *= int64(len(axis.Values))
	}
	if points < 1 || points > maxPoints {
		return fmt.Errorf("--vary gives %d points: choose steps that give from 1 to %d", points, maxPoints)
	}
	if most := MaxMatches / int(points) / len(m.Models); m.Seeds.Count < 1 || m.Seeds.Count > most {
		return fmt.Errorf("--matches is %d: give a number from 1 to %d, as a sweep holds at most %d matches in all", m.Seeds.Count, most, MaxMatches)
	}
	return nil
}

// Cell is one model at one point. Both are indexes.
type Cell struct{ Model, Point int }

// Trial is one match of a sweep. Its round counts the seeds from 0.
type Trial struct {
	Cell
	Round int
}

// SeedOf is the same for every cell of a round.
func (d *Design) SeedOf(t Trial) uint64 { return d.Seeds.First + uint64(t.Round) }

// CellCount is the number of models times the number of points.
func (d *Design) CellCount() int { return len(d.Points) * len(d.Models) }

// CellIndex is a cell's place within a round.
func (d *Design) CellIndex(c Cell) int { return c.Point*len(d.Models) + c.Model }

// Trials yields a shard's matches in the order of the rows. It goes a seed at a
// time, so that matches can be paired by seed in constant memory.
func (d *Design) Trials(part Shard) iter.Seq[Trial] {
	return func(yield func(Trial) bool) {
		for round := range d.Seeds.Count {
			for i := range d.CellCount() {
				t := Trial{Cell{i % len(d.Models), i / len(d.Models)}, round}
				if d.ShardOf(t, part.Count) == part && !yield(t) {
					return
				}
			}
		}
	}
}

// ShardOf moves on by one with each seed, so that no shard gets all of a slow model.
func (d *Design) ShardOf(t Trial, count int) Shard {
	return Shard{Index: (t.Round+d.CellIndex(t.Cell))%count + 1, Count: count}
}

// Size counts a shard's matches without walking through them.
func (d *Design) Size(part Shard) (matches int) {
	for i := range d.CellCount() {
		firstRound := (part.Index - 1 - i%part.Count + part.Count) % part.Count
		matches += (d.Seeds.Count - firstRound + part.Count - 1) / part.Count
	}
	return matches
}

func (d *Design) overrides(point int) (all []scenario.Override) {
	for a, value := range d.Points[point] {
		path := d.Axes[a].Path
		all = append(all, scenario.Override{Path: path, Value: value.Text, Origin: "--vary " + path + "=" + value.Text})
	}
	return all
}

func (d *Design) duration(point int) time.Duration {
	for a, value := range d.Points[point] {
		if axis := d.Axes[a]; axis.Path == "duration" && axis.Unit == scenario.TickUnit {
			return d.rate(point).Span(game.Tick(value.Number))
		} else if axis.Path == "duration" {
			return time.Duration(value.Number * float64(time.Millisecond))
		}
	}
	return d.Scenario.Duration
}

func (d *Design) rate(point int) game.Rate {
	if a := slices.IndexFunc(d.Axes, func(axis scenario.Axis) bool { return axis.Path == "tick_rate" }); a >= 0 {
		return max(game.Rate(d.Points[point][a].Number), 1)
	}
	return d.Scenario.TickRate
}

// owner returns the seat of the player whose value a path names, or -1, and the rest of the path.
func (d *Design) owner(path string) (owner int, rest string) {
	if owner, rest = -1, path; countPath.MatchString(path) {
		return owner, rest
	}
	for seat, player := range d.Scenario.Players {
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
// is varied, or else the one with the highest ping. Of those who share it, one with settings of its own goes first.
func (d *Design) focus() (slowest int) {
	for _, axis := range d.Axes {
		if owner, _ := d.owner(axis.Path); owner >= 0 {
			return owner
		}
	}
	players := d.Scenario.Players
	hasOwn := func(seat int) bool { return players[seat].FrameRate != 0 || len(players[seat].Netcode) > 0 }
	for seat, player := range players {
		if over := player.Link.Ping - players[slowest].Link.Ping; over > 0 || over == 0 && hasOwn(seat) && !hasOwn(slowest) {
			slowest = seat
		}
	}
	return slowest
}

// FixedLinks describes the links that no axis can change, without which a ping means little.
func (d *Design) FixedLinks() string {
	var varied []int
	for seat := range d.largest.Links() {
		changesLink := func(axis scenario.Axis) bool {
			if seat >= len(d.largest.Players) {
				return strings.HasPrefix(axis.Path, "paths")
			}
			return d.changes(axis, d.largest.Players[seat].Name, false)
		}
		if slices.ContainsFunc(d.Axes, changesLink) {
			varied = append(varied, seat)
		}
	}
	return format.InALine(describe.Links(d.largest, varied...))
}
