package recording

import (
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/match"
	"github.com/synclab-dev/synclab/netcode"
)

// Probe is a player's request for the hub's time, with the reply. The hub's clock is true time, so the reply says Answered.
type Probe struct {
	Seat                              game.Seat
	Sent, Arrived, Answered, Returned time.Duration
}

// Estimate is what the probe alone makes the hub's time as it returns: the reply plus half the round trip.
func (p *Probe) Estimate() time.Duration { return p.Answered + (p.Returned-p.Sent)/2 }

type probeName struct {
	seat   game.Seat
	number uint32
}

// noteProbe pairs each reply with its request.
func (t *Recorder) noteProbe(p match.Packet) {
	name := probeName{max(p.From, p.To), p.PacketInfo.Probe}
	if p.To == netcode.Hub {
		if !p.Lost {
			t.asked[name] = Probe{Seat: p.From, Sent: p.Sent, Arrived: p.Arrival}
		}
		return
	}
	if probe, known := t.asked[name]; known && !p.Lost {
		// A duplicate of the request may have come first.
		probe.Arrived, probe.Answered, probe.Returned = min(probe.Arrived, p.Sent), p.Sent, p.Arrival
		t.tape.Probes = append(t.tape.Probes, probe)
	}
	delete(t.asked, name)
}
