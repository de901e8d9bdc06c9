// Package smooth hides a screen's mistakes: a body that turns out to be elsewhere
// glides there, or warps if that is too far. None of it enters the simulation.
package smooth

import (
	"slices"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/netcode"
)

// The settings of every model whose screens can be wrong.
var (
	Smoothing = game.Setting{
		Name: "smoothing", PerPlayer: true, Help: "time over which a wrong position is blended away",
		Default: game.Value{Time: 100 * time.Millisecond}, Max: game.Value{Time: 5 * time.Second},
		Search: []string{"0", "50ms", "100ms", "200ms"},
	}
	WarpDistance = game.Setting{
		Name: "warp_distance", PerPlayer: true, Help: "an error larger than this is warped instead of blended", Kind: game.LengthSetting,
		Default: game.Value{Length: 100 * game.Unit}, Max: game.Value{Length: game.MaxLength},
	}
)

// Blend is the error that one body is still drawn with.
type Blend struct {
	over time.Duration
	warp game.Length

	// The error was err at since, and is gone at until.
	err          game.Point
	since, until netcode.Local
	life, cuts   int
}

// NewBlend returns a blend with no error.
func NewBlend(settings game.Values) Blend {
	return Blend{over: settings.Get(Smoothing).Time, warp: settings.Get(WarpDistance).Length}
}

// Correct notes that a body thought to be at one place is really at another.
func (b *Blend) Correct(now netcode.Local, thought, really game.Point) {
	if thought == really {
		return
	}
	b.err, b.since, b.until = b.left(now).Add(thought.Sub(really)), now, now.Add(b.over)
	if b.err.Len() > b.warp {
		b.err = game.Point{}
		b.cuts++
	}
}

func (b *Blend) left(now netcode.Local) game.Point {
	if b.err == (game.Point{}) {
		return b.err
	}
	return b.err.Lerp(game.Point{}, int64(now-b.since), int64(b.until-b.since))
}

// Apply moves a drawn body by what is left of the error. A new life starts with none.
func (b *Blend) Apply(now netcode.Local, body *game.DrawnBody) {
	if body.Life != b.life {
		b.err, b.life = game.Point{}, body.Life
	}
	if body.Cuts = b.cuts; now < b.until {
		body.Pos = body.Pos.Add(b.left(now))
	}
}

// Screen blends every body of a view.
type Screen struct {
	blends []Blend
	// exact has the bodies that were present in the last frame, before blending.
	exact []exactBody
}

type exactBody struct {
	seat, life int
	pos        game.Point
}

// NewScreen returns a screen with no errors.
func NewScreen(config netcode.Config) *Screen {
	bodies := config.Setup.Bodies()
	return &Screen{blends: slices.Repeat([]Blend{NewBlend(config.Settings)}, bodies), exact: make([]exactBody, 0, bodies)}
}

// Revise takes the last frame as it would be drawn with what is known now.
func (s *Screen) Revise(now netcode.Local, redrawn *game.View) {
	for i := range s.exact {
		was := &s.exact[i]
		if is := &redrawn.Bodies[was.seat]; is.Present && was.life == is.Life && was.pos != is.Pos {
			s.blends[was.seat].Correct(now, was.pos, is.Pos)
		}
	}
}

// Apply blends the bodies that are present in a frame.
func (s *Screen) Apply(now netcode.Local, view *game.View) {
	bodies, present := view.Bodies, 0
	blends, exact := s.blends[:len(bodies)], s.exact[:len(bodies)]
	for i := range bodies {
		body := &bodies[i]
		if !body.Present {
			continue
		}
		kept, blend := &exact[present], &blends[i]
		kept.seat, kept.life, kept.pos = i, body.Life, body.Pos
		present++
		if body.Cuts = blend.cuts; body.Life != blend.life || now < blend.until {
			blend.Apply(now, body)
		}
	}
	s.exact = s.exact[:present]
}
