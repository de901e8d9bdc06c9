package shooter

import (
	"math"
	"slices"

	"github.com/synclab-dev/synclab/game"
)

const (
	// furthestPrediction is how far past its newest snapshot a client goes on moving its player.
	furthestPrediction = 4 * second
	// unconfirmed is the tick of a turn that no snapshot has.
	unconfirmed = game.Tick(math.MaxInt64)
)

// predictor holds a client's own body and shots. The server's copy of a predicted shot is never drawn.
type predictor struct {
	*simulation
	seat game.Seat
	// me has been run to the end of a tick or to a turn, which are the cuts that the server makes.
	me    body
	limit game.Time
	// fired has its times on the steady clock.
	fired   []shot
	readyAt game.Time
	// screen has the bodies of the last frame, which showed the time screenAt.
	screen   []game.DrawnBody
	screenAt game.Time
	// onScreen holds all of those that are present.
	onScreen game.SeatSet
}

func (g *simulation) NewPredictor(seat game.Seat) game.Predictor {
	return &predictor{simulation: g, seat: seat, readyAt: -game.MaxTime, screen: make([]game.DrawnBody, len(g.Players)), screenAt: -game.MaxTime}
}

func (p *predictor) Life(w *game.World) int { return stateOf(w).Bodies[p.seat].Life }

// Replay's depth runs from the first move that the snapshot lacks through the present tick.
func (p *predictor) Replay(newest *game.World, pending []game.TimedCommand, at game.Time) (depth game.Tick) {
	p.me = stateOf(newest).Bodies[p.seat]
	p.limit = p.me.At + furthestPrediction
	var aimed *game.TimedCommand
	for i := range pending {
		if command := &pending[i]; command.Action == Move {
			p.steer(&p.me, p.seat, stick(command.Choice), min(command.At, at, p.limit), unconfirmed)
			depth = max(depth, p.Rate.TickAt(min(at, p.limit))-p.Rate.TickAt(p.me.At)+1)
		} else {
			aimed = command
		}
	}
	if aimed != nil {
		p.me.Aim = bearing(aimed.Target.Sub(p.motion(at).Pos))
	}
	return depth
}

func (p *predictor) motion(at game.Time) motion {
	at = min(at, p.limit)
	p.run(&p.me.motion, p.Rate.TimeOf(p.Rate.TickAt(at)-1))
	return p.motionAt(&p.me, p.seat, at)
}

// Press predicts no shot that the server is sure to refuse.
func (p *predictor) Press(command game.Command, now game.Instant) {
	if command.Action == Move {
		p.steer(&p.me, p.seat, stick(command.Choice), min(now.Own, p.limit), unconfirmed)
		return
	}
	from := p.motion(now.Own).Pos
	if p.me.Aim = bearing(command.Target.Sub(from)); command.Action != Fire || p.readyAt.Sub(now.Own) > game.CooldownSlack {
		return
	}
	if now.Seen != p.screenAt {
		older, newer := p.past.Around(now.Seen)
		p.drawBodies(older, newer, now.Seen, p.screen)
		p.screenAt, p.onScreen = now.Seen, game.SeatSet{math.MaxUint64, math.MaxUint64}
	}
	fired := p.trace(game.AttackID{Attacker: p.seat, Seq: command.Seq}, from, command.Target, p.screen)
	fired.At = now.Steady
	p.fired, p.readyAt = append(p.fired, fired), now.Own.Add(p.rules.Cooldown)
}

func (p *predictor) DrawBody(at game.Time, me *game.DrawnBody) {
	m := p.motion(at)
	me.Pos, me.Goal, me.Velocity, me.Pose = m.Pos, m.Pos, m.Velocity, p.me.Aim
}

func (p *predictor) DrawAttacks(now game.Instant, newest *game.World, settled game.Seq, view *game.View) {
	p.keepScreen(view)
	if p.screenAt = now.Seen; len(p.fired) == 0 {
		return
	}
	// A shot is remembered for as long as the server's copy could still be drawn.
	for len(p.fired) > 0 {
		if s := &p.fired[0]; s.Seq > settled || now.Steady.Sub(s.At) < game.Linger || stateOf(newest).hasShot(s.AttackID) || view.Attack(s.AttackID) != nil {
			break
		}
		p.fired = slices.Delete(p.fired, 0, 1)
	}
	view.Attacks = slices.DeleteFunc(view.Attacks, func(drawn game.DrawnAttack) bool { return drawn.Attacker == p.seat && p.predicted(drawn.Seq) })
	for i := range p.fired {
		if s := &p.fired[i]; now.Steady.Sub(s.At) < game.Linger {
			s.draw(view)
		}
	}
}

func (p *predictor) keepScreen(view *game.View) {
	var present game.SeatSet
	for seat := range game.Seat(len(p.screen)) {
		if body := &view.Bodies[seat]; body.Present {
			p.screen[seat], present = *body, present.With(seat)
		} else if p.onScreen.Has(seat) {
			p.screen[seat].Present = false
		}
	}
	p.onScreen = present
}

func (p *predictor) predicted(seq game.Seq) bool {
	for i := range p.fired {
		if p.fired[i].Seq == seq {
			return true
		}
	}
	return false
}
