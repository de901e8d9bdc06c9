package peer

import (
	"time"

	"github.com/synclab-dev/synclab/internal/netcode/wire"
	"github.com/synclab-dev/synclab/internal/sim"
)

// term is a spell in or out of the game, from a tick that the hub fixed.
type term struct {
	seated bool
	since  sim.Tick
}

func (t term) write(w *wire.Writer) {
	if t.seated {
		wire.Put(w, t.since)
	} else {
		wire.Put(w, -t.since-1)
	}
}

func readTerm(r *wire.Reader) term {
	n := r.Tick()
	return term{n >= 0, max(n, -n-1)}
}

// claim is a peer's hash of all its confirmed worlds through a tick.
type claim struct {
	tick  sim.Tick
	chain sim.Hash
}

// wish is what a peer wants of the hub.
type wish int

const (
	toFollow wish = iota
	toGetWorld
	toJoin
	toLeave
)

// upload is a peer's packet, sent on every beat.
type upload struct {
	term term
	wish wish
	// held is the tick through which it has every stream.
	held  sim.Tick
	claim claim
	// need is the time to allow for one crossing of its link, and slip how far its game runs behind the hub's clock.
	need, slip time.Duration
	own        span
}

// grain is the precision with which times travel.
const grain = 250 * time.Microsecond

func getTime(r *wire.Reader) time.Duration {
	return wire.Get(r, 0, 1000*time.Hour/grain) * grain
}

func (u *upload) write(w *wire.Writer) {
	w.Start(wire.Upload)
	u.term.write(w)
	wire.Put(w, u.wish)
	wire.Put(w, u.held)
	wire.Put(w, u.claim.tick-u.held)
	w.Hash(u.claim.chain)
	wire.Put(w, u.need/grain)
	wire.Put(w, u.slip/grain)
	wire.Put(w, u.own.after-u.held)
	u.own.write(w)
}

func (u *upload) read(r *wire.Reader, from sim.Seat) (ok bool) {
	u.term, u.wish, u.held = readTerm(r), wire.Get(r, toFollow, toLeave), r.Tick()
	u.claim = claim{u.held + r.Tick(), r.Hash()}
	u.need, u.slip = getTime(r), getTime(r)
	u.own.read(r, from, u.held+r.Tick(), sim.Throw)
	return !r.Bad
}

// bulletin heads the hub's packet. Spans follow, each after its seat.
type bulletin struct {
	// term is the receiver's.
	term term
	// path is the time to allow between any two peers, and worst has the slowest link.
	path  time.Duration
	worst sim.Seat
	// slip is that of the peer furthest behind.
	slip time.Duration
	// after is where every span starts.
	after sim.Tick
	// from is whose upload this passes on, with its claim, or sim.Nobody.
	from  sim.Seat
	claim claim
	// For a peer out of the game: the hub has forgotten commands up to floor, and
	// donor can give it a later world.
	floor sim.Tick
	donor sim.Seat
}

func (b *bulletin) write(w *wire.Writer) {
	w.Start(wire.Relay)
	b.term.write(w)
	wire.Put(w, b.path/grain)
	wire.Put(w, b.worst)
	wire.Put(w, b.slip/grain)
	wire.Put(w, b.after)
	if wire.Put(w, b.from); b.from != sim.Nobody {
		wire.Put(w, b.claim.tick-b.after)
		w.Hash(b.claim.chain)
	}
	if !b.term.seated {
		wire.Put(w, b.floor)
		wire.Put(w, b.donor)
	}
}

func readBulletin(r *wire.Reader, players int) bulletin {
	seat := func() sim.Seat { return wire.Get(r, sim.Nobody, sim.Seat(players-1)) }
	b := bulletin{term: readTerm(r), path: getTime(r), worst: seat(), slip: getTime(r), after: r.Tick(), from: seat(), donor: sim.Nobody}
	if b.from != sim.Nobody {
		b.claim = claim{b.after + r.Tick(), r.Hash()}
	}
	if !b.term.seated {
		b.floor, b.donor = r.Tick(), seat()
	}
	return b
}
