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
			{"profile", profile(l)},
			{"trace", t.replay(&l.Trace, &l.Ping, 1).writtenIf(recorded)},
			{"ping", ping(&l.Ping).then(l.Trace.admits(&l.Ping, 1)).writtenIf(!recorded || l.Ping != l.Trace.Mean && l.Up.Delay == l.Down.Delay)},
			{"jitter", jitter(&l.Jitter)},
			{"loss", loss(&l.Loss)},
		},
		traits(&l.Traits, Traits{}),
		[]field{{"up", t.way(l, &l.Up)}, {"down", t.way(l, &l.Down)}},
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
		{"trace", t.replay(&w.Trace, &w.Delay, 2).writtenIf(ownTrace)},
		{"delay", number(&w.Delay, times, 0, maxPing/2).then(w.Trace.admits(&w.Delay, 2)).writtenIf(ownTrace || l.Up.Delay != l.Down.Delay)},
		{"jitter", jitter(&w.Jitter).writtenIf(w.Jitter != both.Jitter)},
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
		{"distribution", distribution(&t.Distribution).writtenIf(t.Distribution != inherited.Distribution)},
		{"ordered", toggle(&t.Ordered).writtenIf(t.Ordered != inherited.Ordered)},
		{"burst", zeroOrNumber(&t.Burst, times, time.Millisecond, time.Minute).writtenIf(t.Burst != inherited.Burst)},
		{"duplicate", loss(&t.Duplicate).writtenIf(t.Duplicate != inherited.Duplicate)},
		{"rate", zeroOrNumber(&t.Rate, bitRates, 1e3, fastest).writtenIf(t.Rate != inherited.Rate)},
		{"queue", number(&t.Queue, times, time.Millisecond, time.Minute).writtenIf(t.Queue != inherited.Queue)},
	}
}

// zeroOrNumber also takes 0 or none, which turn the thing off.
func zeroOrNumber[N ~int64](value *N, q *quantity, low, high N) codec {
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
