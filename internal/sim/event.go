package sim

import "time"

// EventKind says what happened.
type EventKind uint8

// The first five answer the Action of the same number.
const (
	Moved EventKind = iota
	Stopped
	Threw
	Joined
	Left
	Refused
	Hit
	Poisoned
	Died
	Respawned
)

func (k EventKind) String() string {
	return [...]string{"move", "stop", "throw", "join", "leave", "refused", "hit", "poison", "death", "respawn"}[k]
}

// Event is something that a tick did.
type Event struct {
	Tick Tick
	Kind EventKind
	// Seat is who acted, died or respawned.
	Seat Seat
	// Seq is the command behind the event, or 0.
	Seq Seq
	// Other is who was hurt by a hit or by poison, the killer in a death, or Nobody.
	Other  Seat
	Reason Reason
	Damage int
	// Place is a move's goal, a throw's aim, the body as a hit found it, or where
	// Seat stood.
	Place Point
	// Rewind is how far into the past a throw or a hit looked for its targets.
	Rewind time.Duration
}
