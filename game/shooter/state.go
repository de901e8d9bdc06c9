package shooter

import "github.com/synclab-dev/synclab/game"

// state is the whole state of the game after a tick.
type state struct {
	Random game.Random
	Bodies []body
	// Shots are those that screens may still draw, oldest first.
	Shots []shot
	// Unseen is empty but in the world of a client that is not told of those players. Their bodies then mean nothing.
	Unseen game.SeatSet
}

type body struct {
	motion
	Present bool
	HP      int
	// Life changes at every death, respawn, join and leave.
	Life int
	// Aim is a bearing.
	Aim int32
	// Acted is the last command run for this player, granted or refused.
	Acted game.Seq
	// ReadyAt is when the cooldown ends, and RespawnAt when a dead body comes back.
	ReadyAt, RespawnAt game.Time
	// Turn is the motion as the stick last changed, which tick TurnedIn learnt of. No command is backdated past it.
	Turn     motion
	TurnedIn game.Tick
}

func (b *body) alive() bool { return b.Present && b.HP > 0 }

// leadsTo reports whether the body moved to a later state, even if to its death, rather than appearing there.
func (b *body) leadsTo(later *body) bool {
	return b.Life == later.Life || b.Life+1 == later.Life && b.alive()
}

// shot went from From to To in an instant.
type shot struct {
	game.AttackID
	From, To game.Point
	At       game.Time
	// Victim is whom it hit, or Nobody.
	Victim game.Seat
}

func stateOf(w *game.World) *state { return w.State.(*state) }

func (w *state) CopyFrom(source game.State) {
	other := source.(*state)
	w.Random, w.Bodies, w.Shots = other.Random, append(w.Bodies[:0], other.Bodies...), append(w.Shots[:0], other.Shots...)
	w.Unseen = other.Unseen
}

func (w *state) hasShot(id game.AttackID) bool {
	for i := range w.Shots {
		if w.Shots[i].AttackID == id {
			return true
		}
	}
	return false
}

// bearing returns an offset's direction in whole degrees, from 0 to 359, clockwise from the right.
func bearing(offset game.Point) int32 {
	x, y := int64(abs(offset.X)), int64(abs(offset.Y))
	if x == 0 && y == 0 {
		return 0
	}
	// Within an octant, a cubic in the slope is the arctangent to a tenth of a degree.
	const one = 1000
	slope := min(x, y) * one / max(x, y)
	degrees := int32((45*slope + slope*(one-slope)*(14_020*one+3_800*slope)/(one*one*one) + one/2) / one)
	if y > x {
		degrees = 90 - degrees
	}
	if offset.X < 0 {
		degrees = 180 - degrees
	}
	if offset.Y < 0 {
		degrees = (360 - degrees) % 360
	}
	return degrees
}

// turnBetween returns the shorter turn from one bearing to another.
func turnBetween(from, to int32) int32 { return (to-from+540)%360 - 180 }

func abs[N ~int32 | ~int64](n N) N { return max(n, -n) }
