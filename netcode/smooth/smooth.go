// Package smooth hides a screen's mistakes: a body that turns out to be elsewhere
// glides there, or warps if that is too far. None of it enters the simulation.
package smooth

import (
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
	body.Pos, body.Cuts = body.Pos.Add(b.left(now)), b.cuts
}

// Screen blends every body of a view.
type Screen struct {
	blends []Blend
	// exact is the last frame before blending.
	exact []game.DrawnBody
}

// NewScreen returns a screen with no errors.
func NewScreen(config netcode.Config) *Screen {
	s := &Screen{}
	for range config.Setup.Bodies() {
		s.blends = append(s.blends, NewBlend(config.Settings))
	}
	return s
}

// Revise takes the last frame as it would be drawn with what is known now.
func (s *Screen) Revise(now netcode.Local, redrawn *game.View) {
	for i := range s.exact {
		if was, is := &s.exact[i], &redrawn.Bodies[i]; was.Life == is.Life {
			s.blends[i].Correct(now, was.Pos, is.Pos)
		}
	}
}

// Apply blends a frame.
func (s *Screen) Apply(now netcode.Local, view *game.View) {
	s.exact = append(s.exact[:0], view.Bodies...)
	for i := range view.Bodies {
		s.blends[i].Apply(now, &view.Bodies[i])
	}
}
