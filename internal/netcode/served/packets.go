package served

import (
	"time"

	"github.com/synclab-dev/synclab/internal/netcode"
	"github.com/synclab-dev/synclab/internal/netcode/parcel"
	"github.com/synclab-dev/synclab/internal/netcode/wire"
	"github.com/synclab-dev/synclab/internal/sim"
)

// Order is a command with the times that its client claims for it.
type Order struct {
	sim.Command
	// Pressed is when it should count from, and Seen the time that the screen showed.
	Pressed, Seen sim.Time
	// Arrived is when the server got it.
	Arrived sim.Time
}

// input is a client's packet.
type input struct {
	leaving bool
	// acked is the newest snapshot, if hasAck, and held how long the client has had it.
	hasAck  bool
	acked   sim.Tick
	held    time.Duration
	receipt parcel.Receipt
	// No command before floor will be sent again.
	floor  sim.Seq
	orders []Order
}

// maxOrders fills most of a packet with the longest orders.
const maxOrders = 32

func (in *input) write(w *wire.Writer) {
	w.Start(wire.Input)
	w.Flag(in.leaving)
	if w.Flag(in.hasAck); in.hasAck {
		wire.Put(w, in.acked)
		wire.Put(w, in.held.Microseconds())
	}
	in.receipt.Write(w)
	wire.Put(w, in.floor)
	for _, order := range in.orders {
		wire.Put(w, order.Seq-in.floor)
		w.Command(order.Command)
		wire.Put(w, order.Pressed)
		if order.Action == sim.Throw {
			wire.Put(w, order.Pressed-order.Seen)
		}
	}
}

func (in *input) read(r *wire.Reader) (ok bool) {
	*in = input{leaving: r.Flag(), hasAck: r.Flag(), orders: in.orders[:0]}
	if in.hasAck {
		in.acked, in.held = r.Tick(), time.Duration(wire.Get[int64](r, 0, wire.MaxTime))*time.Microsecond
	}
	in.receipt = parcel.ReadReceipt(r)
	in.floor = wire.Get[sim.Seq](r, 1, wire.MaxCount)
	for len(r.Rest) > 0 && len(in.orders) < maxOrders {
		seq := in.floor + wire.Get[sim.Seq](r, 0, wire.MaxCount)
		order := Order{Command: r.Command(sim.Throw), Pressed: wire.Get[sim.Time](r, -wire.MaxTime, wire.MaxTime)}
		order.Seq, order.Seen = seq, order.Pressed
		if order.Action == sim.Throw {
			order.Seen -= wire.Get[sim.Time](r, -wire.MaxTime, wire.MaxTime)
		}
		in.orders = append(in.orders, order)
	}
	return !r.Bad
}

func (in *input) cargo(seat sim.Seat) netcode.Cargo {
	if len(in.orders) == 0 {
		return netcode.Cargo{}
	}
	return netcode.Cargo{Seat: seat, First: in.orders[0].Seq, Last: in.orders[len(in.orders)-1].Seq}
}

// heading comes before the world in a snapshot.
type heading struct {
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

func (h *heading) write(w *wire.Writer) {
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

func readHeading(r *wire.Reader) heading {
	h := heading{
		tick: r.Tick(), age: wire.Get[sim.Tick](r, 0, wire.MaxCount),
		slip: time.Duration(wire.Get[int64](r, 0, wire.MaxTime)) * time.Microsecond, settled: wire.Get[sim.Seq](r, -wire.MaxCount, wire.MaxCount),
	}
	if h.settled < 0 {
		h.settled, h.rejoined = -h.settled-1, r.Tick()
	}
	return h
}
