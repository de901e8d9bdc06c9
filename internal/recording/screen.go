package recording

import (
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/measure"
)

// screen is the last frame that a recorder saw of a player's screen or of the confirmed world.
// What changed in the next becomes marks, by the rules of the metrics with those names.
type screen struct {
	Frame
	// viewer is game.Nobody for the confirmed world.
	viewer  game.Seat
	drawn   bool
	drawnAt time.Duration
	// sliding holds the players in the middle of a correction, so that it is marked once.
	sliding game.SeatSet
	track   trackWriter
}

func (t *Recorder) markHealth(at time.Duration, s *screen, view *game.View) {
	for seat := range game.Seat(len(view.Bodies)) {
		was, is := &s.Bodies[seat], &view.Bodies[seat]
		switch lost := was.HP - is.HP; {
		case was.Present != is.Present || lost < 0 && is.Life > was.Life:
			t.mark(Mark{At: at, Kind: Renewed, Screen: s.viewer, Seat: seat})
		case lost != 0 && is.Present:
			t.markWound(Mark{At: at, Kind: Hurt, Screen: s.viewer, Seat: seat, Damage: lost}, view)
		}
	}
}

func (t *Recorder) markStall(at time.Duration, s *screen) {
	if stall := t.tape.Stall(s.viewer, at-s.MovedAt); stall > 0 {
		t.mark(Mark{At: at, Kind: Stalled, Screen: s.viewer, Seat: s.viewer, Span: stall})
	}
}

func (t *Recorder) markCorrections(at time.Duration, s *screen, view *game.View) {
	// A steered clock may run a tenth fast, and a screen that catches up still shows walking.
	elapsed := min(max(view.Time.Sub(s.Time), at-s.drawnAt)*5/4, time.Minute)
	var sliding game.SeatSet
	for seat := range game.Seat(len(t.tape.Presences)) {
		was, is := &s.Bodies[seat], &view.Bodies[seat]
		cut := is.Cuts > was.Cuts
		if was.Life != is.Life || !was.Present || !is.Alive() || !cut && measure.Continuous(was, is, t.tape.Physics.Speed, elapsed) {
			continue
		}
		sliding = sliding.With(seat)
		if cut {
			t.mark(Mark{At: at, Kind: Warped, Screen: s.viewer, Seat: seat, Place: was.Pos})
		} else if !s.sliding.Has(seat) {
			t.mark(Mark{At: at, Kind: Corrected, Screen: s.viewer, Seat: seat, Place: was.Pos})
		}
	}
	s.sliding = sliding
}
