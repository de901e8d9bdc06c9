package spear

import (
	"time"

	"github.com/synclab-dev/synclab/game"
)

// state is the whole state of the game after a tick: plain data that can be
// copied, hashed and sent.
type state struct {
	// Tick is 0 throughout the warm-up.
	Tick game.Tick
	// Random is the state of the world's own generator.
	Random    game.Random
	LastTimer timerID
	Bodies    []body
	Spears    []flight
	Timers    []timer
}

// body is a player or a monster.
type body struct {
	Present bool
	HP      int
	// Life changes at every death, respawn, join and leave. Positions from
	// different lives are never blended or rewound into each other.
	Life int
	Pos  game.Point
	Walk walk
	// Acted is the last command run for this player, granted or refused.
	Acted game.Seq
	// Waypoint is the point of its route that a monster is heading for.
	Waypoint int
}

// Alive reports whether the body can act and be hit.
func (b *body) Alive() bool { return b.Present && b.HP > 0 }

// LeadsTo reports whether the body walked to a later state, even if to its death,
// rather than appearing there.
func (b *body) LeadsTo(later *body) bool {
	return b.Life == later.Life || b.Life+1 == later.Life && b.Alive()
}

// flight flies from From towards To between Launch and Stop.
type flight struct {
	game.AttackID
	From, To     game.Point
	Launch, Stop game.Time
	// Lag is how far in the past it finds its targets.
	Lag time.Duration
	// Born is the tick that granted it, and Landed the tick that ended its flight, or 0.
	Born, Landed game.Tick
	// Victim is whom it hit, or Nobody.
	Victim game.Seat
}

// At returns where the spear is at time t.
func (s *flight) At(t game.Time, speed game.Speed) game.Point {
	if t >= s.Stop && s.Victim == game.Nobody {
		return s.To
	}
	return s.From.Lerp(s.To, s.flown(t, speed), int64(s.To.Sub(s.From).Len()))
}

func (s *flight) flown(t game.Time, speed game.Speed) int64 {
	return int64(covers(speed, min(max(min(t, s.Stop)-s.Launch, 0), shortTime)))
}

// CopyFrom makes w equal to other. It reuses w's memory and shares none.
func (w *state) CopyFrom(source game.State) {
	other := source.(*state)
	w.Tick, w.Random, w.LastTimer = other.Tick, other.Random, other.LastTimer
	if w.Bodies == nil {
		// A history holds hundreds of copies, and this is all that a duel's needs.
		room := new(struct {
			bodies [2]body
			spears [6]flight
			timers [4]timer
		})
		w.Bodies, w.Spears, w.Timers = room.bodies[:], room.spears[:], room.timers[:]
	}
	w.Bodies = append(w.Bodies[:0], other.Bodies...)
	if need := len(other.Spears); need > cap(w.Spears) {
		// Nodes keep hundreds of copies, so append's doubling would double a crowded match's memory.
		w.Spears = make([]flight, 0, need+8+need/16)
	}
	w.Spears = append(w.Spears[:0], other.Spears...)
	w.Timers = append(w.Timers[:0], other.Timers...)
}

// flight returns the spear with that name, or nil.
func (w *state) flight(id game.AttackID) *flight {
	for i := range w.Spears {
		if w.Spears[i].AttackID == id {
			return &w.Spears[i]
		}
	}
	return nil
}
