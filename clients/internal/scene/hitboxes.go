package scene

import (
	"math"
	"slices"
	"sort"
	"time"

	"github.com/synclab-dev/synclab/clients/internal/display"
	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/recording"
)

// hitboxes are three accounts of where one shot's target stood.
type hitboxes struct {
	shooter, target game.Seat
	// drawn is from the shooter's screen at the press, tested is where the verdict looked, rewind
	// in the past, and actual is from the confirmed world of that verdict.
	drawn, tested, actual game.Point
	rewind                time.Duration
}

// toldHitboxes returns those of the shot that the caption tells, for as long as its verdict is marked, or nil.
func (s *Replay) toldHitboxes(tape *recording.Tape) *hitboxes {
	shot := s.toldAttack(tape)
	if !hitscan(&s.roster.Setup) || shot == nil || s.at < shot.Pressed || s.at >= shot.Answer.At+verdictTime || s.withheld(tape, shot) {
		return nil
	}
	boxes, known := s.hitboxes[shot]
	if !known {
		if s.hitboxes == nil || len(s.hitboxes) > len(s.tapes) {
			s.hitboxes = map[*measure.Attack]*hitboxes{}
		}
		boxes = findHitboxes(tape, shot)
		s.hitboxes[shot] = boxes
	}
	return boxes
}

// findHitboxes returns nil for a shot that was never fired, or had nobody to be fired at.
func findHitboxes(tape *recording.Tape, shot *measure.Attack) *hitboxes {
	if shot.Answer.Tick == 0 || shot.Answer.Kind != game.Acted {
		return nil
	}
	screen, verdict := tape.FrameAt(shot.Attacker, shot.Pressed), confirmedAt(tape, shot, tape.Roster.Rate.TimeOf(shot.Answer.Tick))
	h := &hitboxes{shooter: shot.Attacker, target: targetOf(shot, &screen.View), rewind: shot.Answer.Rewind}
	if h.target < 0 || int(h.target) >= min(len(screen.Bodies), len(verdict.Bodies)) {
		return nil
	}
	h.drawn, h.actual = screen.Bodies[h.target].Pos, verdict.Bodies[h.target].Pos
	if shot.Hit.Tick != 0 {
		h.tested = shot.Hit.Place
		return h
	}
	// A miss has no event to say where it looked, so that is read from the ticks on either side.
	rate := tape.Roster.Rate
	looked := rate.TimeOf(shot.Answer.Tick - 1).Add(-h.rewind)
	older, newer := confirmedAt(tape, shot, rate.TimeOf(rate.TickAt(looked)-1)), confirmedAt(tape, shot, looked)
	if !older.Ready || !newer.Ready {
		return nil
	}
	if was, is := &older.Bodies[h.target], &newer.Bodies[h.target]; was.Life == is.Life {
		h.tested = was.Pos.Lerp(is.Pos, int64(max(looked-older.Time, 0)), int64(newer.Time-older.Time))
	} else {
		h.tested = was.Pos
	}
	return h
}

// confirmedAt returns the first confirmed world at or after a game time, looking no later than a shot's verdict.
func confirmedAt(tape *recording.Tape, shot *measure.Attack, t game.Time) *recording.Frame {
	const step, furthest = time.Millisecond, 2 * time.Second
	frame := func(back int) *recording.Frame {
		return tape.FrameAt(game.Nobody, shot.Answer.At-time.Duration(back)*step)
	}
	return frame(sort.Search(int(furthest/step), func(back int) bool { return frame(back+1).Time < t }))
}

// targetOf returns whom a shot hit, or else whom the shooter saw it hit, or else who was nearest to its aim.
func targetOf(shot *measure.Attack, screen *game.View) game.Seat {
	if shot.Hit.Tick != 0 {
		return shot.Hit.Other
	}
	target, nearest := shot.Screens[shot.Attacker].Struck, math.Inf(1)
	if target != game.Nobody {
		return target
	}
	for seat := range game.Seat(len(screen.Bodies)) {
		body := &screen.Bodies[seat]
		if off := units(body.Pos.Sub(shot.Answer.Place)).Length(); seat != shot.Attacker && body.Alive() && off < nearest {
			target, nearest = seat, off
		}
	}
	return target
}

// showHitboxes leaves out the rewinds of other shots, which would be taken for this one's.
func (s *paneState) showHitboxes(h *hitboxes) {
	if s.hitboxes = h; h != nil {
		s.marks = slices.DeleteFunc(s.marks, rewinds)
		s.marks = append(s.marks, recording.Mark{Kind: recording.Rewound, Screen: game.Nobody, Seat: h.target, Place: h.tested, Span: h.rewind})
	}
}

func (p *pane) drawHitboxes() {
	h := p.hitboxes
	if h == nil || p.distant() {
		return
	}
	if h.rewind == 0 { // Otherwise its mark has drawn it.
		p.figure(h.target, h.tested).rewound()
	}
	drawn, actual := p.figure(h.shooter, h.drawn), p.figure(h.target, h.actual)
	drawn.aimedAt()
	actual.judged()
	p.placer.scenery = append(p.placer.scenery, drawn.bounds().Grow(3*p.zoom), actual.bounds())
}

// aimedAt is a sight's four corners. They stand outside the hitbox, since a rewind that works lies on top of it.
func (f figure) aimedAt() {
	reach, with := f.radius+2*f.zoom, pen{ink: f.ink, width: 1.8}
	for _, way := range [...]vec{xy(-1, -1), xy(1, -1), xy(1, 1), xy(-1, 1)} {
		corner := f.centre.Plus(way.Times(reach))
		f.line(corner, corner.Minus(xy(way.X*reach*0.6, 0)), with)
		f.line(corner, corner.Minus(xy(0, way.Y*reach*0.6)), with)
	}
}

func (f figure) judged() {
	f.outline(pen{ink: mainInk, width: 1.4})
	f.disc(f.centre, 1.6*f.zoom, mainInk)
}

// barrel shows a body's aim, in degrees.
func (f figure) barrel(bearing int32) {
	angle := float64(bearing) * math.Pi / 180
	f.line(f.centre.Plus(display.Polar(angle, f.radius)), f.centre.Plus(display.Polar(angle, f.radius*1.5+3*f.zoom)), pen{ink: f.ink, width: 3})
}

// drawTracer fades all but a player's latest shot, as every one lingers for a second.
func (p *pane) drawTracer(shot game.DrawnAttack) {
	if slices.ContainsFunc(p.Attacks, func(a game.DrawnAttack) bool { return a.Attacker == shot.Attacker && a.Seq > shot.Seq }) {
		p.line(p.viewport.show(shot.From), p.viewport.show(shot.Pos), pen{ink: pale(p.roster.ink(shot.Attacker), 0.75), width: 0.8})
		return
	}
	p.drawBlow(shot)
}
