package measure

import (
	"fmt"
	"strings"
	"time"

	"github.com/synclab-dev/synclab/internal/sim"
)

// Tell returns the throw's story in two lines: what was decided, and what was seen.
func (t Throw) Tell(setup *sim.Setup) []string {
	lines := []string{fmt.Sprintf("%s threw at %s; %s.", setup.Name(t.Thrower), instant(t.Pressed), t.verdict(setup))}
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

func (t Throw) verdict(setup *sim.Setup) string {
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
	case t.Answer.Kind == sim.Refused:
		answer = fmt.Sprintf("refused in tick %d (%s)", t.Answer.Tick, t.Answer.Reason)
	case t.Hit.Tick != 0:
		answer += fmt.Sprintf("; HIT %s in tick %d", setup.Name(t.Hit.Other), t.Hit.Tick)
	case t.Finished:
		answer += "; MISSED"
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

// witnesses returns the thrower and whomever the throw concerns.
func (t Throw) witnesses() []sim.Seat {
	other := t.Screens[t.Thrower].Struck
	switch {
	case len(t.Screens) == 2:
		other = 1 - t.Thrower
	case t.Hit.Tick != 0:
		other = t.Hit.Other
	}
	if other == sim.Nobody || int(other) >= len(t.Screens) {
		return []sim.Seat{t.Thrower}
	}
	return []sim.Seat{t.Thrower, other}
}

func (t Throw) sight(setup *sim.Setup, seat sim.Seat) string {
	sighting := t.Screens[seat]
	appeared := "at " + instant(sighting.At)
	switch {
	case t.Surprise && seat == t.Hit.Other:
		return appeared + ", and was never touched"
	case sighting.Struck != sim.Nobody:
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
