package recording

import (
	"cmp"
	"slices"
	"sort"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/measure"
)

// Mark is something worth pointing at, on one screen.
type Mark struct {
	At   time.Duration
	Kind MarkKind
	// Screen is whose screen showed it, or game.Nobody for the confirmed world.
	Screen game.Seat
	// Seat is the body that it happened to.
	Seat game.Seat
	// The kind says which of these are set.
	Place  game.Point
	Span   time.Duration
	Damage int
	Reason game.Reason
	Cause  string
}

// MarkKind says what happened. Files hold these numbers, so add only at the end.
type MarkKind uint8

const (
	// Hurt has the Damage shown, which is negative if the screen took some back, and its Cause unless that is a hit.
	Hurt MarkKind = iota
	// Renewed is a respawn, a join or a leave, which ends the body's other marks.
	Renewed
	// Corrected has the Place from which a body began to slide.
	Corrected
	// Warped has the Place from which a body jumped.
	Warped
	// Stalled comes as a stall ends, and has its Span.
	Stalled
	// Refused has the Reason.
	Refused
	// Rewound has the Place at which a hit found the body, Span in the past.
	Rewound
	// Denied is on the attacker's screen, as it shows a strike that will not count.
	Denied
	// Surprised is on the victim's screen as it shows the damage, with Place and Span as in Rewound.
	Surprised
	// SurprisedInCover is the same, behind a wall.
	SurprisedInCover
	lastMarkKind = SurprisedInCover
)

// markOf returns the mark of a confirmed event that frames do not show.
func markOf(event measure.ConfirmedEvent) (mark Mark, marked bool) {
	switch {
	case event.Kind == game.Refused:
		return Mark{At: event.At, Kind: Refused, Screen: game.Nobody, Seat: event.Seat, Reason: event.Reason}, true
	case event.Kind == game.Hit && event.Rewind > 0:
		return Mark{At: event.At, Kind: Rewound, Screen: game.Nobody, Seat: event.Other, Place: event.Place, Span: event.Rewind}, true
	}
	return Mark{}, false
}

// withVerdicts adds the marks that are known only once each attack's story is over.
func withVerdicts(marks []Mark, attacks []measure.Attack) []Mark {
	all := slices.Clone(marks)
	for _, attack := range attacks {
		if attack.Denied {
			own := attack.Screens[attack.Attacker]
			all = append(all, Mark{At: own.StruckAt, Kind: Denied, Screen: attack.Attacker, Seat: own.Struck})
		}
		if victim := attack.Hit.Other; attack.Surprise {
			mark := Mark{At: feltAt(marks, &attack), Kind: Surprised, Screen: victim, Seat: victim, Place: attack.Hit.Place, Span: attack.Hit.Rewind}
			if attack.Cover {
				mark.Kind = SurprisedInCover
			}
			all = append(all, mark)
		}
	}
	slices.SortStableFunc(all, func(a, b Mark) int { return cmp.Compare(a.At, b.At) })
	return all
}

// feltAt returns when the victim's screen showed a hit's damage. Frames don't say which
// attack did which damage, so it is the damage nearest in time to the attack's strike.
func feltAt(marks []Mark, attack *measure.Attack) time.Duration {
	victim, struck := attack.Hit.Other, attack.Hit.At
	if seen := attack.Screens[victim]; seen.Struck == victim {
		struck = seen.StruckAt
	}
	felt, gap := struck, game.Linger
	from := max(struck-gap, attack.Pressed)
	for _, mark := range marks[sort.Search(len(marks), func(i int) bool { return marks[i].At >= from }):] {
		if mark.At >= struck+gap {
			break
		}
		if mark.Kind == Hurt && mark.Damage > 0 && mark.Screen == victim && mark.Seat == victim {
			felt, gap = mark.At, (mark.At - struck).Abs()
		}
	}
	return felt
}
