package measure

import (
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/histogram"
	"github.com/synclab-dev/synclab/internal/match"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netcode"
)

type observer struct {
	setup     game.Setup
	simulator *game.Simulator
	physics   game.Physics
	// meter is the game's own, or nil.
	meter    game.Meter
	detailed bool
	// log is nil unless one was asked for.
	log *Log
	// lastTime is that of the match's last tick, at which every screen stops.
	lastTime game.Time

	seats []seat
	// watchers are by seat too. They are kept apart, as each frame comes to many of them.
	watchers []watcher
	// No press can retire until the game is past retireAfter, or true time is past giveUpAt.
	retireAfter game.Time
	giveUpAt    time.Duration
	// screensOn holds the players who were there from the start, or have drawn a frame.
	screensOn game.SeatSet
	// unseen is a new press's Screens.
	unseen []Sighting
	// final is the last confirmed world, and finalView a drawing of it, unless it is not Ready.
	final     game.World
	finalView game.View
	events    []Event
	attacks   []Attack

	// inView and targets are working memory for a frame.
	inView  []game.Seat
	targets game.BroadPhase
	// few lists every body in place of targets, or is nil.
	few []game.Seat
}

// seat is all that is being gathered about one player.
type seat struct {
	Player
	screen
	presses  pressLog
	recovery recovery
	// hasLeft is set once it has left the game, even if it came back.
	hasLeft bool
	// spawned is the tick in which it last joined or respawned.
	spawned game.Tick
	// shownOn says, by seat, whose last frame had this player in it, and shownAs how.
	shownOn []bool
	shownAs []shownBody

	capped              int
	lateness, dodgeTime histogram.Of[time.Duration]
	response, notice    histogram.Of[time.Duration]
	stall, stallCaused  time.Duration
	clockError          time.Duration
	frames              int64
}

func newObserver(s *scenario.Scenario, detailed bool) *observer {
	o := &observer{setup: s.Setup(0), detailed: detailed, seats: make([]seat, len(s.Players)), watchers: make([]watcher, len(s.Players))}
	o.simulator = game.NewSimulator(o.setup)
	if o.physics = o.simulator.Physics; s.Game.NewMeter != nil {
		o.meter = s.Game.NewMeter(&o.setup)
	}
	for i := range o.seats {
		rate := s.FrameRateOf(game.Seat(i))
		o.seats[i].screen = screen{frame: rate.Span(1), tolerance: o.physics.Speed.Over(rate.Span(1)) + game.Unit, step: rate.Span(game.Tick((rate + s.TickRate - 1) / s.TickRate))}
		o.seats[i].shownOn, o.unseen = make([]bool, len(o.seats)), append(o.unseen, Sighting{Struck: game.Nobody})
		if !o.setup.Players[i].Late {
			o.screensOn = o.screensOn.With(game.Seat(i))
		}
		o.seats[i].shows, o.seats[i].slid = make([]bool, len(o.seats)), make([]int64, len(o.seats))
		o.seats[i].shownAs = make([]shownBody, len(o.seats))
		o.seats[i].trail.frames = make([]ownFrame, 0, rate.Ticks(trailLength))
	}
	for seat := game.Seat(0); o.setup.Bodies() <= fewBodies && int(seat) < o.setup.Bodies(); seat++ {
		o.few = append(o.few, seat)
	}
	o.expectFaults(s)
	o.final.CopyFrom(o.simulator.NewWorld(0))
	return o
}

// confirmedView draws the last confirmed world, if that has not been done.
func (o *observer) confirmedView() *game.View {
	if !o.finalView.Ready {
		o.simulator.DrawWorld(&o.final, &o.finalView)
	}
	return &o.finalView
}

func (o *observer) isPlayer(seat game.Seat) bool { return seat >= 0 && int(seat) < len(o.seats) }

func (o *observer) Sent(packet match.Packet) { o.Count(packet.From, packet.To, packet.WireBytes()) }

// Count implements match.TrafficCounter.
func (o *observer) Count(from, to game.Seat, wireBytes int) {
	if from != netcode.Hub {
		o.seats[from].BytesUp += int64(wireBytes)
	}
	if to != netcode.Hub {
		o.seats[to].BytesDown += int64(wireBytes)
	}
}

func (o *observer) Confirmed(at time.Duration, final netcode.ConfirmedTick) {
	o.final.CopyFrom(final.World)
	if o.finalView.Ready = false; o.meter != nil {
		o.meter.Confirmed(at, final.Events)
	}
	o.noteGrants(final.Inputs)
	for i := range final.Events {
		event := &final.Events[i]
		o.score(event)
		o.notePressEvent(at, event)
		if o.detailed {
			o.events = append(o.events, o.describe(event))
		}
	}
	for i := range o.seats {
		o.finishPresses(at, &o.seats[i], o.final.Players[i].Acted)
	}
	if now := o.setup.Rate.TimeOf(o.final.Tick); now > o.retireAfter || at > o.giveUpAt {
		o.retirePresses(at, now)
	}
}

func (o *observer) score(event *game.Event) {
	if event.Kind == game.Died && o.isPlayer(event.Other) {
		o.seats[event.Other].Kills++
	}
	if !o.isPlayer(event.Seat) {
		return
	}
	actor := &o.seats[event.Seat]
	actor.Damage += event.Damage
	actor.hasLeft = actor.hasLeft || event.Kind == game.Left
	switch event.Kind {
	case game.Acted:
		if o.setup.Game.IsAttack(event.Action) {
			actor.Throws++
		}
	case game.Joined, game.Respawned:
		actor.spawned = event.Tick
	case game.Refused:
		actor.Refused++
	case game.Died:
		actor.Deaths++
	case game.Hit:
		actor.Hits++
		if o.isPlayer(event.Other) {
			if o.seats[event.Other].HitsTaken++; o.untold(event.Other, event.Seat) {
				o.seats[event.Other].UnseenHits++
			}
		}
	}
}

func (o *observer) describe(event *game.Event) Event {
	described := Event{
		Tick: event.Tick, MS: milliseconds(o.setup.Rate.Span(event.Tick)), Kind: o.setup.Game.EventName(*event),
		Player: o.setup.Name(event.Seat), Command: event.Seq, Choice: event.Choice,
		Reason: event.Reason.String(), RewindMS: milliseconds(event.Rewind),
	}
	switch {
	case event.Other == game.Nobody:
	case event.Kind == game.Died:
		described.By = o.setup.Name(event.Other)
	default:
		described.Target = o.setup.Name(event.Other)
	}
	return described
}
