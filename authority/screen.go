package authority

import (
	"math"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/netcode/clock"
	"github.com/synclab-dev/synclab/netcode/smooth"
)

// maxExtrapolation is how far past the newest snapshot a starved screen guesses.
const maxExtrapolation = 250 * time.Millisecond

// screen is a client's memory of its last frame.
type screen struct {
	follower clock.Follower
	blends   *smooth.Screen
	drawn    game.Time
	// The frame was drawn across the gap between these ticks. A snapshot from inside it makes it stale.
	gapFrom, gapTo game.Tick
	stale          bool
}

func newScreen(config netcode.Config) screen { return screen{blends: smooth.NewScreen(config)} }

func (s *screen) learn(tick game.Tick) { s.stale = s.stale || tick > s.gapFrom && tick < s.gapTo }

// Drawn returns the game time of the last frame.
func (c *Client) Drawn() game.Time { return c.drawn }

// target is the time of the newest snapshot that should have come, less the interpolation delay.
func (c *Client) target(now netcode.Local) game.Time {
	return c.Present(now).Add(-c.Clock.Ping/2 - c.delay(c.Clock.Jitter))
}

// Slowing reports whether the server has lately lost time, so that gentle steering would lag behind it.
func (c *Client) Slowing(now netcode.Local) bool {
	return c.latest.slip > 0 && now.Sub(c.slippedAt) < clock.Jump
}

// View implements netcode.Client.
func (c *Client) View(now netcode.Local, view *game.View) {
	if !c.Ready() {
		view.Clear()
		return
	}
	if c.stale {
		c.draw(view)
		c.blends.Revise(now, view)
	}
	newest := c.rate.TimeOf(c.latest.tick)
	course := clock.Course{Target: c.target(now), Limit: newest.Add(maxExtrapolation), Brake: c.Slowing(now) || c.drawn > newest}
	switch {
	case !c.interpolates:
		c.drawn = newest
	case c.Clock.Snap:
		c.drawn = min(course.Target, course.Limit)
	default:
		c.drawn = c.follower.At(now, course)
	}
	c.draw(view)
	c.blends.Apply(now, view)
	view.Lost = c.lost
	gauges := &view.Gauges
	gauges.HubClock, gauges.Ping, gauges.Delay, gauges.Starved = game.Time(c.Clock.Hub(now)), c.Clock.Ping, c.delay(c.Clock.Jitter), c.drawn > newest
}

func (c *Client) draw(view *game.View) {
	older, newer := c.History.Around(c.drawn)
	c.Simulator.Draw(older, newer, c.drawn, view)
	c.gapFrom, c.gapTo, c.stale = older.Tick, newer.Tick, false
	if c.drawn > c.rate.TimeOf(newer.Tick) {
		c.gapTo = math.MaxInt64
	}
}
