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

	err        game.Point
	since      netcode.Local
	life, cuts int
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
	b.err, b.since = b.left(now).Add(thought.Sub(really)), now
	if b.err.Len() > b.warp {
		b.err = game.Point{}
		b.cuts++
	}
}

func (b *Blend) left(now netcode.Local) game.Point {
	if b.err == (game.Point{}) {
		return b.err
	}
	return b.err.Lerp(game.Point{}, int64(now-b.since), b.over.Microseconds())
}

// Apply moves a drawn body by what is left of the error. A new life starts with none.
func (b *Blend) Apply(now netcode.Local, body *game.DrawnBody) {
	if body.Life != b.life {
		b.err, b.life = game.Point{}, body.Life
	}
	if body.Cuts = b.cuts; now.Sub(b.since) < b.over {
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
	return &Screen{blends: slices.Repeat([]Blend{NewBlend(config.Settings)}, config.Setup.Bodies())}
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
	s.exact = s.exact[:0]
	for i := range view.Bodies {
		if body := &view.Bodies[i]; body.Present {
			s.exact = append(s.exact, exactBody{i, body.Life, body.Pos})
			s.blends[i].Apply(now, body)
		}
	}
}
