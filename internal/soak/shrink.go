package soak

import (
	"maps"
	"slices"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netcode"
)

// Shrink takes things out of a scenario for as long as it still breaks the same
// invariant. It returns the last that does, and what it breaks.
func Shrink(s *scenario.Scenario, c scenario.Catalog, model netcode.Model, seed uint64, found *Violation) (*scenario.Scenario, *Violation) {
	for shrunk := true; shrunk; {
		shrunk = false
		all, text := cuts(s), s.Text()
		for i := 0; i < len(all); i++ {
			smaller := copyOf(s)
			all[i](smaller)
			// Reading it back checks it, and gives just what the file will hold.
			smaller, err := smaller.With(c)
			if err != nil || smaller.Text() == text {
				continue
			}
			if v := Check(smaller, model, seed); v != nil && v.Invariant == found.Invariant {
				s, found, shrunk = smaller, v, true
				// The next thing to cut now stands in the same place.
				all, text, i = cuts(s), s.Text(), i-1
			}
		}
	}
	return s, found
}

func copyOf(s *scenario.Scenario) *scenario.Scenario {
	c := *s
	c.Rules, c.Paths = maps.Clone(s.Rules), slices.Clone(s.Paths)
	c.Players, c.Faults, c.Netcode = slices.Clone(s.Players), slices.Clone(s.Faults), maps.Clone(s.Netcode)
	for i := range c.Players {
		c.Players[i].Script = slices.Clone(c.Players[i].Script)
	}
	return &c
}

type cut func(*scenario.Scenario)

// cuts lists every way to make a scenario plainer, the boldest first.
func cuts(s *scenario.Scenario) (all []cut) {
	add := func(more ...cut) { all = append(all, more...) }
	for _, part := range spans(len(s.Players)) {
		if len(s.Players)-part.size >= 2 {
			add(func(s *scenario.Scenario) { removeBodies(s, part) })
		}
	}
	for _, part := range spans(len(s.Monsters)) {
		add(func(s *scenario.Scenario) { removeBodies(s, span{len(s.Players) + part.from, part.size}) })
	}
	if len(s.Players) > fewPlayers {
		add(crowdCuts(len(s.Players))...)
	} else {
		for seat := range s.Players {
			add(playerCuts(seat, len(s.Players[seat].Script))...)
		}
	}
	for i := range s.Paths {
		add(func(s *scenario.Scenario) { s.Paths = slices.Delete(s.Paths, i, i+1) })
	}
	for _, part := range spans(len(s.Faults)) {
		add(func(s *scenario.Scenario) { s.Faults = slices.Delete(s.Faults, part.from, part.from+part.size) })
	}
	for _, name := range slices.Sorted(maps.Keys(s.Netcode)) {
		add(func(s *scenario.Scenario) { delete(s.Netcode, name) })
	}
	for _, rule := range s.Game.Rules {
		if rule.Kind == game.OptionalGroup {
			add(func(s *scenario.Scenario) { s.Rules[rule.Name] = game.Value{} })
		}
	}
	add(
		func(s *scenario.Scenario) { s.Arena = s.Game.Field() },
		// A large map's starts lie outside the field.
		func(s *scenario.Scenario) {
			s.Arena = s.Game.Field()
			for i := range s.Players {
				start := &s.Players[i].Start
				start.X, start.Y = start.X%(s.Arena.High.X+1), start.Y%(s.Arena.High.Y+1)
			}
		},
		func(s *scenario.Scenario) { s.Rules = scenario.Defaults(s.Game.Rules, s.TickRate) },
		func(s *scenario.Scenario) { s.TickCost, s.Server = 0, scenario.Server{} },
		func(s *scenario.Scenario) { s.TickRate = 60 },
		func(s *scenario.Scenario) { s.FrameRate = 60 },
		func(s *scenario.Scenario) { s.Duration = (s.Duration / 2).Truncate(time.Second) },
		func(s *scenario.Scenario) { s.Duration -= time.Second },
	)
	return all
}

