package bot

import (
	"time"

	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/internal/sim"
	"github.com/synclab-dev/synclab/netcode"
)

// slowestReaction cuts the lognormal's tail, and so bounds what a bot remembers.
const slowestReaction = 5 * time.Second

// duellist strafes round the nearest opponent, throws at it and dodges.
type duellist struct {
	script // Empty, unless it walks by a script.

	traits  scenario.Bot
	rules   sim.Rules
	arena   *sim.Arena
	seat    sim.Seat
	players int

	dice      dice
	reactions lognormal
	// slowness is added to every reaction of this match.
	slowness time.Duration
	memory   memory
	echo     echo

	// life is the one that the plans below were made in.
	life int
	// target is the opponent it is fighting, or sim.Nobody, and focus is where it last saw one.
	target  sim.Seat
	focus   sim.Point
	inSight bool
	throwAt time.Duration

	// side is the way it circles, 1 or -1, until legEnds. It clicks a new goal at steerAt.
	side             int64
	legEnds, steerAt time.Duration
	threats          []threat
	// It stays in cover until hiddenUntil.
	hiddenUntil time.Duration
}

func newDuellist(s *scenario.Scenario, seat sim.Seat, seed uint64) *duellist {
	traits := *s.Players[seat].Bot
	if reach := s.Rules.SpearRange; traits.Far > reach {
		// It would otherwise keep a distance from which it can never hit.
		traits.Near, traits.Far = traits.Near*reach/traits.Far, reach
	}
	d := &duellist{
		script: script{left: s.Players[seat].Script},
		traits: traits, rules: s.Rules, arena: s.Arena, seat: seat, players: len(s.Players),
		dice: newDice(seed, seat), reactions: newLognormal(traits.Reaction, traits.ReactionSD),
		life: -1, target: sim.Nobody, focus: s.Arena.Low.Lerp(s.Arena.High, 1, 2),
		threats: make([]threat, 0, 4*len(s.Players)),
	}
	d.slowness = stretch(traits.ReactionOffsetSD, d.dice.normal())
	d.side = d.dice.sign()
	d.memory = newMemory(d.players, int(s.FrameRate.Ticks(d.reactionAt(6*one)))+2)
	return d
}

func (d *duellist) reaction() time.Duration { return d.reactionAt(d.dice.normal()) }

func (d *duellist) reactionAt(z fixed) time.Duration {
	return min(max(d.reactions.at(z)+d.slowness, 0), slowestReaction)
}

func (d *duellist) Frame(now time.Duration, view *netcode.View, presses []sim.Command) []sim.Command {
	if !view.Ready {
		return presses
	}
	me := &view.Bodies[d.seat]
	d.memory.record(now, view)
	d.echo.saw(now, me.Shown)
	if now < 0 || !me.Alive() {
		return presses
	}
	if me.Life != d.life {
		d.life, d.target, d.legEnds, d.hiddenUntil = me.Life, sim.Nobody, now, now
	}
	d.watchTarget(now, view)

	goal, moves := d.dodge(now, view)
	if !moves && d.traits.Strafe && now >= d.hiddenUntil {
		goal, moves = d.walk(now, me.Pos)
	}
	if moves {
		// Clicking again half-way keeps it walking even when its commands act late.
		d.steerAt = now + max(d.rules.Speed.TimeFor(min(goal.Sub(me.Pos).Len(), d.traits.Stride)/2), quickestClicks)
		presses = append(presses, sim.Command{Action: sim.Move, Target: goal})
		d.echo.pressed(now)
	}
	if aim, throws := d.throw(now, me.Pos); throws {
		presses = append(presses, sim.Command{Action: sim.Throw, Target: aim})
		d.echo.pressed(now)
		if spot, hides := d.hide(now, me.Pos); hides {
			presses = append(presses, sim.Command{Action: sim.Move, Target: spot})
			d.echo.pressed(now)
		}
	}
	return presses
}

func (d *duellist) Press(view *netcode.View) (sim.Command, bool) {
	at, _ := d.Next()
	command, pressed := d.script.Press(view)
	if pressed {
		d.echo.pressed(at)
	}
	return command, pressed
}

// watchTarget keeps to an opponent in sight until the leg ends, so that two at
// much the same distance don't make it dither.
func (d *duellist) watchTarget(now time.Duration, view *netcode.View) {
	from, before := view.Bodies[d.seat].Pos, d.target
	if before == sim.Nobody || !d.inSight || !view.Bodies[before].Alive() || now >= d.legEnds {
		d.target = d.nearestOpponent(view)
	}
	if d.target == sim.Nobody {
		d.inSight = false
		return
	}
	d.focus = view.Bodies[d.target].Pos
	inSight := d.arena.InSight(from, d.focus)
	if inSight && (!d.inSight || d.target != before) {
		d.throwAt = max(d.throwAt, now+d.reaction())
	}
	d.inSight = inSight
}

// nearestOpponent prefers those in sight, and draws lots between equals.
func (d *duellist) nearestOpponent(view *netcode.View) sim.Seat {
	from := view.Bodies[d.seat].Pos
	nearest, least, equals := sim.Nobody, sim.Length(0), 0
	for seat := range sim.Seat(d.players) {
		body := &view.Bodies[seat]
		if seat == d.seat || !body.Alive() {
			continue
		}
		distance := body.Pos.Sub(from).Len()
		if !d.arena.InSight(from, body.Pos) {
			distance += sim.MaxLength
		}
		switch {
		case nearest == sim.Nobody || distance < least:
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
func (d *duellist) throw(now time.Duration, from sim.Point) (aim sim.Point, throws bool) {
	if now < d.throwAt || !d.inSight || d.focus.Sub(from).Len() > d.rules.SpearRange+d.rules.Reach() {
		return aim, false
	}
	d.throwAt = now + max(d.rules.Cooldown+d.dice.upTo(d.traits.Hesitation), quickestClicks)
	aim = d.intercept(from, d.memory.velocity(d.target, now-d.reaction()))
	slip := scenario.Angle(fixed(d.traits.AimError).times(d.dice.normal()))
	return from.Add(rotate(aim.Sub(from), slip)), true
}

// intercept returns where a spear would meet the target if it kept that velocity.
func (d *duellist) intercept(from, velocity sim.Point) sim.Point {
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
func travel(velocity sim.Point, d time.Duration) sim.Point {
	return velocity.Scale(min(d, 5*time.Second).Microseconds(), time.Second.Microseconds())
}
