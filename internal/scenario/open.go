package scenario

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/synclab-dev/synclab/game"
)

// Opened returns the scenario for people who come and go. It has at least 16 seats if its game allows, and
// nothing that happens at a set time. A seat keeps its start, link and bot; those added take the others' links and bots in turn.
func (s *Scenario) Opened() *Scenario {
	open, starts := *s, s.spareStarts()
	open.counted = counted{monsters: s.counted.monsters}
	open.Players, open.Paths, open.Faults, open.Expect, open.Peek, open.SwapSeats = nil, nil, nil, nil, nil, false
	for seat := range min(s.mostPlayers(), max(len(s.Players), fewPlayers)) {
		like := &s.Players[seat%len(s.Players)]
		player := Player{Name: fmt.Sprint("seat ", seat+1), Start: like.Start, Link: like.Link}
		if seat >= len(s.Players) {
			player.Start = open.emptiest(starts)
		}
		// A bot that follows a script may have traits that make no sense without one.
		if len(like.Script) == 0 {
			player.Bot = like.Bot
		}
		open.Players = append(open.Players, player)
	}
	return open.cued(1)
}

// spareStarts returns tiles that the first player can walk to, or in the open field the default starts.
func (s *Scenario) spareStarts() (starts []game.Point) {
	const mostAcross = 32 // Each tile that is walled off costs a search of the map.
	starts = append(starts, s.Players[0].Start)
	for row := 0; row < s.Arena.Rows; row += 1 + s.Arena.Rows/mostAcross {
		for column := 0; column < s.Arena.Columns; column += 1 + s.Arena.Columns/mostAcross {
			centre := game.Point{X: game.Length(column) * game.TileSize, Y: game.Length(row) * game.TileSize}
			if !s.Arena.Wall(column, row) && s.Arena.Reachable(s.Players[0].Start, centre) == centre {
				starts = append(starts, centre)
			}
		}
	}
	for seat := 0; s.Arena.Rows == 0 && seat < fewPlayers; seat++ {
		starts = append(starts, defaultStart(s.Arena, seat, fewPlayers))
	}
	return starts
}

// emptiest returns the start that is furthest from every player's.
func (s *Scenario) emptiest(starts []game.Point) game.Point {
	clearance := func(start game.Point) int64 {
		var gaps []int64
		for _, player := range s.Players {
			gap := player.Start.Sub(start)
			gaps = append(gaps, gap.Dot(gap))
		}
		return slices.Min(gaps)
	}
	return slices.MaxFunc(starts, func(a, b game.Point) int { return cmp.Compare(clearance(a), clearance(b)) })
}
