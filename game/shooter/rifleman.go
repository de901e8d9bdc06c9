package shooter

import (
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/game/bot"
)

var (
	aimError = game.Setting{
		Name: "aim_error", Help: "deviation of each shot's aim", Kind: game.AngleSetting,
		Default: game.Value{Angle: 2 * game.Degree}, Max: game.Value{Angle: 30 * game.Degree},
	}
	tracking = game.NewTime("tracking", "how long its aim takes to follow a change of course", 100*ms, 0, time.Second)
	burst    = game.NewCount("burst", "shots between moves", 2, 1, 1000)
	patience = game.NewTime("patience", "mean time that it holds a corner", 600*ms, 0, time.Minute)
	strafe   = game.NewSwitch("strafe", "moves; if false it only aims and fires, and a script may move it", true)
	cover    = game.NewSwitch("cover", "steps behind a wall after a burst, if one is near", true)
)

func riflemanKind() game.BotKind {
	return game.BotKind{
		Name: "rifleman", Summary: "holds corners, peeks, stops to fire a burst, and takes cover",
		Traits: bot.ReactionTraits(aimError, tracking, burst, patience, strafe, cover), New: newRifleman,
	}
}

// plan is what a rifleman's feet are doing.
type plan int

const (
	holding plan = iota
	advancing
	// stopping is the counter-strafe before firing.
	stopping
	firing
	strafing
	hiding
	// hidden follows hiding, and is followed by peeking: the same way back.
	hidden
	peeking
)

const (
	// rethink is the time between looks at the route.
	rethink = 100 * ms
	// Without pauses, two bots would chase each other round a pillar for ever.
	rethinksToAPause = 10
	// A strafe lasts between these, and cover is near if the longer gets there.
	shortestStrafe, longestStrafe = 200 * ms, 600 * ms
	// leastTurn is the smallest change of aim worth a command, in degrees.
	leastTurn = 3
	// mostAims a second leave room for other commands in a server's flood limit.
	mostAims = 128
)

// rifleman times its presses by its own clock, as fingers do, so a screen that answers late does not make it overshoot a stop.
type rifleman struct {
	senses
	mover  mover
	router router
	rules  rules
	dice   bot.Dice
	search bot.Search

	aimError         game.Angle
	burst            int
	patience         time.Duration
	strafes, covers  bool
	aimGap, shotsGap time.Duration

	plan  plan
	until time.Duration
	// stick has been held since pushedAt, and sent is the one that the game has.
	stick, sent stick
	pushedAt    time.Duration
	lost        game.Seq
	// retreat is the way that it went into cover, for retreatFor.
	retreat    stick
	retreatFor time.Duration

	shotsLeft     int
	aim           int32
	aimAt, fireAt time.Duration
}

func newRifleman(c game.BotConfig) game.Bot {
	r := &rifleman{
		rules: readRules(c.Setup.Rules), dice: bot.NewDice(c.Setup.Seed, c.Seat), router: router{arena: c.Setup.Arena},
		aimError: c.Traits.Get(aimError).Angle, burst: c.Traits.Get(burst).Count, patience: c.Traits.Get(patience).Time,
		strafes: c.Traits.Get(strafe).On, covers: c.Traits.Get(cover).On, aimGap: min(c.Setup.Rate, mostAims).Span(1),
	}
	// Cooldowns run from tick to tick, so a press just after one could still be refused.
	r.mover, r.shotsGap = newMover(c.Setup, &r.rules), c.Setup.Rate.Span(c.Setup.Rate.Ticks(r.rules.Cooldown))
	delay := c.Traits.Get(tracking).Time
	r.senses = senses{
		arena: c.Setup.Arena, seat: c.Seat, reach: r.rules.Range, delay: delay, reactions: bot.NewReactions(c.Traits, r.dice),
		enemy: game.Nobody, trail: make([]glimpse, c.FrameRate.Ticks(delay)+1),
	}
	return r
}

func (r *rifleman) Frame(now time.Duration, view *game.View, presses []game.Command) []game.Command {
	me := &view.Bodies[r.seat]
	if now < 0 || !me.Present {
		r.sent = rest // The game lets go of an absent player's stick.
		return presses
	}
	if !me.Alive() {
		r.inSight = false
		r.begin(holding, rest, now, 0)
	} else if r.look(now, view); r.strafes {
		r.move(now, me)
	}
	if r.strafes && (r.stick != r.sent || view.Lost > r.lost) {
		presses, r.sent, r.lost = append(presses, game.Command{Action: Move, Choice: int(r.stick)}), r.stick, view.Lost
	}
	if !me.Alive() || r.enemy == game.Nobody {
		return presses
	}
	return r.shoot(now, me.Pos, presses)
}

