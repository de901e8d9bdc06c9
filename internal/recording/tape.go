package recording

import (
	"iter"
	"slices"
	"sort"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/match"
	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/scenario"
)

// ChunkLength is how much true time a chunk holds.
const ChunkLength = time.Second

// Tape is one match under one model, as a window plays it. It refers to no model
// and no scenario, so it outlives changes to either. Lists are in order of true time.
type Tape struct {
	Header
	// Command is the command line that plays this match again, or is empty.
	Command string
	// Trouble reports a desync or a match that failed.
	Trouble string
	// Length is the true time of the last frame or confirmation that the tape holds.
	Length time.Duration
	// FullLength is the match's. It exceeds Length if the tape's file was cut off or it is Partial.
	FullLength time.Duration
	// Partial is set if only the start of the match was played. No file holds such a tape.
	Partial bool
	// Served is set if the hub sent the world, as a server does and a relay does not. Files tell it by their packets.
	Served  bool
	Marks   []Mark
	Events  []measure.ConfirmedEvent
	Attacks []measure.Attack
	// Work is empty unless the scenario gave a server's ticks a cost.
	Work   []match.Work
	Probes []Probe
	Timers []TimerRun
	Chunks []Chunk
}

// Header is what a window must know of a match beforehand.
type Header struct {
	Scenario, Lesson, Model string
	// Chart is the scenario's.
	Chart string
	// Roster has the rate, rules, arena, names and starts. If it was read from a file, its
	// game has only what describes it, and cannot be run.
	Roster    game.Setup
	Physics   game.Physics
	FrameRate game.Rate
	// Presences is indexed by seat.
	Presences []Presence
}

// Presence is when a player joins and leaves, with 0 for from the start and to the end.
type Presence struct {
	Joins, Leaves time.Duration
	// FrameRate is that of its own screen.
	FrameRate game.Rate
	// Ping is the one that the scenario states. Only a large match has it.
	Ping    time.Duration
	skipped bool
}

func newHeader(s *scenario.Scenario, model string) Header {
	header := Header{
		Scenario: s.Name, Lesson: s.Lesson, Model: model, Chart: s.Chart, FrameRate: s.FrameRate,
		Roster: game.Setup{Game: s.Game, Rules: s.Rules, Rate: s.TickRate, Arena: s.Arena},
	}
	header.Physics = header.Roster.Physics()
	for seat, player := range s.Players {
		header.Roster.Players = append(header.Roster.Players, game.Entrant{Name: player.Name, Start: player.Start})
		header.Presences = append(header.Presences, Presence{Joins: player.Joins, Leaves: player.Leaves, FrameRate: s.FrameRateOf(game.Seat(seat))})
	}
	for _, monster := range s.Monsters {
		header.Roster.Monsters = append(header.Roster.Monsters, game.Monster{Name: monster.Name})
	}
	for seat := 0; Large(&header.Roster) && seat < len(s.Players); seat++ {
		header.Presences[seat].Ping = s.Players[seat].Link.Ping
	}
	return header
}

// UsePainter gives a tape from a file the drawing of the game with its name, if that is among these.
func (s *Header) UsePainter(games []*game.Game) {
	for _, known := range games {
		if known.Name == s.Roster.Game.Name {
			s.Roster.Game.Paint = known.Paint
		}
	}
}

// Stall returns how long a screen that has stood still for a time has stalled, as
// the stall_ms metric counts: beyond a tick, in whole frames.
func (s *Header) Stall(screen game.Seat, still time.Duration) time.Duration {
	rate := s.Presences[screen].FrameRate
	// A stall is whole frames. Anything less is a real clock waking late.
	if stall := still - rate.Span(game.Tick((rate+s.Roster.Rate-1)/s.Roster.Rate)); stall > rate.Span(1)/2 {
		return stall
	}
	return 0
}

// Chunk is one [ChunkLength] of a tape. It repeats what is still on show or in flight
// from the chunk before, so that it can be read alone.
type Chunk struct {
	// Bodies bounds every body and goal on any screen, and Attacks every attack.
	Bodies, Attacks Extent
	// tracks holds the confirmed world, then each player's screen.
	tracks  [][]byte
	packets []byte
}

