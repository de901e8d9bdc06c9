package spear

import (
	"slices"

	"github.com/synclab-dev/synclab/game"
)

// predictor holds a client's own walk and projectiles. Each spear flies by its age since
// the press, among the targets that the screen shows, and the server's copy is never drawn.
type predictor struct {
	*simulation
	seat   game.Seat
	walk   walk
	thrown []predictedProjectile
	// readyAt is when the client expects its cooldown to end.
	readyAt game.Time
}

type predictedProjectile struct {
	flight
	// pressedAt is on the steady clock, and traced is how far through its flight it has been tested.
	pressedAt, traced game.Time
}

func (g *simulation) NewPredictor(seat game.Seat) game.Predictor {
	return &predictor{simulation: g, seat: seat}
}

func (p *predictor) Life(w *game.World) int { return stateOf(w).Bodies[p.seat].Life }

// Replay repeats only moves. The depth runs from the first of them through the present tick.
func (p *predictor) Replay(newest *game.World, pending []game.TimedCommand, at game.Time) (depth game.Tick) {
	p.walk = stateOf(newest).Bodies[p.seat].Walk
	for _, command := range pending {
		if command.Action != Throw {
			p.Steer(&p.walk, command.Command, min(command.At, at))
			depth = max(depth, p.Rate.TickAt(at)-p.Rate.TickAt(p.walk.Since)+1)
		}
	}
	return depth
}

// Press predicts no throw that the server is sure to refuse.
func (p *predictor) Press(command game.Command, now game.Instant) {
	if command.Action != Throw {
		p.Steer(&p.walk, command, now.Own)
		return
	}
	from, cooldown := p.Follow(&p.walk, now.Own), p.Rules.Cooldown
	if cooldown > 0 && p.readyAt > 0 && p.readyAt.Sub(now.Own) > game.CooldownSlack || !p.mayThrow(len(p.thrown), p.inFlight()) {
		return
	}
	p.readyAt = now.Own.Add(cooldown)
	spear := p.newFlight(game.AttackID{Attacker: p.seat, Seq: command.Seq}, from, command.Target, now.Seen)
	p.thrown = append(p.thrown, predictedProjectile{spear, now.Steady, spear.Launch})
}

func (p *predictor) inFlight() (count int) {
	for i := range p.thrown {
		if s := &p.thrown[i]; s.traced < s.Stop {
			count++
		}
	}
	return count
}

func (p *predictor) DrawBody(at game.Time, me *game.DrawnBody) {
	me.Pos = p.Follow(&p.walk, at)
	me.Velocity, me.Goal = p.Velocity(&p.walk, me.Pos), p.walk.Goal
}

func (p *predictor) DrawAttacks(now game.Instant, newest *game.World, settled game.Seq, view *game.View) {
	if len(p.thrown) == 0 {
		return
	}
	// One that the server has dealt with and doesn't have was refused, lost or cleared away.
	// These loops go by index, as a callback would copy each spear on every frame.
	for i := len(p.thrown) - 1; i >= 0; i-- {
		if id := p.thrown[i].AttackID; id.Seq <= settled && stateOf(newest).flight(id) == nil && view.Attack(id) == nil {
			p.thrown = slices.Delete(p.thrown, i, i+1)
		}
	}
	attacks, others := view.Attacks, 0
	for i := range attacks {
		if attack := &attacks[i]; attack.Attacker != p.seat || !p.predicts(attack.AttackID) {
			if others < i {
				attacks[others] = *attack
			}
			others++
		}
	}
	view.Attacks = attacks[:others]
	for i := range p.thrown {
		s := &p.thrown[i]
		at := s.Launch + now.Steady - s.pressedAt
		if s.Victim == game.Nobody && s.traced < s.Stop {
			shown, _ := p.past.Around(view.Time)
			p.trace(stateOf(shown), &s.flight, s.traced, at)
			s.traced = at
		}
		if at < s.Stop.Add(game.Linger) {
			p.drawSpear(&s.flight, at, view)
		}
	}
}

func (p *predictor) predicts(id game.AttackID) bool {
	for i := range p.thrown {
		if p.thrown[i].AttackID == id {
			return true
		}
	}
	return false
}
