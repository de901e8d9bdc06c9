package netcode

import (
	"time"

	"github.com/synclab-dev/synclab/internal/sim"
)

// View is one frame of a player's screen.
type View struct {
	// Ready is false until the client has a world to draw, and then nothing else is set.
	Ready bool
	// Time is the game time at which the other players are drawn.
	Time sim.Time
	// Bodies is indexed by seat.
	Bodies []DrawnBody
	Spears []DrawnSpear
	// WaitingFor is whom a stalled screen blames.
	WaitingFor SeatSet
	// Lost is the last of the player's own commands that the client knows will never act.
	Lost   sim.Seq
	Gauges Gauges
}

// DrawnBody is a player or monster on a screen.
type DrawnBody struct {
	Present bool
	HP      int
	// Life changes with each death, respawn, join and leave.
	Life int
	Pos  sim.Point
	// Velocity is a second's travel as drawn, up to walking speed. Goal is where the walk ends.
	Velocity, Goal sim.Point
	// Shown is the player's last command whose effect has reached this screen.
	Shown sim.Seq
	// Cuts counts the times that the screen put the body somewhere else without blending.
	Cuts int
}

// Alive reports whether the body is drawn as living.
func (b *DrawnBody) Alive() bool { return b.Present && b.HP > 0 }

// DrawnSpear is a spear on a screen.
type DrawnSpear struct {
	sim.SpearID
	// It left From and is now at Pos, heading for To.
	From, Pos, To sim.Point
	// Landed spears lie where they stopped. Victim is whom one struck, or sim.Nobody.
	Landed bool
	Victim sim.Seat
}

// Gauges are a client's own readings, as a game's network overlay shows them.
type Gauges struct {
	// HubClock is the client's estimate of the hub's clock.
	HubClock Local
	Ping     time.Duration
	// Delay is the input delay or the interpolation delay in force.
	Delay time.Duration
	// RollbackDepth is the most ticks replayed at once since the last frame.
	RollbackDepth sim.Tick
}

// CopyFrom makes v equal to other. It reuses v's memory and shares none.
func (v *View) CopyFrom(other *View) {
	bodies, spears := v.Bodies[:0], v.Spears[:0]
	bodies, spears = append(bodies, other.Bodies...), append(spears, other.Spears...)
	*v = *other
	v.Bodies, v.Spears = bodies, spears
}

// Clear blanks the screen and keeps its memory.
func (v *View) Clear() { *v = View{Bodies: v.Bodies[:0], Spears: v.Spears[:0]} }

// Spear returns the drawn spear with that name, or nil.
func (v *View) Spear(id sim.SpearID) *DrawnSpear {
	for i := range v.Spears {
		if v.Spears[i].SpearID == id {
			return &v.Spears[i]
		}
	}
	return nil
}

// SeatSet is a set of players.
type SeatSet uint32

// Has reports whether seat is in the set.
func (s SeatSet) Has(seat sim.Seat) bool { return s&(1<<seat) != 0 }

// With returns the set with seat added.
func (s SeatSet) With(seat sim.Seat) SeatSet { return s | 1<<seat }
