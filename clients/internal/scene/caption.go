package scene

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/recording"
)

// caption is the words that go with one model's panes.
type caption struct {
	// verdict, reason and story are about one throw, start to finish. The reason is
	// for someone new to netcode, and the story has the ticks and times.
	verdict, reason, story string
	// which is "latest", or "first" until that throw is pressed.
	which string
	// trouble reports a desync or a match that failed.
	trouble string
	// events are the latest confirmed ones, oldest first.
	events []string
}

func (s *Replay) caption(tape *recording.Tape, moment *recording.Moment) caption {
	const mostEvents = 12
	c, names := caption{trouble: plain(tape.Trouble)}, &s.roster.Setup
	if throw := s.toldThrow(tape.Attacks); throw != nil {
		c.verdict, c.reason, c.story = verdict(throw, names), reason(throw, names), strings.Join(throw.Tell(names), " ")
		if c.which = "latest"; throw.Pressed > s.at {
			c.which = "first"
		}
	}
	for _, ruling := range moment.Events[max(len(moment.Events)-mostEvents, 0):] {
		c.events = append(c.events, fmt.Sprintf("Tick %d: %s", ruling.Tick, describe(ruling.Event, names)))
	}
	if len(c.events) == 0 {
		c.events = []string{"No event has been confirmed yet."}
	}
	return c
}

// throwers returns whose throws are followed: those of the players on show or, if they never throw, anyone's.
func (s *Replay) throwers(throws []measure.Attack) func(game.Seat) bool {
	viewers := s.viewers()
	anyone := !slices.ContainsFunc(throws, func(t measure.Attack) bool { return slices.Contains(viewers, t.Attacker) })
	return func(seat game.Seat) bool { return anyone || slices.Contains(viewers, seat) }
}

// toldThrow picks the latest throw that is followed, or the first if none has been pressed yet.
func (s *Replay) toldThrow(throws []measure.Attack) (told *measure.Attack) {
	followed := s.throwers(throws)
	for i := range throws {
		throw := &throws[i]
		if followed(throw.Attacker) && (told == nil || throw.Pressed <= s.at) {
			told = throw
		}
	}
	return told
}

func verdict(throw *measure.Attack, roster *game.Setup) string {
	thrower := roster.Name(throw.Attacker)
	switch {
	case throw.Hit.Tick != 0:
		return thrower + " hits " + roster.Name(throw.Hit.Other)
	case throw.Answer.Tick == 0 && throw.Finished:
		return thrower + "'s throw is lost"
	case throw.Answer.Tick == 0:
		return thrower + "'s throw never acts"
	case throw.Answer.Kind == game.Refused:
		return thrower + "'s throw is refused"
	case !throw.Finished:
		return thrower + "'s spear never lands"
	}
	return thrower + " misses"
}

// reason says in plain words why the screens agreed about a throw, or why not.
func reason(throw *measure.Attack, roster *game.Setup) string {
	thrower, own := roster.Name(throw.Attacker), throw.Screens[throw.Attacker]
	switch {
	case throw.Denied && own.Struck != game.Nobody:
		return fmt.Sprintf("%s's screen showed the spear strike %s, but that never happened in the confirmed world.", thrower, roster.Name(own.Struck))
	case throw.Surprise && throw.Hit.Tick != 0 && int(throw.Hit.Other) < len(throw.Screens):
		return surprise(throw, roster)
	case !own.Seen || !throw.Finished || throw.Answer.Kind != game.Acted:
		return ""
	}
	const unnoticed = 35 * time.Millisecond
	response := thrower + " saw its own throw at once."
	if wait := own.At - throw.Pressed; wait > unnoticed {
		response = fmt.Sprintf("%s waited %s to see its own throw.", thrower, milliseconds(wait))
	}
	if throw.Hit.Tick == 0 {
		return response + " In the confirmed world, the spear touched nobody."
	}
	if victim := throw.Hit.Other; int(victim) < len(throw.Screens) {
		return fmt.Sprintf("%s %s's own screen showed the spear reach it.", response, roster.Name(victim))
	}
	return response
}

func surprise(throw *measure.Attack, roster *game.Setup) string {
	thrower, victim := roster.Name(throw.Attacker), roster.Name(throw.Hit.Other)
	escape := victim + " had got away on its own screen"
	if throw.Cover {
		escape = victim + " was behind a wall on its own screen"
	}
	switch seen := throw.Screens[throw.Hit.Other]; {
	case throw.Hit.Rewind > 0:
		return fmt.Sprintf("%s. But %s aimed at an old picture, so the server tested the spear against where %s stood %s earlier.",
			escape, thrower, victim, milliseconds(throw.Hit.Rewind))
	case seen.Seen:
		return fmt.Sprintf("%s, which learned of the throw %s after the press. The spear struck %s where the confirmed world had it.",
			escape, milliseconds(seen.At-throw.Pressed), victim)
	}
	return escape + ", which never showed the spear."
}

func describe(event game.Event, roster *game.Setup) string {
	who, place := roster.Name(event.Seat), fmt.Sprintf("(%.0f, %.0f)", event.Place.X.Units(), event.Place.Y.Units())
	switch event.Kind {
	case game.Acted:
		if !roster.Game.Actions[event.Action].Aimed {
			return who + " " + roster.Game.Words(event.Action).Does
		}
		return who + " " + roster.Game.Words(event.Action).Does + " " + place
	case game.Refused:
		return who + " is refused: " + event.Reason.String()
	case game.Hit:
		return who + " hits " + roster.Name(event.Other)
	case game.Hurt:
		return cmp.Or(plain(event.Name), who) + " hurts " + roster.Name(event.Other)
	case game.Died:
		return who + " dies"
	}
	return who + " " + plain(roster.Game.EventName(event)) + "s"
}
