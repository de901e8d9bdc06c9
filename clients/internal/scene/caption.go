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
	// verdict, reason and story are about one attack, start to finish. The reason is
	// for someone new to netcode, and the story has the ticks and times.
	verdict, reason, story string
	// which is "latest", or "first" until that attack is pressed, with the action's name.
	which string
	// trouble reports a desync or a match that failed.
	trouble string
	// events are the latest confirmed ones, oldest first.
	events []string
}

func (s *Replay) caption(tape *recording.Tape, moment *recording.Moment) caption {
	c, names := caption{trouble: plain(tape.Trouble)}, &s.roster.Setup
	if attack := s.toldAttack(tape); attack != nil {
		switch {
		case s.withheld(tape, attack):
			c.verdict = question(attack, names)
		case s.presenting:
			c.verdict, c.reason = verdict(attack, names), s.reason(tape, attack)
		default:
			c.verdict, c.reason, c.story = verdict(attack, names), s.reason(tape, attack), plain(strings.Join(attack.Tell(names), " "))
		}
		if c.which = "latest "; attack.Pressed > s.at {
			c.which = "first "
		}
		c.which += measure.ActionNoun(names, attack.Action)
	}
	mostEvents := 12
	if s.roster.aspect() > 1 {
		mostEvents *= 2 // Wide panes leave the caption more room.
	}
	for i := len(moment.Events) - 1; i >= 0 && len(c.events) < mostEvents; i-- {
		if event := moment.Events[i].Event; !routine(event, names.Game) && s.concerns(event) {
			c.events = append(c.events, fmt.Sprintf("Tick %d: %s", event.Tick, describe(event, names)))
		}
	}
	slices.Reverse(c.events)
	if len(c.events) == 0 {
		c.events = []string{"No event has been confirmed yet."}
	}
	return c
}

// routine reports whether an event is a move of the stick or the aim, which would bury all else.
func routine(event game.Event, g *game.Game) bool {
	return event.Kind == game.Acted && !g.IsAttack(event.Action) && (event.Choice != "" || int(event.Action) < len(g.Actions) && isAim(&g.Actions[event.Action]))
}

// concerns reports whether an event is told. Of a crowd's, only those of the players on show are.
func (s *Replay) concerns(event game.Event) bool {
	return s.tells(event.Seat) || (event.Kind == game.Hit || event.Kind == game.Hurt) && s.tells(event.Other)
}

func (s *Replay) tells(seat game.Seat) bool {
	return !s.roster.crowd || seat == s.left || seat == s.right
}

// attackers returns whose attacks are followed: those of the players on show or, if they make none, anyone's.
func (s *Replay) attackers(attacks []measure.Attack) func(game.Seat) bool {
	if s.roster.crowd {
		return s.tells
	}
	viewers := s.viewers()
	anyone := !slices.ContainsFunc(attacks, func(t measure.Attack) bool { return slices.Contains(viewers, t.Attacker) })
	return func(seat game.Seat) bool { return anyone || slices.Contains(viewers, seat) }
}

// toldAttack picks the latest attack that is followed, or the first if none has been pressed yet.
// A presenter stays with one that has just been settled, or in rapid fire no verdict would ever be seen.
func (s *Replay) toldAttack(tape *recording.Tape) *measure.Attack {
	var latest, settled *measure.Attack
	followed := s.attackers(tape.Attacks)
	for i := range tape.Attacks {
		attack := &tape.Attacks[i]
		if followed(attack.Attacker) && (latest == nil || attack.Pressed <= s.at) {
			if latest = attack; s.presenting && s.justSettled(tape, attack) {
				settled = attack
			}
		}
	}
	return cmp.Or(settled, latest)
}

// sentence is the least that can be said of a model: a verdict and its reason, or else the scenario's lesson.
func (s *Replay) sentence(tape *recording.Tape) (lead, rest string) {
	c := s.caption(tape, tape.MomentOf(s.at))
	if c.verdict == "" {
		return "", cmp.Or(plain(tape.Lesson), c.events[len(c.events)-1])
	}
	return c.verdict, c.reason
}

