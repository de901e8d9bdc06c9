package tune

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/reports/internal/stats"
)

// goal is a figure that a search watches. One that names no player is that of the worst-off player.
type goal struct {
	name, figure string
	seats        []game.Seat
	// sign is 1 if more is worse, and -1 if less is.
	sign float64
	// limit is as the user wrote it, as in <120, or empty. Its bound is the worst value allowed.
	limit string
	bound float64
}

// sideEffects are shown beside the user's figures, as a search trades away whatever it is not asked about.
func (t Config) sideEffects() []string {
	names := []string{"response_ms.mean", "stall_ms", "corrections"}
	if measure.HasAttacks(t.Scenario.Game) {
		names = slices.Concat([]string{"damage_share"}, names, []string{"denied_hits", "surprise_hits"})
	} else {
		names = append(names, "damage_share") // It is shown only if the game has damage all the same.
	}
	names = append(names, t.Scenario.Game.Figures...)
	for _, name := range []string{"rollback_depth", "rollback_depth_max", "dropped_ticks"} {
		if t.inFrames() && slices.ContainsFunc(t.Models, func(m netcode.Model) bool { return slices.Contains(m.Counters, name) }) {
			names = append(names, name)
		}
	}
	return names
}

// goals lists the figure to improve, then the limits, then the side effects.
func (t Config) goals() ([]goal, error) {
	if (t.Minimize == "") == (t.Maximize == "") {
		return nil, errors.New("tune needs one figure to improve: give --minimize or --maximize, as in --minimize surprise_hits")
	}
	flag, direction := "--minimize ", "<=0"
	if t.Maximize != "" {
		flag, direction = "--maximize ", ">=0"
	}
	name := strings.TrimSpace(cmp.Or(t.Minimize, t.Maximize))
	objective, err := t.readGoal(name, direction, flag+name)
	if err != nil {
		return nil, err
	}
	objective.limit = ""
	goals := []goal{objective}
	for _, limit := range t.Limits {
		at := strings.IndexAny(limit, "<>")
		if at < 1 {
			return nil, fmt.Errorf("--limit %s: write a figure, < or > and a value, in quotes for the shell, as in --limit 'response_ms.p99<120'", limit)
		}
		g, err := t.readGoal(strings.TrimSpace(limit[:at]), strings.TrimSpace(limit[at:]), "--limit "+limit)
		if err != nil {
			return nil, err
		}
		goals = append(goals, g)
	}
	for _, name := range t.sideEffects() {
		if !slices.ContainsFunc(goals, func(g goal) bool { return g.name == name }) {
			g := goal{name: name, figure: name, sign: 1}
			if stats.IsRate(name) {
				g.sign = -1
			}
			for seat := range game.Seat(len(t.Scenario.Players)) {
				g.seats = append(g.seats, seat)
			}
			goals = append(goals, g)
		}
	}
	return goals, nil
}

// readGoal has the scenario read it as a line of expect, so that both take the same names and units.
func (t Config) readGoal(name, limit, origin string) (goal, error) {
	bare := *t.Scenario
	bare.Expect, bare.Models = nil, netcode.Names(t.Models)
	expecting := func(path string) (*scenario.Scenario, error) {
		return bare.With(t.Catalog, scenario.Override{Path: "expect.all." + path, Value: limit, Origin: origin})
	}
	g := goal{name: name, limit: limit}
	ofAnyone := !slices.ContainsFunc(bare.Players, func(p scenario.Player) bool { return strings.HasPrefix(name, p.Name+".") })
	path := name
	if ofAnyone {
		path = bare.Players[0].Name + "." + name
	}
	s, err := expecting(path)
	if err != nil {
		reworded := strings.NewReplacer("expect.all."+path+": ", "", "expect.all: ", "", "expect it under", "give --model",
			`a number, a range such as 1..5, or a bound in quotes`, "a bound")
		return g, errors.New(reworded.Replace(err.Error()))
	}
	e := s.Expect[0]
	g.figure, g.seats, g.sign, g.bound = e.Figure, []game.Seat{e.Seat}, 1, e.Max
	if math.IsInf(e.Max, 1) {
		g.sign, g.bound = -1, e.Min
	}
	if !measure.HasAttacks(bare.Game) && g.figure == "hit_rate" {
		return g, fmt.Errorf("%s: the game %s has no attacks; choose another figure", origin, bare.Game.Name)
	}
	if stats.IsRate(g.figure) && g.bound > 1 && !slices.Contains(bare.Game.Figures, g.figure) {
		return g, fmt.Errorf("%s: %s runs from 0 to 1; write a percentage with its sign, as in 45%%", origin, g.figure)
	}
	for seat := game.Seat(1); ofAnyone && int(seat) < len(bare.Players); seat++ {
		g.seats = append(g.seats, seat)
	}
	return g, nil
}

// excess is how far the mean lies beyond the limit, relative to their sizes, from 0 to 1.
func (g goal) excess(values *stats.Sample) float64 {
	switch {
	case g.limit == "":
		return 0
	case values.N() == 0:
		return 1
	case g.sign*values.Mean() <= g.sign*g.bound:
		return 0
	}
	return math.Abs(values.Mean()-g.bound) / (math.Abs(values.Mean()) + math.Abs(g.bound) + 1)
}
