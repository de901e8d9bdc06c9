package lockstep

import (
	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/netcode/wire"
)

// A relay that bundles sends each peer one packet a tick, however many play. It has the part of
// the journal that the peer has not acknowledged, and a summary that speaks for all who pressed
// nothing. The price is that a command waits at the hub for up to a tick.

// summary says how far the queues reach for a peer that has read the whole journal.
type summary struct {
	own    game.Tick
	others shortest
	// neighbours are the players in the nearest seats below and above. If any two peers
	// differ then so do two neighbours, so those are all the checksums that a peer needs.
	neighbours [2]neighbour
}

type neighbour struct {
	seat game.Seat
	checksum
}

// longestSummary is in bytes: four ticks, a set of seats, and two seats with their hashes.
const longestSummary = 4*7 + 2*10 + 2*(2+8)

func (s *summary) write(w *wire.Writer, after game.Tick) {
	wire.Put(w, s.own-after)
	wire.Put(w, s.others.through-after)
	for _, word := range s.others.seats {
		w.Bits(word)
	}
	for _, n := range s.neighbours {
		if wire.Put(w, n.seat); n.seat != game.Nobody {
			wire.Put(w, n.tick-s.own)
			w.Hash(n.chain)
		}
	}
}

func (s *summary) read(r *wire.Reader, after game.Tick, players int) {
	s.own, s.others.through = after+r.Tick(), after+r.Tick()
	for i := range s.others.seats {
		s.others.seats[i] = r.Bits()
	}
	for i := range s.neighbours {
		n := &s.neighbours[i]
		if n.seat = wire.Get(r, game.Nobody, game.Seat(players-1)); n.seat != game.Nobody {
			n.checksum = checksum{s.own + r.Tick(), r.Hash()}
		}
	}
}

// sendBundles moves what has come since the last tick into the journal, and tells every peer.
func (h *relay) sendBundles(now netcode.Local, out netcode.Output) {
	for seat := range game.Seat(len(h.members)) {
		m := &h.members[seat]
		h.journal.add(h.game, seat, m.log)
		m.log = m.log[:0]
	}
	all := h.shortestBut(game.Nobody)
	for to := range game.Seat(len(h.members)) {
		if !h.members[to].connected {
			continue
		}
		s := summary{h.members[to].through, all, [2]neighbour{h.neighbour(to, -1), h.neighbour(to, +1)}}
		if all.seats == (game.SeatSet{}).With(to) {
			s.others = h.shortestBut(to)
		}
		h.sendBundle(now, to, &s, out)
	}
}

func (r *roster) neighbour(of, step game.Seat) neighbour {
	for seat := of + step; seat >= 0 && int(seat) < len(r.members); seat += step {
		if m := &r.members[seat]; m.membership.seated {
			return neighbour{seat, m.checksum}
		}
	}
	return neighbour{seat: game.Nobody}
}

// mostParts is the most packets in a bundle. They hold more than everyone can press in a tick.
func mostParts(players int) int { return 2 + players/6 }

// sendBundle takes more than one packet if it must. A backlog that is too long even so goes round in turns.
func (h *relay) sendBundle(now netcode.Local, to game.Seat, s *summary, out netcode.Output) {
	m, link, j, w := &h.members[to], &h.downlinks[to], h.journal, &h.writer
	// One who has just been given a world has read nothing, but needs only what comes after it.
	from := max(j.find(max(m.journalRead, link.resumeAt)), j.findTick(m.held))
	for range mostParts(len(h.members)) {
		if !link.Allows(now, false) {
			return
		}
		after := j.marks[from].latest
		if h.writeHeader(to, after, game.Nobody); !h.canFollow(m) {
			link.Send(now, to, w.Bytes, netcode.PacketInfo{}, out)
			return
		}
		wire.Put(w, j.marks[from].at)
		until := j.find(j.marks[from].at + offset(netcode.MaxPacket-len(w.Bytes)-1-longestSummary))
		last := until == j.end()
		if w.Flag(last); last {
			s.write(w, after)
		}
		w.Bytes = append(w.Bytes, j.between(from, until)...)
		link.Send(now, to, w.Bytes, j.info(from, until, to), out)
		if last {
			link.resumeAt = 0
			return
		}
		from, link.resumeAt = until, j.marks[until].at
	}
}
