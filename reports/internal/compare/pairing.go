package compare

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/synclab-dev/synclab/reports/internal/bands"
	"github.com/synclab-dev/synclab/reports/internal/format"
	"github.com/synclab-dev/synclab/reports/internal/stats"
	"github.com/synclab-dev/synclab/reports/internal/sweep"
)

// pair is an index into one of A's lists, and that of the same thing in B's.
type pair struct{ a, b int }

// pairing is the running totals of all that A and B have in common.
type pairing struct {
	a, b                    *source
	models, points, metrics []pair
	// bands are A's, or B's if A has none. subjects has those of each point.
	bands    []bands.Band
	subjects [][]subject
	// totals goes by model, point, subject and metric, in that order.
	totals []total
	// sameSeeds counts the pairs of rounds that had one seed, and otherSeeds the rest.
	sameSeeds, otherSeeds int
	// leftOut names what only one side has.
	leftOut []string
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
	var players []pair
	for _, list := range []struct {
		what  string
		pairs *[]pair
		names func(*source) []string
	}{
		{"model", &p.models, func(s *source) []string { return s.Models }},
		{"point", &p.points, pointNames},
		{"player", &players, func(s *source) []string { return bands.Names(s.Largest()) }},
		{"metric", &p.metrics, func(s *source) []string { return s.Metrics }},
	} {
		inA, inB := list.names(a), list.names(b)
		*list.pairs = pairByName(inA, inB)
		if list.what == "player" {
			players = pairPlayers(inA, inB)
		} else if list.what == "model" && len(inA) == 1 && len(inB) == 1 {
			p.models = inOrder(1) // Two sides of one model each can only mean each other.
		}
		if len(*list.pairs) == 0 {
			return nil, fmt.Errorf("%s and %s have no %s in common: the first has %s, and the second %s", a.name, b.name, list.what, aFew(inA), aFew(inB))
		}
		if lone := unpaired(inA, inB, *list.pairs); len(lone) > 0 {
			p.leftOut = append(p.leftOut, fmt.Sprintf("%s (%s)", format.Count(len(lone), list.what, list.what+"s"), aFew(lone)))
		}
	}
	if p.bands = a.Bands(); p.bands == nil && len(a.Largest().Players) != len(b.Largest().Players) {
		p.bands = b.Bands()
	}
	subjects := 0
	for i, point := range p.points {
		if i > 0 && !a.VariesPlayers() {
			p.subjects = append(p.subjects, p.subjects[0])
		} else {
			p.subjects = append(p.subjects, p.subjectsAt(point))
		}
		subjects += len(p.subjects[i])
	}
	p.totals = make([]total, len(p.models)*subjects*len(p.metrics))
	return p, nil
}

// dropped yields A's cells that B lacks.
func (p *pairing) dropped() iter.Seq[sweep.Cell] {
	paired := map[sweep.Cell]bool{}
	for c := range p.cells() {
		paired[c.a] = true
	}
	return func(yield func(sweep.Cell) bool) {
		for c := range p.a.Cells() {
			if !paired[c] && !yield(c) {
				return
			}
		}
	}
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

// cellPair is one model at one point on both sides, with its totals by subject and metric.
type cellPair struct {
	a, b     sweep.Cell
	subjects []subject
	totals   []total
}

func (p *pairing) cells() iter.Seq[cellPair] {
	return func(yield func(cellPair) bool) {
		rest := p.totals
		for _, model := range p.models {
			for i, point := range p.points {
				size := len(p.subjects[i]) * len(p.metrics)
				if !yield(cellPair{sweep.Cell{Model: model.a, Point: point.a}, sweep.Cell{Model: model.b, Point: point.b}, p.subjects[i], rest[:size]}) {
					return
				}
				rest = rest[size:]
			}
		}
	}
}

func (p *pairing) add(roundA, roundB []sweep.PlayedMatch) {
	for c := range p.cells() {
		a, b := &roundA[p.a.CellIndex(c.a)], &roundB[p.b.CellIndex(c.b)]
		if soundA, soundB := p.a.isSound(a), p.b.isSound(b); !soundA || !soundB {
			continue
		}
		for i := range c.totals {
			t, seats, metric := &c.totals[i], c.subjects[i/len(p.metrics)].seats, p.metrics[i%len(p.metrics)]
			before, after := meanOf(a, seats[0], metric.a), meanOf(b, seats[1], metric.b)
			t.Add(before, after)
			t.inA, t.inB = t.inA || !math.IsNaN(before), t.inB || !math.IsNaN(after)
		}
	}
}
