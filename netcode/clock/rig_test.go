package clock

import (
	"math/rand/v2"
	"slices"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/netcode/wire"
)

const ms = time.Millisecond

// rig is a client and a hub that answers it, stepped a millisecond of true time at a time.
type rig struct {
	netcode.Output
	sync   *Sync
	random *rand.Rand
	now    time.Duration
	// up and down are one-way delays.
	up, down, jitter time.Duration
	lossPercent      int
	// The client's clock has an offset, and a drift in parts per million. hubOffset moves the hub's.
	offset, hubOffset time.Duration
	drift             int64
	replies           []reply
}

type reply struct {
	due    time.Duration
	packet []byte
}

// newRig has a ping of 100 ms, and a client whose clock is an hour behind.
func newRig(mode string, seed uint64, jitter time.Duration) *rig {
	return &rig{
		sync: NewSync(game.Values{"clock_sync": {Choice: mode}}), random: rand.New(rand.NewPCG(seed, 0)),
		up: 50 * ms, down: 50 * ms, jitter: jitter, offset: -time.Hour,
	}
}

func (r *rig) local() netcode.Local {
	return netcode.Local(r.now.Microseconds() * (million + r.drift) / million).Add(r.offset)
}

func (r *rig) delay(mean time.Duration) time.Duration {
	return max(mean+time.Duration(r.random.NormFloat64()*float64(r.jitter)), 0)
}

func (r *rig) Send(_ game.Seat, packet []byte, _ netcode.PacketInfo) {
	var w wire.Writer
	_, probe := wire.Open(packet)
	answered := r.now + r.delay(r.up)
	if Answer(netcode.Local(0).Add(answered+r.hubOffset), &probe, &w) && r.random.IntN(100) >= r.lossPercent {
		r.replies = append(r.replies, reply{answered + r.delay(r.down), w.Bytes})
	}
}

// trace sums up the estimate over a stretch of time, from when it was ready.
type trace struct {
	worst, last time.Duration
	// shortest and longest are its steps in a millisecond.
	shortest, longest time.Duration
}

func (r *rig) run(length time.Duration) trace {
	tr := trace{shortest: time.Hour}
	for end := r.now + length; r.now < end; {
		wasReady, was := r.sync.Ready(), r.sync.Hub(r.local())
		r.now += ms
		r.replies = slices.DeleteFunc(r.replies, func(p reply) bool {
			if p.due <= r.now {
				_, packet := wire.Open(p.packet)
				r.sync.Receive(r.local(), &packet)
			}
			return p.due <= r.now
		})
		r.sync.Advance(r.local(), r)
		if is := r.sync.Hub(r.local()); wasReady {
			tr.last = is.Sub(0) - r.now - r.hubOffset
			tr.worst, tr.shortest, tr.longest = max(tr.worst, tr.last.Abs()), min(tr.shortest, is.Sub(was)), max(tr.longest, is.Sub(was))
		}
	}
	return tr
}

// gentle reports whether the estimate always ran within a fifth of true speed.
func (tr trace) gentle() bool { return tr.shortest >= ms*4/5 && tr.longest <= ms*6/5 }
