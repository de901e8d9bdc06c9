package lockstep

import (
	"math"
	"slices"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/netcode/backoff"
	"github.com/synclab-dev/synclab/netcode/clock"
	"github.com/synclab-dev/synclab/netcode/wire"
)

// Two peers with a direct path run each other's commands when they come over it, even if the
// relay is quicker. The hub still keeps the clock and the roster, and a tick is confirmed only
// by its copy, because it voids the last commands of a player whom it drops.

const (
	// fallBack is how long a path may be silent before the relay stands in for it.
	fallBack = time.Second
	// bookkeeping is the time between the uploads of a peer that has a live path to every other.
	bookkeeping = 100 * time.Millisecond
)

// directPath is one end of a link between two peers.
type directPath struct {
	// out addresses the probes, which time the path.
	out     toPeer
	probes  *clock.Sync
	limiter backoff.Limiter
	// This peer's own queue has gone out through sent, and the other has it through acknowledged.
	sent, acknowledged game.Tick

	// queue is the other's. Up to where the hub's copy reaches, only its length counts.
	queue inputQueue
	// early is a stretch of it that starts beyond the hub's copy, and waits for that to fill the gap.
	early inputRange
	// since is the latest join or leave that is known of the other.
	since game.Tick
	// lastRun is the latest tick that has been run with a command of the other's.
	lastRun game.Tick
	live    bool
	heardAt netcode.Local
}

type toPeer struct {
	netcode.Output
	seat game.Seat
}

func (t *toPeer) Send(_ game.Seat, packet []byte, info netcode.PacketInfo) {
	t.Output.Send(t.seat, packet, info)
}

func newPaths(config netcode.Config, own game.Seat) (paths []directPath) {
	if !usesPaths(config) {
		return nil
	}
	for seat := range game.Seat(len(config.Paths)) {
		path := directPath{out: toPeer{seat: seat}}
		if config.Paths[own].Has(seat) {
			path.probes, path.limiter = clock.NewSync(nil), backoff.New(config.Settings, config.Setup.Rate.Span(1), 1)
		}
		paths = append(paths, path)
	}
	return paths
}

// pathTo returns nil for a seat that is reached only through the hub.
func (p *Peer) pathTo(seat game.Seat) *directPath {
	if seat < 0 || int(seat) >= len(p.paths) || p.paths[seat].probes == nil {
		return nil
	}
	return &p.paths[seat]
}

func (d *directPath) restart(through game.Tick) {
	d.queue, d.early, d.live = inputQueue{d.queue.log[:0], through}, inputRange{}, false
}

// keepEarly adds a range to the early stretch, or starts that afresh. A peer near the hub lets go of its commands
// before a far one has the hub's copy, so while it keeps pressing, no single range would ever leave no gap.
func (d *directPath) keepEarly(part *inputRange) {
	if part.after > d.early.through {
		d.early = inputRange{after: part.after, through: part.after}
	}
	kept := inputQueue{d.early.entries, d.early.through}
	kept.extend(part)
	d.early.entries, d.early.through = kept.log, kept.through
}

func (p *Peer) allDirect() bool {
	for seat := range game.Seat(len(p.paths)) {
		if seat != p.seat && !p.paths[seat].live {
			return false
		}
	}
	return p.paths != nil
}

// tendPaths probes them, lets the relay stand in for the silent ones, and returns when to come again.
func (p *Peer) tendPaths(now netcode.Local, out netcode.Output) netcode.Local {
	next := netcode.Local(math.MaxInt64)
	for seat := range game.Seat(len(p.paths)) {
		path := p.pathTo(seat)
		if path == nil {
			continue
		}
		path.out.Output = out
		next = min(next, path.probes.Advance(now, &path.out))
		had := path.queue.through
		if path.live = path.live && now.Sub(path.heardAt) < fallBack; !path.live && had < p.queues[seat].through {
			path.queue.through = p.queues[seat].through
			p.recheck(seat, had)
		}
	}
	return next
}

// sendDirect repeats all that is not acknowledged. A peer that lacks a confirmed command finds it in the hub's copy.
func (p *Peer) sendDirect(now netcode.Local, out netcode.Output) {
	own, w, membership := &p.localInputs.proposed, &p.writer, p.fromHub.membership
	for seat := range game.Seat(len(p.paths)) {
		path := p.pathTo(seat)
		if path == nil || !p.heard || !membership.seated || !path.limiter.Allows(now, len(laterThan(own.log, path.sent)) > 0) {
			continue
		}
		var part inputRange
		var info netcode.PacketInfo
		own.fill(&part, p.seat, min(max(p.localInputs.settled, membership.since, path.acknowledged), own.through))
		part.label(&info)
		w.Start(wire.Upload)
		wire.Put(w, membership.since)
		wire.Put(w, part.after)
		wire.Put(w, path.queue.through-part.after)
		part.write(w, p.simulator.Game)
		path.sent = own.through
		path.limiter.Send(now, seat, w.Bytes, info, out)
	}
}

