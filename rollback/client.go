package rollback

import (
	"math"

	"github.com/synclab-dev/synclab/authority"
	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/netcode/clock"
	"github.com/synclab-dev/synclab/netcode/smooth"
)

// client draws the snapshots as any server model does, and its own predictions over them.
type client struct {
	*authority.Client
	leads, predicts, reconciles, subtick bool
	inputBuffer                          game.Value
	// Without subtick, waiting holds the presses until the own time reaches sampleAt.
	waiting  []game.Command
	sampleAt game.Time
	// own is the time at which it draws its own player.
	own   clock.Follower
	blend smooth.Blend

	// While predicting, the player is alive on this screen, in that life.
	predictor  game.Predictor
	predicting bool
	life       int
	pressed    game.Seq
	// replayed is the snapshot that the prediction was last rebuilt from.
	replayed game.Tick
	pending  []game.TimedCommand
	scratch  game.DrawnBody

	depths netcode.Depths
}

func newClient(config netcode.Config, seat game.Seat) netcode.Client {
	c := &client{Client: authority.NewClient(config, seat), blend: smooth.NewBlend(config.Settings)}
	c.leads, c.predictor = leads(config, c.Simulator.Rewinds()), c.Simulator.NewPredictor(seat)
	settings := config.Settings
	c.predicts, c.reconciles, c.subtick, c.inputBuffer = settings.Get(predict).On, settings.Get(reconcile).On, settings.Get(subtick).On, settings.Get(inputBuffer)
	if defers(judgeOf(config)) {
		return newWitness(c, config)
	}
	return c
}

// ownTime is the server's present, or under lead the time at which a command sent now will run.
func (c *client) ownTime(now netcode.Local) game.Time {
	course := clock.Course{Target: c.Present(now), Limit: math.MaxInt64, Brake: c.Slowing(now)}
	if c.leads {
		course.Target = course.Target.Add(leadFor(c.inputBuffer, c.Clock.Ping, c.Clock.Jitter, c.Simulator.Rate.Span(1)+c.Batching()))
	}
	if !c.Ready() || c.Clock.Snap {
		return course.Target
	}
	at := c.own.At(now, course)
	if at.Sub(course.Target) > clock.Jump {
		// The server has stood still. Holding would freeze the player, so it is put back.
		c.own = clock.Follower{}
		if c.predicting {
			c.blend.Correct(now, c.predictedPos(at), c.predictedPos(course.Target))
		}
		at = c.own.At(now, course)
	}
	return at
}

func (c *client) predictedPos(at game.Time) game.Point {
	c.predictor.DrawBody(at, &c.scratch)
	return c.scratch.Pos
}

func (c *client) instant(now netcode.Local, own game.Time) game.Instant {
	return game.Instant{Own: own, Seen: c.Drawn(), Steady: game.Time(now)}
}

func (c *client) Command(now netcode.Local, command game.Command, out netcode.Output) {
	if c.subtick {
		c.press(now, command, out)
		return
	}
	if rate := c.Simulator.Rate; len(c.waiting) == 0 {
		c.sampleAt = rate.TimeOf(rate.TickAt(c.ownTime(now))) + 1
	}
	c.waiting, c.Pressed = append(c.waiting, command), command.Seq
}

func (c *client) Advance(now netcode.Local, out netcode.Output) netcode.Local {
	next := c.Client.Advance(now, out)
	if len(c.waiting) == 0 {
		return next
	}
	// A wait of over a tick means that the clock was set back.
	if wait := c.sampleAt.Sub(c.ownTime(now)); wait > 0 && wait <= c.Simulator.Rate.Span(2) {
		return min(next, now.Add(wait))
	}
	for _, command := range c.waiting {
		if command.Seq > c.Settled() {
			c.press(now, command, out)
		}
	}
	c.waiting = c.waiting[:0]
	return next
}

func (c *client) press(now netcode.Local, command game.Command, out netcode.Output) {
	at := c.ownTime(now)
	c.Submit(now, command, at, out)
	if c.pressed = command.Seq; c.predicting {
		c.predictor.Press(command, c.instant(now, at))
	}
}

func (c *client) View(now netcode.Local, view *game.View) {
	if c.Client.View(now, view); !view.Ready || !c.predicts {
		return
	}
	// Damage is never predicted, so the player lives and dies with the rest of the picture.
	me := &view.Bodies[c.Seat]
	c.scratch = *me
	at, newest := c.ownTime(now), c.History.Latest
	continues := c.predicting && me.Life == c.life
	// A fighter who is knocked out is still in the same life, and so is still predicted.
	if (me.Alive() && !continues || continues && newest.Tick != c.replayed) && c.predictor.Life(newest) == me.Life {
		if continues {
			thought := c.predictedPos(at)
			view.Gauges.RollbackDepth = c.reconcile(at)
			c.blend.Correct(now, thought, c.predictedPos(at))
		} else {
			view.Gauges.RollbackDepth = c.reconcile(at)
		}
		continues, c.life = true, me.Life
	}
	if c.predicting = continues; c.predicting {
		me.Shown = c.pressed
		c.predictor.DrawBody(at, me)
	}
	c.predictor.DrawAttacks(c.instant(now, at), newest, c.Settled(), view)
	c.blend.Apply(now, me)
}

// reconcile rolls the player back to the newest snapshot, and replays the commands that it lacks.
func (c *client) reconcile(at game.Time) (depth game.Tick) {
	c.replayed, c.pending = c.History.Latest.Tick, c.pending[:0]
	for _, command := range c.Pending() {
		if c.reconciles {
			c.pending = append(c.pending, game.TimedCommand{Command: command.Command, At: command.Pressed})
		}
	}
	if depth = c.predictor.Replay(c.History.Latest, c.pending, at); depth > 0 {
		c.depths.Add(depth)
	}
	return depth
}

func (c *client) Counters(report func(game.Seat, string, float64)) {
	replays, ticks := c.depths.Totals()
	report(c.Seat, rollbackDepth, float64(ticks)/float64(max(replays, 1)))
}

func (c *client) RollbackDepths() netcode.Depths { return c.depths }
