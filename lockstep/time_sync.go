package lockstep

import (
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/netcode/clock"
	"github.com/synclab-dev/synclab/netcode/tickloop"
)

// timeSync says when a peer's ticks are due. Every peer runs by the hub's clock, less
// the time that it has lost to stalls. One that has lost less than another is
// ahead, and would do all the waiting or rolling back, so it eases off.
type timeSync struct {
	loop      tickloop.Loop
	pacing    string
	advantage time.Duration
	eased     time.Duration
	easedAt   netcode.Local
	// adopted is how many of the loop's dropped ticks were others'.
	adopted game.Tick
	// lost is the length of the dropped ticks.
	lost time.Duration
	// beat lasts from beatStarts to beatEnds. A peer asks after every packet, and to work it out takes divisions.
	beat                 game.Tick
	beatStarts, beatEnds game.Time
}

// beatAt returns the last beat at or before a reading of beatTime.
func (p *timeSync) beatAt(now game.Time) game.Tick {
	if now < p.beatStarts || now >= p.beatEnds {
		p.beat = p.loop.Beat(now)
		p.beatStarts, p.beatEnds = now, p.loop.Rate.TimeOf(p.beat+1)
	}
	return p.beat
}

// due returns the last tick that should have run by a reading of beatTime, given that done has.
func (p *timeSync) due(now game.Time, done game.Tick) game.Tick {
	dropped := p.loop.Dropped
	due := p.loop.Due(now, done)
	if p.loop.Dropped != dropped {
		p.lost = p.loop.Rate.Span(p.loop.Dropped)
	}
	return due
}

func (p *timeSync) slip() time.Duration { return p.lost + p.eased }

// beatTime is the clock that the loop runs by.
func (p *timeSync) beatTime(hub netcode.Local) game.Time {
	return game.Time(hub).Add(p.advantage - p.eased)
}

// gameTime is the time that the game should have reached.
func (p *timeSync) gameTime(hub netcode.Local) game.Time {
	return game.Time(hub).Add(p.advantage - p.slip())
}

// ease runs slow, or stands still, until this peer has slipped as far as the slowest.
func (p *timeSync) ease(now netcode.Local, slowest time.Duration) {
	ahead, spare := slowest-p.slip(), max(now.Sub(p.easedAt), 0)
	switch {
	case ahead <= 0:
		p.easedAt = now
		return
	case p.pacing == noPacing:
		return
	case ahead >= clock.Jump:
		p.adopt(now, slowest)
		return
	case p.pacing == easePacing:
		spare /= 10
	}
	p.eased, p.easedAt = p.eased+min(ahead, spare), now
}

// adopt takes the others' schedule at once. It drops ticks to do so, because holding
// the beats back that long would silence the peer.
func (p *timeSync) adopt(now netcode.Local, slip time.Duration) {
	dropped := p.loop.Beat(game.Time(0).Add(slip))
	p.adopted += dropped - p.loop.Dropped
	p.lost = p.loop.Rate.Span(dropped)
	p.loop.Dropped, p.eased, p.easedAt = dropped, slip-p.lost, now
}

// dropped counts the ticks that this peer itself fell too far behind to run.
func (p *timeSync) dropped() game.Tick { return p.loop.Dropped - p.adopted }
