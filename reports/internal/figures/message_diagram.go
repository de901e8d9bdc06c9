package figures

import (
	"fmt"
	"slices"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/match"
	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/recording"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/reports/internal/bands"
	"github.com/synclab-dev/synclab/reports/internal/describe"
	"github.com/synclab-dev/synclab/reports/internal/format"
)

// messageDiagram is the content of a message diagram: the first presses of a match, and
// what each led to.
type messageDiagram struct {
	*recording.Recording
	setup game.Setup
	// seats are the players who have a lane.
	seats  []game.Seat
	arrows []arrow
	marks  []mark
}

// arrow is a packet that carried owner's command, or a state that resulted from it.
type arrow struct {
	match.Packet
	owner game.Seat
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
	lane, owner game.Seat
	label       string
}

// maxLostCopies keeps an outage from filling the diagram with resends.
const maxLostCopies = 3

func newMessageDiagram(r *recording.Recording, seats []game.Seat) *messageDiagram {
	e := &messageDiagram{Recording: r, setup: r.Scenario.Setup(0), seats: seats}
	for _, press := range e.Presses {
		e.follow(press)
	}
	e.marks = slices.DeleteFunc(e.marks, func(m mark) bool { return m.at > e.Until })
	return e
}

func (e *messageDiagram) name(seat game.Seat) string { return format.ShortName(e.setup.Name(seat)) }

// pressed names a press, with its choice if it has one, as in "stick left".
func (e *messageDiagram) pressed(press match.Press) string {
	action := e.setup.Game.Actions[press.Action]
	if press.Choice < len(action.Choices) {
		return action.Name + " " + action.Choices[press.Choice]
	}
	return action.Name
}

func (e *messageDiagram) follow(press recording.FollowedPress) {
	owner, action := press.Seat, e.pressed(press.Press)
	e.marks = append(e.marks, mark{pressMark, press.At, owner, owner, "presses " + action})

	e.carry(press)
	// A hub that passes commands on sends states only to newcomers, and they answer nothing.
	relays := slices.ContainsFunc(e.Packets, func(p match.Packet) bool { return p.To != netcode.Hub && p.PacketInfo.Last > 0 })

	attack := e.attackOf(press.Press)
	for _, event := range e.Events {
		if event.Seat != owner || event.Seq != press.Seq {
			continue
		}
		switch event.Kind {
		case game.Acted:
			verdict := action
			if !e.setup.Game.IsAttack(press.Action) {
				e.markShown(press)
			} else if describe.OutcomeOf(attack) == describe.Missed {
				verdict += " (will miss)"
			}
			e.markConfirmed(confirmMark, event, verdict)
		case game.Refused:
			e.markConfirmed(confirmMark, event, fmt.Sprintf("%s refused (%s)", action, event.Reason))
		case game.Hit:
			e.markConfirmed(hitMark, event, e.setup.Game.Words(press.Action).Object+" hits "+e.name(event.Other))
		default:
			continue
		}
		if !relays {
			for _, seat := range e.seats {
				if !press.OutOfRange.Has(seat) {
					e.deliver(owner, netcode.Hub, seat, func(p *match.Packet) bool { return p.PacketInfo.State && p.PacketInfo.Tick >= event.Tick })
				}
			}
		}
	}
	e.markSightings(attack)
}

// carry follows a command to each other player. A peer waits for a direct path even if the
// relay is quicker, so the relay's copy is the news only where the path has failed.
func (e *messageDiagram) carry(press recording.FollowedPress) {
	owner := press.Seat
	carries := func(p *match.Packet) bool {
		return p.PacketInfo.Seat == owner && p.PacketInfo.First <= press.Seq && press.Seq <= p.PacketInfo.Last
	}
	var byHub []game.Seat
	for _, seat := range e.seats {
		if seat == owner {
			continue
		}
		direct := e.deliver(owner, owner, seat, carries)
		if shownAt, shown := press.ShownAt[seat]; direct == nil || shown && shownAt < direct.Arrival {
			byHub = append(byHub, seat)
		}
	}
	if len(byHub) > 0 {
		// A bundle is labelled with one player's commands, but has all that reached the hub before it left.
		if up := e.deliver(owner, owner, netcode.Hub, carries); up != nil && e.bundles() {
			carries = func(p *match.Packet) bool { return p.PacketInfo.Last > 0 && p.Sent >= up.Arrival }
		}
	}
	for _, seat := range byHub {
		e.deliver(owner, netcode.Hub, seat, carries)
	}
}

func (e *messageDiagram) bundles() bool {
	return slices.ContainsFunc(e.Settings, func(s game.Setting) bool {
		choice := e.Scenario.Netcode.Get(s).Choice
		return s.Name == "relay" && (choice == "bundle" || choice != "forward" && bands.Needed(e.Scenario))
	})
}

func (e *messageDiagram) hasDirect() bool {
	return slices.ContainsFunc(e.arrows, func(a arrow) bool { return a.Direct() })
}

// attackOf returns the zero Attack for a press of another kind.
func (e *messageDiagram) attackOf(press match.Press) measure.Attack {
	for _, attack := range e.Result.Attacks {
		if attack.AttackID == (game.AttackID{Attacker: press.Seat, Seq: press.Seq}) {
			return attack
		}
	}
	return measure.Attack{}
}

// deliver adds the first copy of some news to cross a link, and the first few that
// were lost before that one left. It returns nil if none crossed.
func (e *messageDiagram) deliver(owner, from, to game.Seat, isNews func(*match.Packet) bool) (first *match.Packet) {
	var copies []match.Packet
	for i, packet := range e.Packets {
		if first != nil && packet.Sent > first.Arrival {
			break
		}
		switch {
		case packet.From != from || packet.To != to || !isNews(&e.Packets[i]):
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
	return first
}

func (e *messageDiagram) markConfirmed(kind markKind, event measure.ConfirmedEvent, what string) {
	label := fmt.Sprintf("tick %d: %s's %s", event.Tick, e.name(event.Seat), what)
	e.marks = append(e.marks, mark{kind, event.At, confirmedLane, event.Seat, label})
}

func (e *messageDiagram) whose(owner, viewer game.Seat) string {
	if owner == viewer {
		return "own"
	}
	return e.name(owner) + "'s"
}

// markShown marks the first frame of each screen that shows a press that is no attack.
func (e *messageDiagram) markShown(press recording.FollowedPress) {
	for _, seat := range e.seats {
		if at, shown := press.ShownAt[seat]; shown {
			label := fmt.Sprintf("sees %s %s", e.whose(press.Seat, seat), e.pressed(press.Press))
			e.marks = append(e.marks, mark{shownMark, at, seat, press.Seat, label})
		}
	}
}

func (e *messageDiagram) markSightings(attack measure.Attack) {
	for seat := range game.Seat(len(attack.Screens)) {
		sighting := attack.Screens[seat]
		if !sighting.Seen || !slices.Contains(e.seats, seat) {
			continue
		}
		e.marks = append(e.marks, mark{shownMark, sighting.At, seat, attack.Attacker, "sees " + e.whose(attack.Attacker, seat) + " " + measure.ActionNoun(&e.setup, attack.Action)})
		if sighting.Struck != game.Nobody {
			label := "sees " + e.name(sighting.Struck) + " hit"
			if attack.Surprise && seat == attack.Hit.Other {
				label = "is hurt, though never touched"
				if e.setup.Physics().Reach == 0 {
					label = "is hurt without warning"
				}
			}
			e.marks = append(e.marks, mark{seenHitMark, sighting.StruckAt, seat, attack.Attacker, label})
		}
	}
}
