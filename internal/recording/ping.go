package recording

import (
	"math"
	"slices"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netcode"
)

// pingMeter gives the ping to label a screen with.
type pingMeter struct {
	stated time.Duration
	// From unsteadyAt the stated ping no longer holds, and the latest packets are averaged.
	unsteadyAt time.Duration
	up, down   delays
	// direct is the worst ping of the player's paths, which counts instead once it uses one.
	direct   time.Duration
	usesPath bool
}

func newPingMeter(s *scenario.Scenario, seat game.Seat) pingMeter {
	m := pingMeter{stated: s.Players[seat].Link.Ping, unsteadyAt: math.MaxInt64}
	if len(s.Players[seat].Link.Recordings()) > 0 {
		m.unsteadyAt = 0
	}
	for _, path := range s.Paths {
		if slices.Contains(path.Between[:], seat) {
			m.direct = max(m.direct, path.Link.Ping)
		}
	}
	for _, fault := range s.Faults {
		if fault.Link != nil && (fault.Node == seat || fault.Node == netcode.Hub) {
			m.unsteadyAt = min(m.unsteadyAt, fault.At)
		}
	}
	return m
}

// delays holds the one-way delays of the latest packets.
type delays struct {
	latest [8]time.Duration
	count  int
}

func (d *delays) mean() (sum time.Duration) {
	for _, delay := range d.latest {
		sum += delay
	}
	return sum / time.Duration(min(d.count, len(d.latest)))
}

func (m *pingMeter) note(p Packet) {
	if p.Direct {
		m.usesPath = true
		return
	}
	way := &m.down
	if p.Up {
		way = &m.up
	}
	way.latest[way.count%len(way.latest)] = p.Arrival - p.Sent
	way.count++
}

func (m *pingMeter) ping(at time.Duration) time.Duration {
	if m.usesPath {
		return m.direct
	}
	if at < m.unsteadyAt || m.up.count == 0 || m.down.count == 0 {
		return m.stated
	}
	return (m.up.mean() + m.down.mean()).Round(time.Millisecond)
}
