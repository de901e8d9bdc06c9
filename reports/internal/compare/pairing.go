package compare

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/synclab-dev/synclab/reports/internal/format"
	"github.com/synclab-dev/synclab/reports/internal/stats"
	"github.com/synclab-dev/synclab/reports/internal/sweep"
)

// pair is an index into one of A's lists, and that of the same thing in B's.
type pair struct{ a, b int }

// pairing is the running totals of all that A and B have in common.
type pairing struct {
	a, b                             *source
	models, points, players, metrics []pair
	// totals goes by model, point, player and metric, in that order.
	totals []total
	// sameSeeds counts the pairs of rounds that had one seed, and otherSeeds the rest.
	sameSeeds, otherSeeds int
	// leftOut names what only one side has.
	leftOut []string
	// dropped names the models and points that A has and B lacks, which a limit cannot then vouch for.
	dropped []string
}

type total struct {
	stats.Paired
	// inA and inB are set if any match of that side measured it.
	inA, inB bool
}

func newPairing(a, b *source) (*pairing, error) {
	p := &pairing{a: a, b: b}
	if !slices.Equal(axisNames(a), axisNames(b)) {
		return nil, fmt.Errorf("%s varies %s, and %s varies %s: compare sweeps with the same axes",
			a.name, cmp.Or(format.List(axisNames(a)), "nothing"), b.name, cmp.Or(format.List(axisNames(b)), "nothing"))
	}
	for _, list := range []struct {
		what  string
		pairs *[]pair
		names func(*source) []string
	}{
		{"model", &p.models, func(s *source) []string { return s.Models }},
		{"point", &p.points, pointNames},
		{"player", &p.players, playerNames},
		{"metric", &p.metrics, func(s *source) []string { return s.Metrics }},
	} {
		inA, inB := list.names(a), list.names(b)
		*list.pairs = pairByName(inA, inB)
		// Renamed players go by their order, and two sides of one model each can only mean each other.
		if len(inA) == len(inB) && (list.what == "player" && len(p.players) < len(inA) || list.what == "model" && len(inA) == 1) {
			*list.pairs = nil
			for i := range inA {
				*list.pairs = append(*list.pairs, pair{i, i})
			}
		}
		if len(*list.pairs) == 0 {
			return nil, fmt.Errorf("%s and %s have no %s in common: the first has %s, and the second %s", a.name, b.name, list.what, aFew(inA), aFew(inB))
		}
		if lone := unpaired(inA, inB, *list.pairs); len(lone) > 0 {
			p.leftOut = append(p.leftOut, fmt.Sprintf("%s (%s)", format.Count(len(lone), list.what, list.what+"s"), aFew(lone)))
		}
		for i, name := range inA {
			if (list.what == "model" || list.what == "point") && !slices.ContainsFunc(*list.pairs, func(p pair) bool { return p.a == i }) {
				p.dropped = append(p.dropped, name)
			}
		}
	}
	p.totals = make([]total, len(p.models)*len(p.points)*len(p.players)*len(p.metrics))
	return p, nil
}

func axisNames(s *source) (names []string) {
	for _, axis := range s.Axes {
		names = append(names, axis.Path)
	}
	slices.Sort(names)
	return names
}

// pointNames do not depend on the order of the axes.
func pointNames(s *source) (names []string) {
	for _, values := range s.Points {
		var parts []string
		for a, value := range values {
			if !value.Numeric {
				value.Label = value.Text
			}
			parts = append(parts, s.Axes[a].Path+"="+sweep.ValueWithUnit(s.Axes[a], value))
		}
		slices.Sort(parts)
		names = append(names, strings.Join(parts, " "))
	}
	return names
}

func playerNames(s *source) (names []string) {
	for _, player := range s.Scenario.Players {
		names = append(names, player.Name)
	}
	return names
}

// pairByName keeps the order of B.
func pairByName(inA, inB []string) (pairs []pair) {
	places := map[string]int{}
	for i, name := range inA {
		places[name] = i
	}
	for j, name := range inB {
		if i, found := places[name]; found {
			pairs = append(pairs, pair{i, j})
		}
	}
	return pairs
}

func unpaired(inA, inB []string, pairs []pair) []string {
	all := slices.Concat(inA, inB)
	for _, p := range pairs {
		all[p.a], all[len(inA)+p.b] = "", ""
	}
	return slices.DeleteFunc(all, func(name string) bool { return name == "" })
}

func aFew(names []string) string {
	const most = 4
	if len(names) > most {
		names = append(names[:most-1:most-1], fmt.Sprintf("%d more", len(names)-most+1))
	}
	return format.List(names)
}

func (p *pairing) metricNames() (names []string) {
	for _, metric := range p.metrics {
		names = append(names, p.b.Metrics[metric.b])
	}
	return names
}

// addAll pairs the seeds that both sides have, and then the others in order. No seed is in
// two pairs, so the pairs are independent either way. It calls tell after each.
func (p *pairing) addAll(tell func()) (err error) {
	shared := func(seed uint64) bool { return p.a.hasSeed(seed) && p.b.hasSeed(seed) }
	if p.sameSeeds, err = p.addRounds(shared, tell); err == nil && p.sameSeeds < min(p.a.Seeds.Count, p.b.Seeds.Count) {
		p.otherSeeds, err = p.addRounds(func(seed uint64) bool { return !shared(seed) }, tell)
	}
	return err
}

// addRounds goes to the end of both sides, as only then is a folder known to be whole.
func (p *pairing) addRounds(wanted func(seed uint64) bool, tell func()) (pairs int, err error) {
	nextB, stop := iter.Pull(p.b.rounds(wanted, &err))
	defer stop()
	for a := range p.a.rounds(wanted, &err) {
		b, found := nextB()
		if err != nil {
			break
		} else if found {
			p.add(a, b)
			pairs++
			tell()
		}
	}
	for more := true; more && err == nil; {
		_, more = nextB()
	}
	return pairs, err
}

// cells yields each pair of cells, with its totals by player and metric.
func (p *pairing) cells() iter.Seq2[[2]sweep.Cell, []total] {
	return func(yield func([2]sweep.Cell, []total) bool) {
		rest, size := p.totals, len(p.players)*len(p.metrics)
		for _, model := range p.models {
			for _, point := range p.points {
				if !yield([2]sweep.Cell{{Model: model.a, Point: point.a}, {Model: model.b, Point: point.b}}, rest[:size]) {
					return
				}
				rest = rest[size:]
			}
		}
	}
}

func (p *pairing) add(roundA, roundB []sweep.PlayedMatch) {
	for cells, totals := range p.cells() {
		a, b := &roundA[p.a.CellIndex(cells[0])], &roundB[p.b.CellIndex(cells[1])]
		if soundA, soundB := p.a.isSound(a), p.b.isSound(b); !soundA || !soundB {
			continue
		}
		for i := range totals {
			t, player, metric := &totals[i], p.players[i/len(p.metrics)], p.metrics[i%len(p.metrics)]
			before, after := a.Figure(player.a, metric.a), b.Figure(player.b, metric.b)
			t.Add(before, after)
			t.inA, t.inB = t.inA || !math.IsNaN(before), t.inB || !math.IsNaN(after)
		}
	}
}
