package clients

import (
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/recording"
	"github.com/synclab-dev/synclab/internal/sim"
)

// caption is the words beside a row.
type caption struct {
	// verdict and story are about one throw, start to finish.
	verdict, story string
	// trouble reports a desync or a match that failed.
	trouble string
	// events are the latest confirmed ones, oldest first.
	events []string
}

func (s *show) caption(r *recording.Recording) caption {
	const mostEvents = 6
	c := caption{trouble: trouble(&r.Result)}
	if throw := s.toldThrow(r.Result.Throws); throw != nil {
		c.verdict, c.story = verdict(throw, &s.cast), strings.Join(throw.Tell(&s.cast), " ")
	}
	confirmed := sort.Search(len(r.Events), func(i int) bool { return r.Events[i].At > s.at })
	for _, ruling := range r.Events[max(confirmed-mostEvents, 0):confirmed] {
		c.events = append(c.events, fmt.Sprintf("Tick %d: %s", ruling.Tick, describe(ruling.Event, &s.cast)))
	}
	if confirmed == 0 {
		c.events = []string{"No event has been confirmed yet."}
	}
	return c
}

// toldThrow picks the latest throw by a player on show, or their first if none
// has been pressed yet. If they never throw, anyone's will do.
func (s *show) toldThrow(throws []measure.Throw) (told *measure.Throw) {
	onShow := func(t measure.Throw) bool { return t.Thrower == s.left || t.Thrower == s.right }
	anyone := !slices.ContainsFunc(throws, onShow)
	for i, throw := range throws {
		if (anyone || onShow(throw)) && (told == nil || throw.Pressed <= s.at) {
			told = &throws[i]
		}
	}
	return told
}

func verdict(throw *measure.Throw, cast *sim.Setup) string {
	thrower := cast.Name(throw.Thrower)
	switch {
	case throw.Hit.Tick != 0:
		return thrower + " hits " + cast.Name(throw.Hit.Other)
	case throw.Answer.Tick == 0:
		return thrower + "'s throw never acts"
	case throw.Answer.Kind == sim.Refused:
		return thrower + "'s throw is refused"
	case !throw.Finished:
		return thrower + "'s spear never lands"
	}
	return thrower + " misses"
}

func trouble(result *measure.Result) string {
	if d := result.Desync; d != nil {
		return plain(fmt.Sprintf("Desync in tick %d: %s differ in %s.", d.Tick, strings.Join(d.Players, " and "), d.Field))
	}
	if result.Failure != "" {
		return plain("The match failed: " + result.Failure)
	}
	return ""
}

func describe(event sim.Event, cast *sim.Setup) string {
	who, place := cast.Name(event.Seat), fmt.Sprintf("(%.0f, %.0f)", event.Place.X.Units(), event.Place.Y.Units())
	switch event.Kind {
	case sim.Moved:
		return who + " sets off for " + place
	case sim.Threw:
		return who + " throws at " + place
	case sim.Refused:
		return who + " is refused: " + event.Reason.String()
	case sim.Hit:
		return who + " hits " + cast.Name(event.Other)
	case sim.Poisoned:
		return "poison hurts " + cast.Name(event.Other)
	case sim.Died:
		return who + " dies"
	}
	return who + " " + event.Kind.String() + "s"
}
