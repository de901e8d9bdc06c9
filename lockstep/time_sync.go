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
}

func (p *timeSync) slip() time.Duration { return p.loop.Rate.Span(p.loop.Dropped) + p.eased }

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
	ahead := max(slowest-p.slip(), 0)
	spare := max(now.Sub(p.easedAt), 0)
	switch {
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
	p.loop.Dropped, p.eased, p.easedAt = dropped, slip-p.loop.Rate.Span(dropped), now
}

// dropped counts the ticks that this peer itself fell too far behind to run.
func (p *timeSync) dropped() game.Tick { return p.loop.Dropped - p.adopted }
