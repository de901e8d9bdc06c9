package game

import "time"

// linear is the [Interpolator] of a game that has none.
type linear struct {
	*Simulator
	other View
}

// Interpolate shows the newer world from the start of its tick, as its commands act then.
func (l *linear) Interpolate(older, newer *World, t Time, view *View) {
	from, to := l.Rate.TimeOf(older.Tick), l.Rate.TimeOf(newer.Tick)
	if t > to || from == to {
		l.draw(newer, view)
		return
	}
	before, after := &l.other, view
	if t <= l.Rate.TimeOf(newer.Tick-1) {
		before, after = after, before
	}
	l.other.Clear()
	l.draw(older, before)
	l.draw(newer, after)
	elapsed, span := int64(max(t-from, 0)), int64(to-from)
	for seat := range view.Bodies {
		if body := &view.Bodies[seat]; before.Bodies[seat].Life == after.Bodies[seat].Life {
			was, is := before.Bodies[seat].Pos, after.Bodies[seat].Pos
			body.Pos, body.Velocity = was.Lerp(is, elapsed, span), is.Sub(was).Scale(time.Second.Microseconds(), span)
			body.Goal = body.Pos
		}
	}
	for i := range view.Attacks {
		attack := &view.Attacks[i]
		if was, is := before.Attack(attack.AttackID), after.Attack(attack.AttackID); was != nil && is != nil {
			attack.Pos = was.Pos.Lerp(is.Pos, elapsed, span)
		}
	}
}

func (l *linear) draw(w *World, view *View) {
	view.Bodies = append(view.Bodies, make([]DrawnBody, l.Bodies())...)
	for seat := range view.Bodies {
		body := &view.Bodies[seat]
		if body.Present, body.HP = true, 1; seat < len(l.Players) {
			body.Present, body.Shown, body.Pos = w.Players[seat].Present, w.Players[seat].Acted, l.Players[seat].Start
		}
	}
	l.simulation.Draw(w.State, view)
	for seat := range view.Bodies {
		body := &view.Bodies[seat]
		if body.Goal = body.Pos; seat < len(l.Players) {
			body.Life += w.Players[seat].changes
		}
	}
}
