package assess

import (
	"time"

	"github.com/synclab-dev/synclab/internal/trace"
)

// Rule is a matchmaker's. At most one field is set, and none for a matchmaker that pairs anybody.
type Rule struct {
	// MaxPing is the ping limit, if there is one.
	MaxPing *Millis `json:"max_ping_ms"`
	MaxGap  *Millis `json:"max_gap_ms,omitempty"`
	// DelayToGap adds to the quicker player's ping until the gap is no more than this.
	DelayToGap *Millis `json:"delay_to_gap_ms,omitempty"`
}

func (r Rule) String() string {
	switch {
	case r.MaxPing != nil:
		return "ping up to " + r.MaxPing.String()
	case r.MaxGap != nil:
		return "gap up to " + r.MaxGap.String()
	case r.DelayToGap != nil:
		return "delay to gap " + r.DelayToGap.String()
	}
	return "no limit"
}

// pairing is two links, and how often they meet.
type pairing struct {
	quicker, slower trace.Member
	weight          float64
}

func (p pairing) delayedTo(gap *Millis) pairing {
	if gap != nil {
		p.quicker.Ping = max(p.quicker.Ping, p.slower.Ping-gap.duration())
	}
	return p
}

func (r Rule) allows(p pairing) bool {
	return (r.MaxPing == nil || p.slower.Ping <= r.MaxPing.duration()) && (r.MaxGap == nil || p.slower.Ping-p.quicker.Ping <= r.MaxGap.duration())
}

// evenly returns the n-th point of Roberts's sequence, which covers the unit square more evenly than
// chance does. It is worked out in integers, so every machine has the same.
func evenly(n uint64) (u, v float64) {
	const first, second, half = 0xc13fa9a902a6328f, 0x91e10da5c79e7b1c, 1 << 63
	return float64((half+n*first)>>11) / (1 << 53), float64((half+n*second)>>11) / (1 << 53)
}

// reach is what a rule does to a population, whatever the model.
type reach struct {
	// Admitted is the share of the players who may play.
	Admitted float64 `json:"admitted"`
	// Pairings is the share of all pairings that may be played. The lower it is, the longer the queue.
	Pairings float64 `json:"pairings_allowed"`
	// ShutOut has the share of each region that is not admitted.
	ShutOut []RegionShare `json:"shut_out,omitempty"`
	// FewOpponents is the share of the players whom a gap limit leaves under a twentieth of the others.
	FewOpponents *float64 `json:"few_opponents,omitempty"`

	// pairings have weights that add up to 1. They are all that there are, unless they are sampled.
	pairings []pairing
	sampled  bool
}

const (
	// mostCounted is the most members whose pairings are all gone through.
	mostCounted     = 64
	sampledPairings = 4096
	fewOpponents    = 0.05
)

// opponents returns the run of members whom an admitted player may meet.
func (p *Pool) opponents(rule Rule, ping time.Duration) (from, to int) {
	switch {
	case rule.MaxGap != nil:
		return p.within(ping - rule.MaxGap.duration() - time.Nanosecond), p.within(ping + rule.MaxGap.duration())
	case rule.MaxPing != nil:
		return 0, p.within(rule.MaxPing.duration())
	}
	return 0, len(p.Members)
}

// choice is the share of all players whom an admitted player may meet.
func (p *Pool) choice(rule Rule, ping time.Duration) float64 {
	from, to := p.opponents(rule, ping)
	return (p.before[to] - p.before[from]) / p.weight()
}

// often is how much more often a rule has an allowed pairing played than two free draws would.
func (p *Pool) often(rule Rule, pair pairing) float64 {
	return (1/p.choice(rule, pair.quicker.Ping) + 1/p.choice(rule, pair.slower.Ping)) / 2
}

// reach has every admitted player ask for a match equally often, and get any opponent whom the rule allows.
// So a player with few opponents counts as much as any other. A row may meet itself.
func (p *Pool) reach(rule Rule) reach {
	admitted := len(p.Members)
	if rule.MaxPing != nil {
		admitted = p.within(rule.MaxPing.duration())
	}
	r := reach{Admitted: p.before[admitted] / p.weight(), ShutOut: p.byRegion(func(i int) bool { return i >= admitted })}
	r.Pairings = rounded(r.Admitted * r.Admitted)
	if rule.MaxGap != nil {
		var allowed, few float64
		for _, m := range p.Members {
			choice := p.choice(rule, m.Ping)
			if allowed += m.Weight * choice; choice < fewOpponents {
				few += m.Weight
			}
		}
		r.Pairings, r.FewOpponents = rounded(allowed/p.weight()), new(rounded(few/p.weight()))
	}
	add := func(a, b int, weight float64) {
		r.pairings = append(r.pairings, pairing{p.Members[min(a, b)], p.Members[max(a, b)], weight}.delayedTo(rule.DelayToGap))
	}
	if r.sampled = admitted > mostCounted; !r.sampled {
		for a, m := range p.Members[:admitted] {
			from, to := p.opponents(rule, m.Ping)
			for b := from; b < to; b++ {
				add(a, b, m.Weight/p.before[admitted]*p.Members[b].Weight/(p.before[to]-p.before[from]))
			}
		}
		return r
	}
	for n := range uint64(sampledPairings) {
		u, v := evenly(n)
		a := p.among(0, admitted, u)
		from, to := p.opponents(rule, p.Members[a].Ping)
		add(a, p.among(from, to, v), 1.0/sampledPairings)
	}
	return r
}
