package recording

import (
	"cmp"
	"slices"
	"sort"
	"time"

	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/sim"
)

// Mark is something worth pointing at, on one screen.
type Mark struct {
	At   time.Duration
	Kind MarkKind
	// Screen is whose screen showed it, or sim.Nobody for the confirmed world.
	Screen sim.Seat
	// Seat is the body that it happened to.
	Seat sim.Seat
	// The kind says which of these are set.
	Place  sim.Point
	Span   time.Duration
	Damage int
	Reason sim.Reason
}

// MarkKind says what happened. Files hold these numbers, so add only at the end.
type MarkKind uint8

const (
	// Hurt has the Damage shown, which is negative if the screen took some back.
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
	// Denied is on the thrower's screen, as it shows a strike that will not count.
	Denied
	// Surprised is on the victim's screen as it shows the damage, with Place and Span as in Rewound.
	Surprised
	// SurprisedInCover is the same, behind a wall.
	SurprisedInCover
	lastMarkKind = SurprisedInCover
)

// markOf returns the mark of a confirmed event that frames do not show.
func markOf(ruling measure.ConfirmedEvent) (mark Mark, marked bool) {
	switch {
	case ruling.Kind == sim.Refused:
		return Mark{At: ruling.At, Kind: Refused, Screen: sim.Nobody, Seat: ruling.Seat, Reason: ruling.Reason}, true
	case ruling.Kind == sim.Hit && ruling.Rewind > 0:
		return Mark{At: ruling.At, Kind: Rewound, Screen: sim.Nobody, Seat: ruling.Other, Place: ruling.Place, Span: ruling.Rewind}, true
	}
	return Mark{}, false
}

// withVerdicts adds the marks that are known only once each throw's story is over.
func withVerdicts(marks []Mark, throws []measure.Throw) []Mark {
	all := slices.Clone(marks)
	for _, throw := range throws {
		if throw.Denied {
			own := throw.Screens[throw.Thrower]
			all = append(all, Mark{At: own.StruckAt, Kind: Denied, Screen: throw.Thrower, Seat: own.Struck})
		}
		if victim := throw.Hit.Other; throw.Surprise {
			mark := Mark{At: feltAt(marks, &throw), Kind: Surprised, Screen: victim, Seat: victim, Place: throw.Hit.Place, Span: throw.Hit.Rewind}
			if throw.Cover {
				mark.Kind = SurprisedInCover
			}
			all = append(all, mark)
		}
	}
	slices.SortStableFunc(all, func(a, b Mark) int { return cmp.Compare(a.At, b.At) })
	return all
}

// feltAt returns when the victim's screen showed a hit's damage. Frames don't say which
// spear did which damage, so it is the damage nearest in time to the spear's strike.
func feltAt(marks []Mark, throw *measure.Throw) time.Duration {
	victim, struck := throw.Hit.Other, throw.Hit.At
	if seen := throw.Screens[victim]; seen.Struck == victim {
		struck = seen.StruckAt
	}
	felt, gap := struck, sim.Linger
	from := max(struck-gap, throw.Pressed)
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
