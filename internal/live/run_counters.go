package live

import (
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/histogram"
	"github.com/synclab-dev/synclab/internal/match"
	"github.com/synclab-dev/synclab/netcode"
)

// takeQueued returns the times that packets have spent queued since it was last called.
func (p *pipe) takeQueued() (queued histogram.Of[time.Duration]) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	queued, p.queued = p.queued, queued
	return queued
}

// restartMeters leaves the warm-up out, and returns each line's stale packets so far.
func (r *run) restartMeters() (stale []int64) {
	r.late = histogram.Of[time.Duration]{}
	for _, line := range r.lines {
		line.up.takeQueued()
		line.down.takeQueued()
		stale = append(stale, line.drops.read()[Stale])
	}
	return stale
}

// count adds the transport's figures to the model's own.
func (r *run) count(staleBefore []int64) {
	add := func(seat game.Seat, name string, value float64) {
		r.Count(match.Counter{Seat: seat, Name: name, Value: value})
	}
	addQueue := func(seat game.Seat, name string, queued histogram.Of[time.Duration]) {
		add(seat, name+".mean", milliseconds(queued.Mean()))
		add(seat, name+".p99", milliseconds(queued.Percentile(99)))
	}
	for i, line := range r.lines {
		addQueue(game.Seat(i), "queued_up_ms", line.up.takeQueued())
		addQueue(game.Seat(i), "queued_down_ms", line.down.takeQueued())
		add(game.Seat(i), "stale_packets", float64(line.drops.read()[Stale]-staleBefore[i]))
	}
	add(netcode.Hub, "late_ms.p99", milliseconds(r.late.Percentile(99)))
}
