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
	for seat := game.Seat(len(s.Players)) - 1; seat >= 0 && len(s.Players) > 2; seat-- {
		add(func(s *scenario.Scenario) { removeBody(s, seat) })
	}
	if len(s.Monsters) > 0 {
		add(func(s *scenario.Scenario) { removeBody(s, game.Seat(len(s.Players))) })
	}
	for seat := range s.Players {
		add(playerCuts(seat, len(s.Players[seat].Script))...)
	}
	for i := range s.Paths {
		add(func(s *scenario.Scenario) { s.Paths = slices.Delete(s.Paths, i, i+1) })
	}
	for i := range s.Faults {
		add(func(s *scenario.Scenario) { s.Faults = slices.Delete(s.Faults, i, i+1) })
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
	add(func(p *scenario.Player) { p.Link = scenario.Link{} })
	add(func(p *scenario.Player) { p.Link.Traits = scenario.Traits{} })
	add(func(p *scenario.Player) { p.Link.Loss = 0 })
	add(func(p *scenario.Player) { p.Link.Jitter = 0 })
	add(func(p *scenario.Player) { p.Clock = scenario.Clock{} })
	add(func(p *scenario.Player) { p.Cheat = scenario.Cheat{} })
	add(func(p *scenario.Player) { p.Netcode, p.FrameRate = nil, 0 })
	add(func(p *scenario.Player) { p.Bot = nil })
	add(func(p *scenario.Player) { p.Joins = 0 })
	add(func(p *scenario.Player) { p.Leaves = 0 })
	return all
}

// removeBody takes out a player or the first monster, and all that names it.
func removeBody(s *scenario.Scenario, gone game.Seat) {
	if int(gone) < len(s.Players) {
		s.Players = slices.Delete(s.Players, int(gone), int(gone)+1)
		s.Faults = slices.DeleteFunc(s.Faults, func(f scenario.Fault) bool { return f.Node == gone })
		s.Paths = slices.DeleteFunc(s.Paths, func(p scenario.Path) bool { return slices.Contains(p.Between[:], gone) })
	} else {
		s.Monsters = s.Monsters[1:]
	}
	closeUp := func(seat *game.Seat) {
		if *seat > gone {
			*seat--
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
		script := slices.DeleteFunc(s.Players[i].Script, func(p scenario.Press) bool { return p.Aim == gone })
		for j := range script {
			closeUp(&script[j].Aim)
		}
		s.Players[i].Script = script
	}
	s.Expect, s.Peek = nil, nil
}
