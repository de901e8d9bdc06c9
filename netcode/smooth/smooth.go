// Package smooth hides a screen's mistakes: a body that turns out to be elsewhere
// glides there, or warps if that is too far. None of it enters the simulation.
package smooth

import (
	"time"

	"github.com/synclab-dev/synclab/internal/sim"
	"github.com/synclab-dev/synclab/netcode"
)

// The settings of every model whose screens can be wrong.
var (
	Smoothing = netcode.Setting{
		Name: "smoothing", Help: "time over which a wrong position is blended away",
		Default: netcode.Value{Time: 100 * time.Millisecond}, Max: netcode.Value{Time: 5 * time.Second},
		Search: []string{"0", "50ms", "100ms", "200ms"},
	}
	WarpDistance = netcode.Setting{
		Name: "warp_distance", Help: "an error larger than this is warped instead of blended", Kind: netcode.LengthSetting,
		Default: netcode.Value{Length: 100 * sim.Unit}, Max: netcode.Value{Length: sim.MaxLength},
	}
)

// Blend is the error that one body is still drawn with.
type Blend struct {
	over time.Duration
	warp sim.Length

	err        sim.Point
	since      netcode.Local
	life, cuts int
}

// NewBlend returns a blend with no error.
func NewBlend(settings netcode.Values) Blend {
	return Blend{over: settings.Get(Smoothing).Time, warp: settings.Get(WarpDistance).Length}
}

// Correct notes that a body thought to be at one place is really at another.
func (b *Blend) Correct(now netcode.Local, thought, really sim.Point) {
	if thought == really {
		return
	}
	b.err, b.since = b.left(now).Add(thought.Sub(really)), now
	if b.err.Len() > b.warp {
		b.err = sim.Point{}
		b.cuts++
	}
}

func (b *Blend) left(now netcode.Local) sim.Point {
	if b.err == (sim.Point{}) {
		return b.err
	}
	return b.err.Lerp(sim.Point{}, int64(now-b.since), b.over.Microseconds())
}

// Apply moves a drawn body by what is left of the error. A new life starts with none.
func (b *Blend) Apply(now netcode.Local, body *netcode.DrawnBody) {
	if body.Life != b.life {
		b.err, b.life = sim.Point{}, body.Life
	}
	body.Pos, body.Cuts = body.Pos.Add(b.left(now)), b.cuts
}

// Screen blends every body of a view.
type Screen struct {
	blends []Blend
	// exact is the last frame before blending.
	exact []netcode.DrawnBody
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
func (s *Screen) Revise(now netcode.Local, redrawn *netcode.View) {
	for i := range s.exact {
		if was, is := &s.exact[i], &redrawn.Bodies[i]; was.Life == is.Life {
			s.blends[i].Correct(now, was.Pos, is.Pos)
		}
	}
}

// Apply blends a frame.
func (s *Screen) Apply(now netcode.Local, view *netcode.View) {
	s.exact = append(s.exact[:0], view.Bodies...)
	for i := range view.Bodies {
		s.blends[i].Apply(now, &view.Bodies[i])
	}
}
