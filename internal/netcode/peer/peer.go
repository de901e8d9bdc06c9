// Package peer is what the peer models share. Every peer runs the whole game, and
// they exchange only commands, through a hub that relays but never simulates.
//
// A player's commands form a stream, in which each has the tick that runs it. A
// tick is confirmed once a peer holds every stream that far. A [Policy] says how
// far ahead commands are scheduled, and how far past the streams a peer may guess.
package peer

import (
	"math"
	"time"

	"github.com/synclab-dev/synclab/internal/netcode"
	"github.com/synclab-dev/synclab/internal/netcode/backoff"
	"github.com/synclab-dev/synclab/internal/netcode/clock"
	"github.com/synclab-dev/synclab/internal/netcode/smooth"
	"github.com/synclab-dev/synclab/internal/netcode/tickloop"
	"github.com/synclab-dev/synclab/internal/netcode/wire"
	"github.com/synclab-dev/synclab/internal/sim"
)

// InputDelay is a setting of every peer model.
var InputDelay = netcode.Setting{
	Name: "input_delay", Help: "how long after a press its command runs; auto follows the worst path", AllowAuto: true,
	Default: netcode.Value{Auto: true}, Max: netcode.Value{Time: 5 * time.Second},
	Search: []string{"auto", "0", "33ms", "66ms", "100ms", "200ms"},
}

// Counters returns the names of every peer model's counters, followed by more.
func Counters(more ...string) []string { return append([]string{inputDelayMS, droppedTicks}, more...) }

const inputDelayMS, droppedTicks = "input_delay_ms", "dropped_ticks"

// Policy is what tells the peer models apart.
type Policy struct {
	// Window is how many ticks a peer may run without everyone's commands.
	Window sim.Tick
	// AutoDelay returns the input delay for a worst path of so many ticks.
	AutoDelay func(path sim.Tick) sim.Tick
	// Blends hides what a rollback moves. It may be nil.
	Blends *smooth.Screen
}

// Rollbacks sums up how often a peer replayed ticks, and how many.
type Rollbacks struct {
	Count          int
	Ticks, Deepest sim.Tick
}

// Peer implements netcode.Client and netcode.Corruptible.
type Peer struct {
	Rollbacks Rollbacks

	policy  Policy
	stated  netcode.Value
	timeout time.Duration
	seat    sim.Seat
	game    *sim.Game
	clock   *clock.Sync
	pacer   pacer
	outbox  outbox
	uplink  backoff.Limiter
	// streams are the hub's, this peer's own among them.
	streams []stream
	timeline
	// wrongFrom is the first tick that was run with other commands than it should have had.
	wrongFrom sim.Tick
	// shortfall is the echoShortfall as the last command was sealed.
	shortfall sim.Tick
	audits    []audit
	courier   courier
	screen    screen
	spoilers  []spoiler

	// news is the hub's latest word, if heard.
	news  bulletin
	heard bool
	// heardAt is when any packet last came, and forwardedAt when another peer's upload did.
	heardAt, forwardedAt netcode.Local
	wish                 wish
	leftAt               netcode.Local
	// droppedAtLeave is the count to report, as the hub stops feeding a peer that has left.
	droppedAtLeave sim.Tick
	// beat is the last one on which it uploaded.
	beat            sim.Tick
	begun           bool
	seals, delaySum sim.Tick

	span   span
	writer wire.Writer
}

const never = sim.Tick(math.MaxInt64)

