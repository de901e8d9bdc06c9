package lockstep

import (
	"time"

	"github.com/synclab-dev/synclab/internal/sim"
	"github.com/synclab-dev/synclab/netcode"
)

// cooldown follows a peer's own cooldown, so that a throw pressed on time is not refused
// because the input delay has shrunk since the one before.
type cooldown struct {
	length, grace time.Duration
	// The last throw was pressed at pressedAt, and allows the next at ends.
	pressedAt netcode.Local
	ends      sim.Time
}

// admits reports whether a press may have the tick that starts then, or should wait for a later one.
func (c *cooldown) admits(pressed press, start sim.Time) bool {
	// A longer wait comes of a stall, and would hold up every press behind this one.
	const longestWait, clockSlack = 100 * time.Millisecond, 5 * time.Millisecond
	if pressed.Action != sim.Throw {
		return true
	}
	if wait := c.ends.Sub(start) - c.grace; wait > 0 {
		return wait > longestWait || pressed.at.Sub(c.pressedAt) < c.length-clockSlack
	}
	c.pressedAt, c.ends = pressed.at, max(c.ends, start).Add(c.length)
	return true
}
