package compare

import (
	"math"
	"slices"
	"time"

	"github.com/synclab-dev/synclab/reports/internal/bands"
	"github.com/synclab-dev/synclab/reports/internal/limit"
	"github.com/synclab-dev/synclab/reports/internal/sweep"
)

// subject is a player, or a group whose mean is compared. Seats are those in A and in B.
type subject struct {
	name    string
	seats   [2][]int
	isGroup bool
}

const everyone = "all"

func (p *pairing) usesBands() bool { return p.a.UsesBands() || p.b.UsesBands() }

// subjectsAt has a point's players, and in a large match all of them together and each band of ping.
func (p *pairing) subjectsAt(point pair) (all []subject) {
	inA, inB := bands.Names(p.a.Roster(point.a)), bands.Names(p.b.Roster(point.b))
	players := pairPlayers(inA, inB)
	for _, player := range players {
		all = append(all, subject{name: inB[player.b], seats: [2][]int{{player.a}, {player.b}}})
	}
	if !p.usesBands() {
		return all
	}
	pings := [2][]time.Duration{p.a.Pings(point.a), p.b.Pings(point.b)}
	// The same players stay in the same band, even if it is their pings that B changes.
	if len(players) == len(inA) && len(players) == len(inB) {
		for _, player := range players {
			pings[1][player.b] = pings[0][player.a]
		}
	}
	group := func(name string, b bands.Band) {
		if seats := [2][]int{b.Group(pings[0]).Seats, b.Group(pings[1]).Seats}; len(seats[0]) > 0 && len(seats[1]) > 0 {
			all = append(all, subject{name, seats, true})
		}
	}
	group(everyone, bands.Band{Low: sweep.Unbanded, High: math.MaxInt64})
	for _, b := range p.bands {
		group(b.String(), b)
	}
	return all
}

// pairPlayers goes by name. Renamed players go by their order.
func pairPlayers(inA, inB []string) []pair {
	pairs := pairByName(inA, inB)
	if len(inA) == len(inB) && len(pairs) < len(inA) {
		return inOrder(len(inA))
	}
	return pairs
}

func inOrder(n int) (pairs []pair) {
	for i := range n {
		pairs = append(pairs, pair{i, i})
	}
	return pairs
}

// meanOf is NaN if the match measured the metric for none of the players.
func meanOf(match *sweep.PlayedMatch, seats []int, column int) float64 {
	var sum, players float64
	for _, seat := range seats {
		if value := match.Figure(seat, column); !math.IsNaN(value) {
			sum, players = sum+value, players+1
		}
	}
	return sum / players
}

// isListed reports whether the table and the figure may have a difference. With bands, a player is
// there only if --show or a limit names it, or it breaks a limit.
func (r *result) isListed(d *difference) bool {
	if d.isGroup || !r.usesBands() {
		return true
	}
	return slices.Contains(r.shown, d.Player) || slices.ContainsFunc(d.limits, func(l limit.Limit) bool { return l.Seat != limit.Everyone || d.breaks(l) })
}

// figure is a metric in one of B's cells.
type figure struct {
	sweep.Cell
	metric string
}

// isNotable is true of a clear change, and of the same figure of a player who is shown.
func (r *result) isNotable(d *difference) bool {
	return d.verdict.IsClear() || !d.isGroup && slices.Contains(r.shown, d.Player) && r.changed[figure{d.Cell, d.Metric}]
}
