package peer

import (
	"slices"
	"time"

	"github.com/synclab-dev/synclab/internal/netcode"
	"github.com/synclab-dev/synclab/internal/netcode/wire"
	"github.com/synclab-dev/synclab/internal/sim"
)

func (p *Peer) upload(now netcode.Local, out netcode.Output) {
	if now.Sub(p.heardAt) > p.timeout/2 {
		return // A peer that can't hear would stall the others for good. Silence gets it dropped.
	}
	if !p.uplink.Allows(now, p.outbox.hasNews()) {
		return
	}
	own := &p.streams[p.seat]
	u := upload{
		term: p.news.term, wish: p.wish, held: min(p.othersThrough(), own.through),
		claim: claim{p.confirmed, p.at(p.confirmed).chain}, need: p.need(), slip: p.pacer.slip(),
		own: span{after: own.through, through: own.through},
	}
	if u.term.seated {
		// The hub has filled the stream up to the join.
		u.own = p.outbox.next(p.seat, max(own.through, u.term.since))
	}
	switch {
	case u.wish == toLeave && u.term.seated && (len(p.outbox.queue) > 0 || u.own.through < p.outbox.proposed.through):
		u.wish = toFollow // Its last commands go first.
	case u.wish == toFollow && !u.term.seated && p.confirmed >= u.term.since && p.caughtUp(now):
		u.wish = toJoin
	}
	u.write(&p.writer)
	p.uplink.Send(now, netcode.Hub, p.writer.Bytes, u.own.cargo(), out)
}

// caughtUp reports whether the peer could join without making the others wait for it.
func (p *Peer) caughtUp(now netcode.Local) bool {
	behind := p.pacer.gameTime(p.clock.Hub(now)).Sub(p.game.Rate.TimeOf(p.head()))
	// Players who keep stalling are themselves that far behind their schedule.
	backlog := p.game.Rate.Span(p.pacer.loop.MaxCatchUp + 1)
	return behind < p.news.path+p.clock.Ping+backlog+500*time.Millisecond
}

// need is the time to allow for one crossing of this link: its delay, its jitter,
// and enough beats that a run of lost packets is rare.
func (p *Peer) need() time.Duration {
	const rare, mostRepeats = 3, 6
	oneWay, repeats := p.clock.LossPerMille/2, sim.Tick(0)
	for chance := oneWay; chance > rare && repeats < mostRepeats; chance = chance * oneWay / 1000 {
		repeats++
	}
	return p.clock.Ping/2 + 2*p.clock.Jitter + p.game.Rate.Span(repeats)/2
}

// Receive implements netcode.Node.
func (p *Peer) Receive(now netcode.Local, _ sim.Seat, packet []byte, out netcode.Output) {
	p.heardAt = now
	switch kind, r := wire.Open(packet); kind {
	case wire.Reply:
		p.clock.Receive(now, &r)
	case wire.Relay:
		p.uplink.Receive(now, packet)
		p.takeRelay(now, &r)
	case wire.Fetch:
		p.donate(now, &r, out)
	case wire.Parcel:
		p.takeParcel(now, &r, out)
	}
}

func (p *Peer) takeRelay(now netcode.Local, r *wire.Reader) {
	news := readBulletin(r, len(p.streams))
	if r.Bad || news.term.since < p.news.term.since {
		return
	}
	if news.term != p.news.term {
		// Whatever it proposed beyond the hub's copy is void.
		p.wrongFrom = min(p.wrongFrom, max(p.streams[p.seat].through, p.confirmed)+1)
		p.outbox.proposed.through = news.term.since
		// A newcomer's presses wait for its seat as long as the timeout. A dropped player's do not wait.
		if news.term.seated && p.news.term.since == 0 {
			p.outbox.expire(now.Add(-p.timeout))
		} else if news.term.seated {
			p.outbox.expire(now)
		}
	}
	news.slip = max(news.slip, p.news.slip)
	p.news, p.heard = news, true
	switch stranded := p.held() < news.floor; {
	case p.wish == toFollow && stranded:
		p.wish = toGetWorld
	case p.wish == toGetWorld && !stranded && news.donor == sim.Nobody:
		p.wish = toFollow // It is the first here, so its own world is as good as any.
	}
	for len(r.Rest) > 0 && p.wish != toGetWorld {
		seat := wire.Get(r, 0, sim.Seat(len(p.streams)-1))
		if p.span.read(r, seat, news.after, sim.Leave); !r.Bad {
			p.takeSpan(&p.span)
		}
	}
	if news.from != sim.Nobody && news.from != p.seat {
		p.forwardedAt = now
		p.hear(news.from, news.claim)
	}
}

func (p *Peer) takeSpan(part *span) {
	s := &p.streams[part.seat]
	had := s.through
	news := s.extend(part)
	var assumed []entry
	if part.seat == p.seat && p.news.term.seated {
		assumed = p.outbox.proposed.between(had, s.through)
	}
	if slices.Equal(news, assumed) {
		return
	}
	for _, entries := range [][]entry{news, assumed} {
		if len(entries) > 0 {
			p.wrongFrom = min(p.wrongFrom, max(entries[0].tick, p.confirmed+1))
		}
	}
}
