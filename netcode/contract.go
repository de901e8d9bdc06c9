// Package netcode is the contract between a sync model and whatever drives it.
//
// A model supplies nodes: a hub, and a client for each player. A node is a state
// machine with no socket, goroutine, wall clock or global randomness. It learns
// the time from its arguments and reaches other nodes only through encoded
// packets, so the same node runs on virtual time or on a real network.
//
// Everything passed across the contract is lent for the length of the call. That
// lets both sides reuse their buffers, so a tick need not allocate.
package netcode

import (
	"time"

	"github.com/synclab-dev/synclab/game"
)

// Model is a way of keeping a game in sync.
type Model struct {
	Name string
	// Summary is the idea in a few words.
	Summary  string
	Settings []game.Setting
	// Counters names the figures that its nodes report.
	Counters  []string
	NewHub    func(Config) Node
	NewClient func(Config, game.Seat) Client
	// LeftOut, unless it is nil, says what of the model a game does not support, or returns "".
	LeftOut func(Config) string
}

// Names returns the models' names, in order.
func Names(models []Model) (names []string) {
	for _, model := range models {
		names = append(names, model.Name)
	}
	return names
}

// Config is what every node of a match is told beforehand.
type Config struct {
	Setup game.Setup
	// First is the tick of the starting world, at the beginning of the warm-up.
	First game.Tick
	// Settings are the scenario's, with a client's own in their place.
	Settings game.Values
	// Paths has, by seat, the peers to which a client may send without going through the hub. It is nil if none may.
	Paths []game.SeatSet
	// Forgery is added to the times that a cheating client reports.
	Forgery time.Duration
	// ClaimsHits is set for a cheating client that reports a hit for every attack.
	ClaimsHits bool
}

// Hub is the address of the server or relay. A client's address is its seat.
const Hub = game.Nobody

// MaxPacket is the most bytes that a node may send at once.
const MaxPacket = 1100 - 1

// MaxRewind is the furthest that a model may look into the past.
const MaxRewind = 2 * time.Second

// Local is a reading of a node's own clock, in microseconds. A client's clock has
// any offset and may drift. The hub's reads 0 when tick 0 is due.
type Local int64

// Add returns t+d.
func (t Local) Add(d time.Duration) Local { return t + Local(d.Microseconds()) }

// Sub returns t-u.
func (t Local) Sub(u Local) time.Duration { return time.Duration(t-u) * time.Microsecond }

// Node is a hub or a client.
type Node interface {
	// Receive takes a packet. One that makes no sense is ignored.
	Receive(now Local, from game.Seat, packet []byte, out Output)
	// Advance does what is due and says when to be woken. The driver also calls
	// it after every packet and command.
	Advance(now Local, out Output) (next Local)
	// Counters reports the model's own figures, each for a player or for the Hub.
	Counters(report func(seat game.Seat, name string, value float64))
}

// Client is the node in front of a player.
type Client interface {
	Node
	// Command takes a press. The driver numbers a player's presses from 1, and
	// makes none before time 0.
	Command(now Local, command game.Command, out Output)
	// Leave starts to say goodbye. The driver keeps running the client afterwards.
	Leave(now Local)
	// View draws the screen.
	View(now Local, into *game.View)
}

// Corruptible is a client that simulates the confirmed world, and so can desync.
type Corruptible interface {
	// Corrupt spoils one of the game's Corruptible fields just after the client runs that tick.
	Corrupt(tick game.Tick, field string)
}

// Replayer is a client that rolls back.
type Replayer interface {
	RollbackDepths() Depths
}

// Depths is a histogram: element n counts the rollbacks that replayed n ticks.
type Depths []int

// Add counts a rollback.
func (d *Depths) Add(depth game.Tick) {
	for len(*d) <= int(depth) {
		*d = append(*d, 0)
	}
	(*d)[depth]++
}

// Totals returns the number of rollbacks, and of the ticks that they replayed.
func (d Depths) Totals() (rollbacks, ticks int) {
	for depth, count := range d {
		rollbacks, ticks = rollbacks+count, ticks+depth*count
	}
	return rollbacks, ticks
}

// Reseatable is a hub whose seats can pass from one client to another.
type Reseatable interface {
	Node
	// Vacate takes a player out of the game, and forgets its client. A new one may
	// then join, whose presses the driver numbers on from the last that acted.
	Vacate(now Local, seat game.Seat)
}

// Output is how a node acts on the outside world.
type Output interface {
	// Send takes a client's packet to the hub, unless it has a path to that seat.
	Send(to game.Seat, packet []byte, info PacketInfo)
	// Confirm announces a tick that will never change. A node confirms ticks in order.
	Confirm(tick ConfirmedTick)
	// Desync announces that two peers' confirmed worlds differ.
	Desync(desync Desync)
}

// PacketInfo labels a packet for observers. It does not travel with the packet.
type PacketInfo struct {
	// First to Last are the commands of Seat that the packet carries, if Last > 0.
	Seat        game.Seat
	First, Last game.Seq
	// State is set if the packet carries the world as of Tick.
	State bool
	// Probe numbers, from 1, a request for the hub's time and the reply to it. It is 0 for any other packet.
	Probe uint32
	Tick  game.Tick
}

// ConfirmedTick is a confirmed tick.
type ConfirmedTick struct {
	World  *game.World
	Inputs []game.Input
	Events []game.Event
	// Rewindable is set if the node keeps this world for later rewinds, so that an offline replay can keep the same.
	Rewindable bool
	// Defers is the [game.Simulator.Defers] that it ran with.
	Defers bool
}

// Desync locates the first difference between two peers.
type Desync struct {
	Tick  game.Tick
	Seats [2]game.Seat
	Field string
}
