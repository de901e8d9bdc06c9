package scene

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/recording"
	"github.com/synclab-dev/synclab/internal/sim"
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
	if throw := s.toldThrow(tape.Throws); throw != nil {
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
func (s *Replay) throwers(throws []measure.Throw) func(sim.Seat) bool {
	viewers := s.viewers()
	anyone := !slices.ContainsFunc(throws, func(t measure.Throw) bool { return slices.Contains(viewers, t.Thrower) })
	return func(seat sim.Seat) bool { return anyone || slices.Contains(viewers, seat) }
}

// toldThrow picks the latest throw that is followed, or the first if none has been pressed yet.
func (s *Replay) toldThrow(throws []measure.Throw) (told *measure.Throw) {
	followed := s.throwers(throws)
	for i := range throws {
		throw := &throws[i]
		if followed(throw.Thrower) && (told == nil || throw.Pressed <= s.at) {
			told = throw
		}
	}
	return told
}

func verdict(throw *measure.Throw, roster *sim.Setup) string {
	thrower := roster.Name(throw.Thrower)
	switch {
	case throw.Hit.Tick != 0:
		return thrower + " hits " + roster.Name(throw.Hit.Other)
	case throw.Answer.Tick == 0 && throw.Finished:
		return thrower + "'s throw is lost"
	case throw.Answer.Tick == 0:
		return thrower + "'s throw never acts"
	case throw.Answer.Kind == sim.Refused:
		return thrower + "'s throw is refused"
	case !throw.Finished:
		return thrower + "'s spear never lands"
	}
	return thrower + " misses"
}

// reason says in plain words why the screens agreed about a throw, or why not.
func reason(throw *measure.Throw, roster *sim.Setup) string {
	thrower, own := roster.Name(throw.Thrower), throw.Screens[throw.Thrower]
	switch {
	case throw.Denied && own.Struck != sim.Nobody:
		return fmt.Sprintf("%s's screen showed the spear strike %s, but that never happened in the confirmed world.", thrower, roster.Name(own.Struck))
	case throw.Surprise && throw.Hit.Tick != 0 && int(throw.Hit.Other) < len(throw.Screens):
		return surprise(throw, roster)
	case !own.Seen || !throw.Finished || throw.Answer.Kind != sim.Threw:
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

func surprise(throw *measure.Throw, roster *sim.Setup) string {
	thrower, victim := roster.Name(throw.Thrower), roster.Name(throw.Hit.Other)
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

func describe(event sim.Event, roster *sim.Setup) string {
	who, place := roster.Name(event.Seat), fmt.Sprintf("(%.0f, %.0f)", event.Place.X.Units(), event.Place.Y.Units())
	switch event.Kind {
	case sim.Moved:
		return who + " sets off for " + place
	case sim.Threw:
		return who + " throws at " + place
	case sim.Refused:
		return who + " is refused: " + event.Reason.String()
	case sim.Hit:
		return who + " hits " + roster.Name(event.Other)
	case sim.Poisoned:
		return "poison hurts " + roster.Name(event.Other)
	case sim.Died:
		return who + " dies"
	}
	return who + " " + event.Kind.String() + "s"
}
