package live

import "time"

// rateLimiter lets a burst of events through at once, and then perSecond of them.
type rateLimiter struct {
	perSecond, burst int
	// clearAt is when the whole burst will be available again.
	clearAt time.Time
}

func (a *rateLimiter) take() bool {
	now, each := time.Now(), time.Second/time.Duration(a.perSecond)
	owed := max(a.clearAt.Sub(now), 0) + each
	if owed > time.Duration(a.burst)*each {
		return false
	}
	a.clearAt = now.Add(owed)
	return true
}
