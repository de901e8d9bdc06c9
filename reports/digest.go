package reports

import (
	"fmt"
	"strings"

	"github.com/synclab-dev/synclab/internal/scenario"
)

// headline is a metric that the fairness figure and the printed summary show.
type headline struct {
	metric, title, meaning, unit string
	// scale turns the metric into that unit.
	scale float64
}

var headlines = []headline{
	{"damage_share", "Damage share", "share of all damage dealt", "%", 100},
	{"hit_rate", "Hit rate", "throws that hit", "%", 100},
	{"response_ms.mean", "Response time", "from press to own screen", "ms", 1},
}

func (h headline) scaled(e estimate) estimate {
	return estimate{e.n, e.mean * h.scale, e.low * h.scale, e.high * h.scale}
}

// focus returns the seat that the headlines are about: the first player whose value
// is varied, or else the one with the highest ping.
func (m *summary) focus() int {
	players := m.players()
	for _, axis := range m.sweep.Axes {
		// The longest name wins, as one may hold a dot.
		owner, longest := -1, 0
		for seat, player := range players {
			for _, prefix := range []string{player.Name + ".", fmt.Sprintf("players.%d.", seat+1)} {
				if strings.HasPrefix(axis.Path, prefix) && len(prefix) > longest {
					owner, longest = seat, len(prefix)
				}
			}
		}
		if owner >= 0 {
			return owner
		}
	}
	slowest := 0
	for seat, player := range players {
		if player.Link.Ping > players[slowest].Link.Ping {
			slowest = seat
		}
	}
	return slowest
}

func (m *summary) focusName() string { return shortName(m.players()[m.focus()].Name) }

func (m *summary) effort() string {
	effort := counted(m.sweep.Matches, "match", "matches") + " for each model"
	if len(m.points) > 1 {
		effort += fmt.Sprintf(" at each of %d points", len(m.points))
	}
	return effort
}

// digest is what a sweep prints: the headlines at the ends of its axes.
func (m *summary) digest() string {
	header := []string{"model"}
	for _, axis := range m.sweep.Axes {
		header = append(header, axisTitle(axis))
	}
	for _, h := range headlines {
		header = append(header, strings.ToLower(h.title)+" ("+h.unit+")")
	}
	var rows [][]string
	for model := range m.sweep.Models {
		name := m.sweep.Models[model].Name
		for point := range m.points {
			if m.isCorner(point) {
				rows = append(rows, append([]string{name}, m.digestCells(model, point)...))
				name = ""
			}
		}
	}
	caption := m.focusName() + "'s means"
	if m.sweep.Matches > 1 {
		caption += " and 95% intervals"
	}
	if len(rows) < len(m.sweep.Models)*len(m.points) {
		caption += ", at the first and last values"
	}
	return paragraph("", fmt.Sprintf("%s: %s. %s:", m.sweep.Scenario.Name, m.effort(), caption)) +
		"\n" + grid(1, header, rows) + "\n" +
		fmt.Sprintf("Wrote to %s: %s\n", plain(m.sweep.Dir), strings.Join(sweepFiles, ", "))
}

// isCorner reports whether a point is at an end of each axis. A short list has no middle to skip.
func (m *summary) isCorner(point int) bool {
	const shortList = 4
	for a, value := range m.points[point].values {
		values := m.sweep.Axes[a].Values
		if len(m.points) > shortList && value != values[0] && value != values[len(values)-1] {
			return false
		}
	}
	return true
}

func (m *summary) digestCells(model, point int) []string {
	var cells []string
	for _, value := range m.points[point].values {
		cells = append(cells, valueLabel(value))
	}
	for _, h := range headlines {
		switch e := h.scaled(m.estimate(subject{model, point, m.focus()}, h.metric)); e.n {
		case 0:
			cells = append(cells, absent)
		case 1:
			cells = append(cells, brief(e.mean))
		default:
			cells = append(cells, fmt.Sprintf("%s (%s to %s)", brief(e.mean), brief(e.low), brief(e.high)))
		}
	}
	return cells
}

func valueLabel(value scenario.AxisValue) string { return shortName(value.Label) }

func axisTitle(axis scenario.Axis) string {
	if axis.Unit == "" {
		return plain(axis.Path)
	}
	return plain(axis.Path) + " (" + axis.Unit + ")"
}
