package recording

import (
	"slices"
	"sync"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/match"
	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netcode"
)

// ReadingLength is how much true time a [Reading] sums up.
const ReadingLength = 250 * time.Millisecond

// Reading is how one player's link did.
type Reading struct {
	// Ping is the client's own measurement.
	Ping time.Duration
	// Sent and Lost count packets in both directions.
	Sent, Lost int
}

// Feed is the [match.Observer] of a match that a window shows as it is played. The
// match's goroutine waits for the window's only while a [LiveMoment] is copied. A client
// of a real server need call only Drew, for its own seat.
type Feed struct {
	Header
	// Seat is the player at the window.
	Seat game.Seat
	// Open is set if players come and go, so that an empty seat is no news.
	Open bool
	// own is set if a [LiveMoment] needs no other player's screen.
	own bool
	*feedState
}

// feedState is shared by the feeds of one match.
type feedState struct {
	lock     sync.Mutex
	recorder *Recorder
	readings []Reading
	// carriers stand in for the messages of a connection, which are known only once they have arrived.
	carriers []Packet
	notice   string
	names    []string
}

// LiveMoment is the latest of a feed.
type LiveMoment struct {
	Moment
	// Readings has one for each [ReadingLength] since time 0 that is over. It must not be changed.
	Readings []Reading
	Notice   string
	// Names replace the roster's, unless they are nil.
	Names []string
}

// NewFeed returns a feed for a match of the scenario under the named model.
func NewFeed(s *scenario.Scenario, model string, seat game.Seat) *Feed {
	return newFeed(newRecorder(s, Excerpt{Screens: []game.Seat{seat}}.Header(s, model)), seat)
}

func newFeed(recorder *Recorder, seat game.Seat) *Feed {
	return &Feed{Header: recorder.tape.Header, Seat: seat, feedState: &feedState{recorder: recorder, readings: []Reading{{}}}}
}

// Pressed implements [match.Observer].
func (f *Feed) Pressed(match.Press) {}

// Sent implements [match.Observer].
func (f *Feed) Sent(packet match.Packet) {
	f.lock.Lock()
	defer f.lock.Unlock()
	f.recorder.Sent(packet)
	if packet.Layer == match.Carrier && !f.Skips(max(packet.From, packet.To)) {
		f.carriers = append(slices.DeleteFunc(f.carriers, func(p Packet) bool { return p.goneAt() <= packet.Sent }), newPacket(packet))
	}
	if packet.Layer != match.Message && (packet.From == f.Seat || packet.To == f.Seat) {
		reading := f.reading(packet.Sent)
		reading.Sent++
		reading.Lost += int(bit(packet.Lost))
	}
}

// Drew implements [match.Observer].
func (f *Feed) Drew(at time.Duration, seat game.Seat, view *game.View) {
	f.lock.Lock()
	defer f.lock.Unlock()
	f.recorder.Drew(at, seat, view)
	if seat == f.Seat {
		f.reading(at).Ping = view.Gauges.Ping
	}
}

// Confirmed implements [match.Observer].
func (f *Feed) Confirmed(at time.Duration, final netcode.ConfirmedTick) {
	f.lock.Lock()
	defer f.lock.Unlock()
	f.recorder.Confirmed(at, final)
}

// Worked implements [match.WorkObserver].
func (f *Feed) Worked(work match.Work) {
	f.lock.Lock()
	defer f.lock.Unlock()
	f.recorder.Worked(work)
}

func (f *Feed) reading(at time.Duration) *Reading {
	for len(f.readings) <= int(at/ReadingLength) {
		f.readings = append(f.readings, Reading{Ping: f.readings[len(f.readings)-1].Ping})
	}
	return &f.readings[len(f.readings)-1]
}

// Relinked says that a player now has the link that it has in this scenario.
func (f *Feed) Relinked(s *scenario.Scenario, seat game.Seat) {
	f.lock.Lock()
	defer f.lock.Unlock()
	f.recorder.pings[seat] = newPingMeter(s, seat)
}

// Announce puts a line of text in front of the player, or with "" takes it away.
func (f *Feed) Announce(notice string) {
	f.lock.Lock()
	defer f.lock.Unlock()
	f.notice = notice
}

// Finish returns the tape. The feed goes on showing its last moment.
func (f *Feed) Finish(result *measure.Result) *Tape {
	f.lock.Lock()
	defer f.lock.Unlock()
	return f.recorder.Finish(result)
}

// Latest returns the match as it stands. It lacks the marks of denied and surprise
// hits, which are judged only once an attack's story is over.
func (f *Feed) Latest() *LiveMoment {
	f.lock.Lock()
	defer f.lock.Unlock()
	tape := &f.recorder.tape
	g := &LiveMoment{
		Moment:   Moment{At: tape.Length, Served: tape.Served, Marks: slices.Clip(tape.Marks), Events: slices.Clip(tape.Events)},
		Readings: slices.Clip(f.readings[:len(f.readings)-1]), Notice: f.notice, Names: f.names,
	}
	frames := make([]Frame, len(f.recorder.screens))
	for i := range frames {
		s := &f.recorder.screens[i]
		if f.own && i != 1+int(f.Seat) && i != 0 {
			continue
		}
		frames[i].CopyFrom(&s.View)
		frames[i].MovedAt, frames[i].Ping = s.MovedAt, s.Ping
	}
	g.Confirmed, g.Screens = frames[0], frames[1:]
	packets := f.recorder.packets
	if len(f.carriers) > 0 {
		packets = f.carriers
	}
	for _, packet := range packets {
		if packet.goneAt() > g.At {
			g.Packets = append(g.Packets, packet)
		}
	}
	return g
}
