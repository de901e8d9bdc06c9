package lockstep

import (
	"slices"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/netcode/wire"
)

// bundlePart is one packet of a bundle. The last has the summary.
type bundlePart struct {
	start   offset
	records []byte
	last    bool
	summary summary
}

// takeBundle reads what follows the header. No record before it is for a tick later than after.
func (p *Peer) takeBundle(r *wire.Reader, after game.Tick) {
	part := bundlePart{start: wire.Get[offset](r, 0, wire.MaxCount), last: r.Flag()}
	if part.last {
		part.summary.read(r, after, len(p.queues))
	}
	if part.records = r.Rest; r.Bad {
		return
	}
	if part.start > p.journalRead && after > p.held() {
		p.keepEarly(part)
		return
	}
	p.takePart(&part)
	for len(p.early) > 0 && p.early[0].start <= p.journalRead {
		p.takePart(&p.early[0])
		p.early = slices.Delete(p.early, 0, 1)
	}
}

// keepEarly holds a part that has overtaken another. They leave together, so the least jitter does that.
func (p *Peer) keepEarly(part bundlePart) {
	place := 0
	for place < len(p.early) && p.early[place].start <= part.start {
		place++
	}
	part.records = slices.Clone(part.records)
	p.early = slices.Insert(p.early, place, part)
	p.early = p.early[:min(len(p.early), mostParts(len(p.queues)))]
}

func (p *Peer) takePart(part *bundlePart) {
	end := part.start + offset(len(part.records))
	unread := wire.Reader{Rest: part.records[min(max(p.journalRead, part.start), end)-part.start:]}
	for len(unread.Rest) > 0 {
		if p.inputRange.readRecord(&unread, p.simulator.Game, len(p.queues)); unread.Bad {
			return
		}
		p.takeRange(&p.inputRange)
	}
	if p.journalRead = max(p.journalRead, end); part.last {
		p.takeSummary(&part.summary)
	}
}

func (p *Peer) takeSummary(s *summary) {
	var empty inputRange
	for seat := range game.Seat(len(p.queues)) {
		switch empty.seat, empty.through = seat, s.others.through; {
		case seat == p.seat:
			empty.through = s.own
		case !s.others.seats.Has(seat):
			empty.through++ // Which is enough for a stall to be blamed on the right players.
		}
		if empty.through > p.queues[seat].through {
			p.takeRange(&empty)
		}
	}
	for side, n := range s.neighbours {
		a := &p.detectors[side]
		if a.seat != n.seat && !a.searching() {
			*a = desyncDetector{seat: n.seat, agreed: p.oldest}
		}
		if a.seat == n.seat {
			p.compareChecksum(a, n.checksum)
		}
	}
}
