package spear

import (
	"time"

	"github.com/synclab-dev/synclab/game"
)

// memory is a ring of the players' velocities in recent frames.
type memory struct {
	players    int
	times      []time.Duration
	velocities []game.Point
	// slot is where the next frame goes.
	frames, slot int
}

func newMemory(players, frames int) memory {
	return memory{players: players, times: make([]time.Duration, frames), velocities: make([]game.Point, frames*players)}
}

func (m *memory) record(now time.Duration, view *game.View) {
	row := m.velocities[m.slot*m.players:][:m.players]
	m.times[m.slot] = now
	if m.frames, m.slot = m.frames+1, m.slot+1; m.slot == len(m.times) {
		m.slot = 0
	}
	bodies := view.Bodies[:len(row)]
	for seat := range row {
		var velocity game.Point
		if body := &bodies[seat]; body.Alive() {
			velocity = body.Velocity
		}
		row[seat] = velocity
	}
}

// velocity returns what the screen showed at a time, or in the oldest frame kept.
func (m *memory) velocity(seat game.Seat, at time.Duration) game.Point {
	frame, oldest := m.frames-1, max(m.frames-len(m.times), 0)
	for frame > oldest && m.times[frame%len(m.times)] > at {
		frame--
	}
	return m.velocities[frame%len(m.times)*m.players+int(seat)]
}

// echo times how long the bot's presses take to show on its own screen, one at a time.
type echo struct {
	presses game.Seq
	// timed is the press being timed, or 0.
	timed game.Seq
	since time.Duration
	delay time.Duration
}

func (e *echo) pressed(now time.Duration) {
	e.presses++
	if e.timed == 0 {
		e.timed, e.since = e.presses, now
	}
}

func (e *echo) saw(now time.Duration, shown game.Seq) {
	if e.timed == 0 || shown < e.timed {
		return
	}
	if sample := now - e.since; e.timed == 1 {
		e.delay = sample
	} else {
		e.delay += (sample - e.delay) / 4
	}
	e.timed = 0
}