func verdict(attack *measure.Attack, roster *game.Setup) string {
	attacker, action := roster.Name(attack.Attacker), measure.ActionNoun(roster, attack.Action)
	object, flies := roster.Game.Words(attack.Action).Object, roster.Physics().Reach > 0
	switch {
	case attack.Hit.Tick != 0:
		return attacker + " hits " + roster.Name(attack.Hit.Other)
	case attack.Answer.Tick == 0 && attack.Finished:
		return attacker + "'s " + action + " is lost"
	case attack.Answer.Tick == 0:
		return attacker + "'s " + action + " never acts"
	case attack.Answer.Kind == game.Refused:
		return attacker + "'s " + action + " is refused"
	case attack.Vetoed:
		return attacker + "'s " + object + " is vetoed"
	case attack.Note != "":
		return attacker + "'s " + action + " is " + drawnWords(attack.Note)
	case !attack.Finished:
		return attacker + "'s " + object + " never lands"
	case !flies && !hitscan(roster):
		// It may have been blocked or cut short, in a game that does not say so.
		return attacker + " does no damage"
	}
	return attacker + " misses"
}

// reason says in plain words why the screens agreed about an attack, or why not.
func (s *Replay) reason(tape *recording.Tape, attack *measure.Attack) string {
	roster := &s.roster.Setup
	attacker, own, action := roster.Name(attack.Attacker), attack.Screens[attack.Attacker], measure.ActionNoun(roster, attack.Action)
	object, touched, seen := roster.Game.Words(attack.Action).Object, "touched", "reach it"
	if roster.Physics().Reach == 0 {
		touched, seen = "hurt", "coming"
	}
	switch {
	case attack.Vetoed:
		return fmt.Sprintf("The server found that the %s struck %s, who had got away on its own screen and so vetoed the hit.", object, roster.Name(attack.Disputant))
	case attack.Denied && own.Struck != game.Nobody:
		return fmt.Sprintf("%s's screen showed the %s strike %s, but that never happened in the confirmed world.", attacker, object, roster.Name(own.Struck))
	case attack.Surprise && attack.Hit.Tick != 0 && int(attack.Hit.Other) < len(attack.Screens):
		return surprise(attack, roster)
	case !own.Seen || !attack.Finished || attack.Answer.Kind != game.Acted:
		return ""
	}
	const unnoticed = 35 * time.Millisecond
	response := fmt.Sprintf("%s saw its own %s at once.", attacker, action)
	if wait := own.At - attack.Pressed; wait > unnoticed {
		response = fmt.Sprintf("%s waited %s to see its own %s.", attacker, milliseconds(wait), action)
	}
	if evaded := evader(tape, attack); evaded != game.Nobody {
		return fmt.Sprintf("%s aimed at %s, but the %s ran only %s after the press, when %[2]s had moved on. %[5]s",
			attacker, roster.Name(evaded), action, milliseconds(attack.Answer.At-attack.Pressed), response)
	} else if attack.Hit.Tick == 0 {
		return fmt.Sprintf("%s In the confirmed world, the %s %s nobody.", response, object, touched)
	}
	if victim := attack.Hit.Other; hitscan(roster) {
		return fmt.Sprintf("%s %s was in the line of fire on its own screen too.", response, roster.Name(victim))
	} else if int(victim) < len(attack.Screens) {
		return fmt.Sprintf("%s %s's own screen showed the %s %s.", response, roster.Name(victim), object, seen)
	}
	return response
}

