package recording

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/match"
	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netcode"
)

// RecordTape plays a match and returns its tape and its result.
func RecordTape(s *scenario.Scenario, model netcode.Model, seed uint64) (*Tape, measure.Result) {
	return Excerpt{}.Record(s, model, seed)
}

// Recorder is the [match.Observer] that makes a tape. It packs each frame as it comes.
type Recorder struct {
	tape      Tape
	simulator *game.Simulator
	// screens holds the confirmed world, then each player's screen.
	screens []screen
	pings   []pingMeter
	// chunk is the one being filled, and packets are its packets.
	chunk   Chunk
	packets []Packet
	// belated has, by chunk, the packets that were reported after it had ended.
	belated map[int][]Packet
	// fleeting is set if no tape is wanted.
	fleeting bool
	wounds   []wound
	// asked has the probes that await a reply, and running the indexes of the tape's timers that have not ended.
	asked   map[probeName]Probe
	running []int

	// These only keep their memory.
	scratch game.View
	packed  coder
	timers  []game.Timer
}

// NewRecorder returns a recorder for a match of the scenario under the named model.
func NewRecorder(s *scenario.Scenario, model string) *Recorder {
	return newRecorder(s, Excerpt{}.Header(s, model))
}

func newRecorder(s *scenario.Scenario, header Header) *Recorder {
	t := &Recorder{tape: Tape{Header: header}, simulator: game.NewSimulator(s.Setup(0)), screens: []screen{{viewer: game.Nobody}}}
	t.belated, t.asked = map[int][]Packet{}, map[probeName]Probe{}
	for seat := range game.Seat(len(s.Players)) {
		t.pings = append(t.pings, newPingMeter(s, seat))
		t.screens = append(t.screens, screen{viewer: seat})
	}
	return t
}

// Pressed implements [match.Observer]. The presses that a window shows come with the result's attacks.
func (t *Recorder) Pressed(match.Press) {}

// Drew implements [match.Observer].
func (t *Recorder) Drew(at time.Duration, seat game.Seat, view *game.View) {
	if t.tape.Skips(seat) {
		return
	}
	t.reach(at)
	s := &t.screens[1+seat]
	if s.Ready && view.Ready {
		t.markCorrections(at, s, view)
		if view.Time != s.Time {
			t.markStall(at, s)
		}
	}
	s.Ping = t.pings[seat].ping(at)
	t.show(at, s, view)
}

// Confirmed implements [match.Observer].
func (t *Recorder) Confirmed(at time.Duration, final netcode.ConfirmedTick) {
	at = max(at, 0) // A peer that runs ahead confirms tick 0 during the warm-up.
	t.reach(at)
	t.simulator.DrawWorld(final.World, &t.scratch)
	first := len(t.tape.Events)
	for _, event := range final.Events {
		if answer := event.Kind == game.Acted || event.Kind == game.Refused; !answer || !t.tape.Skips(event.Seat) {
			t.tape.Events = append(t.tape.Events, measure.ConfirmedEvent{Event: event, At: at})
		}
	}
	t.show(at, &t.screens[0], &t.scratch)
	for _, event := range t.tape.Events[first:] {
		if mark, marked := markOf(event); marked {
			t.mark(mark)
		}
	}
	if !t.fleeting {
		t.noteTimers(at, final.World)
	}
}

// Worked implements [match.WorkObserver].
func (t *Recorder) Worked(work match.Work) {
	if !t.fleeting {
		t.tape.Work = append(t.tape.Work, work)
	}
}

// Finish returns the tape. The recorder takes nothing more after it.
func (t *Recorder) Finish(result *measure.Result) *Tape {
	for i := range t.screens[1:] {
		if s := &t.screens[1+i]; s.Ready {
			t.markStall(s.drawnAt, s)
		}
	}
	t.endChunk()
	t.addBelated()
	slices.SortStableFunc(t.tape.Probes, func(a, b Probe) int { return cmp.Compare(a.Sent, b.Sent) })
	tape := t.tape
	tape.FullLength, tape.Chunks = tape.Length, tape.Chunks[:tape.Length/ChunkLength+1]
	tape.Attacks, tape.Trouble = tape.witnessed(result.Attacks), trouble(result)
	tape.Marks = withVerdicts(t.namedMarks(), tape.Attacks)
	return &tape
}

func trouble(result *measure.Result) string {
	if d := result.Desync; d != nil {
		return fmt.Sprintf("Desync in tick %d: %s differ in %s.", d.Tick, strings.Join(d.Players, " and "), d.Field)
	}
	if result.Failure != "" {
		return "The match failed: " + result.Failure
	}
	return ""
}

func (t *Recorder) mark(mark Mark) { t.tape.Marks = append(t.tape.Marks, mark) }

func (t *Recorder) show(at time.Duration, s *screen, view *game.View) {
	if s.Ready && view.Ready {
		t.markHealth(at, s, view)
	}
	if !s.Ready || view.Time != s.Time {
		s.MovedAt = at
	}
	s.CopyFrom(view)
	s.drawn, s.drawnAt, t.tape.Length = true, at, at
	t.pack(s)
}

func (t *Recorder) pack(s *screen) {
	if t.fleeting {
		return
	}
	s.track.add(s.drawnAt, &s.Frame)
	for i := range s.Bodies {
		if body := &s.Bodies[i]; body.Present {
			t.chunk.Bodies.include(body.Pos)
			t.chunk.Bodies.include(body.Goal)
		}
	}
	for i := range s.Attacks {
		t.chunk.Attacks.include(s.Attacks[i].Pos)
	}
}

// reach moves on to the chunk that holds a time.
func (t *Recorder) reach(at time.Duration) {
	for at >= time.Duration(len(t.tape.Chunks)+1)*ChunkLength {
		t.endChunk()
	}
}

func (t *Recorder) endChunk() {
	if t.fleeting {
		t.forget()
	} else {
		t.chunk.packets = t.packPackets(t.packets)
		for i := range t.screens {
			t.chunk.tracks = append(t.chunk.tracks, t.screens[i].track.take())
		}
	}
	t.tape.Chunks, t.chunk = append(t.tape.Chunks, t.chunk), Chunk{}

	start := time.Duration(len(t.tape.Chunks)) * ChunkLength
	t.packets = slices.DeleteFunc(t.packets, func(p Packet) bool { return p.goneAt() <= start })
	for i := range t.screens {
		if s := &t.screens[i]; s.drawn {
			t.pack(s)
		}
	}
}
