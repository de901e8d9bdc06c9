package measure

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/synclab-dev/synclab/game"
)

// Tell returns the attack's story in two lines: what was decided, and what was seen.
func (t Attack) Tell(setup *game.Setup) []string {
	lines := []string{fmt.Sprintf("%s %s at %s; %s.", setup.Name(t.Attacker), setup.Game.Words(t.Action).Did, instant(t.Pressed), t.verdict(setup))}
	var seen []string
	for _, seat := range t.witnesses() {
		if sighting := t.Screens[seat]; sighting.Seen {
			seen = append(seen, setup.Name(seat)+" saw it "+t.sight(setup, seat))
		}
	}
	if len(seen) > 0 {
		lines = append(lines, strings.Join(seen, "; ")+".")
	}
	return lines
}

func (t Attack) verdict(setup *game.Setup) string {
	switch {
	case t.Answer.Tick == 0 && t.Finished:
		return "the command was lost"
	case t.Answer.Tick == 0:
		return "the match ended before it was granted"
	}
	answer := fmt.Sprintf("granted in tick %d", t.Answer.Tick)
	if t.Answer.Rewind > 0 {
		answer += ", rewound " + instant(t.Answer.Rewind)
	}
	switch {
	case t.Answer.Kind == game.Refused:
		answer = fmt.Sprintf("refused in tick %d (%s)", t.Answer.Tick, t.Answer.Reason)
	case t.Hit.Tick != 0:
		answer += fmt.Sprintf("; HIT %s in tick %d%s", setup.Name(t.Hit.Other), t.Hit.Tick, t.rewindAtHit())
	case t.Vetoed:
		answer += "; VETOED by " + setup.Name(t.Disputant)
	case t.Note != "":
		answer += "; " + strings.ToUpper(t.Note)
	case t.Finished:
		answer += "; MISSED"
	case setup.Physics().Reach == 0:
		answer += "; still under way at the end"
	default:
		answer += "; still in the air at the end"
	}
	switch {
	case t.Cover:
		return answer + ", a surprise hit behind cover"
	case t.Surprise:
		return answer + ", a surprise hit"
	case t.Denied:
		return answer + ", a denied hit"
	}
	return answer
}

// rewindAtHit says why a hit looked less far back than its attack did: a projectile flies before it strikes.
func (t Attack) rewindAtHit() string {
	launch, hit := t.Answer.Rewind.Round(time.Millisecond), t.Hit.Rewind.Round(time.Millisecond)
	switch {
	case hit == 0 || hit == launch:
		return ""
	case t.Hit.Tick == t.Answer.Tick && hit < launch:
		return fmt.Sprintf(" after %s of flight, so %s back", instant(launch-hit), instant(hit))
	}
	return fmt.Sprintf(", %s back by the end of its flight", instant(hit))
}

// witnesses returns the attacker and whomever the attack concerns.
func (t Attack) witnesses() []game.Seat {
	other := t.Screens[t.Attacker].Struck
	switch {
	case len(t.Screens) == 2:
		other = 1 - t.Attacker
	case t.Hit.Tick != 0:
		other = t.Hit.Other
	}
	if other == game.Nobody || int(other) >= len(t.Screens) {
		return []game.Seat{t.Attacker}
	}
	return []game.Seat{t.Attacker, other}
}

func (t Attack) sight(setup *game.Setup, seat game.Seat) string {
	sighting := t.Screens[seat]
	appeared := "at " + instant(sighting.At)
	switch {
	case t.Vetoed && seat == t.Disputant:
		return appeared + ", and had got away"
	case t.Surprise && seat == t.Hit.Other && setup.Physics().Reach == 0 && sighting.Struck == seat:
		return appeared + ", when it had landed already"
	case t.Surprise && seat == t.Hit.Other:
		return appeared + ", and was never touched"
	case sighting.Struck != game.Nobody:
		return fmt.Sprintf("%s, and it struck %s at %s", appeared, setup.Name(sighting.Struck), instant(sighting.StruckAt))
	default:
		return appeared + ", and it struck nobody"
	}
}

func instant(d time.Duration) string {
	if d >= 10*time.Second {
		return fmt.Sprintf("%.2f s", d.Seconds())
	}
	return fmt.Sprintf("%d ms", d.Round(time.Millisecond).Milliseconds())
}

// ActionNoun is what one use of an action is called. A throw is told from the spear that
// flies, but an attack with no projectile is its own object: to fire is a shot.
func ActionNoun(setup *game.Setup, action game.Action) string {
	if setup.Game.IsAttack(action) && setup.Physics().Reach == 0 {
		return setup.Game.Words(action).Object
	}
	return setup.Game.ActionName(action)
}

// AttackNoun is what a game's attacks are called: the [ActionNoun], if there is only one.
func AttackNoun(setup *game.Setup) string {
	actions, attacks := setup.Game.Actions, func(a game.ActionSpec) bool { return a.Attack }
	if first := slices.IndexFunc(actions, attacks); first >= 0 && !slices.ContainsFunc(actions[first+1:], attacks) {
		return ActionNoun(setup, game.Action(first))
	}
	return "attack"
}
