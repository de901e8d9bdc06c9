package sweep

import (
	"cmp"
	"slices"

	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/reports/internal/stats"
)

// comparison is a question that is fixed before any match is seen: does a metric differ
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
func (d *Design) comparisons() (all []comparison) {
	const mostWords = 8
	for a, axis := range d.Axes {
		for model := range d.Models {
			if IsContinuous(axis) {
				low, high := Ends(axis)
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

// IsContinuous reports whether a line between the values means anything.
func IsContinuous(axis scenario.Axis) bool {
	return len(axis.Values) > 1 && !slices.ContainsFunc(axis.Values, func(v scenario.AxisValue) bool { return !v.Numeric })
}

// Ends returns the indexes of the lowest and highest value.
func Ends(axis scenario.Axis) (low, high int) {
	order := Ascending(axis)
	return order[0], order[len(order)-1]
}

// Ascending returns the values' indexes, by size if they are all numbers.
func Ascending(axis scenario.Axis) (order []int) {
	for i := range axis.Values {
		order = append(order, i)
	}
	if IsContinuous(axis) {
		slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(axis.Values[a].Number, axis.Values[b].Number) })
	}
	return order
}

// KeyPoint is where models are compared: at the far end of the first axis and the start
// of the others, which for two pings is where they differ most.
func (d *Design) KeyPoint() (point int) {
	for a, axis := range d.Axes {
		value, far := Ends(axis)
		if a == 0 {
			value = far
		}
		point += value * d.stride(a)
	}
	return point
}

// side returns the indexes of the cells on one side of a comparison: along an axis,
// those at every value of the others.
func (d *Design) side(c comparison, index int) (cells []int) {
	if c.axis == betweenModels {
		return []int{d.CellIndex(Cell{index, d.KeyPoint()})}
	}
	for point, values := range d.Points {
		if values[c.axis] == d.Axes[c.axis].Values[index] {
			cells = append(cells, d.CellIndex(Cell{c.model, point}))
		}
	}
	return cells
}

// Contrast answers a comparison from matches paired by seed, which takes out the luck
// that they share. A seed counts only if it measured every cell of both sides.
type Contrast struct {
	comparison
	fromCells, toCells []int
	stats.Paired
}

// MetricTotals is the running totals of one metric.
type MetricTotals struct {
	Metric
	// column is the metric's place among a row's figures, or -1.
	column int
	cells  []stats.Sample
	// round has each cell's value with the current seed.
	round     []float64
	Contrasts []Contrast
}

func newMetricTotals(d *Design, g Metric, column int, comparisons []comparison) *MetricTotals {
	t := &MetricTotals{Metric: g, column: column, cells: make([]stats.Sample, d.CellCount()), round: make([]float64, d.CellCount())}
	for _, c := range comparisons {
		t.Contrasts = append(t.Contrasts, Contrast{comparison: c, fromCells: d.side(c, c.from), toCells: d.side(c, c.to)})
	}
	return t
}

// Add takes the cells in order, and pairs them when a seed's last one arrives.
func (t *MetricTotals) Add(cellIndex int, value float64) {
	t.cells[cellIndex].Add(value)
	t.round[cellIndex] = value
	if cellIndex < len(t.round)-1 {
		return
	}
	for i := range t.Contrasts {
		c := &t.Contrasts[i]
		c.Add(t.meanOf(c.fromCells), t.meanOf(c.toCells))
	}
}

func (t *MetricTotals) meanOf(cells []int) (sum float64) {
	for _, i := range cells {
		sum += t.round[i]
	}
	return sum / float64(len(cells))
}

func (t *MetricTotals) isZero() bool {
	return !slices.ContainsFunc(t.cells, func(s stats.Sample) bool { return !s.IsZero() })
}
