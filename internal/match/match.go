// Package match runs one scenario under one model on virtual time, and tells an
// observer what happened. One event queue drives every node on one goroutine.
package match

import (
	"fmt"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netcode"
)

// patience is how long a match may go without progress once its faults are over.
// It exceeds the longest timeout.
const patience = 90 * time.Second

// Outcome is what is known only once a match has ended.
type Outcome struct {
	// Failure says why the match was given up, or is empty.
	Failure string
	Desync  *netcode.Desync
	// Profile is empty unless the hub ran ticks.
	Profile  Profiler
	Counters []Counter
	// Depths are by seat, and empty for a client that never rolled back.
	Depths []netcode.Depths
	// LeftOut says what of the model the game does not support, or is empty.
	LeftOut string
	// Skipped are the scripted presses that were aimed at a body which the screen did not show.
	Skipped []SkippedPress
}

// SkippedPress is a line of a script that could not be pressed.
type SkippedPress struct {
	At   time.Duration
	Seat game.Seat
}

// Counter is one of a model's own figures, for a player or for netcode.Hub.
type Counter struct {
	Seat  game.Seat
	Name  string
	Value float64
}

type eventKind uint8

const (
	wake eventKind = iota
	arrival
	frame
	scriptedPress
	departure
	freeze
	resume
	pause
	deferredAdvance
	handed
	displayed
	connectionDue
)

type event struct {
	kind eventKind
	// seat is whom it happens to, and from is the sender of an arrival.
	seat, from int8
	// index is an arrival's buffer, or a freeze's fault.
	index int32
}

type match struct {
	scenario *scenario.Scenario
	observer Observer
	// counter is the observer, or nil if that is no TrafficCounter.
	counter TrafficCounter
	queue   eventQueue
	buffers bufferPool
	// now is true time, and micros the same in microseconds.
	now    time.Duration
	micros int64
	// running is the node whose event is being handled.
	running game.Seat
	hub     *host
	players []*player
	// hosts has the hub's, and then each player's.
	hosts []*host
	// workload is nil if the hub's ticks cost nothing.
	workload *Workload
	// transport takes the packets in place of the routes, unless it is nil.
	transport Transport
	// connections is nil if packets go on the links bare.
	connections connections
	ending
	Outcome
}

// Run plays a match. The same arguments give the same match on every machine. A panic in
// a game, a model or a bot fails the match.
func Run(s *scenario.Scenario, model netcode.Model, seed uint64, observer Observer) (outcome Outcome) {
	m := newMatch(s, observer)
	defer OnPanic(seed, m.where, func(failure string) { outcome = Outcome{Failure: failure} })
	m.start(model, seed)

	if hub, steered := m.hub.node.(steeredHub); steered {
		hub.steer(&Controls{match: m, seed: seed})
	} else {
		m.play()
	}

	report := func(seat game.Seat, name string, value float64) {
		m.Counters = append(m.Counters, Counter{seat, name, value})
	}
	m.hub.node.Counters(report)
	for _, p := range m.players {
		p.node.Counters(report)
		var depths netcode.Depths
		if replayer, replays := p.client.(netcode.Replayer); replays {
			depths = replayer.RollbackDepths()
		}
		m.Depths = append(m.Depths, depths)
	}
	if m.connections != nil && m.transport == nil { // A real transport counts its own.
		m.connections.Counters(len(m.players), report)
	}
	return m.Outcome
}

func newMatch(s *scenario.Scenario, observer Observer) *match {
	m := &match{scenario: s, observer: observer, running: netcode.Hub}
	m.counter, _ = observer.(TrafficCounter)
	m.setNow(s.TickRate.Span(-s.TickRate.Ticks(warmUp(s))))
	m.queue.reset(m.now)
	return m
}

func (m *match) setNow(now time.Duration) { m.now, m.micros = now, now.Microseconds() }

