package rollback

import (
	"math"

	"github.com/synclab-dev/synclab/authority"
	"github.com/synclab-dev/synclab/internal/sim"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/netcode/clock"
	"github.com/synclab-dev/synclab/netcode/smooth"
)

// client draws the snapshots as any server model does, and its own predictions over them.
type client struct {
	*authority.Client
	leads bool
	// own is the time at which it draws its own player.
	own   clock.Follower
	blend smooth.Blend

	// While predicting, the player is alive on this screen, in that life, and on that walk.
	predicting bool
	life       int
	walk       sim.Walk
	pressed    sim.Seq
	// replayed is the snapshot that the walk was last rebuilt from.
	replayed sim.Tick
	spears   predictedProjectiles

	replays, replayedTicks sim.Tick
}

func newClient(config netcode.Config, seat sim.Seat) netcode.Client {
	return &client{
		Client: authority.NewClient(config, seat), leads: config.Settings.Get(moves).Choice == lead,
		blend: smooth.NewBlend(config.Settings),
	}
}

// ownTime is the server's present, or under lead the time at which a command sent now will run.
func (c *client) ownTime(now netcode.Local) sim.Time {
	course := clock.Course{Target: c.Present(now), Limit: math.MaxInt64, Brake: c.Slowing(now)}
	if c.leads {
		course.Target = course.Target.Add(leadFor(c.Clock.Ping, c.Clock.Jitter, c.Game.Rate.Span(1)))
	}
	if !c.Ready() || c.Clock.Snap {
		return course.Target
	}
	at := c.own.At(now, course)
	if at.Sub(course.Target) > clock.Jump {
		// The server has stood still. Holding would freeze the player, so it is put back.
		c.own = clock.Follower{}
		if c.predicting {
			c.blend.Correct(now, c.Game.Follow(&c.walk, at), c.Game.Follow(&c.walk, course.Target))
		}
		at = c.own.At(now, course)
	}
	return at
}

func (c *client) Command(now netcode.Local, command sim.Command, out netcode.Output) {
	at := c.ownTime(now)
	c.Submit(now, command, at, out)
	c.pressed = command.Seq
	switch {
	case !c.predicting:
	case command.Action == sim.Throw:
		c.spears.throw(c.Client, now, command, c.Game.Follow(&c.walk, at), at)
	default:
		c.Game.Steer(&c.walk, command, at)
	}
}

func (c *client) View(now netcode.Local, view *netcode.View) {
	if c.Client.View(now, view); !view.Ready {
		return
	}
	c.spears.draw(c.Client, now, view)

	// Damage is never predicted, so the player lives and dies with the rest of the picture.
	me, at := &view.Bodies[c.Seat], c.ownTime(now)
	continues := c.predicting && me.Life == c.life
	newest := c.History.Latest
	if newest.Bodies[c.Seat].Life == me.Life && (!continues || newest.Tick != c.replayed) && me.Alive() {
		thought := c.Game.Follow(&c.walk, at)
		view.Gauges.RollbackDepth = c.replay(at)
		if continues {
			c.blend.Correct(now, thought, c.Game.Follow(&c.walk, at))
		}
		continues, c.life = true, me.Life
	}
	if c.predicting = continues; c.predicting {
		me.Pos = c.Game.Follow(&c.walk, at)
		me.Velocity, me.Goal, me.Shown = c.Game.Velocity(&c.walk, me.Pos), c.walk.Goal, c.pressed
	}
	c.blend.Apply(now, me)
}

// replay rolls the player back to the newest snapshot, and repeats the moves that it lacks.
// The depth runs from the first of those through the present tick. With none, nothing is replayed.
func (c *client) replay(at sim.Time) (depth sim.Tick) {
	newest := c.History.Latest
	c.walk, c.replayed = newest.Bodies[c.Seat].Walk, newest.Tick
	for _, cmd := range c.Pending() {
		if cmd.Action != sim.Throw {
			c.Game.Steer(&c.walk, cmd.Command, min(cmd.Pressed, at))
			depth = max(depth, c.Game.Rate.TickAt(at)-c.Game.Rate.TickAt(c.walk.Since)+1)
		}
	}
	if depth > 0 {
		c.replays++
		c.replayedTicks += depth
	}
	return depth
}

func (c *client) Counters(report func(sim.Seat, string, float64)) {
	report(c.Seat, rollbackDepth, float64(c.replayedTicks)/float64(max(c.replays, 1)))
}
