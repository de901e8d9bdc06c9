package scene

import (
	"fmt"
	"image/color"
	"iter"
	"math"
	"slices"
	"time"

	"github.com/synclab-dev/synclab/clients/internal/display"
	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/recording"
)

// diagram draws the packets of two players round the playhead. Time runs to the right, and the hub's line is between theirs.
type diagram struct {
	timePlot
	tape *recording.Tape
}

// Diagram draws a tape's messages. Its spots are the presses of attacks.
func (r *PageReplay) Diagram(tape int, c Canvas) Drawing {
	s := r.replay
	surface := r.parts.begin(c)
	d := diagram{newTimePlot(surface, s, r.diagramSpan(tape), surface.bounds()), s.tapes[tape]}
	d.fill(d.plot, ground)
	names, axis := d.plot.CutLeft(58*d.zoom), d.plot.CutBottom(30*d.zoom)
	names.CutLeft(8 * d.zoom)
	d.plot.CutTop(28 * d.zoom)
	d.plot.CutBottom(8 * d.zoom)
	d.plot.CutRight(10 * d.zoom)
	d.drawTimes(axis.High.Y - 9*d.zoom)
	for _, node := range [...]game.Seat{s.left, game.Nobody, s.right} {
		name, ink, y := s.roster.hubName(d.tape.Served), quietInk, d.spot(node, 0).Y
		if node != game.Nobody {
			name, ink = s.roster.Name(node), seatInk(node)
		}
		d.text(name, d.tag, mainInk, display.Around(xy(names.Centre().X, y), xy(names.Size().X, 0)))
		d.line(xy(d.plot.Low.X, y), xy(d.plot.High.X, y), pen{ink: ink, width: 1.5})
	}
	packets, lost := d.drawPackets()
	spots := d.drawEvents()
	x := d.spot(game.Nobody, s.at).X
	d.line(xy(x, 4*d.zoom), xy(x, d.plot.High.Y+10*d.zoom), pen{ink: mainInk, width: 1.5})

	drawing := r.parts.end()
	drawing.Spots = spots
	drawing.Alt = fmt.Sprintf("Messages from %s to %s: %d sent so far, %d lost.", milliseconds(d.from), milliseconds(d.to), packets, lost)
	return drawing
}

// diagramSpan holds a few round trips. It goes by the start of the match, so that the scale never shifts.
func (r *PageReplay) diagramSpan(tape int) time.Duration {
	s := r.replay
	screens := s.tapes[tape].MomentOf(0, s.left, s.right).Screens
	span := 3 * max(screens[s.left].Ping, screens[s.right].Ping, 200*time.Millisecond, 5*s.roster.Rate.Span(1))
	return min(span, 4*time.Second)
}

// spot returns where a node's line is at a time.
func (d *diagram) spot(node game.Seat, at time.Duration) vec {
	y := d.plot.Centre().Y
	switch node {
	case d.replay.left:
		y = d.plot.Low.Y
	case d.replay.right:
		y = d.plot.High.Y
	}
	return xy(d.x(at), math.Round(y))
}

// ends returns a packet's sender and receiver, with game.Nobody for the hub.
func ends(p recording.Packet) (from, to game.Seat) {
	switch {
	case p.Direct:
		return p.Seat, p.To
	case p.Up:
		return p.Seat, game.Nobody
	}
	return game.Nobody, p.Seat
}

