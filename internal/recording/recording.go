// Package recording keeps everything that a match showed.
//
// A [Recording] holds plain lists, for diagrams. A [Tape] holds the same frames
// packed small, with the marks that a window draws, and can be saved to a file.
// A [Feed] is the tape of a match that is still being played.
package recording

import (
	"sort"
	"time"

	"github.com/synclab-dev/synclab/internal/match"
	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/netcode"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/internal/sim"
)

// Recording is one match under one model. Every list is in order of true time.
type Recording struct {
	Scenario *scenario.Scenario
	// Settings are those that the model reads from the scenario.
	Settings []netcode.Setting
	Result   measure.Result
	// Length is the true time of the last frame or confirmation.
	Length time.Duration
	// Screens holds each player's frames, by seat.
	Screens [][]Frame
	// Confirmed holds the confirmed world, drawn as each tick became final.
	Confirmed []Frame
	Events    []measure.Ruling
	Presses   []match.Press
	Packets   []match.Packet
}

// Record plays a match and keeps all of it.
func Record(s *scenario.Scenario, model netcode.Model, seed uint64) *Recording {
	r := &Recording{Scenario: s, Settings: model.Settings, Screens: make([][]Frame, len(s.Players))}
	r.Result = measure.RunDetailed(s, model, seed, recorder{r, sim.NewGame(s.Setup(seed))})
	return r
}

// Frame is a picture and the true time at which it appeared.
type Frame struct {
	At time.Duration
	netcode.View
}

// FrameAt returns the frame on show at a time, or the first one before there is
// any. It returns nil if there are none.
func FrameAt(frames []Frame, at time.Duration) *Frame {
	if len(frames) == 0 {
		return nil
	}
	after := sort.Search(len(frames), func(i int) bool { return frames[i].At > at })
	return &frames[max(after-1, 0)]
}

// recorder is the observer that fills a Recording.
type recorder struct {
	*Recording
	game *sim.Game
}

func (r recorder) Pressed(press match.Press) { r.Presses = append(r.Presses, press) }

func (r recorder) Sent(packet match.Packet) { r.Packets = append(r.Packets, packet) }

func (r recorder) Drew(at time.Duration, seat sim.Seat, view *netcode.View) {
	frame := Frame{At: at}
	frame.CopyFrom(view)
	r.Screens[seat] = append(r.Screens[seat], frame)
	r.Length = max(r.Length, at)
}

func (r recorder) Confirmed(at time.Duration, final netcode.Final) {
	frame := Frame{At: at}
	frame.Draw(r.game, final.World, final.World, r.game.Rate.TimeOf(final.World.Tick))
	r.Recording.Confirmed = append(r.Recording.Confirmed, frame)
	for _, event := range final.Events {
		r.Events = append(r.Events, measure.Ruling{Event: event, At: at})
	}
	r.Length = max(r.Length, at)
}
