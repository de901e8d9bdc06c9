package shooter

import "github.com/synclab-dev/synclab/game"

func (g *simulation) Draw(s game.State, view *game.View) {
	w := &game.World{Tick: g.Rate.TickAt(s.(*state).Bodies[0].At), State: s}
	view.Bodies = view.Bodies[:0]
	g.Interpolate(w, w, g.Rate.TimeOf(w.Tick), view)
}

// Interpolate gives each body's aim as its Pose.
func (g *simulation) Interpolate(older, newer *game.World, t game.Time, view *game.View) {
	view.Bodies = append(view.Bodies, make([]game.DrawnBody, len(g.Players))...)
	g.drawBodies(older, newer, t, view.Bodies)
	if t <= g.Rate.TimeOf(older.Tick) {
		newer = older
	}
	shots := stateOf(newer).Shots
	for i := range shots {
		if s := &shots[i]; t >= s.At && t.Sub(s.At) < game.Linger {
			s.draw(view)
		}
	}
}

// drawBodies places bodies from position, velocity and aim alone, and never from a stick: in a
// straight line between two worlds, and past the newer at its velocity until a wall.
func (g *simulation) drawBodies(older, newer *game.World, t game.Time, bodies []game.DrawnBody) {
	from, to := g.Rate.TimeOf(older.Tick), g.Rate.TimeOf(newer.Tick)
	switch {
	case t >= to:
		older = newer
	case t <= from:
		newer = older
	}
	top := game.Point{X: game.Length(g.rules.Speed), Y: game.Length(g.rules.Speed)}
	before, after := stateOf(older), stateOf(newer)
	for seat := range game.Seat(len(bodies)) {
		drawn := &bodies[seat]
		if before.Unseen.Has(seat) {
			drawn.Present, drawn.Life = false, game.Unseen
			continue
		}
		was, next := &before.Bodies[seat], &after.Bodies[seat]
		if after.Unseen.Has(seat) {
			next = was
		}
		*drawn = game.DrawnBody{Present: was.Present, HP: was.HP, Life: was.Life, Pos: was.Pos, Pose: was.Aim, Shown: next.Acted}
		switch {
		case older == newer:
			guess := motion{Pos: was.Pos, Velocity: was.Velocity}
			if t > to {
				g.slide(&guess, guess.Velocity.Scale(int64(min(t-to, second)), int64(second)))
			}
			drawn.Pos, drawn.Velocity = guess.Pos, guess.Velocity
		case was.leadsTo(next):
			elapsed, span := int64(t-from), int64(to-from)
			if was.Pos != next.Pos {
				drawn.Pos = was.Pos.Lerp(next.Pos, elapsed, span)
				// A backdated turn makes a jump, which is no velocity.
				drawn.Velocity = next.Pos.Sub(was.Pos).Scale(int64(second), span).Clamp(game.Point{}.Sub(top), top)
			}
			if was.Aim != next.Aim {
				drawn.Pose = (was.Aim + int32(int64(turnBetween(was.Aim, next.Aim))*elapsed/span) + 360) % 360
			}
		}
		drawn.Goal = drawn.Pos
	}
}

func (s *shot) draw(view *game.View) {
	view.Attacks = append(view.Attacks, game.DrawnAttack{AttackID: s.AttackID, From: s.From, Pos: s.To, To: s.To, Landed: true, Victim: s.Victim})
}
