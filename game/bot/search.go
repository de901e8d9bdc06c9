package bot

import (
	"slices"
	"time"

	"github.com/synclab-dev/synclab/game"
)

// Untold reports whether interest management keeps some body off a screen.
func Untold(view *game.View) bool {
	return slices.ContainsFunc(view.Bodies, func(b game.DrawnBody) bool { return b.Life == game.Unseen })
}

// Search leads a bot that sees nobody from one place to another. The zero value is ready.
type Search struct {
	goal  game.Point
	until time.Duration
}

// Goal returns where to head for. It draws a new place nearby every two seconds.
func (s *Search) Goal(now time.Duration, from game.Point, arena *game.Arena, dice Dice) game.Point {
	const furthest = 1000 * game.Unit
	if now >= s.until {
		within := func(at, low, high game.Length) game.Length {
			low, high = max(low, at-furthest), min(high, at+furthest)
			return low + game.Length(dice.Int64N(int64(max(high-low, 1))))
		}
		goal := game.Point{X: within(from.X, arena.Low.X, arena.High.X), Y: within(from.Y, arena.Low.Y, arena.High.Y)}
		s.goal, s.until = arena.Reachable(from, goal), now+2*time.Second
	}
	return s.goal
}
