package lockstep

import (
	"slices"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/netcode/clock"
	"github.com/synclab-dev/synclab/netcode/wire"
)

func (p *Peer) upload(now netcode.Local, out netcode.Output) {
	if now.Sub(p.heardAt) > p.timeout/2 {
		return // A peer that can't hear would stall the others for good. Silence gets it dropped.
	}
	// A bundle vouches for no more than the shortest queue, so there somebody may be waiting for this one.
	// With long ticks, skipping one would halve the rate by the luck of a microsecond.
	if p.request == toFollow && !p.bundled && p.allDirect() && now.Sub(p.uploadedAt) < bookkeeping && p.spans[2] <= bookkeeping || !p.uplink.Allows(now, p.localInputs.hasNews()) {
		return
	}
	p.uploadedAt = now
	own := &p.queues[p.seat]
	var u upload // Filled in place, as a literal would be copied.
	u.membership, u.request, u.held = p.fromHub.membership, p.request, p.held()
	u.checksum, u.need, u.slip = checksum{p.confirmed, p.slot(p.confirmed).chain}, p.need(), p.timeSync.slip()
	u.own.after, u.own.through, u.journalRead, u.bundled = own.through, own.through, p.journalRead, p.bundled
	if u.membership.seated {
		// The hub has filled the queue up to the join.
		p.localInputs.next(&u.own, p.seat, max(own.through, u.membership.since))
	}
	switch {
	case u.request == toLeave && u.membership.seated && (len(p.localInputs.queue) > 0 || u.own.through < p.localInputs.proposed.through):
		u.request = toFollow // Its last commands go first.
	case u.request == toFollow && !u.membership.seated && p.confirmed >= u.membership.since && p.caughtUp(now):
		u.request = toJoin
	}
	var info netcode.PacketInfo
	u.own.label(&info)
	if u.write(&p.writer, p.simulator.Game); p.paths != nil {
		p.directReport().write(&p.writer)
	}
	p.uplink.Send(now, netcode.Hub, p.writer.Bytes, info, out)
}

// caughtUp reports whether the peer could join without making the others wait for it.
func (p *Peer) caughtUp(now netcode.Local) bool {
	behind := p.timeSync.gameTime(p.clock.Hub(now)).Sub(p.simulator.Rate.TimeOf(p.head))
	// Players who keep stalling are themselves that far behind their schedule.
	backlog := p.simulator.Rate.Span(p.timeSync.loop.MaxCatchUp + 1)
	return behind < p.fromHub.path+p.clock.Ping+backlog+500*time.Millisecond
}

// need is the time to allow for crossing the link to the hub, which is half of a command's way.
func (p *Peer) need() time.Duration {
	transit, repeats := crossing(p.clock)
	return transit + p.spans[repeats]/2
}

// mostRepeats bounds the allowance for lost packets.
const mostRepeats = 6

// crossing returns a link's delay with its jitter, and enough beats that a run of lost packets is rare.
func crossing(link *clock.Sync) (transit time.Duration, repeats game.Tick) {
	const rare = 3
	oneWay := link.LossPerMille / 2
	for chance := oneWay; chance > rare && repeats < mostRepeats; chance = chance * oneWay / 1000 {
		repeats++
	}
	return link.Ping/2 + 2*link.Jitter, repeats
}

// Receive implements netcode.Node.
func (p *Peer) Receive(now netcode.Local, from game.Seat, packet []byte, out netcode.Output) {
	if path := p.pathTo(from); path != nil {
		p.receiveDirect(now, path, packet, out)
		return
	}
	p.heardAt = now
	switch kind, r := wire.Open(packet); kind {
	case wire.Reply:
		p.clock.Receive(now, &r)
	case wire.Relay:
		p.uplink.Receive(now, packet)
		p.takeRelay(now, &r)
	case wire.StateRequest:
		p.sendState(now, &r, out)
	case wire.State:
		p.takeState(now, &r, out)
	}
}

func (p *Peer) takeRelay(now netcode.Local, r *wire.Reader) {
	var fromHub relayHeader
	fromHub.read(r, len(p.queues))
	if r.Bad || fromHub.membership.since < p.fromHub.membership.since {
		return
	}
	if fromHub.slip = max(fromHub.slip, p.fromHub.slip); fromHub.hubsWord != p.fromHub {
		p.takeWord(now, fromHub.hubsWord)
	}
	p.heard = true
	switch stranded := p.held() < fromHub.floor; {
	case p.request == toFollow && stranded:
		p.request = toGetWorld
	case p.request == toGetWorld && !stranded && fromHub.stateSource == game.Nobody:
		p.request = toFollow // It is the first here, so its own world is as good as any.
	}
	switch {
	case p.request == toGetWorld:
	case p.bundled:
		p.takeBundle(r, fromHub.after)
	default:
		p.takeForwarded(r, fromHub.after)
	}
	if p.bundled {
		p.forwardedAt = now
	} else if fromHub.from != game.Nobody && fromHub.from != p.seat {
		p.forwardedAt = now
		p.compareChecksum(&p.detectors[fromHub.from], fromHub.checksum)
	}
}

func (p *Peer) takeWord(now netcode.Local, word hubsWord) {
	if word.membership != p.fromHub.membership {
		// Whatever it proposed beyond the hub's copy is void.
		p.wrongFrom = min(p.wrongFrom, max(p.queues[p.seat].through, p.confirmed)+1)
		p.localInputs.proposed.through, p.localInputs.resume = word.membership.since, 0
		// A newcomer's presses wait for its seat as long as the timeout. A dropped player's do not wait.
		if word.membership.seated && p.fromHub.membership.since == 0 {
			p.localInputs.expire(now.Add(-p.timeout))
		} else if word.membership.seated {
			p.localInputs.expire(now)
		}
	}
	p.fromHub = word
	p.setDelay()
}

func (p *Peer) takeRange(part *inputRange) {
	s := &p.queues[part.seat]
	had := s.through
	if !s.gains(part) && p.paths == nil {
		return
	}
	added := s.extend(part)
	if s.through > had && had == p.othersThrough && part.seat != p.seat {
		if p.shortest--; p.shortest == 0 {
			p.findShortest()
		}
	}
	if path := p.pathTo(part.seat); path != nil {
		p.takeHubsCopy(path, had, added)
		return
	}
	var assumed []entry
	if part.seat == p.seat && p.fromHub.membership.seated {
		assumed = p.localInputs.proposed.between(had, s.through)
	}
	if len(added)+len(assumed) == 0 || slices.Equal(added, assumed) {
		return
	}
	for _, entries := range [][]entry{added, assumed} {
		if len(entries) > 0 {
			p.wrongFrom = min(p.wrongFrom, max(entries[0].tick, p.confirmed+1))
		}
	}
}
