package spear

import (
	"time"

	"github.com/synclab-dev/synclab/game/bot"

	"github.com/synclab-dev/synclab/game"
)

// duellist strafes round the nearest opponent, throws at it and dodges.
type duellist struct {
	traits  traits
	rules   rules
	arena   *game.Arena
	seat    game.Seat
	players int

	dice      bot.Dice
	reactions bot.Reactions
	memory    memory
	echo      echo

	// life is the one that the plans below were made in.
	life int
	// target is the opponent it is fighting, or game.Nobody, and focus is where it last saw one.
	target  game.Seat
	focus   game.Point
	inSight bool
	throwAt time.Duration

	// side is the way it circles, 1 or -1, until legEnds. It clicks a new goal at steerAt.
	side             int64
	legEnds, steerAt time.Duration
	threats          []threat
	// It stays in cover until hiddenUntil.
	hiddenUntil time.Duration
}

func newDuellist(c game.BotConfig) game.Bot {
	s := c.Setup
	d := &duellist{
		traits: readTraits(c.Traits), rules: readRules(s.Rules), arena: s.Arena, seat: c.Seat, players: len(s.Players),
		dice: bot.NewDice(s.Seed, c.Seat), life: -1, target: game.Nobody, focus: s.Arena.Low.Lerp(s.Arena.High, 1, 2),
		threats: make([]threat, 0, 4*len(s.Players)),
	}
	if t, reach := &d.traits, d.rules.SpearRange; t.Far > reach {
		// It would otherwise keep a distance from which it can never hit.
		t.Near, t.Far = t.Near*reach/t.Far, reach
	}
	d.reactions = bot.NewReactions(c.Traits, d.dice)
	d.side = d.dice.Sign()
	d.memory = newMemory(d.players, int(c.FrameRate.Ticks(d.reactions.Slowest()))+2)
	return d
}

func (d *duellist) Frame(now time.Duration, view *game.View, presses []game.Command) []game.Command {
	me := &view.Bodies[d.seat]
	d.memory.record(now, view)
	d.echo.saw(now, me.Shown)
	if now < 0 || !me.Alive() {
		return presses
	}
	if me.Life != d.life {
		d.life, d.target, d.legEnds, d.hiddenUntil = me.Life, game.Nobody, now, now
	}
	d.watchTarget(now, view)

	goal, moves := d.dodge(now, view)
	if !moves && d.traits.Strafe && now >= d.hiddenUntil {
		goal, moves = d.walk(now, me.Pos)
	}
	if moves {
		// Clicking again half-way keeps it walking even when its commands act late.
		d.steerAt = now + max(d.rules.Speed.TimeFor(min(goal.Sub(me.Pos).Len(), d.traits.Stride)/2), quickestClicks)
		presses = append(presses, game.Command{Action: Move, Target: goal})
		d.echo.pressed(now)
	}
	if aim, throws := d.throw(now, me.Pos); throws {
		presses = append(presses, game.Command{Action: Throw, Target: aim})
		d.echo.pressed(now)
		if spot, hides := d.hide(now, me.Pos); hides {
			presses = append(presses, game.Command{Action: Move, Target: spot})
			d.echo.pressed(now)
		}
	}
	return presses
}

func (d *duellist) Scripted(now time.Duration, _ game.Command) { d.echo.pressed(now) }

// watchTarget keeps to an opponent in sight until the leg ends, so that two at
// much the same distance don't make it dither.
func (d *duellist) watchTarget(now time.Duration, view *game.View) {
	from, before := view.Bodies[d.seat].Pos, d.target
	if before == game.Nobody || !d.inSight || !view.Bodies[before].Alive() || now >= d.legEnds {
		d.target = d.nearestOpponent(view)
	}
	if d.target == game.Nobody {
		d.inSight = false
		return
	}
	d.focus = view.Bodies[d.target].Pos
	inSight := d.arena.InSight(from, d.focus)
	if inSight && (!d.inSight || d.target != before) {
		d.throwAt = max(d.throwAt, now+d.reactions.Next())
	}
	d.inSight = inSight
}

// nearestOpponent prefers those in sight, and draws lots between equals.
func (d *duellist) nearestOpponent(view *game.View) game.Seat {
	from := view.Bodies[d.seat].Pos
	nearest, least, equals := game.Nobody, game.Length(0), 0
	for seat := range game.Seat(d.players) {
		body := &view.Bodies[seat]
		if seat == d.seat || !body.Alive() {
			continue
		}
		distance := body.Pos.Sub(from).Len()
		if nearest != game.Nobody && distance > least {
			continue
		}
		if !d.arena.InSight(from, body.Pos) {
			distance += game.MaxLength
		}
		switch {
		case nearest == game.Nobody || distance < least:
			nearest, least, equals = seat, distance, 1
		case distance == least:
			if equals++; d.dice.IntN(equals) == 0 {
				nearest = seat
			}
		}
	}
	return nearest
}

// throw paces itself by its own presses. Waiting for its screen to show the
// cooldown would make a slow link throw less often.
func (d *duellist) throw(now time.Duration, from game.Point) (aim game.Point, throws bool) {
	if now < d.throwAt || !d.inSight || d.focus.Sub(from).Len() > d.rules.SpearRange+d.rules.Reach() {
		return aim, false
	}
	d.throwAt = now + max(d.rules.Cooldown+d.dice.UpTo(d.traits.Hesitation), quickestClicks)
	aim = d.intercept(from, d.memory.velocity(d.target, now-d.reactions.Next()))
	slip := d.dice.Slip(d.traits.AimError)
	return from.Add(bot.Rotate(aim.Sub(from), slip)), true
}

// intercept returns where a spear would meet the target if it kept that velocity.
func (d *duellist) intercept(from, velocity game.Point) game.Point {
	aim := d.focus
	for range 4 {
		ahead := d.rules.SpearSpeed.TimeFor(aim.Sub(from).Len())
		if d.traits.LeadLatency {
			ahead += d.echo.delay
		}
		aim = d.focus.Add(travel(velocity, ahead)).Clamp(d.arena.Low, d.arena.High)
	}
	return aim
}

// travel returns how far a velocity carries in d. It looks no more than five
// seconds ahead, which keeps lengths within what the geometry can square.
func travel(velocity game.Point, d time.Duration) game.Point {
	return velocity.Scale(min(d, 5*time.Second).Microseconds(), time.Second.Microseconds())
}
