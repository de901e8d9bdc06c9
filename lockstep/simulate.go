package lockstep

import (
	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/netcode"
)

// corruption is a planted determinism bug.
type corruption struct {
	tick  game.Tick
	field string
}

// Corrupt implements netcode.Corruptible.
func (p *Peer) Corrupt(tick game.Tick, field string) {
	p.corruptions = append(p.corruptions, corruption{tick, field})
}

// findShortest sets othersThrough.
func (p *Peer) findShortest() {
	p.othersThrough = never
	for seat := range p.queues {
		switch through := p.queues[seat].through; {
		case seat == int(p.seat):
		case through < p.othersThrough:
			p.othersThrough, p.shortest = through, 1
		case through == p.othersThrough:
			p.shortest++
		}
	}
}

// known returns the tick through which it runs a seat's commands, rather than guess them.
func (p *Peer) known(seat game.Seat) game.Tick {
	if path := p.pathTo(seat); path != nil {
		return path.queue.through
	}
	return p.queues[seat].through
}

func (p *Peer) othersKnown() game.Tick {
	if p.paths == nil {
		return p.othersThrough
	}
	through := never
	for seat := range game.Seat(len(p.queues)) {
		if seat != p.seat {
			through = min(through, p.known(seat))
		}
	}
	return through
}

func (p *Peer) held() game.Tick { return min(p.othersThrough, p.queues[p.seat].through) }

// ownThrough returns how far the peer knows its own queue, and how far that is
// final. Only a command needs the hub's word: a drop comes after every tick that
// can be confirmed, so a tick proposed empty stays empty.
func (p *Peer) ownThrough() (known, final game.Tick) {
	hubs, proposed := p.queues[p.seat].through, &p.localInputs.proposed
	if !p.fromHub.membership.seated || hubs < p.fromHub.membership.since {
		return hubs, hubs
	}
	known = max(hubs, proposed.through)
	if unanswered := laterThan(proposed.log, hubs); len(unanswered) > 0 {
		return known, unanswered[0].tick - 1
	}
	return known, known
}

// echoShortfall is how many ticks after its own command is due the hub's word of it may come.
// A peer that never guesses runs the command only within that, so a press that went into an
// outage is not shown. Only the player with the slowest link is much short.
func (p *Peer) echoShortfall() game.Tick {
	if !p.localInputs.resend {
		return 0 // Any loss would make the screen wrong, so the hub allows for the whole echo.
	}
	return max(p.simulator.Rate.Ticks(echoTime(p.need(), p.spans[1])+p.spans[1]/2)-p.delay, 0)
}

// simulate rolls back what was wrong, runs what is due, and confirms what is final.
func (p *Peer) simulate(due game.Tick, out netcode.Output) {
	if p.request == toGetWorld {
		return
	}
	if !p.begun {
		p.begun = true
		out.Confirm(netcode.ConfirmedTick{World: &p.at(p.confirmed).world})
	}
	head := p.head
	if p.wrongFrom <= head {
		depth := head - p.wrongFrom + 1
		p.depths.Add(depth)
		p.screen.stale, p.screen.depth = true, max(p.screen.depth, depth)
		p.rewind(p.wrongFrom - 1)
	}
	p.wrongFrom = never

	others := p.othersKnown()
	if p.head >= max(head, min(due, others+p.policy.Window)) && p.confirmed >= min(p.head, p.othersThrough) {
		return // Most packets change nothing.
	}
	known, final := p.ownThrough()
	if p.policy.Window == 0 && final < known && !p.allDirect() {
		known = max(final, min(known, p.queues[p.seat].through+p.shortfall))
	}
	for last := max(head, min(due, others+p.policy.Window, known)); p.head < last; {
		p.step()
	}
	if last := min(p.head, others, p.othersThrough, final); p.confirmed < last {
		for p.confirmed < last {
			f := p.slot(p.confirmed + 1).state
			tick := netcode.ConfirmedTick{World: &f.world, Inputs: f.inputs, Events: f.events}
			p.confirm()
			out.Confirm(tick)
		}
		p.discardConfirmed()
	}
}

func (p *Peer) step() {
	tick := p.head + 1
	f := p.push(&p.at(tick - 1).world)
	for seat := range game.Seat(len(p.queues)) {
		if len(p.queues[seat].log) == 0 && seat != p.seat && p.paths == nil {
			continue
		}
		for _, e := range p.commands(seat, tick) {
			f.inputs = append(f.inputs, game.Input{Seat: seat, Command: e.Command, Grant: game.Grant{Grace: p.localInputs.cooldown.grace}})
			if path := p.pathTo(seat); path != nil {
				path.lastRun = max(path.lastRun, tick)
			}
		}
	}
	if events := p.simulator.Step(&f.world, f.inputs); len(events) > 0 {
		f.events = append(f.events, events...)
	}
	for _, s := range p.corruptions {
		if s.tick == tick {
			p.simulator.Corrupt(&f.world, p.seat, s.field)
		}
	}
}

// commands returns what the peer believes that a seat pressed for a tick.
func (p *Peer) commands(seat game.Seat, tick game.Tick) []entry {
	source := &p.queues[seat]
	switch path := p.pathTo(seat); {
	case seat == p.seat && tick > source.through && p.fromHub.membership.seated:
		source = &p.localInputs.proposed
	case path != nil && tick > min(source.through, path.queue.through):
		source = &path.queue
	}
	return source.between(tick-1, tick)
}

// discardConfirmed lets go of all that confirming has made needless.
func (p *Peer) discardConfirmed() {
	me, settled := &p.at(p.confirmed).world.Players[p.seat], p.confirmed
	if !p.fromHub.membership.seated && p.confirmed >= p.fromHub.membership.since {
		settled = never
	}
	p.localInputs.settle(settled, me.Acted)
	for seat := range p.queues {
		p.queues[seat].forget(p.confirmed)
	}
	for seat := range p.paths {
		p.paths[seat].queue.forget(p.confirmed)
	}
	rate := p.simulator.Rate
	onScreen := max(rate.TickAt(p.screen.drawn)-1, p.head-game.Tick(rate))
	p.forget(min(p.confirmed, onScreen, p.checkEarlyChecksums()))
}

// adopt starts afresh from another peer's confirmed world.
func (p *Peer) adopt(world *game.World, chain game.Hash) {
	p.restart(world, chain)
	p.request, p.wrongFrom, p.screen.stale = toFollow, never, false
	for seat := range p.queues {
		if s := &p.queues[seat]; s.through < world.Tick {
			s.through = world.Tick
		}
		if path := p.pathTo(game.Seat(seat)); path != nil {
			path.restart(p.queues[seat].through)
		}
	}
	for i, a := range p.detectors {
		p.detectors[i] = desyncDetector{seat: a.seat, agreed: world.Tick}
	}
	p.findShortest()
	p.discardConfirmed()
}
