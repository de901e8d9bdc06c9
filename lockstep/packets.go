package lockstep

import (
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/netcode/wire"
)

// membership is a spell in or out of the game, from a tick that the hub fixed.
type membership struct {
	seated bool
	since  game.Tick
}

// number is how it travels.
func (t membership) number() game.Tick {
	if t.seated {
		return t.since
	}
	return -t.since - 1
}

func readMembership(r *wire.Reader) membership {
	n := r.Tick()
	return membership{n >= 0, max(n, -n-1)}
}

// checksum is a peer's hash of all its confirmed worlds through a tick.
type checksum struct {
	tick  game.Tick
	chain game.Hash
}

// request is what a peer wants of the hub.
type request int

const (
	toFollow request = iota
	toGetWorld
	toJoin
	toLeave
)

// upload is a peer's packet, sent on every beat.
type upload struct {
	membership membership
	request    request
	// held is the tick through which it has every queue.
	held     game.Tick
	checksum checksum
	// need is the time to allow for one crossing of its link, and slip how far its game runs behind the hub's clock.
	need, slip time.Duration
	own        inputRange
	// journalRead is how much of the journal it has, which travels only if the relay is one that bundles.
	journalRead offset
	bundled     bool
	direct      directReport
}

// grain is the precision with which times travel.
const grain = 250 * time.Microsecond

func getTime(r *wire.Reader) time.Duration {
	return wire.Get(r, 0, 1000*time.Hour/grain) * grain
}

func (u *upload) write(w *wire.Writer, g *game.Game) {
	w.Start(wire.Upload)
	b := wire.Append(w.Bytes, u.membership.number())
	b = wire.Append(b, u.request)
	b = wire.Append(b, u.held)
	w.Bytes = wire.Append(b, u.checksum.tick-u.held)
	w.Hash(u.checksum.chain)
	b = wire.Append(w.Bytes, u.need/grain)
	b = wire.Append(b, u.slip/grain)
	w.Bytes = wire.Append(b, u.own.after-u.held)
	if u.own.write(w, g); u.bundled {
		wire.Put(w, u.journalRead)
	}
}

func (u *upload) read(r *wire.Reader, g *game.Game, from game.Seat) (ok bool) {
	u.membership, u.request, u.held = readMembership(r), wire.Get(r, toFollow, toLeave), r.Tick()
	u.checksum = checksum{u.held + r.Tick(), r.Hash()}
	u.need, u.slip = getTime(r), getTime(r)
	if u.own.read(r, g, from, u.held+r.Tick(), false); u.bundled {
		u.journalRead = wire.Get[offset](r, 0, wire.MaxCount)
	}
	if u.direct = (directReport{}); len(r.Rest) > 0 {
		if u.direct = (directReport{game.SeatSet{r.Bits()}, getTime(r)}); len(r.Rest) > 0 {
			u.direct.live[1] = r.Bits()
		}
	}
	return !r.Bad
}

// hubsWord is what the hub tells a peer of the match, in every packet.
type hubsWord struct {
	// membership is the receiver's.
	membership membership
	// path is the time to allow between any two peers, and worst has the slowest link.
	path  time.Duration
	worst game.Seat
	// slip is that of the peer furthest behind.
	slip time.Duration
	// For a peer out of the game: the hub has forgotten commands up to floor, and
	// stateSource can give it a later world.
	floor       game.Tick
	stateSource game.Seat
}

// relayHeader heads the hub's packet. A bundle follows, or else ranges, each after its seat.
type relayHeader struct {
	hubsWord
	// after is where every range starts.
	after game.Tick
	// from is whose upload this passes on, with its checksum, or game.Nobody.
	from     game.Seat
	checksum checksum
}

func (h *relay) writeHeader(to game.Seat, after game.Tick, from game.Seat) {
	w, membership := &h.writer, h.members[to].membership
	w.Start(wire.Relay)
	b := wire.Append(w.Bytes, membership.number())
	b = wire.Append(b, h.path/grain)
	b = wire.Append(b, h.worst)
	b = wire.Append(b, h.slip/grain)
	b = wire.Append(b, after)
	if w.Bytes = wire.Append(b, from); from != game.Nobody {
		wire.Put(w, h.upload.checksum.tick-after)
		w.Hash(h.upload.checksum.chain)
	}
	if !membership.seated {
		wire.Put(w, h.floor)
		wire.Put(w, h.stateSource())
	}
}

func (b *relayHeader) read(r *wire.Reader, players int) {
	last := game.Seat(players - 1)
	b.membership, b.path, b.worst, b.slip = readMembership(r), getTime(r), wire.Get(r, game.Nobody, last), getTime(r)
	b.after, b.from, b.stateSource = r.Tick(), wire.Get(r, game.Nobody, last), game.Nobody
	if b.from != game.Nobody {
		b.checksum = checksum{b.after + r.Tick(), r.Hash()}
	}
	if !b.membership.seated {
		b.floor, b.stateSource = r.Tick(), wire.Get(r, game.Nobody, last)
	}
}
