package recording

import (
	"slices"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/match"
	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netcode"
)

// Opening is the first presses of a match and what followed, for a message diagram.
// Its lists are in order of true time.
type Opening struct {
	// Presses are as many as stay readable: few enough for their arrows to be told
	// apart, and close enough in time for a packet's flight to show.
	Presses    []FollowedPress
	AllPresses int
	// Packets and Events run from the first press to Until. Packets of mere upkeep are left out.
	Packets []match.Packet
	Events  []measure.ConfirmedEvent
	Until   time.Duration
}

// FollowedPress is a press and when each screen, by seat, first showed it.
type FollowedPress struct {
	match.Press
	ShownAt map[game.Seat]time.Duration
	// OutOfRange are the screens that had not been told of the player. They would show the press only when they meet.
	OutOfRange game.SeatSet
}

type openingObserver struct {
	Opening
	mostPresses int
	// reach is how long after the first press the last may come.
	reach time.Duration
}

func newOpeningObserver(s *scenario.Scenario) *openingObserver {
	const arrowBudget = 10
	o := &openingObserver{mostPresses: max(2, arrowBudget/len(s.Players)), reach: time.Second}
	for _, link := range s.Links() {
		o.reach = max(o.reach, 5*link.Ping)
	}
	return o
}

func (o *openingObserver) follows(at time.Duration) bool { return o.AllPresses > 0 && at <= o.Until }

func (o *openingObserver) Pressed(press match.Press) {
	if o.AllPresses++; o.AllPresses == 1 {
		// That leaves the last press as long again, and time for an outage or a slow attack.
		o.Until = press.At + 2*o.reach + 30*time.Second
	} else if o.AllPresses > o.mostPresses || press.At-o.Presses[0].At > o.reach {
		return
	}
	o.Presses = append(o.Presses, FollowedPress{Press: press, ShownAt: map[game.Seat]time.Duration{}})
}

func (o *openingObserver) Sent(packet match.Packet) {
	if o.follows(packet.Sent) && (packet.Layer != match.Message || packet.Sent >= o.Presses[0].At) && newPacket(packet).Load != Upkeep {
		at := len(o.Packets)
		for at > 0 && o.Packets[at-1].Sent > packet.Sent {
			at--
		}
		o.Packets = slices.Insert(o.Packets, at, packet)
	}
}

func (o *openingObserver) Drew(at time.Duration, seat game.Seat, view *game.View) {
	if !o.follows(at) || !view.Ready {
		return
	}
	for i := range o.Presses {
		press := &o.Presses[i]
		switch _, shown := press.ShownAt[seat]; {
		case shown || press.OutOfRange.Has(seat):
		case view.Bodies[press.Seat].Life == game.Unseen:
			press.OutOfRange = press.OutOfRange.With(seat)
		case view.Bodies[press.Seat].Shown >= press.Seq:
			press.ShownAt[seat] = at
		}
	}
}

func (o *openingObserver) Confirmed(at time.Duration, final netcode.ConfirmedTick) {
	if !o.follows(at) {
		return
	}
	for _, event := range final.Events {
		o.Events = append(o.Events, measure.ConfirmedEvent{Event: event, At: at})
	}
}
