// Package clock lets a client estimate the hub's clock and its own link, and steer
// the times that it derives from them.
package clock

import (
	"time"

	"github.com/synclab-dev/synclab/game"

	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/netcode/wire"
)

const (
	// The first probes go quickly, so that a newcomer can soon play.
	quickProbes, quickInterval = 32, 25 * time.Millisecond
	usualInterval              = 100 * time.Millisecond
	repliesNeeded              = 4
	lossMemory                 = 32
)

// Sync estimates the hub's clock from probes and replies: the hub's time plus half
// the round trip. It trusts the quicker samples, whose two halves can differ least.
type Sync struct {
	Path
	// Snap is set if each sample is taken as it comes.
	Snap bool
	// LossPerMille is the share of recent probes that got no reply.
	LossPerMille int

	// free is set if the estimate is made once and never corrected.
	free bool

	writer    wire.Writer
	nextProbe netcode.Local
	// Probes before judged have been counted as answered or lost.
	sent, judged, newestReply int64
	probes                    [512]probe
	replies                   int
	// firstAnswered is when the first reply came, and ready is set once the estimate is believed.
	firstAnswered netcode.Local
	ready         bool

	line fit
	// lineTrip is the round trip of its last sample. While slow, far longer ones have been coming since slowSince.
	lineTrip  time.Duration
	slow      bool
	slowSince netcode.Local
	// residual is how far the estimate still is from the line.
	residual     time.Duration
	readAt, read netcode.Local
}

type probe struct {
	sentAt   netcode.Local
	answered bool
}

// NewSync returns an estimator that knows nothing yet.
func NewSync(settings game.Values) *Sync {
	way := settings.Get(netcode.ClockSync).Choice
	return &Sync{Snap: way == "snap", free: way == "free", newestReply: -1}
}

// Answer is the hub's side: it replies to a probe.
func Answer(now netcode.Local, r *wire.Reader, w *wire.Writer) (ok bool) {
	answer(now, r, w)
	return !r.Bad
}

// Reply sends the [Answer] to a probe, labelled for observers.
func Reply(now netcode.Local, to game.Seat, r *wire.Reader, w *wire.Writer, out netcode.Output) {
	if id := answer(now, r, w); !r.Bad {
		out.Send(to, w.Bytes, netcode.PacketInfo{Probe: uint32(id + 1)})
	}
}

func answer(now netcode.Local, r *wire.Reader, w *wire.Writer) (id uint64) {
	id = r.Bits()
	w.Start(wire.Reply)
	w.Bits(id)
	wire.Put(w, now)
	return id
}

func (s *Sync) probe(id int64) *probe { return &s.probes[uint64(id)%uint64(len(s.probes))] }

// Advance sends a probe if one is due, and returns when the next is.
func (s *Sync) Advance(now netcode.Local, out netcode.Output) netcode.Local {
	if s.sent > 0 && now < s.nextProbe {
		return s.nextProbe
	}
	return s.sendProbe(now, out)
}

func (s *Sync) sendProbe(now netcode.Local, out netcode.Output) netcode.Local {
	for ; s.judged < s.sent && (s.overdue(now, s.judged) || s.sent-s.judged == int64(len(s.probes))); s.judged++ {
		lost := 1000
		if s.probe(s.judged).answered || !s.Ready() {
			lost = 0
		}
		s.LossPerMille = (s.LossPerMille*(lossMemory-1) + lost) / lossMemory
	}
	*s.probe(s.sent) = probe{sentAt: now}
	s.writer.Start(wire.Probe)
	s.writer.Bits(uint64(s.sent))
	out.Send(netcode.Hub, s.writer.Bytes, netcode.PacketInfo{Probe: uint32(s.sent + 1)})
	s.sent++
	s.nextProbe = now.Add(usualInterval)
	if s.sent < quickProbes {
		s.nextProbe = now.Add(quickInterval)
	}
	return s.nextProbe
}

func (s *Sync) overdue(now netcode.Local, id int64) bool {
	return s.Ready() && now.Sub(s.probe(id).sentAt) > s.Ping+4*s.Jitter+usualInterval/2
}

// Silent reports whether the hub has stopped answering, which puts the fault on this link.
func (s *Sync) Silent(now netcode.Local) bool {
	return s.newestReply+1 < s.sent && s.overdue(now, max(s.newestReply+1, s.sent-int64(len(s.probes))))
}

// Ready reports whether there is an estimate.
func (s *Sync) Ready() bool { return s.ready }

// Receive takes a reply.
func (s *Sync) Receive(now netcode.Local, r *wire.Reader) {
	id, hub := r.Bits(), wire.Get[netcode.Local](r, -game.MaxTime, game.MaxTime)
	if r.Bad || id >= uint64(s.sent) || s.sent-int64(id) > int64(len(s.probes)) || s.probe(int64(id)).answered {
		return
	}
	asked := s.probe(int64(id))
	asked.answered, s.newestReply = true, max(s.newestReply, int64(id))
	trip := now.Sub(asked.sentAt)
	at := now.Add(-trip / 2)
	offset := hub.Sub(at)
	steering, was := s.Ready() && !s.Snap, s.Hub(now)
	hitched := s.hitched
	if s.Add(now, trip); s.free && s.ready {
		return
	}
	if s.replies++; s.replies == 1 {
		s.firstAnswered = now
	}
	// Slow replies may all have waited out one hitch. A probe sent since they came has not.
	s.ready = s.ready || s.replies >= repliesNeeded && !s.hitched && (s.Ping <= spike || asked.sentAt >= s.firstAnswered)

	if steering && s.waitedOutAHitch(now, asked.sentAt, trip) {
		return
	}
	// Whatever the two halves took, the truth lies within half the round trip of a sample.
	const slack = 3 * time.Millisecond
	if s.Snap || hitched || (offset-s.line.offset(at)).Abs() > trip/2+slack || at.Sub(s.line.meanAt) > time.Hour {
		s.line = fit{}
	}
	if s.Snap {
		s.Ping = trip
	}
	if s.line.samples == 0 || trip <= s.Ping+s.Jitter+time.Millisecond {
		s.line.add(at, offset, s.Jitter)
		s.lineTrip, s.slow = trip, false
	}
	if s.free {
		s.line.slope = 0
	}
	s.residual = was.Sub(now.Add(s.line.offset(now)))
	if !steering || s.residual.Abs() > Jump {
		s.residual = 0
	}
	if !steering {
		s.read = now.Add(s.line.offset(now))
	}
}

// waitedOutAHitch reports whether a probe may have spent seconds in one direction, which would put the
// estimate out by half of that. A longer route shows in the probes that are sent after the first slow reply.
func (s *Sync) waitedOutAHitch(now, sentAt netcode.Local, trip time.Duration) bool {
	if trip <= s.lineTrip+2*Jump {
		return false
	}
	if !s.slow {
		s.slow, s.slowSince = true, now
	}
	return sentAt < s.slowSince
}

// Hub returns the estimate of the hub's clock. Once ready it never runs backwards,
// unless it snaps.
func (s *Sync) Hub(now netcode.Local) netcode.Local {
	if now != s.readAt {
		s.readAgain(now)
	}
	return s.read
}

func (s *Sync) readAgain(now netcode.Local) {
	s.residual -= ease(s.residual, now-s.readAt)
	s.readAt, s.read = now, max(s.read, now.Add(s.line.offset(now)+s.residual))
}
