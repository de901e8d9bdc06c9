package lockstep

import (
	"slices"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/netcode/fragment"
	"github.com/synclab-dev/synclab/netcode/wire"
)

// newest asks for a peer's last confirmed world, whichever tick that is.
const newest = game.Tick(wire.MaxCount)

// stateTransfer moves whole worlds between peers, for a newcomer or to trace a desync.
// The asker repeats its request, with a receipt, and each repeat is answered with
// the fragments that it lacks.
type stateTransfer struct {
	// The open request, if from is not game.Nobody.
	id               int64
	from             game.Seat
	tick             game.Tick
	askedAt, movedAt netcode.Local
	incoming         fragment.Receiver
	world            game.World

	// outgoing is what each other peer last asked for.
	outgoing []outgoingState
}

type outgoingState struct {
	id int64
	fragment.Sender
}

func newStateTransfer(players int) stateTransfer {
	return stateTransfer{from: game.Nobody, outgoing: make([]outgoingState, players)}
}

var emptyWorld game.World

// requestState asks for whichever world is needed, if any is.
func (p *Peer) requestState(now netcode.Local, out netcode.Output) {
	const repeat, patience = 50 * time.Millisecond, time.Second
	c := &p.stateTransfer
	if c.from == game.Nobody && p.request != toGetWorld && !p.desynced {
		return
	}
	if c.from == game.Nobody || now.Sub(c.movedAt) > patience+4*p.fromHub.path {
		c.from, c.tick = game.Nobody, newest
		if p.request == toGetWorld && p.heard {
			c.from = p.fromHub.stateSource
		} else if i := slices.IndexFunc(p.detectors, func(a desyncDetector) bool { return a.searching() }); i >= 0 {
			c.from, c.tick = p.detectors[i].seat, p.detectors[i].midpoint()
		}
		if c.from == game.Nobody {
			return
		}
		c.id, c.movedAt, c.incoming = c.id+1, now, fragment.Receiver{}
	} else if now.Sub(c.askedAt) < repeat {
		return
	}
	c.askedAt = now
	w := &p.writer
	w.Start(wire.StateRequest)
	wire.Put(w, c.from)
	wire.Put(w, c.id)
	wire.Put(w, c.tick)
	c.incoming.Latest.Write(w)
	out.Send(netcode.Hub, w.Bytes, netcode.PacketInfo{})
}

func (p *Peer) sendState(now netcode.Local, r *wire.Reader, out netcode.Output) {
	asker, id := wire.Get(r, 0, game.Seat(len(p.queues)-1)), wire.Get[int64](r, 1, wire.MaxCount)
	tick, receipt := r.Tick(), fragment.ReadReceipt(r)
	d, w := &p.stateTransfer.outgoing[asker], &p.writer
	if r.Bad || id < d.id || p.request == toGetWorld || !p.uplink.Allows(now, true) {
		return
	}
	if id > d.id {
		f := p.slot(min(max(tick, p.oldest), p.confirmed))
		w.Bytes = w.Bytes[:0]
		w.Hash(f.chain)
		w.Bytes = p.simulator.AppendDelta(w.Bytes, &emptyWorld, &f.state.world)
		d.id = id
		d.Load(f.state.world.Tick, w.Bytes)
	}
	d.Acknowledge(receipt)
	w.Start(wire.State)
	wire.Put(w, asker)
	wire.Put(w, id)
	d.Send(w, func() { p.uplink.Send(now, netcode.Hub, w.Bytes, netcode.PacketInfo{}, out) })
}

func (p *Peer) takeState(now netcode.Local, r *wire.Reader, out netcode.Output) {
	c := &p.stateTransfer
	from, id := wire.Get(r, 0, game.Seat(len(p.queues)-1)), wire.Get[int64](r, 1, wire.MaxCount)
	if r.Bad || from != c.from || id != c.id {
		return
	}
	c.movedAt = now
	message := wire.Reader{Rest: c.incoming.Take(r)}
	if message.Rest == nil {
		return
	}
	c.from = game.Nobody
	chain := message.Hash()
	switch {
	case message.Bad || !p.simulator.ReadDelta(message.Rest, &emptyWorld, c.incoming.Latest.Tick, &c.world):
	case c.tick != newest:
		p.compare(from, c.tick, &c.world, chain, out)
	case p.request == toGetWorld && c.world.Tick >= p.confirmed:
		p.adopt(&c.world, chain)
	}
}
