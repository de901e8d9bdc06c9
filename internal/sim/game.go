package sim

// Game runs the rules of a Setup. It holds only working memory, never state, but
// for that reason each node needs its own.
type Game struct {
	Setup
	// Past serves inputs that were granted a rewind. Without it targets stand
	// where they stood at the start of the tick.
	Past Past

	paths pathfinder
	// start and end bound the tick being run, and before is where it found each body.
	start, end Time
	before     []Point
	strikes    []strike
	events     []Event
}

// Past is a model's record of earlier ticks.
type Past interface {
	// Body returns where a body was after a tick, and in which life.
	Body(seat Seat, tick Tick) (pos Point, life int)
}

// NewGame returns a game for the setup.
func NewGame(setup Setup) *Game {
	return &Game{Setup: setup, paths: pathfinder{arena: setup.Arena}, before: make([]Point, setup.Bodies())}
}

// NewWorld returns the world as it stands before anything has happened. Monsters
// set off at time 0, so the length of the warm-up changes nothing.
func (g *Game) NewWorld(tick Tick) *World {
	w := &World{Tick: tick, Random: g.Seed}
	add := func(start Point, present bool) {
		w.Bodies = append(w.Bodies, Body{Present: present, HP: g.Rules.HP, Pos: start, Walk: standing(start, 0)})
	}
	for _, player := range g.Players {
		add(player.Start, !player.Late)
	}
	for _, monster := range g.Monsters {
		add(monster.Route[0], true)
	}
	return w
}

// NewWorlds returns n empty worlds with room for a busy tick, for use as a ring of copies.
func (g *Game) NewWorlds(n int) []World {
	bodies, room := g.Bodies(), 3*len(g.Players)
	allBodies, spears, timers := make([]Body, n*bodies), make([]Spear, n*room), make([]Timer, n*room)
	worlds := make([]World, n)
	for i := range worlds {
		worlds[i] = World{Bodies: allBodies[i*bodies:][:0:bodies], Spears: spears[i*room:][:0:room], Timers: timers[i*room:][:0:room]}
	}
	return worlds
}

// Step runs the next tick of w. Each player's inputs must be in the order pressed.
// The events are valid until the next call.
func (g *Game) Step(w *World, inputs []Input) []Event {
	g.start, g.end = g.Rate.TimeOf(w.Tick), g.Rate.TimeOf(w.Tick+1)
	w.Tick++
	g.events = g.events[:0]
	for seat := range w.Bodies {
		g.before[seat] = w.Bodies[seat].Pos
	}
	for i := range inputs {
		g.apply(w, &inputs[i])
	}
	for seat := range w.Bodies {
		body := &w.Bodies[seat]
		if monster := seat - len(g.Players); monster >= 0 && body.Alive() && w.Tick > 0 {
			g.patrol(body, g.Monsters[monster].Route, g.end)
		}
		body.Pos = g.Follow(&body.Walk, g.end)
	}
	g.flySpears(w)
	g.fireTimers(w)
	for i := range g.events {
		g.events[i].Tick = w.Tick
	}
	return g.events
}

func (g *Game) apply(w *World, in *Input) {
	body := &w.Bodies[in.Seat]
	event := Event{Kind: EventKind(in.Action), Seat: in.Seat, Seq: in.Seq, Other: Nobody, Place: body.Pos}
	body.Acted = max(body.Acted, in.Seq)
	if event.Reason = g.refusal(w, in); event.Reason != Accepted {
		event.Kind = Refused
		g.events = append(g.events, event)
		return
	}
	at := min(g.start.Add(-in.Backdate), g.end)
	switch in.Action {
	case Move, Stop:
		g.Steer(&body.Walk, in.Command, at)
		event.Place = body.Walk.Goal
	case Throw:
		g.throw(w, in, at)
		event.Place, event.Rewind = in.Target, in.Lag
		if in.Rewound {
			event.Rewind += in.HeadStart
		}
	case Join:
		g.join(w, in.Seat)
	case Leave:
		body.Present = false
		g.endLife(w, in.Seat, g.start)
		w.cancelTimer(RespawnDue, in.Seat)
	}
	g.events = append(g.events, event)
}

func (g *Game) refusal(w *World, in *Input) Reason {
	body := &w.Bodies[in.Seat]
	switch {
	case in.Action == Join || in.Action == Leave:
		return Accepted
	case in.Refusal != Accepted:
		return in.Refusal
	case !body.Present:
		return Absent
	case !body.Alive():
		return Dead
	case in.Action != Throw:
		return Accepted
	case !g.MayThrow(w.spearsOf(in.Seat)):
		return Flooding
	}
	if cooldown := w.Timer(CooldownEnds, in.Seat); cooldown != nil && cooldown.Due.Sub(g.start) > in.Grace {
		return Cooldown
	}
	return Accepted
}

func (g *Game) fireTimers(w *World) {
	for timer, due := w.takeDueTimer(g.end); due; timer, due = w.takeDueTimer(g.end) {
		switch timer.Kind {
		case RespawnDue:
			g.respawn(w, timer.Seat)
		case PoisonBites:
			g.hurt(w, Event{
				Kind: Poisoned, Seat: timer.Source, Other: timer.Seat,
				Damage: g.Rules.Poison.Damage, Place: w.Bodies[timer.Seat].Pos,
			})
		case PoisonEnds:
			w.cancelTimer(PoisonBites, timer.Seat)
		case CooldownEnds: // Its absence is what allows a throw.
		}
	}
}