func (r *rifleman) shoot(now time.Duration, from game.Point, presses []game.Command) []game.Command {
	target := r.tracked(now)
	aim := bearing(target.Sub(from))
	switch {
	case r.engaged(now) && now >= r.fireAt && (!r.strafes || r.plan == firing):
		target = from.Add(bot.Rotate(target.Sub(from), r.dice.Slip(r.aimError)))
		r.fireAt, r.aim = now+r.shotsGap, aim
		r.shotsLeft--
		return append(presses, game.Command{Action: Fire, Target: target})
	case now >= r.aimAt && abs(turnBetween(r.aim, aim)) >= leastTurn:
		r.aimAt, r.aim = now+r.aimGap, aim
		return append(presses, game.Command{Action: Aim, Target: target})
	}
	return presses
}

func (r *rifleman) begin(p plan, s stick, now, lasts time.Duration) {
	if r.plan, r.until = p, now+lasts; s != r.stick {
		r.stick, r.pushedAt = s, now
	}
}

func (r *rifleman) move(now time.Duration, me *game.DrawnBody) {
	engaged, due := r.engaged(now), now >= r.until
	evading := r.plan == strafing || r.plan == hiding
	switch {
	case r.enemy == game.Nobody && r.untold:
		if due {
			way := r.router.next(me.Pos, r.search.Goal(now, me.Pos, r.arena, r.dice)).Sub(me.Pos)
			r.begin(advancing, stickFor(way, game.TileSize/2-r.mover.margin), now, rethink)
		}
	case r.enemy == game.Nobody:
		r.begin(holding, rest, now, 0)
	case r.plan == firing:
		if r.shotsLeft <= 0 {
			r.evade(now, me.Pos)
		} else if !r.inSight {
			r.hold(holding, now)
		}
	case r.plan == stopping:
		if due {
			r.openFire(now)
		}
	case engaged && (due || !evading):
		if r.stick == rest {
			r.openFire(now)
		} else {
			r.begin(stopping, r.stick.opposite(), now, min(now-r.pushedAt, r.rules.Acceleration))
		}
	case !due:
	case r.plan == hiding:
		r.hold(hidden, now)
	case r.plan == hidden:
		r.begin(peeking, r.retreat.opposite(), now, r.retreatFor)
	case r.plan == advancing && !r.inSight && (r.atCorner(me.Pos, now) && r.dice.IntN(2) == 0 || r.dice.IntN(rethinksToAPause) == 0):
		r.hold(holding, now)
	default:
		way := r.router.next(me.Pos, r.tracked(now)).Sub(me.Pos)
		r.begin(advancing, stickFor(way, game.TileSize/2-r.mover.margin), now, rethink)
	}
}

func (r *rifleman) hold(p plan, now time.Duration) {
	r.begin(p, rest, now, r.dice.Exponential(r.patience))
}

func (r *rifleman) openFire(now time.Duration) {
	r.begin(firing, rest, now, 0)
	r.shotsLeft = r.burst
}

// reached returns where a stick leads in a time, at top speed.
func (r *rifleman) reached(from game.Point, s stick, lasts time.Duration) game.Point {
	m := motion{Pos: from}
	r.mover.slide(&m, r.mover.wishes[s].Scale(lasts.Microseconds(), int64(second)))
	return m.Pos
}

// atCorner reports whether going on would soon bring the enemy into sight.
func (r *rifleman) atCorner(from game.Point, now time.Duration) bool {
	return r.arena.InSight(r.reached(from, r.stick, r.rules.Friction+rethink), r.tracked(now))
}

// evade goes to the nearest cover, or else across the enemy's line of fire.
func (r *rifleman) evade(now time.Duration, from game.Point) {
	enemy := r.tracked(now)
	across := enemy.Sub(from).Across().Scale(r.dice.Sign(), 1)
	shoulder, first := across.Resize(r.rules.Radius), r.dice.IntN(len(pushes)-1)
	for lasts := shortestStrafe; r.covers && r.arena.Rows > 0 && lasts <= longestStrafe; lasts += shortestStrafe {
		for i := range len(pushes) - 1 {
			s := stick(1 + (first+i)%(len(pushes)-1))
			if spot := r.reached(from, s, lasts); !r.arena.InSight(enemy, spot.Add(shoulder)) && !r.arena.InSight(enemy, spot.Sub(shoulder)) {
				r.retreat, r.retreatFor = s, lasts+shortestStrafe
				r.begin(hiding, s, now, lasts)
				return
			}
		}
	}
	s := stickAlong(across)
	if r.reached(from, s, shortestStrafe).Sub(from).Len() < r.rules.Speed.Over(shortestStrafe)/2 {
		s = s.opposite()
	}
	r.begin(strafing, s, now, shortestStrafe+r.dice.UpTo(longestStrafe-shortestStrafe))
}
