package peer

import (
	"slices"
	"time"

	"github.com/synclab-dev/synclab/internal/netcode"
	"github.com/synclab-dev/synclab/internal/netcode/parcel"
	"github.com/synclab-dev/synclab/internal/netcode/snapshot"
	"github.com/synclab-dev/synclab/internal/netcode/wire"
	"github.com/synclab-dev/synclab/internal/sim"
)

// newest asks for a peer's last confirmed world, whichever tick that is.
const newest = sim.Tick(wire.MaxCount)

// courier moves whole worlds between peers, for a newcomer or to trace a desync.
// The asker repeats its request, with a receipt, and each repeat is answered with
// the chunks that it lacks.
type courier struct {
	// The open request, if from is not sim.Nobody.
	id               int64
	from             sim.Seat
	tick             sim.Tick
	askedAt, movedAt netcode.Local
	incoming         parcel.Receiver
	world            sim.World

	// outgoing is what each other peer last asked for.
	outgoing []donation
}

type donation struct {
	id int64
	parcel.Sender
}

func newCourier(players int) courier {
	return courier{from: sim.Nobody, outgoing: make([]donation, players)}
}

var emptyWorld sim.World

// fetch asks for whichever world is needed, if any is.
func (p *Peer) fetch(now netcode.Local, out netcode.Output) {
	const repeat, patience = 50 * time.Millisecond, time.Second
	c := &p.courier
	if c.from == sim.Nobody || now.Sub(c.movedAt) > patience+4*p.news.path {
		c.from, c.tick = sim.Nobody, newest
		if p.wish == toGetWorld && p.heard {
			c.from = p.news.donor
		} else if seat := slices.IndexFunc(p.audits, func(a audit) bool { return a.searching() }); seat >= 0 {
			c.from, c.tick = sim.Seat(seat), p.audits[seat].midpoint()
		}
		if c.from == sim.Nobody {
			return
		}
		c.id, c.movedAt, c.incoming = c.id+1, now, parcel.Receiver{}
	} else if now.Sub(c.askedAt) < repeat {
		return
	}
	c.askedAt = now
	w := &p.writer
	w.Start(wire.Fetch)
	wire.Put(w, c.from)
	wire.Put(w, c.id)
	wire.Put(w, c.tick)
	c.incoming.Latest.Write(w)
	out.Send(netcode.Hub, w.Bytes, netcode.Cargo{})
}

func (p *Peer) donate(now netcode.Local, r *wire.Reader, out netcode.Output) {
	asker, id := wire.Get(r, 0, sim.Seat(len(p.streams)-1)), wire.Get[int64](r, 1, wire.MaxCount)
	tick, receipt := r.Tick(), parcel.ReadReceipt(r)
	d, w := &p.courier.outgoing[asker], &p.writer
	if r.Bad || id < d.id || p.wish == toGetWorld || !p.uplink.Allows(now, true) {
		return
	}
	if id > d.id {
		f := p.at(min(tick, p.confirmed))
		w.Bytes = w.Bytes[:0]
		w.Hash(f.chain)
		snapshot.Encode(w, &emptyWorld, &f.world)
		d.id = id
		d.Load(f.world.Tick, w.Bytes)
	}
	d.Acknowledge(receipt)
	w.Start(wire.Parcel)
	wire.Put(w, asker)
	wire.Put(w, id)
	d.Send(w, func() { p.uplink.Send(now, netcode.Hub, w.Bytes, netcode.Cargo{}, out) })
}

func (p *Peer) takeParcel(now netcode.Local, r *wire.Reader, out netcode.Output) {
	c := &p.courier
	from, id := wire.Get(r, 0, sim.Seat(len(p.streams)-1)), wire.Get[int64](r, 1, wire.MaxCount)
	if r.Bad || from != c.from || id != c.id {
		return
	}
	c.movedAt = now
	message := wire.Reader{Rest: c.incoming.Take(r)}
	if message.Rest == nil {
		return
	}
	c.from = sim.Nobody
	chain := message.Hash()
	switch {
	case !snapshot.Decode(&message, p.game, &emptyWorld, c.incoming.Latest.Tick, &c.world):
	case c.tick != newest:
		p.compare(from, c.tick, &c.world, chain, out)
	case p.wish == toGetWorld && c.world.Tick >= p.confirmed:
		p.adopt(&c.world, chain)
	}
}