// evader returns whom a miss was aimed at, if that body had left the spot before the attack
// even began in the confirmed world. Otherwise the delay is not known to be the cause, and it returns game.Nobody.
func evader(tape *recording.Tape, attack *measure.Attack) game.Seat {
	if attack.Hit.Tick != 0 || attack.Note != "" || attack.Answer.Rewind > 0 || !tape.Roster.Game.Actions[attack.Action].Aimed {
		return game.Nobody
	}
	screen := tape.FrameAt(attack.Attacker, attack.Pressed)
	target, radius := targetOf(attack, &screen.View), tape.Physics.Radius
	if target == game.Nobody || int(target) >= len(screen.Bodies) {
		return game.Nobody
	}
	from, drawn := units(screen.Bodies[attack.Attacker].Pos), screen.Bodies[target]
	aim, to := units(attack.Answer.Place).Minus(from), units(drawn.Pos).Minus(from)
	if aim.Dot(to) <= 0 || to.Minus(aim.Times(aim.Dot(to)/aim.Dot(aim))).Length() > radius.Units() {
		return game.Nobody
	}
	world := confirmedAt(tape, attack, tape.Roster.Rate.TimeOf(attack.Answer.Tick-1))
	if !world.Ready || !world.Bodies[target].Alive() || world.Bodies[target].Life != drawn.Life || world.Bodies[target].Pos.Sub(drawn.Pos).Len() < radius/4 {
		return game.Nobody
	}
	return target
}

func surprise(attack *measure.Attack, roster *game.Setup) string {
	attacker, victim, seen := roster.Name(attack.Attacker), roster.Name(attack.Hit.Other), attack.Screens[attack.Hit.Other]
	action, object := measure.ActionNoun(roster, attack.Action), roster.Game.Words(attack.Action).Object
	if roster.Physics().Reach == 0 && !hitscan(roster) {
		if !seen.Seen {
			return fmt.Sprintf("%s's screen never showed the %s that hit it.", victim, object)
		}
		return fmt.Sprintf("%s never saw the %s coming. Its screen learned of it %s after the press, when it had landed already.",
			victim, object, milliseconds(seen.At-attack.Pressed))
	}
	escape := victim + " had got away on its own screen"
	if attack.Cover {
		escape = victim + " was behind a wall on its own screen"
	}
	// The victim's screen had moved on for as long as the rewind and the news took together. The longer is the cause.
	news := max(seen.At, seen.StruckAt) - attack.Hit.At
	switch {
	case hitscan(roster) && seen.Struck != attack.Hit.Other:
		return fmt.Sprintf("%s's screen showed the %s miss it, and yet the hit counted.", victim, object)
	case attack.Hit.Rewind > 0 && news > attack.Hit.Rewind:
		return fmt.Sprintf("%s, which showed the hit %s after the server confirmed it. For %s, the server had also rewound it by %s.",
			escape, milliseconds(news), attacker, milliseconds(attack.Hit.Rewind))
	case attack.Hit.Rewind > 0:
		return fmt.Sprintf("%s. But %s aimed at an old picture, so the server tested the %s against where %s stood %s earlier.",
			escape, attacker, object, victim, milliseconds(attack.Hit.Rewind))
	case seen.Seen:
		return fmt.Sprintf("%s, which learned of the %s %s after the press. The %s struck %s where the confirmed world had it.",
			escape, action, milliseconds(seen.At-attack.Pressed), object, victim)
	}
	return escape + ", which never showed the " + object + "."
}

func describe(event game.Event, roster *game.Setup) string {
	who, name := roster.Name(event.Seat), drawnWords(event.Name)
	switch event.Kind {
	case game.Acted:
		does := who + " " + roster.Game.Words(event.Action).Does
		if actions := roster.Game.Actions; int(event.Action) < len(actions) && actions[event.Action].Aimed {
			return fmt.Sprintf("%s (%.0f, %.0f)", does, event.Place.X.Units(), event.Place.Y.Units())
		}
		if event.Choice != "" {
			return does + " " + drawnWords(event.Choice)
		}
		return does
	case game.Refused:
		return who + " is refused: " + event.Reason.String()
	case game.Hit:
		return who + " hits " + roster.Name(event.Other)
	case game.Hurt:
		return cmp.Or(name, who) + " hurts " + roster.Name(event.Other)
	case game.Died:
		return who + " dies"
	case game.Deferred:
		return who + "'s hit awaits a verdict"
	case game.Noted:
		return who + ": " + cmp.Or(name, "note")
	}
	return who + " " + drawnWords(roster.Game.EventName(event)) + "s"
}
