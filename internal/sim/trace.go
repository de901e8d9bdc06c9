package sim

// Trace flies a spear between two times against the bodies in [Game.Past], exactly
// as a tick would, and stops it at the first that it touches. It hurts nobody. The
// world says who is alive. A client predicts its own spear with it.
func (g *Game) Trace(w *World, spear *Spear, from, to Time) {
	tick := w.Tick
	w.Tick = g.Rate.TickAt(to) + 1 // So that every stride is read from the past.
	g.sweep(w, spear, from, to, true)
	w.Tick, g.strikes = tick, g.strikes[:0]
}
