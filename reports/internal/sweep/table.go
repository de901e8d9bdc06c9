package sweep

import (
	"slices"

	"github.com/synclab-dev/synclab/reports/internal/format"
)

// Table has a row for each model and point, or if Shortened for each end of the axes.
type Table struct {
	Header    []string
	Rows      [][]string
	Shortened bool
}

// Table keeps only the corners if there are over mostPoints points.
func (m *Summary) Table(metrics []Metric, mostPoints int) Table {
	t := Table{Header: []string{"model"}}
	for _, axis := range m.Axes {
		t.Header = append(t.Header, AxisTitle(axis))
	}
	for _, g := range metrics {
		column := g.Column()
		if g.isGameFigure && g.Scope == MeanPlayer && !m.IsLevel() {
			column += " of the others"
		} else if g.Scope == FocusPlayer && slices.Contains(metrics, g.ofAll()) {
			column += " of " + m.FocusName()
		}
		t.Header = append(t.Header, column)
	}
	for model, name := range m.Models {
		for point, values := range m.Points {
			if len(m.Points) > mostPoints && !m.isCorner(point) {
				t.Shortened = true
				continue
			}
			row := []string{format.Sanitize(name)}
			for _, value := range values {
				row = append(row, ValueLabel(value))
			}
			for _, g := range metrics {
				row = append(row, format.WithInterval(m.Estimate(g, Cell{model, point})))
			}
			t.Rows, name = append(t.Rows, row), ""
		}
	}
	return t
}

// isCorner reports whether a point is at an end of each axis. A few names have no order, so each is an end.
func (d *Design) isCorner(point int) bool {
	for a, value := range d.Points[point] {
		const fewNames = 4
		if values := d.Axes[a].Values; (value.Numeric || len(values) > fewNames) && value != values[0] && value != values[len(values)-1] {
			return false
		}
	}
	return true
}
