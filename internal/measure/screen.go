package measure

import (
	"time"

	"github.com/synclab-dev/synclab/game"
)

// screen is what a player's last frame showed.
type screen struct {
	// frame is the time between frames, and tolerance how far a body walks in it, plus a unit.
	frame     time.Duration
	tolerance game.Length
	// step is a tick in whole frames: the longest that a healthy screen stands still.
	step time.Duration

	// view keeps an absent player as it was last drawn, and no other bodies unless projectiles can touch them.
	view game.View
	// shows holds the players who are present in it.
	shows   game.SeatSet
	trail   trail
	drawnAt time.Duration
	// movedAt is the last frame whose game time was new, and blamed is whom the
	// screen has said that it waits for since.
	movedAt time.Duration
	blamed  game.SeatSet
	// charged is how much of the present stall has been put down to someone.
	charged time.Duration
	// sliding holds the players in the middle of a correction, so that it counts once.
	sliding game.SeatSet
}

func (o *observer) Drew(at time.Duration, me game.Seat, view *game.View) {
	if !view.Ready {
		return
	}
	s := &o.seats[me]
	if !s.view.Ready {
		s.view.CopyFrom(view)
		s.drawnAt, s.movedAt, o.screensOn = at, at, o.screensOn.With(me)
		for i := range s.view.Bodies {
			s.view.Bodies[i].Shown = 0 // A press at time 0 may show in this very frame.
		}
		for i := range o.seats {
			o.noteShown(me, game.Seat(i), view.Bodies[i].Present)
		}
	}
	if s.frames++; o.meter != nil {
		o.meter.Drew(at, me, view)
	}
	if s.trail.add(at, &view.Bodies[me]); view.Gauges.Starved {
		s.StarvedFrames++
	}
	s.clockError += (view.Gauges.HubClock.Sub(0) - at).Abs()
	if s.recovery.isAwaited() {
		o.noteRecovery(at, me, view)
	}
	o.noteStall(at, me, view)
	o.listInView(me, view)
	o.noteCorrections(at, s, view)
	o.noteViewErrors(at, me, view)
	o.noteMoves(at, me, view)
	o.noteAttacks(at, me, view)
	o.keepFrame(me, view)
	s.drawnAt = at
}

// listInView finds a screen's own player, and those in this frame or the last. The rest cost nothing more.
func (o *observer) listInView(me game.Seat, view *game.View) {
	before := o.seats[me].shows
	o.inView = o.inView[:0]
	for seat := range game.Seat(len(o.seats)) {
		if view.Bodies[seat].Present || before.Has(seat) || seat == me {
			o.inView = append(o.inView, seat)
		}
	}
}

func (o *observer) noteShown(me, seat game.Seat, shown bool) {
	s := &o.seats[me]
	if o.seats[seat].shownOn[me], s.shows = shown, s.shows.Without(seat); shown {
		s.shows = s.shows.With(seat)
	}
}

func (o *observer) keepFrame(me game.Seat, view *game.View) {
	kept := &o.seats[me].view
	stayed := kept.Bodies[me].Life == view.Bodies[me].Life
	for _, seat := range o.inView {
		was, is := &kept.Bodies[seat], &view.Bodies[seat]
		if was.Present != is.Present {
			if o.noteShown(me, seat, is.Present); stayed && o.popsIn(me, seat, view) {
				o.seats[me].PopIns++
			}
		}
		*was = *is
	}
	if players := len(o.seats); o.physics.Reach > 0 && players < len(view.Bodies) {
		copy(kept.Bodies[players:], view.Bodies[players:])
	}
	kept.Time, kept.Lost = view.Time, view.Lost
	kept.Attacks = append(kept.Attacks[:0], view.Attacks...)
}

func (o *observer) noteStall(at time.Duration, me game.Seat, view *game.View) {
	s := &o.seats[me]
	moved := view.Time != s.view.Time
	if view.WaitingFor.Len() > 0 && (!moved || s.blamed.Len() == 0) {
		if s.blamed.Len() > 0 && s.blamed != view.WaitingFor {
			o.chargeStall(at, me)
		}
		s.blamed = view.WaitingFor
	}
	if moved {
		o.endStall(at, me)
		s.movedAt, s.blamed, s.charged = at, view.WaitingFor, 0
	}
}

