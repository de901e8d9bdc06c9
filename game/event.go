package game

import "time"

// EventKind says what happened.
type EventKind uint8

// The first four answer a command, and are made for the game.
const (
	Acted EventKind = iota
	Joined
	Left
	Refused
	// Hit is damage by the attack that Seat pressed as Seq.
	Hit
	// Hurt is damage with no press behind it.
	Hurt
	Died
	Respawned
	// Noted is anything else that the game wants listed, by its Name. With an attack's Seat
	// and Seq, the Name says what became of one that did not hit, such as "blocked".
	Noted
	// Deferred is a hit that waits for someone else's verdict.
	Deferred
)

// Event is something that a tick did. All scores are counted from events.
type Event struct {
	Tick Tick
	Kind EventKind
	// Action is that of the command which the event answers, and Choice the word that it chose, if any.
	Action Action
	Choice string
	Reason Reason
	// Name, unless it is empty, is what output calls the event.
	Name string
	// Seat is who acted, hurt another, died or respawned.
	Seat Seat
	// Seq is the command behind the event, or 0.
	Seq Seq
	// Other is who was hurt, the killer in a death, or Nobody.
	Other  Seat
	Damage int
	// Place is where a command led or was aimed, the body as a hit found it, or where Seat stood.
	Place Point
	// Rewind is how far into the past an attack or a hit looked for its targets.
	Rewind time.Duration
}

// EventName returns what output calls an event.
func (g *Game) EventName(e Event) string {
	switch {
	case e.Name != "":
		return e.Name
	case e.Kind == Acted:
		return g.ActionName(e.Action)
	}
	return [...]string{Joined: "join", Left: "leave", Refused: "refused", Hit: "hit", Hurt: "hurt", Died: "death", Respawned: "respawn", Noted: "note", Deferred: "deferred"}[e.Kind]
}
