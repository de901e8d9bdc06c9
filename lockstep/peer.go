package lockstep

import (
	"math"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/netcode/backoff"
	"github.com/synclab-dev/synclab/netcode/clock"
	"github.com/synclab-dev/synclab/netcode/smooth"
	"github.com/synclab-dev/synclab/netcode/tickloop"
	"github.com/synclab-dev/synclab/netcode/wire"
)

// Policy is what tells the peer models apart.
type Policy struct {
	// Window is how many ticks a peer may run without everyone's commands.
	Window game.Tick
	// AutoDelay returns the input delay for a worst path of so many ticks.
	AutoDelay func(path game.Tick) game.Tick
	// Blends hides what a rollback moves. It may be nil.
	Blends *smooth.Screen
}

// Peer implements netcode.Client, netcode.Corruptible and netcode.Replayer.
type Peer struct {
	policy  Policy
	stated  game.Value
	timeout time.Duration
	seat    game.Seat
	// spans has the lengths of a few ticks, which take a division to work out.
	spans       [mostRepeats + 1]time.Duration
	simulator   *game.Simulator
	clock       *clock.Sync
	timeSync    timeSync
	localInputs localInputs
	uplink      backoff.Limiter
	// queues are the hub's, this peer's own among them.
	queues []inputQueue
	// othersThrough is the tick through which it holds every other queue, and shortest counts those that end there.
	othersThrough game.Tick
	shortest      int
	// bundled is set if they come in bundles, and journalRead is then how much of the hub's journal it has.
	bundled     bool
	journalRead offset
	// early has the parts of bundles that wait for an earlier one, in order.
	early []bundlePart
	// paths are by seat, and nil if no peer has any.
	paths []directPath
	savedStates
	depths netcode.Depths
	// wrongFrom is the first tick that was run with other commands than it should have had.
	wrongFrom game.Tick
	// shortfall is the echoShortfall as the last command was sealed.
	shortfall game.Tick
	detectors []desyncDetector
	// desynced is set once a checksum has differed.
	desynced      bool
	stateTransfer stateTransfer
	screen        screen
	corruptions   []corruption

	// fromHub is the hub's latest word, if heard.
	fromHub hubsWord
	heard   bool
	// delay is the input delay, and delayTime its length. They follow from the hub's word.
	delay     game.Tick
	delayTime time.Duration
	// heardAt is when the hub's last packet came, and forwardedAt when a bundle or another peer's upload did.
	heardAt, forwardedAt netcode.Local
	// uploadedAt is when it last sent to the hub.
	uploadedAt netcode.Local
	request    request
	leftAt     netcode.Local
	// droppedAtLeave is the count to report, as the hub stops feeding a peer that has left.
	droppedAtLeave game.Tick
	// beat is the last one on which it uploaded.
	beat            game.Tick
	begun           bool
	seals, delaySum game.Tick

	inputRange inputRange
	writer     wire.Writer
}

const never = game.Tick(math.MaxInt64)

// NewPeer returns a peer that has not yet heard from the hub.
func NewPeer(config netcode.Config, seat game.Seat, policy Policy) *Peer {
	players := len(config.Setup.Players)
	p := &Peer{
		policy: policy, stated: config.Settings.Get(inputDelay), timeout: config.Settings.Get(netcode.Timeout).Time,
		seat: seat, simulator: game.NewSimulator(config.Setup), clock: clock.NewSync(config.Settings),
		localInputs: localInputs{resend: config.Settings.Get(netcode.Resend).On},
		queues:      make([]inputQueue, players), bundled: bundles(config), detectors: newDetectors(config), stateTransfer: newStateTransfer(players),
		uplink: backoff.New(config.Settings, config.Setup.Rate.Span(1), 1), wrongFrom: never, beat: math.MinInt64, uploadedAt: -game.MaxTime,
	}
	for n := range p.spans {
		p.spans[n] = p.simulator.Rate.Span(game.Tick(n))
	}
	p.timeSync.loop = tickloop.Loop{Rate: p.simulator.Rate, MaxCatchUp: game.Tick(config.Settings.Get(netcode.MaxCatchUp).Count)}
	p.localInputs.cooldown = newCooldown(p.simulator)
	p.timeSync.pacing, p.timeSync.advantage = config.Settings.Get(pacing).Choice, config.Settings.Get(frameAdvantage).Time
	p.paths = newPaths(config, seat)
	p.savedStates = newSavedStates(p.simulator.NewWorld(0))
	p.findShortest()
	p.setDelay()
	if p.fromHub.membership.seated = !config.Setup.Players[seat].Late; !p.fromHub.membership.seated {
		p.request = toGetWorld
	}
	return p
}