func (o *observer) endStall(at time.Duration, me game.Seat) {
	o.seats[me].stall += o.chargeStall(at, me)
}

// chargeStall puts what is new of a stall down to those who are blamed, and returns all of it so far.
func (o *observer) chargeStall(at time.Duration, me game.Seat) time.Duration {
	s := &o.seats[me]
	// A stall is whole frames. Anything less is a real clock waking late.
	stall := at - s.movedAt - s.step
	if stall <= s.frame/2 {
		return 0
	}
	for other := range o.seats {
		if other != int(me) && s.blamed.Has(game.Seat(other)) {
			o.seats[other].stallCaused += (stall - s.charged) / time.Duration(s.blamed.Len())
		}
	}
	s.charged = stall
	return stall
}

func (o *observer) noteCorrections(at time.Duration, s *seat, view *game.View) {
	// A steered clock may run a tenth fast, and a screen that catches up still shows walking.
	elapsed := min(max(view.Time.Sub(s.view.Time), at-s.drawnAt)*5/4, time.Minute)
	var sliding game.SeatSet
	for _, seat := range o.inView {
		was, is := &s.view.Bodies[seat], &view.Bodies[seat]
		cut := is.Cuts > was.Cuts
		if was.Life != is.Life || !was.Present || !is.Alive() || !cut && Continuous(was, is, o.physics.Speed, elapsed) {
			continue
		}
		sliding = sliding.With(seat)
		if cut {
			s.Warps++
		}
		if cut || !s.sliding.Has(seat) {
			s.Corrections++
		}
	}
	s.sliding = sliding
}

// Continuous reports whether a body's step between two frames was no longer than its speed
// allows and, unless it turned, went the way it was heading. Any other step is a correction.
func Continuous(was, is *game.DrawnBody, speed game.Speed, elapsed time.Duration) bool {
	const slack = game.Unit / 4
	step := is.Pos.Sub(was.Pos)
	if speed == 0 {
		speed = game.Speed(max(was.Velocity.Len(), is.Velocity.Len()))
	}
	if !within(step, speed.Over(elapsed)+slack) {
		return false
	}
	if was.Shown != is.Shown || step == (game.Point{}) || !within(is.Velocity.Sub(was.Velocity), game.Length(speed)/1000) {
		return true
	}
	// Most steps run well within the slack of the velocity's line, which takes no root to see.
	if aside := float64(step.Cross(is.Velocity)); step.Dot(is.Velocity) > 0 && aside*aside < float64(slack*slack/4)*float64(is.Velocity.Dot(is.Velocity)) {
		return true
	}
	length := step.Len()
	return within(step.Sub(is.Velocity.Resize(length)), slack+length/100)
}

func within(offset game.Point, distance game.Length) bool {
	distance = min(distance, 4*game.MaxLength)
	return offset.Dot(offset) <= int64(distance*distance)
}

// noteViewErrors compares the other screens' last frames with where this player
// saw itself at those instants, which lie between its last frame and this one.
func (o *observer) noteViewErrors(at time.Duration, me game.Seat, view *game.View) {
	mine := &o.seats[me].screen
	was, is := &mine.view.Bodies[me], &view.Bodies[me]
	if !is.Alive() || was.Life != is.Life {
		return
	}
	for i, shown := range o.seats[me].shownOn {
		other := &o.seats[i]
		if !shown || i == int(me) || other.drawnAt < mine.drawnAt || other.view.Bodies[me].Life != is.Life {
			continue
		}
		self := was.Pos // A frozen screen keeps its last frame.
		if gap := at - mine.drawnAt; gap < 2*mine.frame {
			self = was.Pos.Lerp(is.Pos, (other.drawnAt - mine.drawnAt).Microseconds(), gap.Microseconds())
		}
		other.viewError.Add(other.view.Bodies[me].Pos.Sub(self).Len())
	}
}
