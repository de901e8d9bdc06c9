package authority

import (
	"time"

	"github.com/synclab-dev/synclab/internal/sim"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/netcode/fragment"
	"github.com/synclab-dev/synclab/netcode/wire"
)

// UserCommand is a command with the times that its client claims for it.
type UserCommand struct {
	sim.Command
	// Pressed is when it should count from, and Seen the time that the screen showed.
	Pressed, Seen sim.Time
	// Arrived is when the server got it.
	Arrived sim.Time
}

// commandPacket is a client's packet.
type commandPacket struct {
	leaving bool
	// acked is the newest snapshot, if hasAck, and held how long the client has had it.
	hasAck  bool
	acked   sim.Tick
	held    time.Duration
	receipt fragment.Receipt
	// No command before floor will be sent again.
	floor    sim.Seq
	commands []UserCommand
}

// maxCommands fills most of a packet with the longest commands.
const maxCommands = 32

func (in *commandPacket) write(w *wire.Writer) {
	w.Start(wire.Input)
	w.Flag(in.leaving)
	if w.Flag(in.hasAck); in.hasAck {
		wire.Put(w, in.acked)
		wire.Put(w, in.held.Microseconds())
	}
	in.receipt.Write(w)
	wire.Put(w, in.floor)
	for _, cmd := range in.commands {
		wire.Put(w, cmd.Seq-in.floor)
		w.Command(cmd.Command)
		wire.Put(w, cmd.Pressed)
		if cmd.Action == sim.Throw {
			wire.Put(w, cmd.Pressed-cmd.Seen)
		}
	}
}

func (in *commandPacket) read(r *wire.Reader) (ok bool) {
	*in = commandPacket{leaving: r.Flag(), hasAck: r.Flag(), commands: in.commands[:0]}
	if in.hasAck {
		in.acked, in.held = r.Tick(), time.Duration(wire.Get[int64](r, 0, wire.MaxTime))*time.Microsecond
	}
	in.receipt = fragment.ReadReceipt(r)
	in.floor = wire.Get[sim.Seq](r, 1, wire.MaxCount)
	for len(r.Rest) > 0 && len(in.commands) < maxCommands {
		seq := in.floor + wire.Get[sim.Seq](r, 0, wire.MaxCount)
		cmd := UserCommand{Command: r.Command(sim.Throw), Pressed: wire.Get[sim.Time](r, -wire.MaxTime, wire.MaxTime)}
		cmd.Seq, cmd.Seen = seq, cmd.Pressed
		if cmd.Action == sim.Throw {
			cmd.Seen -= wire.Get[sim.Time](r, -wire.MaxTime, wire.MaxTime)
		}
		in.commands = append(in.commands, cmd)
	}
	return !r.Bad
}

func (in *commandPacket) info(seat sim.Seat) netcode.PacketInfo {
	if len(in.commands) == 0 {
		return netcode.PacketInfo{}
	}
	return netcode.PacketInfo{Seat: seat, First: in.commands[0].Seq, Last: in.commands[len(in.commands)-1].Seq}
}

// snapshotHeader comes before the world in a snapshot.
type snapshotHeader struct {
	tick sim.Tick
	// age is how many ticks older the baseline is, or 0 for the whole world.
	age sim.Tick
	// slip is how far the game runs behind the server's clock.
	slip time.Duration
	// settled is the receiver's last command that has acted or never will.
	settled sim.Seq
	// rejoined, unless it is 0, is the tick in which the receiver came back after a drop.
	rejoined sim.Tick
}

func (h *snapshotHeader) write(w *wire.Writer) {
	w.Start(wire.Snapshot)
	wire.Put(w, h.tick)
	wire.Put(w, h.age)
	wire.Put(w, h.slip.Microseconds())
	if h.rejoined == 0 {
		wire.Put(w, h.settled)
	} else {
		wire.Put(w, -h.settled-1)
		wire.Put(w, h.rejoined)
	}
}

func readSnapshotHeader(r *wire.Reader) snapshotHeader {
	h := snapshotHeader{
		tick: r.Tick(), age: wire.Get[sim.Tick](r, 0, wire.MaxCount),
		slip: time.Duration(wire.Get[int64](r, 0, wire.MaxTime)) * time.Microsecond, settled: wire.Get[sim.Seq](r, -wire.MaxCount, wire.MaxCount),
	}
	if h.settled < 0 {
		h.settled, h.rejoined = -h.settled-1, r.Tick()
	}
	return h
}
