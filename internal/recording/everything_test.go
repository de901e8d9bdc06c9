package recording

import (
	"sort"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/match"
	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netcode"
)

// everything keeps a whole match in plain lists, to check the forms that keep less.
type everything struct {
	simulator *game.Simulator
	result    measure.Result
	length    time.Duration
	screens   [][]frame
	confirmed []frame
	events    []measure.ConfirmedEvent
	packets   []match.Packet
}

type frame struct {
	at time.Duration
	game.View
}

func keepEverything(s *scenario.Scenario, model netcode.Model) *everything {
	e := &everything{simulator: game.NewSimulator(s.Setup(1)), screens: make([][]frame, len(s.Players))}
	e.result = measure.RunDetailed(s, model, 1, e)
	return e
}

// viewAt returns the frame on show at a time, or the first one before there is any.
func viewAt(frames []frame, at time.Duration) *game.View {
	after := sort.Search(len(frames), func(i int) bool { return frames[i].at > at })
	return &frames[max(after-1, 0)].View
}

func (e *everything) Pressed(match.Press) {}

func (e *everything) Sent(packet match.Packet) { e.packets = append(e.packets, packet) }

func (e *everything) Drew(at time.Duration, seat game.Seat, view *game.View) {
	f := frame{at: at}
	f.CopyFrom(view)
	e.screens[seat], e.length = append(e.screens[seat], f), max(e.length, at)
}

func (e *everything) Confirmed(at time.Duration, final netcode.ConfirmedTick) {
	f := frame{at: at}
	e.simulator.DrawWorld(final.World, &f.View)
	e.confirmed, e.length = append(e.confirmed, f), max(e.length, at)
	for _, event := range final.Events {
		e.events = append(e.events, measure.ConfirmedEvent{Event: event, At: at})
	}
}
