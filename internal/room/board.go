package room

import (
	"slices"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/recording"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netcode"
)

// Board is the score since the host last picked a model.
type Board struct {
	Model string
	// Rows are in order of seat.
	Rows []Row
}

// Row is a person or a bot.
type Row struct {
	Seat     game.Seat
	Name     string
	Bot      bool
	Presence Presence
	Link     scenario.Link
	// Ping is the mean of what its client measured while it Played.
	Ping, Played time.Duration
	Score
}

// Presence is where a player is.
type Presence string

// A player is Joining until its own screen shows it, and again if the model drops it.
const (
	Joining Presence = "joining"
	Playing Presence = "playing"
	Away    Presence = "away"
)

// Score counts confirmed events, as the metrics throws, hits and damage do.
type Score struct{ Attacks, Hits, Dealt, Taken int }

type tally struct {
	Score
	frames game.Tick
	// pings is the sum over those frames.
	pings time.Duration
}

// Board returns the score as it stands.
func (r *Room) Board() Board {
	board := Board{Model: r.model.Name}
	for at := range game.Seat(len(r.seats)) {
		s, presence := &r.seats[at], Away
		switch {
		case s.name == "":
			continue
		case s.playing:
			presence = Playing
		case s.held:
			presence = Joining
		}
		board.Rows = append(board.Rows, Row{
			Seat: at, Name: s.name, Bot: s.bot, Presence: presence, Link: r.scenario.Players[at].Link,
			Ping: s.pings / time.Duration(max(s.frames, 1)), Played: r.scenario.FrameRate.Span(s.frames), Score: s.Score,
		})
	}
	return board
}

// Earlier returns the last finished board of each model under which damage was dealt, oldest first.
func (r *Room) Earlier() []Board { return slices.Clone(r.earlier) }

func (r *Room) keep(ended Board) {
	if slices.ContainsFunc(ended.Rows, func(row Row) bool { return row.Dealt > 0 }) {
		r.earlier = append(slices.DeleteFunc(r.earlier, func(b Board) bool { return b.Model == ended.Model }), ended)
	}
}

// observer keeps the tallies from screens and confirmed events, and passes all on to the feed.
type observer struct {
	*recording.Feed
	room *Room
}

func (o observer) Drew(at time.Duration, screen game.Seat, view *game.View) {
	o.Feed.Drew(at, screen, view)
	s := &o.room.seats[screen]
	if s.playing = view.Ready && view.Bodies[screen].Present; s.playing {
		s.entered, s.frames, s.pings = true, s.frames+1, s.pings+view.Gauges.Ping
	}
}

func (o observer) Confirmed(at time.Duration, final netcode.ConfirmedTick) {
	o.Feed.Confirmed(at, final)
	r := o.room
	r.confirmedAt = at
	for _, event := range final.Events {
		if r.has(event.Other) {
			r.seats[event.Other].Taken += event.Damage
		}
		if !r.has(event.Seat) {
			continue
		}
		actor := &r.seats[event.Seat]
		actor.Dealt += event.Damage
		if event.Kind == game.Hit {
			actor.Hits++
		} else if event.Kind == game.Acted && r.scenario.Game.IsAttack(event.Action) {
			actor.Attacks++
		}
	}
}
