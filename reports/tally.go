package reports

import (
	"cmp"
	"slices"

	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/reports/internal/stats"
)

// comparison is a question that is fixed before any match is seen: does a gauge differ
// between two sets of cells?
type comparison struct {
	// axis is the one whose values are compared under model, or betweenModels.
	axis, model int
	// from and to are indexes of the axis's values, or of models.
	from, to int
}

const betweenModels = -1

// comparisons sets the ends of each axis of numbers against each other, each word of
// another axis against its first, and each model against each other at the key point.
func (d *design) comparisons() (all []comparison) {
	const mostWords = 8
	for a, axis := range d.axes {
		for model := range d.Models {
			if isContinuous(axis) {
				low, high := ends(axis)
				all = append(all, comparison{a, model, low, high})
				continue
			}
			for to := 1; to < min(len(axis.Values), mostWords); to++ {
				all = append(all, comparison{a, model, 0, to})
			}
		}
	}
	for to := range d.Models {
		for from := range to {
			all = append(all, comparison{axis: betweenModels, from: from, to: to})
		}
	}
	return all
}

// isContinuous reports whether a line between the values means anything.
func isContinuous(axis scenario.Axis) bool {
	return len(axis.Values) > 1 && !slices.ContainsFunc(axis.Values, func(v scenario.AxisValue) bool { return !v.Numeric })
}

// ends returns the indexes of the lowest and highest value.
func ends(axis scenario.Axis) (low, high int) {
	order := ascending(axis)
	return order[0], order[len(order)-1]
}

// ascending returns the values' indexes, by size if they are all numbers.
func ascending(axis scenario.Axis) (order []int) {
	for i := range axis.Values {
		order = append(order, i)
	}
	if isContinuous(axis) {
		slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(axis.Values[a].Number, axis.Values[b].Number) })
	}
	return order
}

// keyPoint is where models are compared: at the far end of the first axis and the start
// of the second, which for two pings is where they differ most.
func (d *design) keyPoint() int {
	first, second := d.twoAxes()
	_, far := ends(first)
	start, _ := ends(second)
	return far*len(second.Values) + start
}

// side returns the indexes of the cells on one side of a comparison: along an axis,
// those at every value of the other.
func (d *design) side(c comparison, index int) (cells []int) {
	if c.axis == betweenModels {
		return []int{d.cellIndex(cell{index, d.keyPoint()})}
	}
	for point, values := range d.points {
		if values[c.axis] == d.axes[c.axis].Values[index] {
			cells = append(cells, d.cellIndex(cell{c.model, point}))
		}
	}
	return cells
}

// contrast answers a comparison from matches paired by seed, which takes out the luck
// that they share. A seed counts only if it measured every cell of both sides.
type contrast struct {
	comparison
	fromCells, toCells []int
	stats.Paired
}

// tally is the running totals of one gauge.
type tally struct {
	gauge
	// column is the metric's place among a row's figures, or -1.
	column int
	cells  []stats.Sample
	// round has each cell's value with the current seed.
	round     []float64
	contrasts []contrast
}

func newTally(d *design, g gauge, column int, comparisons []comparison) *tally {
	t := &tally{gauge: g, column: column, cells: make([]stats.Sample, d.cells()), round: make([]float64, d.cells())}
	for _, c := range comparisons {
		t.contrasts = append(t.contrasts, contrast{comparison: c, fromCells: d.side(c, c.from), toCells: d.side(c, c.to)})
	}
	return t
}

func (t *tally) add(cellIndex int, value float64) {
	t.cells[cellIndex].Add(value)
	t.round[cellIndex] = value
	if cellIndex < len(t.round)-1 {
		return
	}
	for i := range t.contrasts {
		c := &t.contrasts[i]
		c.Add(t.meanOf(c.fromCells), t.meanOf(c.toCells))
	}
}

func (t *tally) meanOf(cells []int) (sum float64) {
	for _, i := range cells {
		sum += t.round[i]
	}
	return sum / float64(len(cells))
}