// New returns a peer that has not yet heard from the hub.
func New(config netcode.Config, seat sim.Seat, policy Policy) *Peer {
	players := len(config.Setup.Players)
	p := &Peer{
		policy: policy, stated: config.Settings.Get(InputDelay), timeout: config.Settings.Get(netcode.Timeout).Time,
		seat: seat, game: sim.NewGame(config.Setup), clock: clock.NewSync(config.Settings),
		outbox:  outbox{resend: config.Settings.Get(netcode.Resend).On},
		streams: make([]stream, players), audits: make([]audit, players), courier: newCourier(players),
		uplink: backoff.New(config.Settings, config.Setup.Rate.Span(1), 1), wrongFrom: never, beat: math.MinInt64,
	}
	p.pacer.loop = tickloop.Loop{Rate: p.game.Rate, MaxCatchUp: sim.Tick(config.Settings.Get(netcode.MaxCatchUp).Count)}
	p.restart(p.game.NewWorld(0), 0)
	if p.news.term.seated = !config.Setup.Players[seat].Late; !p.news.term.seated {
		p.wish = toGetWorld
	}
	return p
}

// Command implements netcode.Client. The command goes out when the current tick ends.
func (p *Peer) Command(now netcode.Local, command sim.Command, _ netcode.Output) {
	p.outbox.queue = append(p.outbox.queue, press{command, now})
}

// Leave implements netcode.Client.
func (p *Peer) Leave(now netcode.Local) {
	p.wish, p.leftAt, p.droppedAtLeave = toLeave, now, p.pacer.dropped()
}

// Advance implements netcode.Node.
func (p *Peer) Advance(now netcode.Local, out netcode.Output) netcode.Local {
	const farewell = time.Second
	if p.wish == toLeave && now.Sub(p.leftAt) > farewell+2*p.clock.Ping {
		return now.Add(time.Hour)
	}
	next := p.clock.Advance(now, out)
	if !p.clock.Ready() {
		return next
	}
	hub := p.clock.Hub(now)
	due := p.due(now, hub)
	beat := p.pacer.loop.Beat(p.pacer.beatTime(hub))
	if beat > p.beat {
		p.seal(due)
	}
	p.simulate(due, out)
	if beat > p.beat {
		p.beat = beat
		p.upload(now, out)
		p.fetch(now, out)
	}
	return min(next, now.Add(p.game.Rate.TimeOf(beat+1).Sub(p.pacer.beatTime(hub))))
}

// playing reports whether the peer is in the game, and has run the tick that let it in.
func (p *Peer) playing() bool { return p.news.term.seated && p.head() >= p.news.term.since }

// due returns the last tick that should have run by now.
func (p *Peer) due(now, hub netcode.Local) sim.Tick {
	if !p.playing() {
		p.pacer.adopt(now, p.news.slip)
		return p.pacer.loop.Beat(p.pacer.gameTime(hub))
	}
	p.pacer.ease(now, p.news.slip)
	return p.pacer.loop.Due(p.pacer.beatTime(hub), p.head())
}

func (p *Peer) delay() sim.Tick {
	rate := p.game.Rate
	if !p.stated.Auto {
		return rate.Ticks(p.stated.Time)
	}
	// Half a tick more allows for the error in two peers' clocks.
	return p.policy.AutoDelay(rate.Ticks(p.news.path + rate.Span(1)/2))
}

// seal fixes this player's commands as far ahead as the input delay. A stalled peer
// seals no further, which is what holds the others back for it.
func (p *Peer) seal(due sim.Tick) {
	through := min(due, p.othersThrough()+p.policy.Window+1) + p.delay()
	if !p.heard || !p.news.term.seated || through <= p.outbox.proposed.through {
		return
	}
	if len(p.outbox.queue) > 0 {
		p.shortfall = p.echoShortfall()
	}
	p.outbox.seal(through)
	if due > 0 {
		p.seals++
		p.delaySum += p.delay()
	}
}

// Counters implements netcode.Node.
func (p *Peer) Counters(report func(sim.Seat, string, float64)) {
	report(p.seat, inputDelayMS, float64(p.game.Rate.Span(p.delaySum).Microseconds()/int64(max(p.seals, 1)))/1000)
	dropped := p.pacer.dropped()
	if p.wish == toLeave {
		dropped = p.droppedAtLeave
	}
	report(p.seat, droppedTicks, float64(dropped))
}