// Command implements netcode.Client. The command goes out when the current tick ends.
func (p *Peer) Command(now netcode.Local, command game.Command, _ netcode.Output) {
	p.localInputs.queue = append(p.localInputs.queue, press{command, now})
}

// Leave implements netcode.Client.
func (p *Peer) Leave(now netcode.Local) {
	p.request, p.leftAt, p.droppedAtLeave = toLeave, now, p.timeSync.dropped()
}

// Advance implements netcode.Node.
func (p *Peer) Advance(now netcode.Local, out netcode.Output) netcode.Local {
	const farewell = time.Second
	if p.request == toLeave && now.Sub(p.leftAt) > farewell+2*p.clock.Ping {
		return now.Add(time.Hour)
	}
	next := p.clock.Advance(now, out)
	if p.paths != nil {
		next = min(next, p.tendPaths(now, out))
	}
	if !p.clock.Ready() {
		return next
	}
	hub := p.clock.Hub(now)
	due := p.due(now, hub)
	beatTime := p.timeSync.beatTime(hub)
	beat := p.timeSync.beatAt(beatTime)
	if beat > p.beat {
		p.seal(now, due)
	}
	p.simulate(due, out)
	if beat > p.beat {
		p.beat = beat
		p.sendDirect(now, out)
		p.upload(now, out)
		p.requestState(now, out)
	}
	return min(next, now+netcode.Local(p.timeSync.beatEnds-beatTime))
}

// playing reports whether the peer is in the game, and has run the tick that let it in.
func (p *Peer) playing() bool {
	return p.fromHub.membership.seated && p.head >= p.fromHub.membership.since
}

// due returns the last tick that should have run by now.
func (p *Peer) due(now, hub netcode.Local) game.Tick {
	if !p.playing() {
		p.timeSync.adopt(now, p.fromHub.slip)
		return p.timeSync.loop.Beat(p.timeSync.gameTime(hub))
	}
	p.timeSync.ease(now, p.fromHub.slip)
	return p.timeSync.due(p.timeSync.beatTime(hub), p.head)
}

func (p *Peer) setDelay() {
	rate := p.simulator.Rate
	if p.stated.Auto {
		// Half a tick more allows for the error in two peers' clocks.
		p.delay = p.policy.AutoDelay(rate.Ticks(p.fromHub.path + p.spans[1]/2))
	} else {
		p.delay = p.stated.InTicks(rate)
	}
	p.delayTime = rate.Span(p.delay)
}

// seal fixes this player's commands as far ahead as the input delay. A stalled peer
// seals no further, which is what holds the others back for it.
func (p *Peer) seal(now netcode.Local, due game.Tick) {
	through := min(due, p.othersKnown()+p.policy.Window+1) + p.delay
	if !p.heard || !p.fromHub.membership.seated || through <= p.localInputs.proposed.through {
		return
	}
	if len(p.localInputs.queue) > 0 {
		p.shortfall = p.echoShortfall()
	}
	open := p.localInputs.proposed.through
	p.localInputs.seal(now, through, p.simulator.Rate)
	// A peer that has rejoined may have guessed its way past ticks that it only now seals.
	if sealed := laterThan(p.localInputs.proposed.log, open); len(sealed) > 0 && sealed[0].tick <= p.head {
		p.wrongFrom = min(p.wrongFrom, sealed[0].tick)
	}
	if due > 0 {
		p.seals++
		p.delaySum += p.delay
	}
}

// RollbackDepths implements netcode.Replayer.
func (p *Peer) RollbackDepths() netcode.Depths { return p.depths }

// Counters implements netcode.Node.
func (p *Peer) Counters(report func(game.Seat, string, float64)) {
	report(p.seat, inputDelayMS, float64(p.simulator.Rate.Span(p.delaySum).Microseconds()/int64(max(p.seals, 1)))/1000)
	dropped := p.timeSync.dropped()
	if p.request == toLeave {
		dropped = p.droppedAtLeave
	}
	report(p.seat, droppedTicks, float64(dropped))
}
