package figures

import (
	"fmt"
	"slices"
	"time"

	"github.com/synclab-dev/synclab/internal/match"
	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/recording"
	"github.com/synclab-dev/synclab/internal/sim"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/reports/internal/describe"
	"github.com/synclab-dev/synclab/reports/internal/format"
)

// messageDiagram is the content of a message diagram: the first presses of a match, and
// what each led to.
type messageDiagram struct {
	*recording.Recording
	setup  sim.Setup
	arrows []arrow
	marks  []mark
}

// arrow is a packet that carried owner's command, or a state that resulted from it.
type arrow struct {
	match.Packet
	owner sim.Seat
}

type markKind int

// When labels compete for room, the earlier kind wins.
const (
	pressMark markKind = iota
	hitMark
	confirmMark
	seenHitMark
	shownMark
)

// confirmedLane holds what became final, on whichever node that happened.
const confirmedLane = netcode.Hub - 1

type mark struct {
	kind markKind
	at   time.Duration
	// lane is a player's seat or confirmedLane, and owner is who gave the command.
	lane, owner sim.Seat
	label       string
}

// maxLostCopies keeps an outage from filling the diagram with resends.
const maxLostCopies = 3

func newMessageDiagram(r *recording.Recording) *messageDiagram {
	e := &messageDiagram{Recording: r, setup: r.Scenario.Setup(0)}
	for _, press := range e.Presses {
		e.follow(press)
	}
	e.marks = slices.DeleteFunc(e.marks, func(m mark) bool { return m.at > e.Until })
	return e
}

func (e *messageDiagram) name(seat sim.Seat) string { return format.ShortName(e.setup.Name(seat)) }

func (e *messageDiagram) follow(press recording.FollowedPress) {
	owner := press.Seat
	e.marks = append(e.marks, mark{pressMark, press.At, owner, owner, "presses " + press.Action.String()})

	carries := func(c netcode.PacketInfo) bool { return c.Seat == owner && c.First <= press.Seq && press.Seq <= c.Last }
	e.deliver(owner, owner, netcode.Hub, carries)
	for seat := range sim.Seat(len(e.setup.Players)) {
		e.deliver(owner, netcode.Hub, seat, carries)
	}
	// A hub that passes commands on sends states only to newcomers, and they answer nothing.
	relays := slices.ContainsFunc(e.Packets, func(p match.Packet) bool { return p.From == netcode.Hub && p.PacketInfo.Last > 0 })

	throw := e.throwOf(press.Press)
	for _, event := range e.Events {
		if event.Seat != owner || event.Seq != press.Seq {
			continue
		}
		switch event.Kind {
		case sim.Moved, sim.Stopped:
			e.markConfirmed(confirmMark, event, event.Kind.String())
			e.markShown(press)
		case sim.Threw:
			verdict := "throw"
			if describe.OutcomeOf(throw) == describe.Missed {
				verdict = "throw (will miss)"
			}
			e.markConfirmed(confirmMark, event, verdict)
		case sim.Refused:
			e.markConfirmed(confirmMark, event, fmt.Sprintf("%s refused (%s)", press.Action, event.Reason))
		case sim.Hit:
			e.markConfirmed(hitMark, event, "spear hits "+e.name(event.Other))
		default:
			continue
		}
		if !relays {
			for seat := range sim.Seat(len(e.setup.Players)) {
				e.deliver(owner, netcode.Hub, seat, func(c netcode.PacketInfo) bool { return c.State && c.Tick >= event.Tick })
			}
		}
	}
	e.markSightings(throw)
}

// throwOf returns the zero Throw for a press of another kind.
func (e *messageDiagram) throwOf(press match.Press) measure.Throw {
	for _, throw := range e.Result.Throws {
		if throw.SpearID == (sim.SpearID{Thrower: press.Seat, Seq: press.Seq}) {
			return throw
		}
	}
	return measure.Throw{}
}

// deliver adds the first copy of some news to cross a link, and the first few that
// were lost before that one left.
func (e *messageDiagram) deliver(owner, from, to sim.Seat, isNews func(netcode.PacketInfo) bool) {
	var first *match.Packet
	var copies []match.Packet
	for i, packet := range e.Packets {
		if first != nil && packet.Sent > first.Arrival {
			break
		}
		switch {
		case packet.From != from || packet.To != to || !isNews(packet.PacketInfo):
		case !packet.Lost && (first == nil || packet.Arrival < first.Arrival):
			first = &e.Packets[i]
		case packet.Lost && first == nil && len(copies) < maxLostCopies:
			copies = append(copies, packet)
		}
	}
	if first != nil {
		copies = append(copies, *first)
	}
	for _, packet := range copies {
		if !slices.ContainsFunc(e.arrows, func(a arrow) bool { return a.Packet == packet }) {
			e.arrows = append(e.arrows, arrow{packet, owner})
		}
	}
}

func (e *messageDiagram) markConfirmed(kind markKind, event measure.ConfirmedEvent, what string) {
	label := fmt.Sprintf("tick %d: %s's %s", event.Tick, e.name(event.Seat), what)
	e.marks = append(e.marks, mark{kind, event.At, confirmedLane, event.Seat, label})
}

func (e *messageDiagram) whose(owner, viewer sim.Seat) string {
	if owner == viewer {
		return "own"
	}
	return e.name(owner) + "'s"
}

// markShown marks the first frame of each screen that shows a move or a stop.
func (e *messageDiagram) markShown(press recording.FollowedPress) {
	for seat := range sim.Seat(len(e.setup.Players)) {
		if at, shown := press.ShownAt[seat]; shown {
			label := fmt.Sprintf("sees %s %s", e.whose(press.Seat, seat), press.Action)
			e.marks = append(e.marks, mark{shownMark, at, seat, press.Seat, label})
		}
	}
}

func (e *messageDiagram) markSightings(throw measure.Throw) {
	for seat := range sim.Seat(len(throw.Screens)) {
		sighting := throw.Screens[seat]
		if !sighting.Seen {
			continue
		}
		e.marks = append(e.marks, mark{shownMark, sighting.At, seat, throw.Thrower, "sees " + e.whose(throw.Thrower, seat) + " throw"})
		if sighting.Struck != sim.Nobody {
			label := "sees " + e.name(sighting.Struck) + " hit"
			if throw.Surprise && seat == throw.Hit.Other {
				label = "is hurt, though never touched"
			}
			e.marks = append(e.marks, mark{seenHitMark, sighting.StruckAt, seat, throw.Thrower, label})
		}
	}
}
