package reports

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/synclab-dev/synclab/internal/scenario"
)

func (m *summary) focusName() string { return shortName(m.scenario.Players[m.focusSeat].Name) }

func (m *summary) titleOf(g gauge) string {
	if g.of == focusPlayer {
		return g.title + " of " + m.focusName()
	}
	return g.title
}

func (m *summary) question(s sheet) string {
	return strings.Replace(s.question, "PLAYER", m.focusName(), 1)
}

func (d *design) effort() string {
	effort := counted(d.Seeds.Count, "match", "matches") + " for each model"
	if len(d.points) > 1 {
		effort += fmt.Sprintf(" at each of %d points", len(d.points))
	}
	return effort
}

// digest is what a sweep prints: the headlines at the ends of its axes, and the way to the rest.
func (m *summary) digest(dir string, exhibits []exhibit) string {
	const mostPoints = 4
	headlines := m.table([]gauge{damageShare, hitRate, response}, mostPoints)
	caption := m.focusName() + "'s means"
	if m.Seeds.Count > 1 {
		caption += " and 95% intervals"
	}
	if headlines.Shortened {
		caption += ", at the first and last values"
	}
	var out strings.Builder
	out.WriteString(paragraph("", fmt.Sprintf("%s: %s. %s:", m.scenario.Name, m.effort(), caption)))
	out.WriteString("\n" + grid(1, headlines.Header, headlines.Rows) + "\n")
	if m.measured(damageShare) {
		out.WriteString(m.titleOf(damageShare) + ":\n")
		out.WriteString(bulleted(m.sentences(m.tally(damageShare))) + "\n")
	}
	out.WriteString("Played with these settings; others may give other findings:\n" + bulleted(m.playedWith()))
	fmt.Fprintf(&out, "\n%s's worst match under each model:\n", m.focusName())
	for _, r := range m.replays(dir, ordeals[0]) {
		out.WriteString("  " + r.Command + "\n")
	}
	var names []string
	for _, e := range exhibits {
		names = append(names, e.name)
	}
	fmt.Fprintf(&out, "\nThe report is %s\n", plain(filepath.Join(dir, pageFile)))
	out.WriteString(paragraph("", fmt.Sprintf("Beside it are %s, %s and, as PNG and SVG, %s.", summaryFile, matchesFile, listed(names))))
	return out.String()
}

// gaugeTable has a row for each model and point, or if Shortened for each end of the axes.
type gaugeTable struct {
	Header    []string
	Rows      [][]string
	Shortened bool
}

func (m *summary) table(gauges []gauge, mostPoints int) gaugeTable {
	t := gaugeTable{Header: []string{"model"}}
	for _, axis := range m.axes {
		t.Header = append(t.Header, axisTitle(axis))
	}
	for _, g := range gauges {
		t.Header = append(t.Header, g.column())
	}
	for model, name := range m.Models {
		for point, values := range m.points {
			if len(m.points) > mostPoints && !m.isCorner(point) {
				t.Shortened = true
				continue
			}
			row := []string{plain(name)}
			for _, value := range values {
				row = append(row, valueLabel(value))
			}
			for _, g := range gauges {
				row = append(row, withInterval(m.estimate(g, cell{model, point})))
			}
			t.Rows, name = append(t.Rows, row), ""
		}
	}
	return t
}

// isCorner reports whether a point is at an end of each axis.
func (d *design) isCorner(point int) bool {
	for a, value := range d.points[point] {
		if values := d.axes[a].Values; value != values[0] && value != values[len(values)-1] {
			return false
		}
	}
	return true
}

func valueLabel(value scenario.AxisValue) string { return plain(value.Label) }

func axisTitle(axis scenario.Axis) string {
	if axis.Unit == "" {
		return plain(axis.Path)
	}
	return plain(axis.Path + " (" + axis.Unit + ")")
}
