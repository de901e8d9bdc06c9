package measure

import (
	"time"

	"github.com/synclab-dev/synclab/internal/histogram"
	"github.com/synclab-dev/synclab/internal/match"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/internal/sim"
	"github.com/synclab-dev/synclab/netcode"
)

// headerBytes is what IP and UDP add to each packet.
const headerBytes = 28

type observer struct {
	setup sim.Setup
	// frame is the time between frames, and tolerance how far a body walks in it, plus a unit.
	frame     time.Duration
	tolerance sim.Length
	// step is a tick in whole frames: the longest that a healthy screen stands still.
	step     time.Duration
	detailed bool

	seats  []seat
	final  sim.World
	events []Event
	throws []Throw
}

// seat is all that is being gathered about one player.
type seat struct {
	Player
	screen
	presses pressLog

	response, notice   histogram.Of[time.Duration]
	viewError          histogram.Of[sim.Length]
	stall, stallCaused time.Duration
	clockError         time.Duration
	frames             int64
}

func newObserver(s *scenario.Scenario, detailed bool) *observer {
	o := &observer{setup: s.Setup(0), frame: s.FrameRate.Span(1), detailed: detailed, seats: make([]seat, len(s.Players))}
	o.tolerance = s.Rules.Speed.Over(o.frame) + sim.Unit
	o.step = s.FrameRate.Span(sim.Tick((s.FrameRate + s.TickRate - 1) / s.TickRate))
	o.final.CopyFrom(sim.NewGame(o.setup).NewWorld(0))
	return o
}

func (o *observer) isPlayer(seat sim.Seat) bool { return seat >= 0 && int(seat) < len(o.seats) }

func (o *observer) Sent(packet match.Packet) {
	if packet.To == netcode.Hub {
		o.seats[packet.From].BytesUp += int64(packet.Size + headerBytes)
	} else {
		o.seats[packet.To].BytesDown += int64(packet.Size + headerBytes)
	}
}

func (o *observer) Confirmed(at time.Duration, final netcode.ConfirmedTick) {
	o.final.CopyFrom(final.World)
	for _, event := range final.Events {
		o.score(event)
		o.notePressEvent(ConfirmedEvent{event, at})
		if o.detailed {
			o.events = append(o.events, o.describe(event))
		}
	}
	o.retirePresses(at)
}

func (o *observer) score(event sim.Event) {
	if event.Kind == sim.Died && o.isPlayer(event.Other) {
		o.seats[event.Other].Kills++
	}
	if !o.isPlayer(event.Seat) {
		return
	}
	actor := &o.seats[event.Seat]
	actor.Damage += event.Damage
	switch event.Kind {
	case sim.Threw:
		actor.Throws++
	case sim.Refused:
		actor.Refused++
	case sim.Died:
		actor.Deaths++
	case sim.Hit:
		actor.Hits++
		if o.isPlayer(event.Other) {
			o.seats[event.Other].HitsTaken++
		}
	}
}

func (o *observer) describe(event sim.Event) Event {
	described := Event{
		Tick: event.Tick, MS: milliseconds(o.setup.Rate.Span(event.Tick)), Kind: event.Kind.String(),
		Player: o.setup.Name(event.Seat), Command: event.Seq, Reason: event.Reason.String(), RewindMS: milliseconds(event.Rewind),
	}
	switch event.Kind {
	case sim.Hit, sim.Poisoned:
		described.Target = o.setup.Name(event.Other)
	case sim.Died:
		described.By = o.setup.Name(event.Other)
	}
	return described
}
