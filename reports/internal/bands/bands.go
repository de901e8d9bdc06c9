// Package bands sorts the players of a large match by ping, so that a table or a figure has a few groups
// where a small match has each player.
package bands

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/reports/internal/format"
)

const (
	// MostListed is the most players that tables and figures list one by one.
	MostListed = 16
	// MostShown is the most that a user may name. With the bands, each still has a colour of its own.
	MostShown = 4
	mostBands = 4
)

// Needed reports whether the players are too many to list.
func Needed(s *scenario.Scenario) bool { return len(s.Players) > MostListed }

// Band has the pings from Low up to High, which is left out unless it is Low.
type Band struct{ Low, High time.Duration }

// Holds reports whether a ping is in the band.
func (b Band) Holds(ping time.Duration) bool { return ping == b.Low || b.Low < ping && ping < b.High }

func (b Band) String() string {
	low := format.Decimal(format.Millis(b.Low), 1)
	if b.Low == b.High {
		return low + " ms"
	}
	return low + "–" + format.Decimal(format.Millis(b.High), 1) + " ms"
}

// Of returns the narrowest bands of one round width of which a few hold all the pings, lowest first.
// Round edges, unlike quantiles, stay where they are as players are added.
func Of(pings []time.Duration) []Band {
	pings = slices.Compact(slices.Sorted(slices.Values(pings)))
	for power := time.Millisecond; ; power *= 10 {
		for _, width := range []time.Duration{power, 2 * power, 5 * power} {
			var all []Band
			for i, ping := range pings {
				if low := ping.Truncate(width); i > 0 && pings[i-1] >= low {
					all[len(all)-1] = Band{low, low + width}
				} else {
					all = append(all, Band{ping, ping})
				}
			}
			if len(all) <= mostBands {
				return all
			}
		}
	}
}

// Pings are the players' round trips to the hub, by seat.
func Pings(s *scenario.Scenario) (pings []time.Duration) {
	for _, player := range s.Players {
		pings = append(pings, player.Link.Ping)
	}
	return pings
}

// Group is a band's players, or one who is shown singly.
type Group struct {
	Label string
	Seats []int
}

// Group finds the band's players among pings by seat.
func (b Band) Group(pings []time.Duration) Group {
	g := Group{Label: b.String()}
	for seat, ping := range pings {
		if b.Holds(ping) {
			g.Seats = append(g.Seats, seat)
		}
	}
	return g
}

// Counted is the label with the number of players.
func (g Group) Counted() string {
	return g.Label + " (" + format.Count(len(g.Seats), "player", "players") + ")"
}

// Groups has the scenario's bands, or none if its players can be listed.
func Groups(s *scenario.Scenario) (groups []Group) {
	if !Needed(s) {
		return nil
	}
	pings := Pings(s)
	for _, b := range Of(pings) {
		groups = append(groups, b.Group(pings))
	}
	return groups
}

// SeatOf is -1 if no player has the name.
func SeatOf(s *scenario.Scenario, name string) int {
	return slices.IndexFunc(s.Players, func(p scenario.Player) bool { return p.Name == name })
}

// Singles has a group for each name, which is empty if the scenario has no such player.
func Singles(s *scenario.Scenario, names []string) (groups []Group) {
	for _, name := range names {
		g := Group{Label: format.ShortName(name)}
		if seat := SeatOf(s, name); seat >= 0 {
			g.Seats = []int{seat}
		}
		groups = append(groups, g)
	}
	return groups
}

// CheckShown refuses values of --show that are too many, come twice or name nobody.
func CheckShown(s *scenario.Scenario, names []string) error {
	if len(names) > MostShown {
		return fmt.Errorf("--show names %d players: give at most %d; JSON and CSV have them all", len(names), MostShown)
	}
	for i, name := range names {
		if SeatOf(s, name) < 0 {
			return fmt.Errorf("--show: no player is named %q; there are %s", name, Who(s, Names(s)))
		} else if slices.Contains(names[:i], name) {
			return fmt.Errorf("--show names %q twice: give each player once", name)
		}
	}
	return nil
}

// Names are the players', by seat.
func Names(s *scenario.Scenario) (names []string) {
	for _, player := range s.Players {
		names = append(names, player.Name)
	}
	return names
}

// Who lists players, who are in the order of their seats. In a large match, neighbours are written as in "P1 to P40".
func Who(s *scenario.Scenario, names []string) string {
	const mostRuns, shortestRun = 4, 3
	if !Needed(s) {
		return format.List(names)
	}
	var runs []string
	for len(names) > 0 {
		if len(runs) == mostRuns {
			return format.List(append(runs, fmt.Sprint(len(names), " more")))
		}
		n := 1
		for seat := SeatOf(s, names[0]); seat >= 0 && n < len(names) && seat+n < len(s.Players) && s.Players[seat+n].Name == names[n] && stem(names[n]) == stem(names[0]); {
			n++
		}
		if n < shortestRun {
			runs, names = append(runs, names[0]), names[1:]
		} else {
			runs, names = append(runs, names[0]+" to "+names[n-1]), names[n:]
		}
	}
	return format.List(runs)
}

func stem(name string) string { return strings.TrimRight(name, "0123456789") }
