package match

import (
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netcode"
)

// player is a client with its link, its screen and whoever sits in front of it.
type player struct {
	*host
	pipeline
	client   netcode.Client
	up, down route
	// direct has the routes to other players, by seat. It is nil for a player with no path.
	direct     []*route
	frameRate  game.Rate
	controller *Controller
	view       game.View
	pressed    game.Seq
	scratch    []game.Command

	starts, framesFrom time.Duration
	frames             game.Tick
	left               bool
}

func (m *match) newPlayer(seat game.Seat, model netcode.Model, config netcode.Config) *player {
	s, seed := m.scenario, config.Setup.Seed
	spec := &s.Players[seat]
	config.Settings, config.Forgery = s.NetcodeOf(seat), spec.Cheat.ForgeTime
	config.ClaimsHits = spec.Cheat.ClaimHits
	p := &player{
		client: model.NewClient(config, seat), controller: NewController(s, seat, seed), starts: spec.Joins,
		up:     newRoute(s, seat, scenario.Up, stream(seed, seat, upStream)),
		down:   newRoute(s, seat, scenario.Down, stream(seed, seat, downStream)),
		direct: newDirectRoutes(s, seat, seed), frameRate: s.FrameRateOf(seat),
	}
	if spec.Joins == 0 {
		// When a client starts sets the phase of its frames and of its packets.
		const spread = 100_000
		p.starts = m.now + time.Duration(stream(seed, seat, phaseStream)%spread)*time.Microsecond
	}
	p.host = m.newHost(seat, p.client, spec.Clock, p.starts)
	if p.buildPipeline(s); p.polls {
		// A display does not keep time with the client's timers.
		p.framesFrom = time.Duration(stream(seed, seat, framePhaseStream)%uint64(p.frameRate.Span(1).Microseconds())) * time.Microsecond
	}
	p.framesFrom += p.starts
	m.queue.Push(p.framesFrom, event{kind: frame, seat: int8(seat)})
	p.scheduleScript()
	if spec.Leaves > 0 {
		m.queue.Push(spec.Leaves, event{kind: departure, seat: int8(seat)})
	}
	if peer, simulates := p.client.(netcode.Corruptible); simulates {
		for _, fault := range s.Faults {
			if fault.Corrupt != "" && fault.Node == seat {
				peer.Corrupt(s.TickRate.Ticks(fault.At+time.Microsecond), fault.Corrupt)
			}
		}
	}
	return p
}

func (p *player) draw() {
	if p.left {
		return
	}
	m := p.match
	p.frames++
	m.queue.Push(p.framesFrom+p.frameRate.Span(p.frames), event{kind: frame, seat: int8(p.seat)})
	if p.busy {
		return
	}
	if p.polls {
		p.poll()
	}
	if p.eye > 0 {
		p.render()
		return
	}
	p.client.View(p.local(), &p.view)
	p.show()
}

// show puts the view in front of whoever watches the screen.
func (p *player) show() {
	m := p.match
	if m.now >= 0 {
		m.observer.Drew(m.now, p.seat, &p.view)
		m.drew(p.seat, &p.view)
	}
	p.scratch = p.controller.Frame(m.now, &p.view, p.scratch[:0])
	for _, command := range p.scratch {
		p.press(command)
	}
}

func (p *player) scheduleScript() {
	if at, more := p.controller.Next(); more {
		p.match.queue.Push(max(at, p.match.now), event{kind: scriptedPress, seat: int8(p.seat)})
	}
}

func (p *player) pressScripted() {
	if p.left {
		return
	}
	if command, made := p.controller.Press(&p.view); made {
		p.press(command)
	} else {
		p.match.Skipped = append(p.match.Skipped, SkippedPress{p.match.now, p.seat})
	}
	p.scheduleScript()
}

func (p *player) press(command game.Command) {
	p.pressed++
	command.Seq = p.pressed
	p.match.observer.Pressed(Press{At: p.match.now, Seat: p.seat, Command: command})
	if p.polls || p.hand > 0 {
		p.hold(command)
	} else {
		p.give(command)
	}
}

func (p *player) give(command game.Command) {
	if p.busy {
		p.presses = append(p.presses, command)
		return
	}
	p.client.Command(p.local(), command, p.host)
	p.advance()
}

func (p *player) leave() {
	// It draws no more frames, so nothing may wait for one.
	p.left, p.polls = true, false
	p.poll()
	p.match.gone = p.match.gone.With(p.seat)
	p.client.Leave(p.local())
}
