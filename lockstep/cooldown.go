package lockstep

import (
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/netcode"
)

// cooldown follows a peer's own cooldown, so that an attack pressed on time is not refused
// because the input delay has shrunk since the one before.
type cooldown struct {
	game          *game.Game
	length, grace time.Duration
	// The last attack was pressed at pressedAt, and allows the next at ends.
	pressedAt netcode.Local
	ends      game.Time
}

// newCooldown forgives an attack that was pressed on time but runs early: by a tick for
// where in its tick the press fell, and by another if the input delay has shrunk.
func newCooldown(s *game.Simulator) cooldown {
	return cooldown{game: s.Game, length: s.Physics.Cooldown, grace: min(s.Physics.Cooldown/2, s.Rate.Span(2))}
}

// admits reports whether a press may have the tick that starts then, or should wait for a later one.
func (c *cooldown) admits(now netcode.Local, pressed press, start game.Time) bool {
	// A longer wait comes of a stall, and would hold up every press behind this one.
	const longestWait = 100 * time.Millisecond
	if !c.game.IsAttack(pressed.Action) {
		return true
	}
	if wait := c.ends.Sub(start) - c.grace; wait > 0 {
		return now.Sub(pressed.at)+wait > longestWait || pressed.at.Sub(c.pressedAt) < c.length-game.CooldownSlack
	}
	c.pressedAt, c.ends = pressed.at, max(c.ends, start).Add(c.length)
	return true
}
