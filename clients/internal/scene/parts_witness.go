package scene

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/recording"
)

// Testimony is one attack as its attacker, the judge and its target saw it.
type Testimony struct {
	Verdict, Reason string
	Pressed         time.Duration
	Witnesses       []Witness
}

// Witness is one view of an attack. At is the true time at which that view had the outcome.
type Witness struct {
	Viewer    game.Seat
	Role, Saw string
	At        time.Duration
}

// Testimony takes the index of one of a tape's attacks.
func (r *PageReplay) Testimony(tape, index int) Testimony {
	s, t := r.replay, r.replay.tapes[tape]
	attack, names := &t.Attacks[index], &s.roster.Setup
	target := targetOf(attack, &t.FrameAt(attack.Attacker, attack.Pressed).View)
	witnesses := []Witness{r.witness(t, attack, attack.Attacker, target), r.judge(t, attack, target)}
	witnesses[0].Role = "The attacker"
	if target >= 0 && s.roster.isPlayer(target) {
		witnesses = append(witnesses, r.witness(t, attack, target, target))
	}
	return Testimony{verdict(attack, names), s.reason(t, attack), attack.Pressed, witnesses}
}

func (r *PageReplay) judge(t *recording.Tape, attack *measure.Attack, target game.Seat) Witness {
	w := Witness{Viewer: game.Nobody, Role: "The judge", At: min(decidedAt(t, attack), t.Length)}
	switch names := r.replay.roster; {
	case attack.Hit.Tick != 0 && attack.Hit.Rewind > 0:
		w.Saw = fmt.Sprintf("Confirmed a hit on %s, where it stood %s earlier.", names.Name(attack.Hit.Other), milliseconds(attack.Hit.Rewind))
	case attack.Hit.Tick != 0:
		w.Saw = fmt.Sprintf("Confirmed a hit on %s in tick %d.", names.Name(attack.Hit.Other), attack.Hit.Tick)
	case attack.Answer.Tick == 0:
		w.Saw = "Never ran the command."
	case attack.Answer.Kind == game.Refused:
		w.Saw = "Refused it: " + attack.Answer.Reason.String() + "."
	default:
		w.At = closestApproach(t, attack, game.Nobody, target, attack.Answer.At)
		w.Saw = fmt.Sprintf("Granted it in tick %d, and confirmed no hit.", attack.Answer.Tick)
	}
	return w
}

func (r *PageReplay) witness(t *recording.Tape, attack *measure.Attack, viewer, target game.Seat) Witness {
	names, seen := r.replay.roster, attack.Screens[viewer]
	w := Witness{Viewer: viewer, Role: "The target", At: min(decidedAt(t, attack), t.Length), Saw: "Never showed it."}
	if !seen.Seen {
		return w
	}
	w.Saw = fmt.Sprintf("Showed the %s %s after the press", measure.ActionNoun(&names.Setup, attack.Action), milliseconds(seen.At-attack.Pressed))
	switch {
	case attack.Surprise && viewer == attack.Hit.Other:
		w.At, w.Saw = r.replay.settledAt(t, attack), w.Saw+", and was hit by surprise."
		if i := slices.IndexFunc(t.Marks, func(m recording.Mark) bool {
			return m.At >= attack.Pressed && surprises(m) && m.Seat == viewer && m.Place == attack.Hit.Place
		}); i >= 0 {
			w.At = t.Marks[i].At
		}
	case seen.Struck != game.Nobody:
		w.At, w.Saw = seen.StruckAt, w.Saw+", and it struck "+names.Name(seen.Struck)+"."
	default:
		w.At, w.Saw = closestApproach(t, attack, viewer, target, seen.At), w.Saw+", and it struck nobody."
	}
	return w
}

// closestApproach returns when a view drew an attack nearest to its target, from when it first had it.
func closestApproach(t *recording.Tape, attack *measure.Attack, viewer, target game.Seat, from time.Duration) time.Duration {
	const longestFlight, step = 3 * time.Second, 10 * time.Millisecond
	best, least := from, math.Inf(1)
	for at := max(from, 0); at <= min(from+longestFlight, t.Length); at += step {
		view := newPaneState(&t.Header, t.MomentOf(at, viewer), viewer).View
		i := slices.IndexFunc(view.Attacks, func(a game.DrawnAttack) bool { return a.AttackID == attack.AttackID })
		if i < 0 || target < 0 || int(target) >= len(view.Bodies) {
			continue
		}
		if gap := units(view.Attacks[i].Pos.Sub(view.Bodies[target].Pos)).Length(); gap < least {
			best, least = at, gap
		}
		if view.Attacks[i].Landed {
			break
		}
	}
	return best
}

// WitnessScreen draws one view of an attack at a time of its own.
func (r *PageReplay) WitnessScreen(tape, index int, viewer game.Seat, at time.Duration, c Canvas) Drawing {
	s, t := r.replay, r.replay.tapes[tape]
	attack := &t.Attacks[index]
	state := newPaneState(&t.Header, t.MomentOf(at, viewer), viewer)
	if state.confirmed = nil; viewer == game.Nobody && state.Ready && hitscan(&s.roster.Setup) {
		state.showHitboxes(findHitboxes(t, attack))
	}
	state.Attacks = slices.DeleteFunc(state.Attacks, func(a game.DrawnAttack) bool { return a.AttackID != attack.AttackID })
	framing := s.camera.framing(min(max(attack.Pressed, 0), s.length))
	if aimed := &t.FrameAt(attack.Attacker, attack.Pressed).View; s.roster.large && !s.roster.painted() && aimed.Ready {
		target := targetOf(attack, aimed)
		framing, state.followed = closeUp(aimed, attack.Attacker, target), []game.Seat{attack.Attacker, target}
	}
	r.parts.begin(c).drawField(state, s.roster, framing, c.unframed())
	return r.parts.endScreen(s.roster, &state, t.Model)
}
