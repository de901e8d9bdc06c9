package match

import (
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/netcode"
)

// Observer is told what happens in a match, in order of true time, from time 0.
// It is not told which model runs. Views and worlds are lent for the call.
type Observer interface {
	Pressed(press Press)
	// Sent comes once a packet's fate is known. For a [Message] that is after it was sent, so those
	// come out of order, and one that is still held up when the match ends never does.
	Sent(packet Packet)
	Drew(at time.Duration, seat game.Seat, view *game.View)
	// Confirmed comes once for each tick from 0 to the last, from the first node to confirm it.
	Confirmed(at time.Duration, final netcode.ConfirmedTick)
}

// TrafficCounter is an [Observer] that wants to know nothing of a packet but its size.
// It is told that in place of Sent, where that is quicker.
type TrafficCounter interface {
	Count(from, to game.Seat, wireBytes int)
}

// Press is a command at the moment that a player gave it.
type Press struct {
	At   time.Duration
	Seat game.Seat
	game.Command
}

// Packet is one crossing of a link. One of From and To is netcode.Hub, unless it takes a direct path.
type Packet struct {
	From, To game.Seat
	// Arrival is when a lost packet would have come.
	Sent, Arrival time.Duration
	Lost          bool
	// Size is the payload in bytes.
	Size       int
	PacketInfo netcode.PacketInfo
	Layer      Layer
}

// Layer says whose packet it is.
type Layer uint8

const (
	// Bare is a node's packet, alone in a UDP packet.
	Bare Layer = iota
	// Message is a node's packet that went through a connection. It arrives when it is
	// delivered, after any wait for the window, for a retransmission or for those before it.
	Message
	// Carrier is a connection's UDP packet, with messages, retransmissions and acknowledgements in it.
	Carrier
)

// headerBytes are those of IP and UDP.
const headerBytes = 28

// WireBytes returns what it adds to a link's traffic.
func (p *Packet) WireBytes() int {
	if p.Layer == Message {
		return 0
	}
	return p.Size + headerBytes
}

// Direct reports whether it goes from one player to another.
func (p *Packet) Direct() bool { return p.From != netcode.Hub && p.To != netcode.Hub }
