package recording

import (
	"slices"
	"sort"
	"time"

	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/netcode"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/internal/sim"
)

// ClipLength is how much true time a clip holds.
const ClipLength = time.Second

// Tape is one match under one model, as a window plays it. It refers to no model
// and no scenario, so it outlives changes to either. Lists are in order of true time.
type Tape struct {
	Stage
	// Command is the command line that plays this match again, or is empty.
	Command string
	// Trouble reports a desync or a match that failed.
	Trouble string
	// Length is the true time of the last frame or confirmation that the tape holds.
	Length time.Duration
	// FullLength is the match's. It exceeds Length if the tape's file was cut off.
	FullLength time.Duration
	Marks      []Mark
	Events     []measure.Ruling
	Throws     []measure.Throw
	Clips      []Clip
}

// Stage is what a window must know of a match beforehand.
type Stage struct {
	Scenario, Lesson, Model string
	// Cast has the rate, arena, names and starts. Of the rules it has the radius.
	Cast      sim.Setup
	FrameRate sim.Rate
	// Stays is indexed by seat.
	Stays []Stay
}

// Stay is when a player joins and leaves, with 0 for from the start and to the end.
type Stay struct{ Joins, Leaves time.Duration }

func newStage(s *scenario.Scenario, model string) Stage {
	stage := Stage{
		Scenario: s.Name, Lesson: s.Lesson, Model: model, FrameRate: s.FrameRate,
		Cast: sim.Setup{Rules: sim.Rules{Radius: s.Rules.Radius}, Rate: s.TickRate, Arena: s.Arena},
	}
	for _, player := range s.Players {
		stage.Cast.Players = append(stage.Cast.Players, sim.Entrant{Name: player.Name, Start: player.Start})
		stage.Stays = append(stage.Stays, Stay{player.Joins, player.Leaves})
	}
	for _, monster := range s.Monsters {
		stage.Cast.Monsters = append(stage.Cast.Monsters, sim.Monster{Name: monster.Name})
	}
	return stage
}

// Stall returns how long a screen that has stood still for a time has stalled, as
// the stall_ms metric counts: beyond a tick, in whole frames.
func (s *Stage) Stall(still time.Duration) time.Duration {
	// A stall is whole frames. Anything less is a real clock waking late.
	if stall := still - s.FrameRate.Span(sim.Tick((s.FrameRate+s.Cast.Rate-1)/s.Cast.Rate)); stall > s.FrameRate.Span(1)/2 {
		return stall
	}
	return 0
}

// Clip is one [ClipLength] of a tape. It repeats what is still on show or in flight
// from the clip before, so that it can be read alone.
type Clip struct {
	// Bodies bounds every body and goal on any screen, and Spears every spear.
	Bodies, Spears Extent
	// tracks holds the confirmed world, then each player's screen.
	tracks  [][]byte
	packets []byte
}

// Extent is an upright rectangle. The zero value holds nothing.
type Extent struct {
	Used      bool
	Low, High sim.Point
}

func (e *Extent) include(p sim.Point) {
	if !e.Used {
		*e = Extent{true, p, p}
	}
	e.Low = sim.Point{X: min(e.Low.X, p.X), Y: min(e.Low.Y, p.Y)}
	e.High = sim.Point{X: max(e.High.X, p.X), Y: max(e.High.Y, p.Y)}
}

// Still is one frame of a screen, or of the confirmed world.
type Still struct {
	netcode.View
	// MovedAt is the last frame whose game time was new.
	MovedAt time.Duration
	// Ping is the round trip that the player's link had.
	Ping time.Duration
}

// Moment is all that a match showed at one instant of true time.
type Moment struct {
	At time.Duration
	// Screens is indexed by seat.
	Screens   []Still
	Confirmed Still
	// Packets are in flight, or were lost in the last [LossLinger].
	Packets []Packet
	// Marks and Events are all of them so far. They must not be changed.
	Marks  []Mark
	Events []measure.Ruling
}

// MomentAt returns the match at a true time, or at the tape's end if that is earlier.
// Before a screen's first frame, it has that frame.
func (t *Tape) MomentAt(at time.Duration) *Moment {
	at = min(at, t.Length)
	clip := &t.Clips[at/ClipLength]
	m := &Moment{
		At: at, Confirmed: stillAt(clip.tracks[0], at, &t.Cast),
		Marks:  t.Marks[:sort.Search(len(t.Marks), func(i int) bool { return t.Marks[i].At > at })],
		Events: t.Events[:sort.Search(len(t.Events), func(i int) bool { return t.Events[i].At > at })],
	}
	for _, track := range clip.tracks[1:] {
		m.Screens = append(m.Screens, stillAt(track, at, &t.Cast))
	}
	packets := coder{data: clip.packets, reading: true}
	packets.packets(&m.Packets, len(t.Stays))
	m.Packets = slices.DeleteFunc(m.Packets, func(p Packet) bool { return p.Sent > at || p.goneAt() <= at })
	return m
}
