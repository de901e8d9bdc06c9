package recording

import (
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/match"
	"github.com/synclab-dev/synclab/netcode"
)

// LossLinger is how long a lost packet stays in a [Moment] after it was due.
const LossLinger = 300 * time.Millisecond

// Packet is one crossing of a player's link.
type Packet struct {
	Seat game.Seat
	// Up is towards the hub.
	Up, Lost bool
	// A Direct one goes Up from Seat, but to the player To.
	Direct bool
	To     game.Seat
	Load   Load
	// Arrival is when a lost packet would have come.
	Sent, Arrival time.Duration
}

// Load is what a packet carries. Files hold these numbers.
type Load uint8

// Upkeep is acknowledgements, clock samples and word that nothing was pressed.
const (
	Upkeep Load = iota
	State
	Commands
)

func newPacket(sent match.Packet) Packet {
	p := Packet{Seat: sent.To, Up: sent.From != netcode.Hub, Direct: sent.Direct(), Lost: sent.Lost, Sent: sent.Sent, Arrival: sent.Arrival}
	if p.Up {
		p.Seat, p.To = sent.From, max(sent.To, 0)
	}
	switch {
	case sent.PacketInfo.Last > 0:
		p.Load = Commands
	case sent.PacketInfo.State:
		p.Load = State
	}
	return p
}

func (p *Packet) goneAt() time.Duration {
	if p.Lost {
		return p.Arrival + LossLinger
	}
	return p.Arrival
}

// Snapshot reports whether it is a server's, with the world.
func (p Packet) Snapshot() bool { return p.Load == State && !p.Up }
