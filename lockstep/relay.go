package lockstep

import (
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/netcode/backoff"
	"github.com/synclab-dev/synclab/netcode/clock"
	"github.com/synclab-dev/synclab/netcode/wire"
)

// relay is the hub. It passes commands on to the other peers, forwarded or in bundles,
// and keeps the roster, but never simulates.
type relay struct {
	roster
	game *game.Game
	// downlinks are by seat, and unused is the limiter of a peer who has not been heard.
	downlinks []downlink
	unused    backoff.Limiter
	// journal is nil unless it bundles, which it next does at nextBundle.
	journal    *journal
	nextBundle netcode.Local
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
	resume []game.Tick
	// resumeAt is where the next bundle starts, if the last could not hold everything.
	resumeAt offset
}

// NewRelay returns the hub of peers whose [Policy] has that window.
func NewRelay(config netcode.Config, window game.Tick) netcode.Node {
	h := &relay{roster: newRoster(config), game: config.Setup.Game, twoTicks: config.Setup.Rate.Span(2)}
	h.nextBundle, h.downlinks = -game.MaxTime, make([]downlink, len(h.members))
	packets := max(len(h.members)-1, 1)
	if bundles(config) {
		// The leanest bundle is about as large as two packets, and grows a little with each player.
		h.journal, h.upload.bundled, h.wait, packets = newJournal(), true, h.tick, 2+len(h.members)/16
	}
	h.unused = backoff.New(config.Settings, h.tick, packets)
	for seat := range h.downlinks {
		h.resetDownlink(game.Seat(seat))
	}
	h.echoed = window == 0 && !config.Settings.Get(netcode.Resend).On
	return h
}

func (h *relay) resetDownlink(seat game.Seat) {
	if h.downlinks[seat] = (downlink{Limiter: h.unused}); h.journal == nil {
		h.downlinks[seat].resume = make([]game.Tick, len(h.members))
	}
}

func (h *relay) Receive(now netcode.Local, from game.Seat, packet []byte, out netcode.Output) {
	switch kind, r := wire.Open(packet); {
	case kind == wire.Probe:
		clock.Reply(now, from, &r, &h.writer, out)
	case kind == wire.Upload && h.upload.read(&r, h.game, from):
		h.downlinks[from].Receive(now, packet)
		if h.admit(now, from, &h.upload); h.journal == nil {
			h.fanOut(now, from, out)
		}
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

func (h *relay) Advance(now netcode.Local, out netcode.Output) netcode.Local {
	const reviewInterval = 50 * time.Millisecond
	if now >= h.nextReview || h.nextReview.Sub(now) > reviewInterval {
		h.forget(h.review(now))
		h.nextReview = now.Add(reviewInterval)
	}
	if h.journal == nil {
		return h.nextReview
	}
	if now >= h.nextBundle {
		h.sendBundles(now, out)
		h.nextBundle = netcode.Local(h.rate.TimeOf(h.rate.TickAt(game.Time(now) + 1)))
	}
	return min(h.nextReview, h.nextBundle)
}

// forget drops old commands, up to a tick that every peer has.
func (h *relay) forget(needed game.Tick) {
	// So many of each seat's stay even when everyone has them, so that a peer
	// who was dropped can usually catch up from its own world.
	const kept = 256
	if h.journal != nil {
		h.floor = h.journal.forget(needed, kept*len(h.members))
		return
	}
	for i := range h.members {
		if m := &h.members[i]; len(m.log) > 2*kept {
			old := min(needed, m.log[len(m.log)-kept].tick)
			m.forget(old)
			h.floor = max(h.floor, old)
		}
	}
}

// Vacate implements netcode.Reseatable.
func (h *relay) Vacate(_ netcode.Local, seat game.Seat) {
	m := &h.members[seat]
	h.drop(seat)
	*m = member{inputQueue: m.inputQueue, membership: m.membership}
	h.resetDownlink(seat)
}

func (h *relay) Counters(func(game.Seat, string, float64)) {}
