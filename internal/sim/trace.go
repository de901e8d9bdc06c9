package sim

// Trace flies a spear between two times against the bodies in [Game.Past], exactly
// as a tick would, and stops it at the first that it touches. It hurts nobody. The
// world says who is alive. A client predicts its own spear with it.
func (g *Game) Trace(w *World, spear *Spear, from, to Time) {
	later := *w                        // A copy, because w may be one of the worlds in Past.
	later.Tick = g.Rate.TickAt(to) + 1 // So that every stride is read from the past.
	g.sweep(&later, spear, from, to, true)
	g.strikes = g.strikes[:0]
}