// start makes the nodes, and returns what they were told.
func (m *match) start(model netcode.Model, seed uint64) netcode.Config {
	s := m.scenario
	config := netcode.Config{Setup: s.Setup(seed), First: -s.TickRate.Ticks(warmUp(s)), Settings: s.Netcode, Paths: s.Peers()}
	m.ending = newEnding(s)
	if UsesConnections(s) {
		m.connections = newConnections(len(s.Players))
	}
	if model.LeftOut != nil {
		m.LeftOut = model.LeftOut(config)
	}
	m.Profile.Budget, m.workload = s.TickRate.Span(1), NewWorkload(s)
	m.hosts = make([]*host, 1+len(s.Players))
	m.hub = m.newHost(netcode.Hub, model.NewHub(config), scenario.Clock{}, m.now)
	for seat := range s.Players {
		m.running = game.Seat(seat)
		m.players = append(m.players, m.newPlayer(game.Seat(seat), model, config))
	}
	for i, fault := range s.Faults {
		if fault.Freeze {
			m.queue.Push(fault.At, event{kind: freeze, seat: int8(fault.Node), index: int32(i)})
		}
	}
	return config
}

func (m *match) where() (node string, tick game.Tick) {
	if node = m.scenario.HubName(); m.running != netcode.Hub {
		node = m.scenario.Players[m.running].Name
	}
	return node, m.scenario.TickRate.Ticks(m.now)
}

// play handles events up to a pause, and reports whether the match goes on after it.
func (m *match) play() (paused bool) {
	for m.next <= m.last || !m.over(m.Desync != nil) {
		at, next := m.queue.Pop() // Never empty: the hub always asks to be woken.
		if m.givesUp(at) {
			break
		}
		m.setNow(at)
		if next.kind == pause {
			return true
		}
		m.handle(next)
	}
	return false
}

func (m *match) givesUp(at time.Duration) bool {
	stuck := at > m.progressAt+patience
	if stuck {
		m.giveUp()
	}
	return stuck
}

func (m *match) giveUp() { m.Failure = fmt.Sprintf("nothing moved for %v: %s", patience, m.obstacle()) }

// warmUp is long enough to connect, synchronise and fill every history. It depends
// on the scenario alone, so that all models get the same.
func warmUp(s *scenario.Scenario) time.Duration {
	var slowest time.Duration
	for _, player := range s.Players {
		slowest = max(slowest, player.Link.Ping+2*player.Link.Jitter)
	}
	return 2*time.Second + 4*slowest
}

func (m *match) host(seat game.Seat) *host {
	return m.hosts[seat-netcode.Hub]
}

func (m *match) handle(e event) {
	m.running = game.Seat(e.seat)
	h := m.host(m.running)
	switch e.kind {
	case wake:
		h.wake()
	case arrival:
		if h.polls {
			m.players[e.seat].buffer(e)
		} else {
			h.arrive(e)
		}
	case handed:
		m.players[e.seat].sample()
	case displayed:
		m.players[e.seat].display()
	case frame:
		m.players[e.seat].draw()
	case scriptedPress:
		m.players[e.seat].pressScripted()
	case departure:
		m.players[e.seat].leave()
	case freeze:
		h.occupy(m.now + m.scenario.Faults[e.index].For)
	case resume:
		h.resume()
	case connectionDue:
		m.connection(m.running, game.Seat(e.from)).work()
	case deferredAdvance:
		if h.deferred = false; !h.busy {
			h.advance()
		}
	}
}

// stream derives one of a seat's independent random streams from the match seed.
func stream(seed uint64, seat game.Seat, purpose uint64) uint64 {
	return uint64(game.Hash(seed).Fold(purpose).Fold(uint64(seat)).Fold(seed).Fold(purpose))
}

const (
	upStream = iota + 1
	downStream
	phaseStream
	firstPathStream
	framePhaseStream = firstPathStream + 16
)

// pathStream has a purpose for each seat at a path's other end.
func pathStream(to game.Seat) uint64 {
	if purpose := firstPathStream + uint64(to); purpose < framePhaseStream {
		return purpose
	}
	return framePhaseStream + uint64(to)
}
