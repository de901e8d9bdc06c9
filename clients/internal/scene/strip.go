package scene

import (
	"image/color"
	"math"
	"time"

	"github.com/synclab-dev/synclab/clients/internal/display"
	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/recording"
)

// drawStrip draws the packets on a player's link: those to the hub in the upper lane,
// and those from it in the lower. A player with direct paths has those instead, since they
// are what it waits for. Under the confirmed world it names the strips.
func (p *surface) drawStrip(roster *roster, model string, moment *recording.Moment, viewer game.Seat, hubAtLeft bool, area box) {
	direct, hub := roster.uses.direct[model], roster.hubName(moment.Served)
	if viewer == game.Nobody {
		title := "packets to and from the " + hub
		if direct.Len() > 0 {
			title = "direct packets; the " + hub + "'s are left out"
		}
		p.text(title, p.tiny, quietInk, display.Around(area.Centre(), xy(min(p.tiny.Width(title), area.Size().X), area.Size().Y)))
		return
	}
	area.CutRight(8 * p.zoom) // Or its last word would run into the next strip's first.
	leftEnd, rightEnd := roster.Name(viewer), hub
	if direct.Has(viewer) {
		if rightEnd = "peers"; len(roster.Players) == 2 {
			rightEnd = roster.Name(1 - viewer)
		}
	}
	if hubAtLeft {
		leftEnd, rightEnd = rightEnd, leftEnd
	}
	area = p.textAtRight(rightEnd, p.tiny, quietInk, p.text(leftEnd, p.tiny, quietInk, area))
	area.CutLeft(6 * p.zoom)
	area.CutRight(6 * p.zoom)
	lane := func(up bool) (from, to vec) {
		y := math.Round(area.Centre().Y + 3.5*p.zoom)
		if up {
			y = math.Round(area.Centre().Y - 3.5*p.zoom)
		}
		if from, to = xy(area.Low.X, y), xy(area.High.X, y); up == hubAtLeft {
			return to, from
		}
		return from, to
	}
	for _, up := range [...]bool{true, false} {
		from, to := lane(up)
		p.line(from, to, pen{ink: edgeInk, width: 1})
	}
	packets := packetsOf(viewer, direct.Has(viewer), moment)
	// The rarer a packet, the later it is drawn, so that a busy link hides no command and no loss.
	for _, load := range [...]recording.Load{recording.Upkeep, recording.State, recording.Commands} {
		for _, packet := range packets {
			if share, dropped := progress(packet, moment.At); packet.Load == load && !dropped {
				from, to := lane(packet.Up)
				p.packet(load, from.Lerp(to, share), to.Minus(from).Angle(), seatInk(packet.Seat))
			}
		}
	}
	for _, packet := range packets {
		if share, dropped := progress(packet, moment.At); dropped {
			from, to := lane(packet.Up)
			p.lostPacket(from.Lerp(to, share))
		}
	}
}

// packetsOf returns those on a player's paths or on its link, with Up for those that leave it.
func packetsOf(viewer game.Seat, direct bool, moment *recording.Moment) (packets []recording.Packet) {
	for _, packet := range moment.Packets {
		if packet.Direct == direct && (packet.Seat == viewer || direct && packet.To == viewer) {
			packet.Up = packet.Up && packet.Seat == viewer
			packets = append(packets, packet)
		}
	}
	return packets
}

// progress returns how far along its link a packet is. A lost one is dropped half-way.
func progress(packet recording.Packet, at time.Duration) (share float64, dropped bool) {
	// A match that is being played may have sent packets since its last frame.
	share = max(float64(at-packet.Sent+1)/float64(packet.Arrival-packet.Sent+1), 0)
	if packet.Lost && share >= 0.5 {
		return 0.5, true
	}
	return share, false
}

func (c canvas) packet(load recording.Load, at vec, heading float64, ink color.RGBA) {
	switch reach := 4 * c.zoom; load {
	case recording.Commands:
		c.polygon(ink, at.Plus(display.Polar(heading, reach)), at.Plus(display.Polar(heading+2.2, reach)), at.Plus(display.Polar(heading-2.2, reach)))
	case recording.State:
		c.fill(box{Low: at, High: at}.Grow(2*c.zoom), quietInk)
	default:
		c.disc(at, 1.3*c.zoom, wallInk)
	}
}

func (c canvas) lostPacket(at vec) { c.cross(at, 4*c.zoom, pen{ink: alarmInk, width: 1.6}) }