// drawPackets returns how many have been sent by the playhead, and how many of those are lost.
func (d *diagram) drawPackets() (sent, lost int) {
	s := d.replay
	shown := func(node game.Seat) bool { return node == game.Nobody || node == s.left || node == s.right }
	packets := slices.DeleteFunc(d.tape.Packets(min(d.from, d.tape.Length), d.to), func(p recording.Packet) bool {
		from, to := ends(p)
		return !shown(from) || !shown(to)
	})
	// The first packet with commands to leave after the press of an attack carries it.
	carriers := map[recording.Packet]bool{}
	for _, attack := range d.attacks() {
		carries := func(p recording.Packet) bool {
			return p.Up && p.Seat == attack.Attacker && p.Load == recording.Commands && p.Sent >= attack.Pressed
		}
		if i := slices.IndexFunc(packets, carries); i >= 0 {
			carriers[packets[i]] = true
		}
	}
	c := d.within(box{Low: xy(d.plot.Low.X, 0), High: xy(d.plot.High.X, d.bounds().High.Y)})
	slices.SortStableFunc(packets, func(a, b recording.Packet) int { return int(a.Load) - int(b.Load) })
	for _, p := range packets {
		from, to := ends(p)
		start, end, ink := d.spot(from, p.Sent), d.spot(to, p.Arrival), d.authorsInk(p)
		with := [...]pen{{ink: edgeInk, width: 0.7, dash: 2}, {ink: wallInk, width: 0.8}, {ink: pale(ink, 0.3), width: 1}}[p.Load]
		if carriers[p] {
			with = pen{ink: ink, width: 3}
		}
		share, dropped := progress(p, s.at)
		head := start.Lerp(end, min(share, 1))
		if !s.presenting && share < 1 && !dropped && p.Load != recording.Upkeep {
			ahead := with
			if ahead.ink = pale(with.ink, 0.7); p.Lost {
				end = start.Lerp(end, 0.5)
			}
			c.line(head, end, ahead)
		}
		if p.Sent > s.at {
			continue
		}
		sent++
		if c.line(start, head, with); dropped {
			lost++
			c.lostPacket(head)
		} else if share < 1 || p.Load == recording.Commands {
			c.packet(p.Load, head, end.Minus(start).Angle(), ink)
		}
	}
	return sent, lost
}

// authorsInk is the colour of the player whose commands a packet has. A hub that relays them does not say whose, unless there is only one other.
func (d *diagram) authorsInk(p recording.Packet) color.RGBA {
	switch {
	case p.Up:
		return seatInk(p.Seat)
	case d.replay.crowded():
		return quietInk
	}
	return seatInk(1 - p.Seat)
}

// attacks returns those of the two players that were pressed within the diagram, by their indexes.
func (d *diagram) attacks() iter.Seq2[int, *measure.Attack] {
	return func(yield func(int, *measure.Attack) bool) {
		s := d.replay
		for i := range d.tape.Attacks {
			a := &d.tape.Attacks[i]
			if (a.Attacker == s.left || a.Attacker == s.right) && a.Pressed >= d.from && a.Pressed <= min(d.to, s.horizon()) && !yield(i, a) {
				return
			}
		}
	}
}

// drawEvents puts each mark on the line of the screen that showed it, and names the attacks.
func (d *diagram) drawEvents() (spots []Spot) {
	s := d.replay
	for _, mark := range marksAfter(d.tape.Marks, d.from) {
		if mark.At > d.to {
			break
		}
		if icon := iconOf(mark); icon > stallIcon && slices.Contains(s.viewers(), mark.Screen) && !s.hides(d.tape, mark) {
			d.disc(d.spot(mark.Screen, mark.At), 7*d.zoom, ground)
			d.drawIcon(icon, d.spot(mark.Screen, mark.At))
		}
	}
	free := map[game.Seat]float64{}
	for i, attack := range d.attacks() {
		at, noun, side := d.spot(attack.Attacker, attack.Pressed), measure.ActionNoun(&s.roster.Setup, attack.Action), -1.0
		if attack.Attacker == s.right {
			side = 1
		}
		d.disc(at, 5*d.zoom, seatInk(attack.Attacker))
		d.disc(at, 2*d.zoom, ground)
		area := display.Around(at.Plus(xy(0, side*14*d.zoom)), xy(d.tinyTag.Width(noun)+10*d.zoom, 14*d.zoom))
		if area.Low.X >= free[attack.Attacker] {
			d.chip(noun, d.tinyTag, mainInk, pale(seatInk(attack.Attacker), 0.8), area)
			free[attack.Attacker] = area.High.X
		}
		if !s.withheld(d.tape, attack) {
			spots = append(spots, Spot{at.Lerp(area.Centre(), 0.5), i})
		}
	}
	return spots
}