// Extent is an upright rectangle. The zero value holds nothing.
type Extent struct {
	Used      bool
	Low, High game.Point
}

func (e *Extent) include(p game.Point) {
	if !e.Used {
		*e = Extent{true, p, p}
	}
	e.Low = game.Point{X: min(e.Low.X, p.X), Y: min(e.Low.Y, p.Y)}
	e.High = game.Point{X: max(e.High.X, p.X), Y: max(e.High.Y, p.Y)}
}

// Frame is one frame of a screen, or of the confirmed world.
type Frame struct {
	game.View
	// MovedAt is the last frame whose game time was new.
	MovedAt time.Duration
	// Ping is the round trip that the player's link had.
	Ping time.Duration
}

// Moment is all that a match showed at one instant of true time.
type Moment struct {
	At time.Duration
	// Screens is indexed by seat.
	Screens   []Frame
	Confirmed Frame
	// Packets are in flight, or were lost in the last [LossLinger].
	Packets []Packet
	// Served is the tape's.
	Served bool
	// Marks and Events are all of them so far. They must not be changed.
	Marks  []Mark
	Events []measure.ConfirmedEvent
}

// MomentAt returns the match at a true time, or at the tape's end if that is earlier.
// Before a screen's first frame, it has that frame.
func (t *Tape) MomentAt(at time.Duration) *Moment { return t.MomentOf(at, t.Recorded()...) }

// MomentOf is [Tape.MomentAt] with only the confirmed world and some viewers' screens unpacked. The others are blank.
func (t *Tape) MomentOf(at time.Duration, viewers ...game.Seat) *Moment {
	at = min(at, t.Length)
	chunk := &t.Chunks[at/ChunkLength]
	m := &Moment{
		At: at, Served: t.Served, Confirmed: frameAt(chunk.tracks[0], at, &t.Roster),
		Marks:  t.Marks[:sort.Search(len(t.Marks), func(i int) bool { return t.Marks[i].At > at })],
		Events: t.Events[:sort.Search(len(t.Events), func(i int) bool { return t.Events[i].At > at })],
	}
	m.Screens = make([]Frame, len(t.Presences))
	for _, viewer := range viewers {
		if viewer != game.Nobody {
			m.Screens[viewer] = frameAt(chunk.tracks[1+viewer], at, &t.Roster)
		}
	}
	m.Packets = t.Packets(at, at)
	return m
}

// FrameAt is one frame of [Tape.MomentAt]: a player's screen, or with game.Nobody the confirmed world.
func (t *Tape) FrameAt(viewer game.Seat, at time.Duration) *Frame {
	at = min(max(at, 0), t.Length)
	return new(frameAt(t.Chunks[at/ChunkLength].tracks[1+viewer], at, &t.Roster))
}

// Frames yields every frame of a screen, or with game.Nobody of the confirmed world, and when it was drawn.
func (t *Tape) Frames(viewer game.Seat) iter.Seq2[time.Duration, Frame] {
	return func(yield func(time.Duration, Frame) bool) {
		for i := range t.Chunks {
			var r rows
			for c := (coder{data: t.Chunks[i].tracks[1+viewer], reading: true}); len(c.data) > 0; {
				r.at += microseconds(c.varint())
				r.read(&c, t.Roster.Bodies())
				if repeated := r.at < time.Duration(i)*ChunkLength; !repeated && !yield(r.at, r.frame(&t.Roster)) {
					return
				}
			}
		}
	}
}

// Packets returns those that some [Moment] from one true time to another has.
func (t *Tape) Packets(from, to time.Duration) (all []Packet) {
	first := from / ChunkLength
	for i := first; i <= min(to, t.Length)/ChunkLength; i++ {
		var packets []Packet
		(&coder{data: t.Chunks[i].packets, reading: true}).packets(&packets, len(t.Presences))
		packets = slices.DeleteFunc(packets, func(p Packet) bool {
			repeated := i > first && p.Sent < i*ChunkLength
			return repeated || p.Sent > to || p.goneAt() <= from
		})
		if all == nil {
			all = packets
		} else {
			all = append(all, packets...)
		}
	}
	return all
}
