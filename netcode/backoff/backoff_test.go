package backoff

import (
	"slices"
	"testing"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/netsim"
)

const (
	ms       = time.Millisecond
	interval = 20 * ms
)

// end sends a packet in each interval that its limiter allows.
type end struct {
	netcode.Output
	limiter Limiter
	link    *netsim.Link
	now     time.Duration
	// Packets wait for heldUntil.
	heldUntil time.Duration
	flying    []flight
	// trip is the delay of the last packet to arrive, and refused counts the intervals without one sent.
	trip    time.Duration
	refused int
}

type flight struct {
	sent, due time.Duration
	packet    []byte
}

func (e *end) Send(_ game.Seat, packet []byte, _ netcode.PacketInfo) {
	if d := e.link.Send(netsim.Packet{Sent: max(e.now, e.heldUntil), Size: len(packet)}); !d.Lost {
		e.flying = append(e.flying, flight{e.now, d.Arrival, packet})
	}
}

// pair is two ends. The first's packets grow with their delay, as if they repeated all that is not acknowledged.
type pair [2]*end

func newPair(on bool, conditions netsim.Conditions) (p pair) {
	for i := range p {
		p[i] = &end{limiter: New(game.Values{"back_off": {On: on}}, interval, 1), link: netsim.NewLink(conditions, uint64(i))}
	}
	return p
}

// run returns how often the first end held a packet back, and the longest delay of those that arrived.
func (p pair) run(length time.Duration) (refused int, longest time.Duration) {
	p[0].refused = 0
	for range length / ms {
		for i, e := range p {
			e.now += ms
			now := netcode.Local(0).Add(e.now)
			e.flying = slices.DeleteFunc(e.flying, func(f flight) bool {
				if f.due <= e.now {
					e.trip = f.due - f.sent
					p[1-i].limiter.Receive(now, f.packet)
				}
				return f.due <= e.now
			})
			switch {
			case e.now%interval != 0:
			case e.limiter.Allows(now, false):
				e.limiter.Send(now, 0, make([]byte, 20+(1-i)*int(min(e.trip/ms/2, 400))), netcode.PacketInfo{}, e)
			default:
				e.refused++
			}
		}
		longest = max(longest, p[0].trip)
	}
	return p[0].refused, longest
}

func (p pair) hold(length time.Duration) {
	p[0].heldUntil = p[0].now + length
	p.run(length)
}

// thin has twice the rate that the first end needs.
var thin = netsim.Conditions{Delay: 20 * ms, Rate: 50_000}

func TestAHealthyLinkIsLeftAlone(t *testing.T) {
	for _, conditions := range []netsim.Conditions{thin, {}, {Delay: 400 * ms}, {Delay: 100 * ms, Jitter: 20 * ms}} {
		p := newPair(true, conditions)
		p.run(3 * time.Second)
		if refused, _ := p.run(time.Minute); refused > 0 {
			t.Errorf("%+v: %d packets were held back", conditions, refused)
		}
	}
}

func TestAQueueDrainsOnlyWithTheLimiterOn(t *testing.T) {
	for _, on := range []bool{true, false} {
		p := newPair(on, thin)
		p.run(3 * time.Second)
		p.hold(time.Second)
		p.run(5 * time.Second)
		if _, longest := p.run(20 * time.Second); longest < 100*ms != on {
			t.Errorf("with the limiter on: %v, a packet takes %v", on, longest)
		}
		if refused, _ := p.run(5 * time.Second); refused > 0 {
			t.Errorf("with the limiter on: %v, it still holds %d packets back", on, refused)
		}
	}
}

func TestAQueueIsNotTakenForTheRoute(t *testing.T) {
	for gap := time.Duration(0); gap < 3*time.Second; gap += 100 * ms {
		for _, start := range []time.Duration{0, 3 * time.Second} {
			p := newPair(true, thin)
			p.run(start)
			p.hold(700 * ms)
			p.run(gap)
			p.hold(700 * ms)
			p.run(8 * time.Second)
			if _, longest := p.run(10 * time.Second); longest > 100*ms {
				t.Errorf("after hitches from %v, %v apart, a packet takes %v", start, gap, longest)
			}
		}
	}
}

func TestALongerRouteGetsTheFullRateBack(t *testing.T) {
	p := newPair(true, netsim.Conditions{Delay: 20 * ms})
	p.run(3 * time.Second)
	for _, e := range p {
		e.link.Set(netsim.Conditions{Delay: 300 * ms})
	}
	atFirst, _ := p.run(rampLength)
	if later, _ := p.run(20 * time.Second); atFirst == 0 || later > 0 {
		t.Errorf("it held back %d packets, and then %d", atFirst, later)
	}
}

func TestARouteThatIsNearlyOverdueBecomesTheBase(t *testing.T) {
	p := newPair(true, netsim.Conditions{Delay: 20 * ms})
	p.run(3 * time.Second)
	for _, delay := range []time.Duration{120 * ms, 200 * ms} {
		for _, e := range p {
			e.link.Set(netsim.Conditions{Delay: delay})
		}
		if refused, _ := p.run(5 * time.Second); refused > 0 {
			t.Errorf("at %v it held back %d packets", delay, refused)
		}
	}
}

func TestARouteThatHasBeenTestedMayRiseALittleMore(t *testing.T) {
	p := newPair(true, netsim.Conditions{Delay: 20 * ms})
	p.run(3 * time.Second)
	refused := 0
	for _, delay := range []time.Duration{300 * ms, 380 * ms} {
		for _, e := range p {
			e.link.Set(netsim.Conditions{Delay: delay})
		}
		refused, _ = p.run(2 * rampLength)
	}
	if refused > 0 {
		t.Errorf("it held back %d packets", refused)
	}
}

func TestANewCommandGoesAheadOfThePaceButNotFar(t *testing.T) {
	p := newPair(true, netsim.Conditions{Delay: 20 * ms})
	p.run(3 * time.Second)
	p[0].heldUntil = time.Hour
	p.run(time.Second)
	e, sent := p[0], 0
	now := netcode.Local(0).Add(e.now)
	for ; sent < 100 && e.limiter.Allows(now, true); sent++ {
		e.limiter.Send(now, 0, make([]byte, 20), netcode.PacketInfo{}, e)
	}
	if sent < 2 || sent > 5 || e.limiter.Allows(now, false) {
		t.Errorf("%d urgent packets went at once", sent)
	}
}
