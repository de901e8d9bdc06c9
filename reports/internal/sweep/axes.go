package sweep

import (
	"slices"
	"strings"

	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/reports/internal/format"
)

// TwoAxes lays the points out flat. A missing axis has a single, nameless value, and the
// second of more than two has a value for each combination of all but the first.
func (d *Design) TwoAxes() (first, second scenario.Axis) {
	none := scenario.Axis{Values: []scenario.AxisValue{{}}}
	axes := append(slices.Clone(d.Axes), none, none)
	if len(d.Axes) <= 2 {
		return axes[0], axes[1]
	}
	second.Path = strings.Join(d.variedPaths()[1:], ", ")
	for _, point := range d.Points[:d.stride(0)] {
		var labels []string
		for a := 1; a < len(point); a++ {
			labels = append(labels, ValueWithUnit(d.Axes[a], point[a]))
		}
		second.Values = append(second.Values, scenario.AxisValue{Label: strings.Join(labels, ", ")})
	}
	return axes[0], second
}

// stride is how many points lie from one value of an axis to its next.
func (d *Design) stride(a int) int {
	points := 1
	for _, later := range d.Axes[a+1:] {
		points *= len(later.Values)
	}
	return points
}

// Lines has, for each combination of the other axes, the points at each value of axis a.
func (d *Design) Lines(a int) (lines [][]int) {
	stride, values := d.stride(a), len(d.Axes[a].Values)
	for start := range d.Points {
		if start/stride%values == 0 {
			line := make([]int, values)
			for i := range line {
				line[i] = start + i*stride
			}
			lines = append(lines, line)
		}
	}
	return lines
}

// DescribePoint gives the value of each axis but those that are left out.
func (d *Design) DescribePoint(point int, leftOut ...int) string {
	var parts []string
	for a, value := range d.Points[point] {
		if !slices.Contains(leftOut, a) {
			parts = append(parts, format.Sanitize(d.Axes[a].Path)+" = "+ValueWithUnit(d.Axes[a], value))
		}
	}
	return format.List(parts)
}

// DescribeCell is how a message names a model at a point.
func (d *Design) DescribeCell(c Cell) string {
	if len(d.Axes) == 0 {
		return "under " + d.Models[c.Model]
	}
	return "under " + d.Models[c.Model] + " at " + d.DescribePoint(c.Point)
}
