package authority

import (
	"time"

	"github.com/synclab-dev/synclab/netcode"
)

// headerBytes are those of IPv4 and UDP, which count against a budget.
const headerBytes = 28

// allowance is a token bucket for all that one client is sent. A packet may overdraw it, and snapshots then wait.
type allowance struct {
	// perSecond is 0 for no limit.
	perSecond int64
	// credit is in millionths of a byte, as of at. It saves up to most.
	credit, most int64
	at           netcode.Local
	started      bool
}

func newAllowance(bytesPerSecond int, interval time.Duration) allowance {
	// Two intervals' worth leaves room for the packets between snapshots, and for those that are large.
	return allowance{perSecond: int64(bytesPerSecond), most: int64(bytesPerSecond) * 2 * interval.Microseconds()}
}

// room returns the bytes that a packet may have now, up to limit. It is negative while the client is owed nothing.
func (a *allowance) room(now netcode.Local, limit int) int {
	if a.perSecond == 0 {
		return limit
	}
	if a.started {
		a.credit = min(a.credit+a.perSecond*min(now.Sub(a.at), time.Minute).Microseconds(), a.most)
	}
	if a.at, a.started = now, true; a.credit < 0 {
		return -1
	}
	return int(min(max(a.credit/1e6-headerBytes, 0), int64(limit)))
}

func (a *allowance) spend(packet []byte) {
	if a.perSecond > 0 {
		// Bounded, so that a client which floods the server with probes is not cut off for long after.
		a.credit = max(a.credit-int64(len(packet)+headerBytes)*1e6, -a.perSecond*5e6)
	}
}