func (p *Peer) receiveDirect(now netcode.Local, path *directPath, packet []byte, out netcode.Output) {
	seat := path.out.seat
	switch kind, r := wire.Open(packet); {
	case kind == wire.Probe && clock.Answer(now, &r, &p.writer):
		out.Send(seat, p.writer.Bytes, netcode.PacketInfo{})
	case kind == wire.Reply:
		path.probes.Receive(now, &r)
	case kind == wire.Upload:
		path.limiter.Receive(now, packet)
		since, after, hubs := r.Tick(), r.Tick(), p.queues[seat].through
		acknowledged := after + r.Tick()
		p.inputRange.read(&r, p.simulator.Game, seat, after, false)
		if r.Bad {
			return
		}
		if path.acknowledged = acknowledged; p.request == toGetWorld || since < path.since || since > hubs {
			return
		}
		had, part := path.queue.through, &p.inputRange
		if after > max(hubs, had) {
			path.keepEarly(part)
			if part = &path.early; part.after > max(hubs, had) {
				return
			}
		}
		path.since, path.live, path.heardAt, p.forwardedAt = since, true, now, now
		path.queue.through = max(had, part.after)
		path.queue.extend(part)
		path.early = inputRange{}
		p.recheck(seat, had)
	}
}

// takeHubsCopy follows the entries that the hub added after a tick.
func (p *Peer) takeHubsCopy(path *directPath, after game.Tick, added []entry) {
	seat, had := path.out.seat, path.queue.through
	for _, e := range added {
		if e.Action >= game.Join && e.tick > path.since {
			path.since = e.tick
			path.restart(p.queues[seat].through)
		}
	}
	p.recheck(seat, min(after, had))
}

// recheck finds the first later tick that was run with other commands of a seat than are now believed.
func (p *Peer) recheck(seat game.Seat, after game.Tick) {
	if path := &p.paths[seat]; path.lastRun <= after && len(laterThan(path.queue.log, after))+len(laterThan(p.queues[seat].log, after)) == 0 {
		return
	}
	for tick := max(after, p.confirmed) + 1; tick < min(p.head+1, p.wrongFrom); tick++ {
		ran := p.at(tick).inputs
		for len(ran) > 0 && ran[0].Seat < seat {
			ran = ran[1:]
		}
		for len(ran) > 0 && ran[len(ran)-1].Seat > seat {
			ran = ran[:len(ran)-1]
		}
		if !slices.EqualFunc(ran, p.commands(seat, tick), func(in game.Input, e entry) bool { return in.Command == e.Command }) {
			p.wrongFrom = tick
		}
	}
}

// directReport ends an upload in a match that has paths.
type directReport struct {
	// live are the peers that it hears directly, and need is the time to allow for the worst of those paths.
	live game.SeatSet
	need time.Duration
}

func (p *Peer) directReport() (report directReport) {
	for seat := range game.Seat(len(p.paths)) {
		if path := &p.paths[seat]; path.live {
			transit, repeats := crossing(path.probes)
			report = directReport{report.live.With(seat), max(report.need, transit+p.spans[repeats])}
		}
	}
	return report
}

func (d directReport) write(w *wire.Writer) {
	w.Bits(d.live[0])
	if wire.Put(w, d.need/grain); d.live[1] != 0 {
		w.Bits(d.live[1])
	}
}

// worstPair is the time to allow between any two peers, each pair by the way that it uses.
func (r *roster) worstPair(relayed time.Duration) (worst time.Duration) {
	if r.wait == 0 {
		relayed = 0 // Only in a bundle does every queue come at the pace of the slowest.
	}
	for i := range game.Seat(len(r.members)) {
		for j := range game.Seat(len(r.members)) {
			switch a, b := &r.members[i], &r.members[j]; {
			case i == j || !a.connected:
			case !b.membership.seated:
				worst = max(worst, 2*a.need+r.wait, relayed) // The hub speaks for an empty seat.
			case a.direct.live.Has(j):
				worst = max(worst, min(a.direct.need, maxNeed))
			default:
				worst = max(worst, a.need+b.need, relayed)
			}
		}
	}
	return worst
}
