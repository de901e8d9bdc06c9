package scene

import (
	"math"
	"slices"
	"time"

	"github.com/synclab-dev/synclab/clients/internal/display"
	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/recording"
)

func newCamera(tapes []*recording.Tape, length time.Duration) camera {
	roster := &tapes[0].Roster
	whole, radius := arenaBox(roster.Arena), drawnRadius(roster).Units()
	switch {
	case roster.Game.Paint != nil:
		return stillCamera(whole, length)
	case shownWhole(roster):
		return stillCamera(whole.Grow(radius), length)
	}
	bodies, attacks := slices.Repeat([]box{display.Nowhere}, int(length/keyframeInterval+1)), display.Nowhere
	for _, tape := range tapes {
		for i, chunk := range tape.Chunks {
			keyframe := &bodies[time.Duration(i)*recording.ChunkLength/keyframeInterval]
			*keyframe, attacks = keyframe.Union(extentBox(chunk.Bodies).Grow(radius)), attacks.Union(extentBox(chunk.Attacks))
		}
	}

	const reach = 3
	var c camera
	for i := range len(bodies) + 1 {
		keyframe := display.Nowhere
		for _, part := range bodies[max(i-reach, 0):min(i+reach, len(bodies))] {
			keyframe = keyframe.Union(part)
		}
		if keyframe == display.Nowhere || roster.Arena.Columns > 0 && max(roster.Arena.Columns, roster.Arena.Rows) <= wholeMapTiles {
			keyframe = keyframe.Union(whole)
		}
		c.keyframes = append(c.keyframes, keyframe.Union(box{Low: keyframe.Centre(), High: keyframe.Centre()}.Grow(game.TileSize.Units())))
	}
	// A map is framed by its walls, and what leaves it matters no more.
	if roster.Arena.Columns == 0 {
		c.widenFor(attacks, radius)
	}
	return c
}

// shownWhole reports whether the camera never moves. A game that chose its field's size is likely to play off its edges.
func shownWhole(setup *game.Setup) bool {
	size := setup.Game.Size
	return setup.Game.Paint != nil || size != game.Point{} && setup.Arena.Columns == 0 && max(size.X, size.Y) <= widest*game.Unit
}

func stillCamera(framing box, length time.Duration) camera {
	return camera{slices.Repeat([]box{framing}, int(length/keyframeInterval+2))}
}

// widenFor takes in every attack's whole flight, unless that would leave the players small.
func (c camera) widenFor(attacks box, radius float64) {
	const mostRadii = 12
	if slices.ContainsFunc(c.keyframes, func(keyframe box) bool {
		size := keyframe.Union(attacks).Size()
		return max(size.X, size.Y) > mostRadii*radius
	}) {
		return
	}
	for i, keyframe := range c.keyframes {
		c.keyframes[i] = keyframe.Union(attacks)
	}
}

func extentBox(e recording.Extent) box {
	if !e.Used {
		return display.Nowhere
	}
	low, high := units(e.Low), units(e.High)
	return box{Low: low, High: low}.Union(box{Low: high, High: high})
}

func arenaBox(arena *game.Arena) box { return box{Low: units(arena.Low), High: units(arena.High)} }

func (l viewport) show(p game.Point) vec { return l.origin.Plus(units(p).Times(l.scale)) }

func (l viewport) showBox(b box) box {
	return box{Low: l.origin.Plus(b.Low.Times(l.scale)), High: l.origin.Plus(b.High.Times(l.scale))}
}

// pointAt returns the place in the game that a pixel shows.
func (l viewport) pointAt(pixel vec) game.Point {
	limit := game.MaxLength.Units()
	place := box{}.Grow(limit).Nearest(pixel.Minus(l.origin).Times(1 / l.scale))
	// Whole units read better in a story, unless the arena is so small that they are far apart.
	const mostPixels = 4
	if l.scale > mostPixels {
		return game.Point{X: game.Length(place.X * float64(game.Unit)), Y: game.Length(place.Y * float64(game.Unit))}
	}
	return game.At(int(math.Round(place.X)), int(math.Round(place.Y)))
}

func units(p game.Point) vec { return xy(p.X.Units(), p.Y.Units()) }

// interest ranks a hit or a stall above a walk round a wall, that above an attack under
// way, and that above mere disagreement.
func (s paneState) interest(roster *game.Setup) float64 {
	var hit, stall, detour, flight, disagreement float64
	crowd := recording.Crowd(roster)
	if s.WaitingFor.Len() > 0 {
		stall = 3
	}
	for _, attack := range s.Attacks {
		// A crowd always has something going on, so there only a viewer's own strike counts.
		if crowd && attack.Attacker == s.viewer && attack.Victim != game.Nobody || !crowd && !attack.Landed {
			flight = 2
		}
	}
	for seat, body := range s.Bodies {
		if crowd && game.Seat(seat) != s.viewer {
			continue
		}
		if s.Ready && s.wounds[seat] != 0 {
			hit = 3
		}
		if seat < len(roster.Players) && body.Alive() && !roster.Arena.InSight(body.Pos, body.Goal) {
			// Half-way along, it is plain that the walk is under way.
			walked, left := body.Pos.Sub(roster.Players[seat].Start).Len().Units(), body.Goal.Sub(body.Pos).Len().Units()
			detour = 2 + min(walked, left)/(walked+left)
		}
		if seat < len(s.ghosts()) && body.Alive() && s.ghosts()[seat].Alive() {
			apart := body.Pos.Sub(s.ghosts()[seat].Pos).Len()
			disagreement = max(disagreement, apart.Units()/(apart+roster.Physics().Radius+game.Unit).Units())
		}
	}
	return hit + stall + detour + flight + disagreement
}
