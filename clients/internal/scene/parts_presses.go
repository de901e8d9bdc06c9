package scene

import (
	"fmt"
	"time"

	"github.com/synclab-dev/synclab/clients/internal/display"
	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/recording"
)

// Presses is the message diagram with only the commands of the two players' scripts, each from its press to the tick that answered it.
func (r *PageReplay) Presses(tape int, presses []recording.Delivery, c Canvas) Drawing {
	s := r.replay
	d := diagram{timePlot{surface: r.parts.begin(c), replay: s, to: time.Millisecond}, s.tapes[tape]}
	var shown []recording.Delivery
	for _, p := range presses {
		if p.Seat == s.left || p.Seat == s.right {
			shown, d.to = append(shown, p), max(d.to, 2*p.Answer.At, 2*p.Pressed)
		}
	}
	// A round length keeps the scale still while a slider moves.
	d.to = (d.to + 2*time.Second - 1).Truncate(2*time.Second) * 3 / 5
	d.plot = d.bounds()
	d.fill(d.plot, ground)
	names, axis := d.plot.CutLeft(58*d.zoom), d.plot.CutBottom(36*d.zoom)
	d.plot.CutTop(24 * d.zoom)
	d.plot.CutRight(10 * d.zoom)
	d.drawTimes(axis.High.Y - 8*d.zoom)
	for _, node := range [...]game.Seat{s.left, game.Nobody, s.right} {
		name, ink, y := s.roster.hubName(d.tape.Served), quietInk, d.spot(node, 0).Y
		if node != game.Nobody {
			name, ink = s.roster.Name(node), seatInk(node)
		}
		d.text(name, d.tag, mainInk, display.Around(xy(names.Centre().X+4*d.zoom, y), xy(names.Size().X-8*d.zoom, 0)))
		d.line(xy(d.plot.Low.X, y), xy(d.plot.High.X, y), pen{ink: ink, width: 1.5})
	}
	alt := ""
	for _, p := range shown {
		if p.Pressed <= s.at {
			alt += d.drawPress(p)
		}
	}
	if x := d.spot(game.Nobody, s.at).X; s.at <= d.to {
		d.line(xy(x, d.plot.Low.Y), xy(x, d.plot.High.Y+10*d.zoom), pen{ink: mainInk, width: 1})
	}
	drawing := r.parts.end()
	drawing.Alt = alt
	return drawing
}

// drawPress draws as much as has happened by the playhead, and returns it in words.
func (d *diagram) drawPress(p recording.Delivery) (words string) {
	s, ink, outward := d.replay, seatInk(p.Seat), -1.0
	if p.Seat == s.right {
		outward = 1
	}
	label := func(text string, at vec) {
		size := xy(d.tinyTag.Width(text)+10*d.zoom, 14*d.zoom)
		at.X = min(at.X, d.bounds().High.X-size.X)
		d.chip(text, d.tinyTag, mainInk, pale(ink, 0.8), display.Around(at.Plus(xy(size.X/2, 0)), size))
	}
	start, noun := d.spot(p.Seat, p.Pressed), measure.ActionNoun(&s.roster.Setup, p.Action)
	d.disc(start, 5*d.zoom, ink)
	label(noun, start.Plus(xy(-8*d.zoom, outward*14*d.zoom)))
	words = fmt.Sprintf("%s: %s at %s", s.roster.Name(p.Seat), noun, milliseconds(p.Pressed))
	if !p.Arrives {
		return words + ". "
	}
	end := d.spot(game.Nobody, p.Arrived)
	head := start.Lerp(end, min(float64(s.at-p.Pressed+1)/float64(p.Arrived-p.Pressed+1), 1))
	d.line(start, head, pen{ink: ink, width: 3})
	d.packet(recording.Commands, head, end.Minus(start).Angle(), ink)
	if s.at < p.Arrived {
		return words + ". "
	}
	told, ran := "arrives at "+milliseconds(p.Arrived), d.spot(game.Nobody, min(s.at, p.Answer.At))
	// The flag stands where the command arrives. It then waits for its tick, which is the square.
	d.line(end, ran, pen{ink: ink, width: 3, dash: 2})
	d.line(end, end.Plus(xy(0, outward*23*d.zoom)), pen{ink: ink, width: 2})
	if s.at >= p.Answer.At {
		told += fmt.Sprint(", runs in tick ", p.Answer.Tick)
		d.fill(box{Low: ran, High: ran}.Grow(4*d.zoom), ink)
	}
	label(told, end.Plus(xy(1*d.zoom, outward*16*d.zoom)))
	return words + ", " + told + ". "
}
