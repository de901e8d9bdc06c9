package scenario

import (
	"slices"
	"time"

	"github.com/synclab-dev/synclab/netsim"
)

const maxPing = 10 * time.Second

func ping(d *time.Duration) codec   { return number(d, times, 0, maxPing) }
func jitter(d *time.Duration) codec { return number(d, times, 0, 5*time.Second) }
func loss(s *netsim.Share) codec    { return number(s, shares, 0, 100*netsim.Percent) }

// link reads its keys in an order that lets each refine those before: a profile, a
// trace, the values for both directions, and then those for one.
func (t *table) link(l *Link) codec {
	recorded := l.Trace.Recording != nil
	c := record(slices.Concat(
		[]field{
			// A built-in link to start from, whose values the other keys replace.
			{"profile", profile(l)},
			// A ping log or table to replay. `trace: FILE` is short for `trace: {file: FILE}`.
			{"trace", t.replay(&l.Trace, &l.Ping, 1).writtenIf(recorded)},
			// The mean round trip, half each way. With a trace, it moves every round trip by the same time to give that mean.
			{"ping", ping(&l.Ping).then(l.Trace.admits(&l.Ping, 1)).writtenIf(!recorded || l.Ping != l.Trace.Mean && l.Up.Delay == l.Down.Delay)},
			// The standard deviation of each one-way delay. A delay drawn below zero becomes zero, which raises the mean once jitter passes
			// a quarter of the ping.
			{"jitter", jitter(&l.Jitter)},
			// The share of packets lost in each direction.
			{"loss", loss(&l.Loss)},
		},
		traits(&l.Traits, Traits{}),
		[]field{
			// Keys for the direction towards the hub.
			{"up", t.way(l, &l.Up)},
			// Keys for the direction from the hub.
			{"down", t.way(l, &l.Down)},
		},
	)...).then(func(cursor) error {
		l.settle()
		return nil
	})
	read := c.read
	c.read = func(at cursor) error {
		if err := t.spellOutLink(at); err != nil {
			return err
		}
		return read(at)
	}
	return c
}

// settle makes equal links compare equal, however they were written.
func (l *Link) settle() {
	if !l.Split {
		return
	}
	if l.Ping = l.Up.Delay + l.Down.Delay; l.Up == l.even() && l.Down == l.even() {
		l.Split, l.Up, l.Down = false, Way{}, Way{}
	}
}

// way writes only what differs from the keys for both directions.
func (t *table) way(l *Link, w *Way) codec {
	both := l.even()
	ownTrace := w.Trace != both.Trace
	c := record(append([]field{
		// A log for this direction alone.
		{"trace", t.replay(&w.Trace, &w.Delay, 2).writtenIf(ownTrace)},
		// The mean one-way delay.
		{"delay", number(&w.Delay, times, 0, maxPing/2).then(w.Trace.admits(&w.Delay, 2)).writtenIf(ownTrace || l.Up.Delay != l.Down.Delay)},
		// That of this direction.
		{"jitter", jitter(&w.Jitter).writtenIf(w.Jitter != both.Jitter)},
		// That of this direction. `distribution`, `ordered`, `burst`, `duplicate`, `rate` and `queue` may be given here too.
		{"loss", loss(&w.Loss).writtenIf(w.Loss != both.Loss)},
	}, traits(&w.Traits, both.Traits)...)...)
	read := c.read
	c.read = func(at cursor) error {
		if !l.Split {
			l.Ping = l.Ping.Truncate(2 * time.Microsecond) // So that its halves can be written.
			l.Split, l.Up, l.Down = true, l.even(), l.even()
		}
		if at.isNone() {
			return nil
		}
		if at.get("ping") != nil {
			return at.at("ping").errorf("one direction has no round trip; write delay, which is one way")
		}
		return read(at)
	}
	return c.writtenIf(l.Split && *w != both)
}

// traits are written where they differ from those that would hold without them.
func traits(t *Traits, inherited Traits) []field {
	const fastest = 100e9
	return []field{
		// The jitter's shape, normal by default. Under pareto (shape 4) most packets are a little early, and a few are up to 18
		// deviations late.
		{"distribution", distribution(&t.Distribution).writtenIf(t.Distribution != inherited.Distribution)},
		// Whether a packet waits for those sent before it. By default jitter lets it overtake them.
		{"ordered", toggle(&t.Ordered).writtenIf(t.Ordered != inherited.Ordered)},
		// The mean length of the outages in which the loss comes (a Gilbert-Elliott chain). Without it, packets are lost independently.
		{"burst", zeroOrNumber(&t.Burst, times, time.Millisecond, time.Minute).writtenIf(t.Burst != inherited.Burst)},
		// The share of delivered packets that come twice.
		{"duplicate", loss(&t.Duplicate).writtenIf(t.Duplicate != inherited.Duplicate)},
		// Bandwidth, counting 28 bytes of headers a packet. By default there is no limit.
		{"rate", zeroOrNumber(&t.Rate, bitRates, 1e3, fastest).writtenIf(t.Rate != inherited.Rate)},
		// The longest wait for that bandwidth before a packet is dropped. The default is 1s.
		{"queue", number(&t.Queue, times, time.Millisecond, time.Minute).writtenIf(t.Queue != inherited.Queue)},
	}
}

// zeroOrNumber also takes 0 or none, which turn the thing off.
func zeroOrNumber[N ~int | ~int64](value *N, q *quantity, low, high N) codec {
	c := number(value, q, low, high)
	read := c.read
	c.read = func(at cursor) error {
		if given, ok := q.parse(at.text); ok && given == 0 {
			return number(value, q, 0, high).read(at)
		} else if at.isNone() {
			*value = 0
			return nil
		}
		return read(at)
	}
	return c
}

var distributions = []string{netsim.Normal: "normal", netsim.Uniform: "uniform", netsim.Pareto: "pareto"}

// DistributionName returns what a file calls it.
func DistributionName(d netsim.Distribution) string { return distributions[d] }

func distribution(d *netsim.Distribution) codec {
	word := distributions[*d]
	return choice(&word, "distribution", distributions).then(func(cursor) error {
		*d = netsim.Distribution(slices.Index(distributions, word))
		return nil
	})
}
