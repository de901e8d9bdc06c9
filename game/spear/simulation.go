package spear

import "github.com/synclab-dev/synclab/game"

// simulation holds only working memory, never state. Within a tick, commands act, bodies
// and spears then move, and timers fire at its end.
type simulation struct {
	*game.Setup
	Rules rules
	// past serves inputs that were granted a rewind. Without it targets stand
	// where they stood at the start of the tick.
	past  game.Past
	paths *game.Pathfinder

	// step is the tick being run, from start to end, and before is where it found each body.
	step       *game.Step
	start, end game.Time
	before     []game.Point
	strikes    []strike
	// targets has the living bodies' strides in this tick, if hasTargets.
	targets    game.BroadPhase
	hasTargets bool
	// linger is game.Linger in ticks.
	linger game.Tick
	// written and read are by seat, once they are needed.
	written, read []playerEdit
}

func newSimulation(setup *game.Setup) *simulation {
	return &simulation{
		Setup: setup, Rules: readRules(setup.Rules), paths: setup.Arena.NewPathfinder(),
		before: make([]game.Point, setup.Bodies()), linger: setup.Rate.Ticks(game.Linger),
	}
}

func (g *simulation) UsePast(past game.Past) { g.past = past }

func stateOf(w *game.World) *state { return w.State.(*state) }

func (g *simulation) NewState() game.State {
	w := &state{Random: game.Random(g.Seed)}
	add := func(start game.Point, present bool) {
		w.Bodies = append(w.Bodies, body{Present: present, HP: g.Rules.HP, Pos: start, Walk: standing(start, 0)})
	}
	for _, player := range g.Players {
		add(player.Start, !player.Late)
	}
	for _, monster := range g.Monsters {
		add(monster.Route[0], true)
	}
	return w
}

func (g *simulation) Step(s game.State, step *game.Step) {
	w := s.(*state)
	g.step, g.start, g.end, w.Tick = step, step.Start, step.End, step.Tick
	for seat := range w.Bodies {
		g.before[seat] = w.Bodies[seat].Pos
	}
	for seat := range step.Players {
		w.Bodies[seat].Acted = step.Players[seat].Acted
	}
	for i := range step.Inputs {
		if reason := g.refusal(w, &step.Inputs[i]); reason != game.Accepted {
			step.Refuse(i, reason)
			step.Answer(i).Place = w.Bodies[step.Inputs[i].Seat].Pos
		} else {
			g.apply(w, &step.Inputs[i], step.Answer(i))
		}
	}
	for seat := range g.Players {
		body := &w.Bodies[seat]
		body.Pos = g.Follow(&body.Walk, g.end)
	}
	for monster := range g.Monsters {
		seat := len(g.Players) + monster
		g.patrol(&w.Bodies[seat], g.Monsters[monster].Route, g.walkTime(seat, g.end))
	}
	g.flySpears(w)
	g.fireTimers(w)
}

func (g *simulation) apply(w *state, in *game.Input, answer *game.Event) {
	body, at := &w.Bodies[in.Seat], min(g.start.Add(-in.Backdate), g.end)
	switch in.Action {
	case Move, Stop:
		g.Steer(&body.Walk, in.Command, at)
		answer.Place = body.Walk.Goal
	case Throw:
		g.throw(w, in, at)
		if answer.Rewind = in.Lag; in.Rewound {
			answer.Rewind += in.HeadStart
		}
	case game.Join:
		answer.Place = body.Pos
		g.join(w, in.Seat)
	case game.Leave:
		answer.Place, body.Present = body.Pos, false
		g.endLife(w, in.Seat, g.start)
		w.cancelTimer(respawnDue, in.Seat)
	}
}

func (g *simulation) refusal(w *state, in *game.Input) game.Reason {
	switch {
	case in.Action == game.Join || in.Action == game.Leave:
		return game.Accepted
	case !w.Bodies[in.Seat].Alive():
		return game.Dead
	case in.Action != Throw:
		return game.Accepted
	case !g.mayThrow(w.spearsOf(in.Seat)):
		return game.Flooding
	}
	if cooldown := w.Timer(cooldownEnds, in.Seat); cooldown != nil && cooldown.Due.Sub(g.start) > in.Grace {
		return game.Cooldown
	}
	return game.Accepted
}

func (g *simulation) fireTimers(w *state) {
	if !w.anyTimerDue(g.end) {
		return
	}
	for timer, due := w.takeDueTimer(g.end); due; timer, due = w.takeDueTimer(g.end) {
		switch timer.Kind {
		case respawnDue:
			g.respawn(w, timer.Seat)
		case poisonBites:
			if !w.Bodies[timer.Seat].Alive() {
				continue
			}
			g.hurt(w, game.Event{
				Kind: game.Hurt, Name: "poison", Seat: timer.Source, Other: timer.Seat,
				Damage: g.Rules.Poison.Damage, Place: w.Bodies[timer.Seat].Pos,
			})
		case poisonEnds:
			w.cancelTimer(poisonBites, timer.Seat)
		case cooldownEnds: // Its absence is what allows a throw.
		}
	}
}
