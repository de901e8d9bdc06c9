package scene

import (
	"slices"
	"sort"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/recording"
)

// Present turns presenter mode on or off: large type, and no verdict before it happens.
func (s *Replay) Present(on bool) { s.presenting = on }

// horizon is the last time of which anything may be told.
func (s *Replay) horizon() time.Duration {
	if s.presenting {
		return s.at
	}
	return s.length
}

// withheld reports whether an attack's verdict must not be told yet.
func (s *Replay) withheld(tape *recording.Tape, attack *measure.Attack) bool {
	return s.presenting && (s.at < attack.Pressed || s.at < s.settledAt(tape, attack))
}

// justSettled looks only at recent attacks, since settling one takes a search of the tape.
func (s *Replay) justSettled(tape *recording.Tape, attack *measure.Attack) bool {
	const recent = 10 * time.Second
	return s.at-attack.Pressed < recent && !s.withheld(tape, attack) && s.at < s.settledAt(tape, attack)+verdictTime
}

// hides reports whether a mark would give a verdict away. That of a denied hit is made at the strike, before anyone can know.
func (s *Replay) hides(tape *recording.Tape, mark recording.Mark) bool {
	return s.presenting && (mark.At > s.at || mark.Kind == recording.Denied && slices.ContainsFunc(tape.Attacks, func(a measure.Attack) bool {
		return a.Denied && a.Attacker == mark.Screen && a.Screens[a.Attacker].StruckAt == mark.At && s.withheld(tape, &a)
	}))
}

// paneState is what a pane of a tape may show now.
func (s *Replay) paneState(tape *recording.Tape, moment *recording.Moment, viewer game.Seat) paneState {
	state := newPaneState(&tape.Header, moment, viewer)
	state.ended = s.at > tape.Length && !tape.Partial
	if s.roster.large {
		state.followed = []game.Seat{s.left, s.right}
	}
	state.marks = slices.DeleteFunc(state.marks, func(mark recording.Mark) bool { return s.hides(tape, mark) })
	return state
}

// tapedAttack names an attack among several tapes.
type tapedAttack struct {
	tape *recording.Tape
	game.AttackID
}

// settledAt returns when an attack's outcome has been confirmed, and the screens of those whom it concerns have shown it.
func (s *Replay) settledAt(tape *recording.Tape, attack *measure.Attack) time.Duration {
	key := tapedAttack{tape, attack.AttackID}
	if at, known := s.settled[key]; known {
		return at
	}
	at := decidedAt(tape, attack)
	for seat, seen := range attack.Screens {
		if game.Seat(seat) == attack.Attacker || attack.Hit.Tick != 0 && game.Seat(seat) == attack.Hit.Other {
			at = max(at, seen.At, seen.StruckAt)
		}
	}
	if attack.Surprise {
		later := marksAfter(tape.Marks, attack.Pressed)
		felt := func(m recording.Mark) bool {
			return surprises(m) && m.Seat == attack.Hit.Other && m.Place == attack.Hit.Place
		}
		if i := slices.IndexFunc(later, felt); i >= 0 {
			at = max(at, later[i].At)
		}
	}
	s.settled[key] = min(at, tape.Length)
	return s.settled[key]
}

// decidedAt returns when the confirmed world had an attack's outcome.
func decidedAt(tape *recording.Tape, attack *measure.Attack) time.Duration {
	switch {
	case attack.Hit.Tick != 0:
		return attack.Hit.At
	case attack.Answer.Tick == 0:
		// Nothing happens to a lost command, so it is told once its answer is overdue.
		return attack.Pressed + tape.FrameAt(attack.Attacker, attack.Pressed).Ping + verdictTime
	case attack.Answer.Kind == game.Refused:
		return attack.Answer.At
	}
	// A miss has no event, so it is read from the frames.
	underWay := func(a game.DrawnAttack) bool { return a.AttackID == attack.AttackID && !a.Landed }
	after := func(steps int) time.Duration { return attack.Answer.At + time.Duration(steps)*time.Millisecond }
	return after(sort.Search(int((tape.Length - attack.Answer.At).Milliseconds()), func(steps int) bool {
		world := tape.FrameAt(game.Nobody, after(steps))
		return world.Time >= tape.Roster.Rate.TimeOf(attack.Answer.Tick) && !slices.ContainsFunc(world.Attacks, underWay)
	}))
}

// question stands in for a verdict that is withheld.
func question(attack *measure.Attack, roster *game.Setup) string {
	return "Will " + roster.Name(attack.Attacker) + "'s " + measure.ActionNoun(roster, attack.Action) + " hit?"
}
