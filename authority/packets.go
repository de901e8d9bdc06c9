package authority

import (
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/netcode/fragment"
	"github.com/synclab-dev/synclab/netcode/wire"
)

// UserCommand is a command with the times that its client claims for it.
type UserCommand struct {
	game.Command
	// Pressed is when it should count from, and Seen the time that the screen showed.
	Pressed, Seen game.Time
	// Arrived is when the server got it.
	Arrived game.Time
}

// commandPacket is a client's packet.
type commandPacket struct {
	leaving bool
	// acked is the newest snapshot, if hasAck, and held how long the client has had it.
	hasAck  bool
	acked   game.Tick
	held    time.Duration
	receipt fragment.Receipt
	// No command before floor will be sent again.
	floor    game.Seq
	commands []UserCommand
}

// maxCommands fills most of a packet with the longest commands.
const maxCommands = 32

func (in *commandPacket) write(w *wire.Writer, g *game.Game) {
	w.Start(wire.Input)
	w.Flag(in.leaving)
	if w.Flag(in.hasAck); in.hasAck {
		w.Bytes = wire.Append(wire.Append(w.Bytes, in.acked), in.held.Microseconds())
	}
	in.receipt.Write(w)
	wire.Put(w, in.floor)
	for i := range in.commands {
		cmd := &in.commands[i]
		wire.Put(w, cmd.Seq-in.floor)
		w.Command(g, cmd.Command)
		if w.Bytes = wire.Append(w.Bytes, cmd.Pressed); g.IsAttack(cmd.Action) {
			w.Bytes = wire.Append(w.Bytes, cmd.Pressed-cmd.Seen)
		}
	}
}

func (in *commandPacket) read(r *wire.Reader, g *game.Game) (ok bool) {
	in.leaving, in.hasAck, in.acked, in.held, in.commands = r.Flag(), r.Flag(), 0, 0, in.commands[:0]
	if in.hasAck {
		in.acked, in.held = r.Tick(), time.Duration(wire.Get[int64](r, 0, game.MaxTime))*time.Microsecond
	}
	in.receipt = fragment.ReadReceipt(r)
	in.floor = wire.Get[game.Seq](r, 1, wire.MaxCount)
	for len(r.Rest) > 0 && len(in.commands) < maxCommands {
		in.commands = append(in.commands, UserCommand{})
		cmd := &in.commands[len(in.commands)-1]
		cmd.Seq = in.floor + wire.Get[game.Seq](r, 0, wire.MaxCount)
		r.CommandInto(&cmd.Command, g, false)
		cmd.Pressed = wire.Get[game.Time](r, -game.MaxTime, game.MaxTime)
		if cmd.Seen = cmd.Pressed; g.IsAttack(cmd.Action) {
			cmd.Seen -= wire.Get[game.Time](r, -game.MaxTime, game.MaxTime)
		}
	}
	return !r.Bad
}

func (in *commandPacket) info(seat game.Seat) netcode.PacketInfo {
	if len(in.commands) == 0 {
		return netcode.PacketInfo{}
	}
	return netcode.PacketInfo{Seat: seat, First: in.commands[0].Seq, Last: in.commands[len(in.commands)-1].Seq}
}

// snapshotHeader comes before the world in a snapshot.
type snapshotHeader struct {
	tick game.Tick
	// age is how many ticks older the baseline is, or 0 for the whole world. Body by body, it is the most that any will be.
	age game.Tick
	// slip is how far the game runs behind the server's clock.
	slip time.Duration
	// settled is the receiver's last command that has acted or never will.
	settled game.Seq
	// rejoined, unless it is 0, is the tick in which the receiver came back after a drop.
	rejoined game.Tick
}

func (h *snapshotHeader) write(w *wire.Writer) {
	w.Start(wire.Snapshot)
	packet := wire.Append(wire.Append(wire.Append(w.Bytes, h.tick), h.age), h.slip.Microseconds())
	if h.rejoined == 0 {
		w.Bytes = wire.Append(packet, h.settled)
	} else {
		w.Bytes = wire.Append(wire.Append(packet, -h.settled-1), h.rejoined)
	}
}

func (h *snapshotHeader) read(r *wire.Reader) {
	h.tick, h.age = r.Tick(), wire.Get[game.Tick](r, 0, wire.MaxCount)
	h.slip = time.Duration(wire.Get[int64](r, 0, game.MaxTime)) * time.Microsecond
	if h.settled, h.rejoined = wire.Get[game.Seq](r, -wire.MaxCount, wire.MaxCount), 0; h.settled < 0 {
		h.settled, h.rejoined = -h.settled-1, r.Tick()
	}
}
