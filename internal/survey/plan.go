package survey

import (
	"cmp"
	"time"

	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netsim"
)

const (
	usualProbes = 100_000
	usualEvery  = 10 * time.Millisecond
	usualSize   = 100

	// With this many probes to an outage its length is right to 1%, and with this many
	// outages the loss has a standard error of 2%.
	probesPerOutage = 20
	enoughOutages   = 5000
)

// completed picks traffic that is fine enough, and goes on for long enough, to show what the link does.
func (p Plan) completed(link scenario.Link) Plan {
	p.Size = cmp.Or(p.Size, usualSize)
	every, lasts := time.Duration(0), time.Duration(0)
	var unsaturated time.Duration
	for _, way := range []scenario.Way{link.Way(scenario.Up), link.Way(scenario.Down)} {
		if way.Burst > 0 && way.Loss > 0 {
			every = min(cmp.Or(every, time.Hour), way.Burst/probesPerOutage)
			lasts = max(lasts, way.Burst*time.Duration(min(enoughOutages*100*netsim.Percent/way.Loss, MaxProbes)))
		}
		if way.Rate > 0 {
			const withHeaders = 28
			unsaturated = max(unsaturated, 2*time.Duration(p.Size+withHeaders)*8*time.Second/time.Duration(way.Rate))
		}
	}
	every = max(cmp.Or(every, usualEvery), unsaturated).Truncate(time.Microsecond)
	stated := p
	p.Every = cmp.Or(p.Every, every)
	p.Probes = cmp.Or(p.Probes, int(min(max(lasts/p.Every, usualProbes), MaxProbes)))
	if recordings := link.Recordings(); len(recordings) > 0 {
		p.coverWholeLaps(2*recordings[0].Length, 2*len(recordings[0].Probes), stated)
	}
	return p
}

// coverWholeLaps keeps one part of a recording from counting more than another.
func (p *Plan) coverWholeLaps(period time.Duration, recorded int, stated Plan) {
	if stated.Probes == 0 {
		// With exactly as many, every probe would fall on the edge between two recorded ones.
		p.Probes = min(max(p.Probes, recorded+recorded/31), MaxProbes)
	}
	laps := max((time.Duration(p.Probes)*p.Every+period-1)/period, 1)
	switch {
	case stated.Every == 0:
		p.Every = max((laps * period / time.Duration(p.Probes)).Round(time.Microsecond), time.Microsecond)
	case stated.Probes == 0:
		p.Probes = int(min(max(laps*period/p.Every, 1), MaxProbes))
	}
}

// openingProbes is how many are worth drawing: a lap of a recording, or enough to show some outages.
func (p Plan) openingProbes(link scenario.Link) int {
	const most = 2_000_000
	span := max(20*time.Second, 100*link.Way(scenario.Up).Burst, 100*link.Way(scenario.Down).Burst)
	if recordings := link.Recordings(); len(recordings) > 0 {
		span = recordings[0].Length
	}
	return int(min(span/p.Every+1, time.Duration(p.Probes), most))
}
