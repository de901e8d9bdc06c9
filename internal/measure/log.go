package measure

import (
	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/match"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netcode"
)

// Log is every press of a match, and every confirmed hit by a player. It goes by seat.
type Log struct {
	Presses []LoggedPress
	Hits    []ConfirmedEvent
}

// LoggedPress follows any command as an Attack does. Of the Screens it has only its player's own.
type LoggedPress struct {
	Attack
	Own Sighting
}

// RunLogged is [Run] with a log, whose presses are in no set order.
func RunLogged(s *scenario.Scenario, model netcode.Model, seed uint64) (Result, Log) {
	o := newObserver(s, false)
	o.log = new(Log)
	result := o.result(model.Name, match.Run(s, model, seed, o))
	for _, p := range o.log.Presses {
		result.Players[p.Attacker].Presses++
	}
	result.addPeek(s, model, seed)
	return result, *o.log
}

func (l *Log) addPress(p *press) {
	logged := LoggedPress{p.Attack, Sighting{Struck: game.Nobody}}
	if len(p.Screens) > 0 {
		logged.Own = p.Screens[p.Attacker]
	}
	for _, s := range p.shown {
		if s.screen == p.Attacker {
			logged.Own.Seen, logged.Own.At = true, s.at
		}
	}
	logged.Screens = nil
	l.Presses = append(l.Presses, logged)
}
