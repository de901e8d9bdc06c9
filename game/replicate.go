package game

// Replicator is a simulation whose worlds can be sent a body at a time, each with its
// attacks. A server can then tell a client only of the bodies near it (interest management),
// and of the most urgent first (a byte budget). A client's world is the last that it had,
// dead reckoned to the new tick, with the bodies that came read over it.
type Replicator interface {
	// Changed reports whether a body has news between two worlds that dead reckoning would miss.
	// With none, the dead-reckoned body must serve as a baseline just as the true one does.
	Changed(seat Seat, older, newer *World) bool
	// AppendBody writes a body as its difference from a baseline, whose State is nil for all of it.
	AppendBody(packet []byte, seat Seat, baseline, world *World) []byte
	// ReadBody reads one into a world, with a player's [Presence], and returns what follows it.
	// It reports whether the bytes made a body that the game could have.
	ReadBody(data []byte, seat Seat, baseline, into *World) (rest []byte, ok bool)
	// DeadReckon makes into, which is not empty, the world of a later tick as if there were no news.
	DeadReckon(from *World, to Tick, into *World)
	// Hide has a body drawn as absent, with [Unseen] as its Life, until it is next read.
	Hide(w *World, seat Seat)
}

// Unseen is the [DrawnBody.Life] of a body that a client is not told about.
const Unseen = -1
