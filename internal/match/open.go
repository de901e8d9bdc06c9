package match

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netcode"
)

// openLength is how long an open match can last.
const openLength = 24 * time.Hour

// Open is a match whose seats are taken and given up as it runs. Like a server's, they all start empty.
type Open struct {
	controls Controls
	model    netcode.Model
	config   netcode.Config
	hub      netcode.Reseatable
}

// NewOpen plays the warm-up of a scenario that has no paths, faults or scripts. Its duration plays no part.
func NewOpen(s *scenario.Scenario, model netcode.Model, seed uint64, observer Observer) (*Open, error) {
	empty := *s
	empty.Duration, empty.Players = openLength, slices.Clone(s.Players)
	for seat := range empty.Players {
		empty.Players[seat].Joins = 2 * openLength
	}
	m := newMatch(&empty, observer)
	o := &Open{controls: Controls{match: m, seed: seed}, model: model}
	o.guard(func() {
		o.config = m.start(model, seed)
		if o.hub, _ = m.hub.node.(netcode.Reseatable); o.hub == nil {
			m.Failure = fmt.Sprintf("%s cannot seat newcomers: its hub is not a netcode.Reseatable", model.Name)
		}
	})
	// A player who joins at 0 would count as there from the start.
	return o, o.Advance(time.Microsecond)
}

// guard makes a panic in a game, a model or a bot the end of the match.
func (o *Open) guard(work func()) {
	if m := o.controls.match; m.Failure == "" {
		defer OnPanic(o.config.Setup.Seed, m.where, func(failure string) { m.Failure = failure })
		work()
	}
}

// Now returns the true time that the match has reached.
func (o *Open) Now() time.Duration { return o.controls.Now() }

// Advance plays on. It fails once the match cannot.
func (o *Open) Advance(by time.Duration) error {
	m := o.controls.match
	o.guard(func() {
		if !o.controls.RunUntil(max(m.now, 0)+by) && m.Failure == "" {
			m.Failure = "the match has lasted a day"
		}
	})
	switch d := m.Desync; {
	case m.Failure != "":
		return errors.New(m.Failure)
	case d != nil:
		return fmt.Errorf("desync in tick %d: two peers differ in %s", d.Tick, d.Field)
	}
	return nil
}

// HubSimulates reports whether the world outlasts its players. Under a peer model it is only ever with them.
func (o *Open) HubSimulates() bool { return o.controls.match.hub.confirms }

// Seat starts a client in an empty seat, with the link and the bot that it has in this version of the scenario.
func (o *Open) Seat(s *scenario.Scenario, seat game.Seat) {
	m := o.controls.match
	m.scenario.Players[seat] = s.Players[seat]
	m.scenario.Players[seat].Joins = m.now
	o.guard(func() {
		m.running = seat
		m.dropEvents(seat)
		// Presses are numbered on, so that no two attacks have one name.
		pressed := m.players[seat].pressed
		m.players[seat] = m.newPlayer(seat, o.model, o.config)
		m.players[seat].pressed = pressed
		o.controls.Relink(s, seat)
	})
}

// Vacate ends a seat's client at once, with all that is on its link.
func (o *Open) Vacate(seat game.Seat) {
	m := o.controls.match
	o.guard(func() {
		m.running = netcode.Hub
		o.hub.Vacate(m.hub.local(), seat)
		m.dropEvents(seat)
		p := m.players[seat]
		p.left, p.polls, p.busy = true, false, true
	})
}

// Press is [Controls.Press].
func (o *Open) Press(seat game.Seat, command game.Command) {
	o.guard(func() {
		o.controls.match.running = seat
		o.controls.Press(seat, command)
	})
}

// Relink is [Controls.Relink].
func (o *Open) Relink(s *scenario.Scenario, seat game.Seat) { o.controls.Relink(s, seat) }

// dropEvents forgets a player's timers, its connection, and the packets to and from it.
func (m *match) dropEvents(seat game.Seat) {
	dropped := func(e event) bool {
		concerns := game.Seat(e.seat) == seat || (e.kind == arrival || e.kind == connectionDue) && game.Seat(e.from) == seat
		if concerns && e.kind == arrival {
			m.buffers.release(e.index)
		}
		return concerns
	}
	var kept eventQueue
	for kept.reset(m.now); m.queue.Next() != never; {
		if at, e := m.queue.Pop(); !dropped(e) {
			kept.Push(at, e)
		}
	}
	m.hub.batch.unsent = slices.DeleteFunc(m.hub.batch.unsent, func(p unsentPacket) bool { return p.to == seat })
	p := m.players[seat]
	m.queue, m.hub.packets, p.packets = kept, slices.DeleteFunc(m.hub.packets, dropped), slices.DeleteFunc(p.packets, dropped)
	p.inbox = slices.DeleteFunc(p.inbox, func(b bufferedPacket) bool { return dropped(b.event) })
	for _, ends := range [...][2]game.Seat{{seat, netcode.Hub}, {netcode.Hub, seat}} {
		if m.connections != nil && m.connections.between(ends[0], ends[1]) != nil {
			m.connections.between(ends[0], ends[1]).release()
			m.connections.set(ends[0], ends[1], nil)
		}
	}
}

// release gives back the buffers of all that this end has not delivered.
func (c *connection) release() {
	for _, unsent := range slices.Concat(c.handed, c.waiting) {
		c.match.buffers.release(unsent.buffer)
	}
	for _, unsent, more := c.withheld.Pop(); more; _, unsent, more = c.withheld.Pop() {
		c.match.buffers.release(unsent.buffer)
	}
	for _, buffer, more := c.datagrams.Pop(); more; _, buffer, more = c.datagrams.Pop() {
		c.match.buffers.release(buffer)
	}
}
