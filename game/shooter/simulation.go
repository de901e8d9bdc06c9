package shooter

import "github.com/synclab-dev/synclab/game"

// simulation holds only working memory. Within a tick bodies move, shots are then
// resolved in order of time, and the dead come back at its end.
type simulation struct {
	*game.Setup
	mover
	rules rules
	// past serves rewinds and backdated moves. It is nil under a model that grants neither.
	past game.Past

	// step is the tick being run, and before is where it found each body.
	step     *game.Step
	before   []game.Point
	triggers []trigger
	hits     []game.Event
	targets  []game.DrawnBody
}

func newSimulation(setup *game.Setup) *simulation {
	g := &simulation{
		Setup: setup, rules: readRules(setup.Rules),
		before: make([]game.Point, len(setup.Players)), targets: make([]game.DrawnBody, len(setup.Players)),
	}
	g.mover = newMover(setup, &g.rules)
	return g
}

func (g *simulation) UsePast(past game.Past) { g.past = past }

func (g *simulation) NewState() game.State {
	w := &state{Random: game.Random(g.Seed)}
	middle := g.Arena.Low.Lerp(g.Arena.High, 1, 2)
	for _, player := range g.Players {
		start := motion{Pos: player.Start}
		w.Bodies = append(w.Bodies, body{motion: start, Turn: start, Present: !player.Late, HP: g.rules.HP, Aim: bearing(middle.Sub(start.Pos))})
	}
	return w
}

func (g *simulation) Step(s game.State, step *game.Step) {
	w := s.(*state)
	g.step, g.triggers = step, g.triggers[:0]
	for seat := range w.Bodies {
		b := &w.Bodies[seat]
		g.before[seat], b.At, b.Acted = b.Pos, step.Start, step.Players[seat].Acted
	}
	for i := range step.Inputs {
		g.apply(w, i)
	}
	for seat := range w.Bodies {
		b := &w.Bodies[seat]
		if b.alive() {
			g.run(&b.motion, step.End)
		}
		b.At = step.End
	}
	g.resolveShots(w)
	for seat := range w.Bodies {
		if b := &w.Bodies[seat]; b.Present && b.HP == 0 && b.RespawnAt <= step.End {
			g.respawn(w, game.Seat(seat))
		}
	}
}

func (g *simulation) apply(w *state, i int) {
	in := &g.step.Inputs[i]
	b, at := &w.Bodies[in.Seat], min(g.step.Start.Add(-in.Backdate), g.step.End)
	switch in.Action {
	case Move:
		g.steer(b, in.Seat, stick(in.Choice), at, g.step.Tick)
		g.step.Answer(i).Place = b.Pos
	case Aim:
		b.Aim = bearing(in.Target.Sub(b.Pos))
	case Fire:
		from := b.Pos
		if b.alive() {
			from = g.motionAt(b, in.Seat, at).Pos
		}
		b.Aim = bearing(in.Target.Sub(from))
		g.triggers = append(g.triggers, trigger{input: i, at: at, from: from})
	case game.Join, game.Leave:
		// A player comes back as it left, so that reconnecting heals nobody.
		b.Present, b.Stick, b.RespawnAt = in.Action == game.Join, rest, g.step.Start.Add(g.rules.Respawn)
		g.newLife(b)
		g.step.Answer(i).Place = b.Pos
	}
}

func (g *simulation) newLife(b *body) {
	b.Life++
	b.Velocity = game.Point{}
	b.Turn, b.TurnedIn = b.motion, g.step.Tick
}

func (g *simulation) respawn(w *state, seat game.Seat) {
	b := &w.Bodies[seat]
	b.Pos = g.spawnPoint(w, b.Pos)
	b.HP = g.rules.HP
	g.newLife(b)
	g.step.Emit(game.Event{Kind: game.Respawned, Seat: seat, Other: game.Nobody, Place: b.Pos})
}

// spawnPoint draws a few places that can be walked to from near, and takes the one
// furthest from the living. Any place that none of them can shoot at beats any other.
func (g *simulation) spawnPoint(w *state, near game.Point) game.Point {
	const draws = 8
	best, bestSafety := near, game.Length(-1)
	for range draws {
		spot := g.Arena.Reachable(near, g.randomPlace(&w.Random))
		if g.Arena.Rows > 0 {
			spot = tileAt(spot, g.Arena).centre()
		}
		nearest, cover := game.Point{X: game.MaxCoordinate}, game.MaxCoordinate
		for i := range w.Bodies {
			if other := &w.Bodies[i]; other.alive() {
				gap := other.Pos.Sub(spot)
				if gap.Dot(gap) < nearest.Dot(nearest) {
					nearest = gap
				}
				if cover > 0 && gap.Dot(gap) <= int64(g.rules.Range*g.rules.Range) && g.Arena.InSight(spot, other.Pos) {
					cover = 0
				}
			}
		}
		if safety := nearest.Len() + cover; safety > bestSafety {
			best, bestSafety = spot, safety
		}
	}
	return best
}

func (g *simulation) randomPlace(random *game.Random) game.Point {
	inset := game.Point{X: g.margin, Y: g.margin}
	low, size := g.Arena.Low.Add(inset), g.Arena.High.Sub(g.Arena.Low).Sub(inset).Sub(inset)
	return low.Add(game.Point{X: game.Length(random.Below(int64(max(size.X, 1)))), Y: game.Length(random.Below(int64(max(size.Y, 1))))})
}
