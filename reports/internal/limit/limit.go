// Package limit reads the bounds that a sweep or a comparison must keep.
package limit

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/reports/internal/format"
	"github.com/synclab-dev/synclab/reports/internal/stats"
)

// Figure is a metric of one player, or of each.
type Figure struct {
	// Seat is the player's place in the scenario, or [Everyone].
	Seat   int
	Metric string
}

// Everyone is the seat of a figure that names no player.
const Everyone = -1

// Covers reports whether the figure is that player's metric.
func (f Figure) Covers(seat int, metric string) bool {
	return f.Metric == metric && (f.Seat == Everyone || f.Seat == seat)
}

// Names is what a figure may name.
type Names struct {
	Scenario *scenario.Scenario
	Metrics  []string
}

// Figure reads METRIC, all.METRIC or PLAYER.METRIC.
func (n Names) Figure(name string) (Figure, error) {
	if name = strings.TrimSpace(name); slices.Contains(n.Metrics, name) {
		return Figure{Everyone, name}, nil
	}
	var players []string
	f := Figure{Everyone, strings.TrimPrefix(name, "all.")}
	for seat, player := range n.Scenario.Players {
		// The longest name wins, as one may hold a dot.
		if rest, found := strings.CutPrefix(name, player.Name+"."); found && len(rest) <= len(f.Metric) {
			f = Figure{seat, rest}
		}
		players = append(players, player.Name)
	}
	switch first, rest, _ := strings.Cut(f.Metric, "."); {
	case slices.Contains(n.Metrics, f.Metric):
		return f, nil
	case slices.Contains(n.Metrics, f.Metric+".mean"):
		return f, fmt.Errorf("%s has several figures; add .mean, .p50 or .p99", f.Metric)
	case slices.Contains(n.Metrics, rest):
		return f, scenario.Unknown("player", first, players)
	}
	return f, scenario.Unknown("metric", f.Metric, n.Metrics)
}

// Value reads an amount of a metric, in the units that a scenario's expect takes, with or without a sign.
func (n Names) Value(metric, text string) (float64, error) {
	text = strings.Replace(strings.TrimSpace(text), "−", "-", 1)
	size, negative := strings.CutPrefix(text, "-")
	value, ok := scenario.ParseFigure(metric, strings.TrimPrefix(size, "+"), n.Scenario.TickRate)
	switch {
	case !ok || value < 0:
		return 0, fmt.Errorf("%q is no value of %s; write a number, a time for a metric in ms, or a percentage for a share", text, metric)
	case value > 1 && stats.IsRate(metric) && !slices.Contains(n.Scenario.Game.Figures, metric):
		return 0, fmt.Errorf("%s runs from 0 to 1; write a percentage with its sign, as in %s%%", metric, text)
	case negative:
		return -value, nil
	}
	return value, nil
}

// Limit is a bound on a figure.
type Limit struct {
	Figure
	// Text is as the user wrote it.
	Text  string
	Bound float64
	// upper is set if values must lie below the bound, and strict if they may not equal it.
	upper, strict bool
}

// Limits reads the values of --limit.
func (n Names) Limits(texts []string) (limits []Limit, err error) {
	for _, text := range texts {
		at := strings.LastIndexAny(text, "<>")
		if at < 1 {
			return nil, fmt.Errorf("--limit %s: write a figure, < or > and a value, in quotes for the shell, as in --limit 'P2.stall_ms<100'", text)
		}
		bound, orEqual := strings.CutPrefix(text[at+1:], "=")
		l := Limit{Text: strings.TrimSpace(text), upper: text[at] == '<', strict: !orEqual}
		if l.Figure, err = n.Figure(text[:at]); err == nil {
			l.Bound, err = n.Value(l.Metric, bound)
		}
		if err != nil {
			return nil, fmt.Errorf("--limit %s: %w", text, err)
		}
		limits = append(limits, l)
	}
	return limits, nil
}

// Allows takes a value within rounding of the bound for the bound, as a mean of equal values may drift that far.
func (l Limit) Allows(value float64) bool {
	if math.Abs(value-l.Bound) < 1e-9 {
		return !l.strict
	}
	return value < l.Bound == l.upper
}

// IsSettled reports whether there is an interval, and it lies all on one side of the bound.
func (l Limit) IsSettled(e stats.Estimate) bool {
	return e.N > 1 && l.Allows(e.Low) == l.Allows(e.High)
}

// Check is what came of a limit in one place: for one model, point and player.
type Check struct {
	Limit string `json:"limit"`
	Kept  bool   `json:"kept"`
	// Settled is set if the whole interval agrees.
	Settled bool `json:"settled"`
}

// Summary has a line for each limit, under a heading.
func Summary(checks []Check) string {
	if len(checks) == 0 {
		return ""
	}
	var lines []string
	type tally struct{ all, broken, unsettled int }
	tallies, order := map[string]*tally{}, []string{}
	for _, c := range checks {
		if tallies[c.Limit] == nil {
			tallies[c.Limit], order = new(tally), append(order, c.Limit)
		}
		t := tallies[c.Limit]
		if t.all++; !c.Kept {
			t.broken++
		} else if !c.Settled {
			t.unsettled++
		}
	}
	for _, text := range order {
		switch t := tallies[text]; {
		case t.broken > 0:
			text += fmt.Sprintf(" is broken (%d of %s)", t.broken, format.Count(t.all, "check", "checks"))
		case t.unsettled > 0:
			text += fmt.Sprintf(" passes, but more matches may overturn that (%d of %s)", t.unsettled, format.Count(t.all, "check", "checks"))
		default:
			text += " is kept"
		}
		lines = append(lines, text+".")
	}
	return "\nLimits:\n" + format.Bullets(lines)
}

// ErrBroken is wrapped by the error of a sweep or a comparison that broke a limit.
var ErrBroken = errors.New("a limit is broken")

// Broken is nil if there are no breaches, and otherwise lists the first few.
func Broken(breaches []string) error {
	const most = 8
	if len(breaches) == 0 {
		return nil
	} else if rest := len(breaches) - most; rest > 0 {
		breaches = append(breaches[:most:most], fmt.Sprintf("and %d more, which --json lists", rest))
	}
	return fmt.Errorf("%w:\n%s", ErrBroken, strings.Join(breaches, "\n"))
}
