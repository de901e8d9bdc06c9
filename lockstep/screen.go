package lockstep

import (
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/netcode/clock"
)

// screen is a peer's memory of its last frame.
type screen struct {
	on      bool
	drawn   game.Time
	drawnAt netcode.Local
	// stale is set if a rollback has since changed it, and depth is the deepest of those.
	stale bool
	depth game.Tick
}

// View implements netcode.Client. It draws one tick behind the schedule, between
// the last two worlds, and makes up a stall at double speed.
func (p *Peer) View(now netcode.Local, view *game.View) {
	s, rate := &p.screen, p.simulator.Rate
	if !p.clock.Ready() || !s.on && (p.request == toGetWorld || !p.fromHub.membership.seated && !p.caughtUp(now)) {
		view.Clear()
		return
	}
	if s.on && s.stale && p.policy.Blends != nil {
		p.draw(view)
		p.policy.Blends.Revise(now, view)
	}
	hub := p.clock.Hub(now)
	wanted, reached := p.timeSync.gameTime(hub).Add(-p.spans[1]), rate.TimeOf(p.head)
	at := min(wanted, reached)
	if s.on && !p.clock.Snap && at.Sub(s.drawn) < clock.Jump {
		at = min(max(at, s.drawn), s.drawn.Add(2*now.Sub(s.drawnAt)))
	}
	depth := s.depth
	s.on, s.drawn, s.drawnAt, s.stale, s.depth = true, at, now, false, 0
	if p.draw(view); p.policy.Blends != nil {
		p.policy.Blends.Apply(now, view)
	}
	if wanted > reached {
		view.WaitingFor = p.blame(now)
	}
	view.Lost = p.localInputs.lost
	view.Gauges = game.Gauges{HubClock: game.Time(hub), Ping: p.clock.Ping, Delay: p.delayTime, RollbackDepth: depth}
}

func (p *Peer) draw(view *game.View) {
	tick := p.simulator.Rate.TickAt(p.screen.drawn)
	p.simulator.Draw(&p.at(tick-1).world, &p.at(tick).world, p.screen.drawn, view)
}

// blame returns whose commands the next tick lacks. When the fault is more likely on
// this peer's own link, it names itself.
func (p *Peer) blame(now netcode.Local) game.SeatSet {
	var late, others game.SeatSet
	world := &p.at(p.head).world
	for seat := range game.Seat(len(p.queues)) {
		if seat == p.seat || !world.Players[seat].Present {
			continue
		}
		if others = others.With(seat); p.known(seat)+p.policy.Window <= world.Tick {
			late = late.With(seat)
		}
	}
	// While the others' packets still come, a wait for all of them is down to the slowest link.
	flowing := now.Sub(p.forwardedAt) < p.spans[2]+4*p.clock.Jitter+50*time.Millisecond
	// A bundle comes every tick, whoever is late.
	missed := p.bundled && now.Sub(p.forwardedAt) > p.spans[1]*5/4+2*p.clock.Jitter
	if !p.allDirect() && (missed || p.clock.Silent(now) || late == others && p.fromHub.worst == p.seat && flowing) {
		return game.SeatSet{}.With(p.seat)
	}
	return late
}
