package lockstep

import (
	"slices"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/netcode"
)

// localInputs holds a peer's own commands from the press until their tick is confirmed.
type localInputs struct {
	resend bool
	// queue has no tick yet.
	queue []press
	// proposed has ticks, but counts only once the hub has sent it back.
	proposed         inputQueue
	uploaded, resume game.Tick
	// settled is the tick of the last proposal that it has let go of.
	settled game.Tick
	// lost is the last command that is known never to act.
	lost     game.Seq
	cooldown cooldown
}

type press struct {
	game.Command
	at netcode.Local
}

// expire gives up what was pressed by a time and has no tick yet.
func (b *localInputs) expire(by netcode.Local) {
	stale := 0
	for ; stale < len(b.queue) && b.queue[stale].at <= by; stale++ {
		b.lost = b.queue[stale].Seq
	}
	b.queue = slices.Delete(b.queue, 0, stale)
}

// seal closes the peer's queue through a tick, and gives that tick what was pressed.
// What it cannot hold goes in the ticks before it that are still open, so that a backlog drains.
func (b *localInputs) seal(now netcode.Local, through game.Tick, rate game.Rate) {
	if len(b.queue) == 0 {
		b.proposed.through = through
		return
	}
	taken, spill := 0, game.Tick((len(b.queue)-1)/commandsPerTick)
	for tick := max(b.proposed.through+1, through-spill); tick <= through; tick++ {
		full := min(len(b.queue), taken+commandsPerTick)
		for ; taken < full && b.cooldown.admits(now, b.queue[taken], rate.TimeOf(tick-1)); taken++ {
			b.proposed.log = append(b.proposed.log, entry{tick, b.queue[taken].Command})
		}
	}
	b.queue, b.proposed.through = slices.Delete(b.queue, 0, taken), through
}

// hasNews reports whether a command has been sealed since the last upload.
func (b *localInputs) hasNews() bool {
	return len(laterThan(b.proposed.log, b.uploaded)) > 0
}

// next sets a range to what to upload, given how much the hub is known to have.
func (b *localInputs) next(part *inputRange, seat game.Seat, acknowledged game.Tick) {
	if b.resend {
		b.proposed.fill(part, seat, max(b.resume, acknowledged))
		b.uploaded, b.resume = b.proposed.through, b.proposed.resumeAfter(part)
		return
	}
	// It claims to start where the hub left off, so that the hub takes a lost packet for an empty one.
	b.proposed.fill(part, seat, max(b.uploaded, acknowledged))
	part.after, b.uploaded = acknowledged, part.through
}

// settle lets go of the proposals up to a tick. Those after the last that acted
// never reached the hub.
func (b *localInputs) settle(through game.Tick, acted game.Seq) {
	for _, e := range b.proposed.between(0, through) {
		if b.settled = e.tick; e.Seq > acted {
			b.lost = max(b.lost, e.Seq)
		}
	}
	b.proposed.forget(through)
}