func playerCuts(seat, presses int) (all []cut) {
	add := func(change func(*scenario.Player)) {
		all = append(all, func(s *scenario.Scenario) { change(&s.Players[seat]) })
	}
	// A long script is cut coarsely, as a load that only many presses make would be tried press by press.
	for size := presses; size > presses/16; size /= 2 {
		for from := 0; from < presses; from += size {
			add(func(p *scenario.Player) { p.Script = slices.Delete(p.Script, from, min(from+size, presses)) })
		}
	}
	for _, change := range plainerPlayer {
		add(change)
	}
	return all
}

var plainerPlayer = []func(*scenario.Player){
	func(p *scenario.Player) { p.Link = scenario.Link{} },
	func(p *scenario.Player) { p.Link.Traits = scenario.Traits{} },
	func(p *scenario.Player) { p.Link.Loss = 0 },
	func(p *scenario.Player) { p.Link.Jitter = 0 },
	func(p *scenario.Player) { p.Clock = scenario.Clock{} },
	func(p *scenario.Player) { p.Cheat = scenario.Cheat{} },
	func(p *scenario.Player) { p.Netcode, p.FrameRate = nil, 0 },
	func(p *scenario.Player) { p.Bot = nil },
	func(p *scenario.Player) { p.Joins = 0 },
	func(p *scenario.Player) { p.Leaves = 0 },
}

// crowdCuts change all the players at once, and then each quarter. One by one, they would take thousands of slow matches.
func crowdCuts(players int) (all []cut) {
	for _, size := range []int{players, (players + 3) / 4} {
		for from := 0; from < players; from += size {
			for _, change := range append([]func(*scenario.Player){func(p *scenario.Player) { p.Script = nil }}, plainerPlayer...) {
				all = append(all, func(s *scenario.Scenario) {
					for seat := from; seat < min(from+size, players); seat++ {
						change(&s.Players[seat])
					}
				})
			}
		}
	}
	return all
}

// span is some neighbours in a list.
type span struct{ from, size int }

// spans has the parts of a list to try without, from its end. A short list has each item. A long one has all, its
// halves, their halves and so on, but only a few of each size, so that a failure that needs most of it costs few matches.
func spans(items int) (all []span) {
	const mostOfASize = 4
	if items <= fewPlayers {
		for from := items - 1; from >= 0; from-- {
			all = append(all, span{from, 1})
		}
		return all
	}
	for size := items; size > 0; size /= 2 {
		for from := items - size; from >= 0; from -= max(size, items/mostOfASize) {
			all = append(all, span{from, size})
		}
	}
	return all
}

// removeBodies takes out players or monsters, and all that names them.
func removeBodies(s *scenario.Scenario, part span) {
	first, end := game.Seat(part.from), game.Seat(part.from+part.size)
	gone := func(seat game.Seat) bool { return first <= seat && seat < end }
	if monster := part.from - len(s.Players); monster >= 0 {
		s.Monsters = slices.Delete(slices.Clone(s.Monsters), monster, monster+part.size)
	} else {
		s.Players = slices.Delete(s.Players, part.from, int(end))
		s.Faults = slices.DeleteFunc(s.Faults, func(f scenario.Fault) bool { return gone(f.Node) })
		s.Paths = slices.DeleteFunc(s.Paths, func(p scenario.Path) bool { return slices.ContainsFunc(p.Between[:], gone) })
	}
	closeUp := func(seat *game.Seat) {
		if *seat >= end {
			*seat -= end - first
		}
	}
	for i := range s.Paths {
		closeUp(&s.Paths[i].Between[0])
		closeUp(&s.Paths[i].Between[1])
	}
	for i := range s.Faults {
		closeUp(&s.Faults[i].Node)
	}
	for i := range s.Players {
		script := slices.DeleteFunc(s.Players[i].Script, func(p scenario.Press) bool { return gone(p.Aim) })
		for j := range script {
			closeUp(&script[j].Aim)
		}
		s.Players[i].Script = script
	}
	s.Expect, s.Peek = nil, nil
}
