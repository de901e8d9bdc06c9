package describe

import (
	"fmt"
	"strings"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/reports/internal/format"
)

// Failure says why a match cannot be trusted, or is empty.
func Failure(result *measure.Result) string {
	var problems []string
	if d := result.Desync; d != nil {
		problems = append(problems,
			fmt.Sprintf("desynced in tick %d: %s differ in %s", d.Tick, strings.Join(d.Players, " and "), d.Field))
	}
	if result.Failure != "" {
		problems = append(problems, "failed: "+result.Failure)
	}
	return format.Sanitize(strings.Join(problems, "; "))
}

// FailureLabel is one word for a match that cannot be trusted, or is empty.
func FailureLabel(r *measure.Result) string {
	switch {
	case r.Desync != nil:
		return "DESYNC"
	case r.Failure != "":
		return "FAILED"
	}
	return ""
}

// Outcome is how an attack ended in the confirmed world: one of those below, or the game's own word.
type Outcome string

// The outcomes, as they are printed.
const (
	Hit      Outcome = "hit"
	Missed   Outcome = "missed"
	Refused  Outcome = "refused"
	Lost     Outcome = "lost"
	OnItsWay Outcome = "still on the way"
	InFlight Outcome = "still in the air"
)

// In gives the outcome in words that suit a game, whose attacks may be no projectiles.
func (o Outcome) In(physics game.Physics) string {
	if o == InFlight && physics.Reach == 0 {
		return "still under way"
	}
	return string(o)
}

// OutcomeOf reads the outcome from an attack's confirmed events.
func OutcomeOf(attack measure.Attack) Outcome {
	switch {
	case attack.Answer.Tick == 0 && attack.Finished:
		return Lost
	case attack.Answer.Tick == 0:
		return OnItsWay
	case attack.Answer.Kind == game.Refused:
		return Refused
	case attack.Hit.Tick != 0:
		return Hit
	case attack.Note != "":
		return Outcome(attack.Note)
	case !attack.Finished:
		return InFlight
	}
	return Missed
}
