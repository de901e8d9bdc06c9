// Package tickloop keeps ticks on a fixed schedule that work time doesn't stretch,
// and profiles that work.
package tickloop

import "github.com/synclab-dev/synclab/game"

// Loop says when ticks are due. Its beats keep time with a clock whatever happens,
// and each beat is owed a tick until the loop falls too far behind.
type Loop struct {
	Rate       game.Rate
	MaxCatchUp game.Tick
	// Dropped counts the beats that got no tick. The game runs that far behind the clock.
	Dropped game.Tick
}

// Beat returns the last beat at or before now.
func (l *Loop) Beat(now game.Time) game.Tick { return l.Rate.TickAt(now+1) - 1 }

// Due returns the last tick that should have run by now, given that done has. It
// drops whatever backlog is too long to catch up.
func (l *Loop) Due(now game.Time, done game.Tick) game.Tick {
	beat := l.Beat(now)
	l.Dropped = max(l.Dropped, beat-(done+1+l.MaxCatchUp))
	return beat - l.Dropped
}

// DueAt returns when a tick falls due.
func (l *Loop) DueAt(tick game.Tick) game.Time { return l.Rate.TimeOf(tick + l.Dropped) }
