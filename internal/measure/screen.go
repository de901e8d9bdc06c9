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
	// shows says, by seat, which players are present in it.
	shows   []bool
	trail   trail
	drawnAt time.Duration
	// movedAt is the last frame whose game time was new, and blamed is whom the
	// screen has said that it waits for since.
	movedAt time.Duration
	blamed  game.SeatSet
	// charged is how much of the present stall has been put down to someone.
	charged time.Duration
	// slid has, by seat, the last frame in which a player was in the middle of a correction, so that it counts once.
	slid []int64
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
	o.notePlayers(at, me, view)
	o.noteViewErrors(at, me, view)
	if len(view.Attacks) > 0 {
		o.noteAttacks(at, me, view)
	}
	o.keepFrame(me, view)
	s.drawnAt, o.watchers[me].drawnAt = at, at
}

// notePlayers follows a screen's own player, and those in this frame or the last, which it lists.
// The rest cost nothing more.
func (o *observer) notePlayers(at time.Duration, me game.Seat, view *game.View) {
	s := &o.seats[me]
	// A steered clock may run a tenth fast, and a screen that catches up still shows walking.
	elapsed := min(max(view.Time.Sub(s.view.Time), at-s.drawnAt)*5/4, time.Minute)
	usual := paceOf(o.physics.Speed, elapsed)
	before, now, inView := s.view.Bodies[:len(s.shows)], view.Bodies[:len(s.shows)], o.inView[:0]
	for i, shown := range s.shows {
		seat, was, is := game.Seat(i), &before[i], &now[i]
		if !shown && !is.Present && seat != me {
			continue
		}
		inView = append(inView, seat)
		drawn := &o.seats[i].shownAs[me]
		drawn.pos, drawn.life = is.Pos, is.Life
		if shown != is.Present {
			if o.noteShown(me, seat, is.Present); before[me].Life == now[me].Life && o.popsIn(me, seat, view) {
				s.PopIns++
			}
		}
		if is.Shown > was.Shown || !shown {
			o.noteMoves(at, me, seat, was, is)
		}
		if was.Life != is.Life || !shown || !is.Alive() {
			continue
		}
		if cut := is.Cuts > was.Cuts; cut || !usual.allows(was, is) {
			s.noteCorrection(seat, cut)
		}
	}
	o.inView = inView
}

func (s *seat) noteCorrection(of game.Seat, cut bool) {
	if cut {
		s.Warps++
	}
	if cut || s.slid[of] == 0 || s.slid[of] != s.frames-1 {
		s.Corrections++
	}
	s.slid[of] = s.frames
}

func (o *observer) noteShown(me, seat game.Seat, shown bool) {
	o.seats[seat].shownOn[me], o.seats[me].shows[seat] = shown, shown
}

func (o *observer) keepFrame(me game.Seat, view *game.View) {
	kept, players := &o.seats[me].view, len(o.seats)
	if len(o.inView) == players {
		copy(kept.Bodies[:players], view.Bodies)
	} else {
		for _, seat := range o.inView {
			kept.Bodies[seat] = view.Bodies[seat]
		}
	}
	if o.physics.Reach > 0 && players < len(view.Bodies) {
		copy(kept.Bodies[players:], view.Bodies[players:])
	}
	kept.Time, kept.Lost = view.Time, view.Lost
	kept.Attacks = append(kept.Attacks[:0], view.Attacks...)
}

func (o *observer) noteStall(at time.Duration, me game.Seat, view *game.View) {
	s := &o.seats[me]
	moved := view.Time != s.view.Time
	if moved && at-s.movedAt <= s.step && s.charged == 0 && view.WaitingFor == (game.SeatSet{}) {
		s.movedAt, s.blamed = at, game.SeatSet{}
		return
	}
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
