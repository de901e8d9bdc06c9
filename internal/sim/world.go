package sim

import "time"

// World is the whole state of the game after a tick: plain data that can be
// copied, hashed and sent.
type World struct {
	Tick Tick
	// Random is the state of the world's own generator.
	Random    uint64
	LastTimer TimerID
	Bodies    []Body
	Spears    []Spear
	Timers    []Timer
}

// Body is a player or a monster.
type Body struct {
	Present bool
	HP      int
	// Life changes at every death, respawn, join and leave. Positions from
	// different lives are never blended or rewound into each other.
	Life int
	Pos  Point
	Walk Walk
	// Acted is the last command run for this player, granted or refused.
	Acted Seq
	// Waypoint is the point of its route that a monster is heading for.
	Waypoint int
}

// Alive reports whether the body can act and be hit.
func (b *Body) Alive() bool { return b.Present && b.HP > 0 }

// LeadsTo reports whether the body walked to a later state, even if to its death,
// rather than appearing there.
func (b *Body) LeadsTo(later *Body) bool {
	return b.Life == later.Life || b.Life+1 == later.Life && b.Alive()
}

// SpearID names a throw on every node and screen.
type SpearID struct {
	Thrower Seat
	Seq     Seq
}

// Spear flies from From towards To between Launch and Stop.
type Spear struct {
	SpearID
	From, To     Point
	Launch, Stop Time
	// Lag is how far in the past it finds its targets.
	Lag time.Duration
	// Born is the tick that granted it, and Landed the tick that ended its flight, or 0.
	Born, Landed Tick
	// Victim is whom it hit, or Nobody.
	Victim Seat
}

// At returns where the spear is at time t.
func (s *Spear) At(t Time, speed Speed) Point {
	if t >= s.Stop && s.Victim == Nobody {
		return s.To
	}
	return s.From.Toward(s.To, speed.Over(min(t, s.Stop).Sub(s.Launch)))
}

// CopyFrom makes w equal to other. It reuses w's memory and shares none.
func (w *World) CopyFrom(other *World) {
	w.Tick, w.Random, w.LastTimer = other.Tick, other.Random, other.LastTimer
	w.Bodies = append(w.Bodies[:0], other.Bodies...)
	if need := len(other.Spears); need > cap(w.Spears) {
		// Nodes keep hundreds of copies, so append's doubling would double a crowded match's memory.
		w.Spears = make([]Spear, 0, need+8+need/16)
	}
	w.Spears = append(w.Spears[:0], other.Spears...)
	w.Timers = append(w.Timers[:0], other.Timers...)
}

// Spear returns the spear with that name, or nil.
func (w *World) Spear(id SpearID) *Spear {
	for i := range w.Spears {
		if w.Spears[i].SpearID == id {
			return &w.Spears[i]
		}
	}
	return nil
}

// roll draws a number below n from the world's generator.
func (w *World) roll(n int64) int64 {
	w.Random += goldenGamma
	return int64(scramble(w.Random) % uint64(n))
}

const goldenGamma = 0x9e3779b97f4a7c15

// scramble is the output function of the SplitMix64 generator.
func scramble(z uint64) uint64 {
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}
