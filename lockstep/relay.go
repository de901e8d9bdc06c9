package lockstep

import (
	"slices"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/netcode/backoff"
	"github.com/synclab-dev/synclab/netcode/clock"
	"github.com/synclab-dev/synclab/netcode/wire"
)

// relay is the hub. It passes each upload on to the other peers and keeps the
// roster, but never simulates.
type relay struct {
	roster
	game *game.Game
	// downlinks are by seat, and unused is that of a peer who has not been heard.
	downlinks []downlink
	unused    downlink
	// twoTicks is how long a peer may go without a packet.
	twoTicks time.Duration
	upload   upload
	writer   wire.Writer
}

type downlink struct {
	backoff.Limiter
	// skipped is set if an upload has not been passed on, so that the next packet must have every queue.
	skipped bool
	// resume is where the next ranges start, by whose upload they pass on. The peer's own is for every queue.
	resume [game.MaxPlayers]game.Tick
}

// NewRelay returns the hub of peers whose [Policy] has that window.
func NewRelay(config netcode.Config, window game.Tick) netcode.Node {
	h := &relay{roster: newRoster(config), game: config.Setup.Game, twoTicks: config.Setup.Rate.Span(2)}
	h.unused.Limiter = backoff.New(config.Settings, h.rate.Span(1), max(len(h.members)-1, 1))
	h.downlinks = slices.Repeat([]downlink{h.unused}, len(h.members))
	h.echoed = window == 0 && !config.Settings.Get(netcode.Resend).On
	return h
}

func (h *relay) Receive(now netcode.Local, from game.Seat, packet []byte, out netcode.Output) {
	switch kind, r := wire.Open(packet); {
	case kind == wire.Probe:
		clock.Reply(now, from, &r, &h.writer, out)
	case kind == wire.Upload && h.upload.read(&r, h.game, from):
		h.downlinks[from].Receive(now, packet)
		h.admit(now, from, &h.upload)
		h.fanOut(now, from, out)
	case kind == wire.StateRequest || kind == wire.State:
		// The addressee's seat is replaced with the sender's, so nobody can speak as another.
		to := wire.Get(&r, 0, game.Seat(len(h.members)-1))
		if !r.Bad && h.members[to].connected && len(packet) <= netcode.MaxPacket {
			h.writer.Start(kind)
			wire.Put(&h.writer, from)
			h.writer.Bytes = append(h.writer.Bytes, r.Rest...)
			out.Send(to, h.writer.Bytes, netcode.PacketInfo{})
		}
	}
}

func (h *relay) fanOut(now netcode.Local, from game.Seat, out netcode.Output) {
	for to := range game.Seat(len(h.members)) {
		switch m := &h.members[to]; {
		case !m.connected:
		case to != from && h.members[from].membership.seated:
			h.forward(now, to, from, out)
		case to == from && (now.Sub(m.forwardedAt) > h.twoTicks || h.lonePlayer() == to):
			h.forward(now, to, game.Nobody, out) // Nobody else's uploads are reaching it.
		}
	}
}

// forward sends a peer all that it has not acknowledged of one player's queue, of its
// own and of the empty seats'. With game.Nobody it sends every queue.
func (h *relay) forward(now netcode.Local, to, from game.Seat, out netcode.Output) {
	m, link, w := &h.members[to], &h.downlinks[to], &h.writer
	everyQueue := from == game.Nobody || link.skipped
	if link.skipped = !link.Allows(now, false); link.skipped {
		return
	}
	resume := &link.resume[to]
	if !everyQueue {
		resume = &link.resume[from]
	}
	after := max(m.held, *resume)
	m.forwardedAt, *resume = now, 0
	head := relayHeader{
		membership: m.membership, path: h.path, worst: h.worst, slip: h.slip, after: after,
		from: from, checksum: h.upload.checksum, floor: h.floor, stateSource: game.Nobody,
	}
	if !m.membership.seated {
		head.stateSource = h.stateSource()
	}
	head.write(w)
	header := len(w.Bytes)
	var info netcode.PacketInfo
	first, last, stride := game.Seat(0), game.Seat(len(h.members)-1), game.Seat(1)
	if !everyQueue && h.taken == len(h.members) {
		first, last = min(to, from), max(to, from)
		stride = last - first
	}
	for seat := first; seat <= last; seat += stride {
		source := &h.members[seat]
		wanted := everyQueue || seat == from || seat == to || !source.membership.seated
		if !wanted || m.request == toGetWorld || m.held < h.floor || source.through <= after {
			continue
		}
		var part inputRange
		source.fill(&part, seat, after)
		before := len(w.Bytes)
		if next := source.resumeAfter(&part); next > 0 && (*resume == 0 || next < *resume) {
			*resume = next
		}
		wire.Put(w, seat)
		if part.write(w, h.game); len(w.Bytes) > netcode.MaxPacket {
			link.Send(now, to, w.Bytes[:before], info, out)
			w.Bytes, info = append(w.Bytes[:header], w.Bytes[before:]...), netcode.PacketInfo{}
		}
		if seat != to && info.Last == 0 {
			info = part.info()
		}
	}
	link.Send(now, to, w.Bytes, info, out)
}

func (h *relay) Advance(now netcode.Local, _ netcode.Output) netcode.Local {
	const reviewInterval = 50 * time.Millisecond
	if now >= h.nextReview || h.nextReview.Sub(now) > reviewInterval {
		h.review(now)
		h.nextReview = now.Add(reviewInterval)
	}
	return h.nextReview
}

// Vacate implements netcode.Reseatable.
func (h *relay) Vacate(_ netcode.Local, seat game.Seat) {
	m := &h.members[seat]
	h.drop(m)
	*m, h.downlinks[seat] = member{inputQueue: m.inputQueue, membership: m.membership}, h.unused
}

func (h *relay) Counters(func(game.Seat, string, float64)) {}
