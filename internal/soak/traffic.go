package soak

import (
	"slices"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/match"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/netsim"
)

// linkOf returns whose link a packet crosses, and 0 for up or 1 for down.
func linkOf(packet match.Packet) (seat game.Seat, way int) {
	if packet.To == netcode.Hub {
		return packet.From, 0
	}
	return packet.To, 1
}

type linkRates struct{ up, down netsim.BitRate }

// peakRates plays a match, and returns what each link carried in its busiest second.
func peakRates(s *scenario.Scenario, model netcode.Model, seed uint64) (peaks []linkRates) {
	meter := make(traffic, len(s.Players))
	match.Run(s, model, seed, meter)
	for _, ways := range meter {
		peaks = append(peaks, linkRates{slices.Max(append(ways[0], 0)), slices.Max(append(ways[1], 0))})
	}
	return peaks
}

// traffic is a [match.Observer] that counts bits by seat, way and second.
type traffic [][2][]netsim.BitRate

func (t traffic) Sent(packet match.Packet) {
	seat, way := linkOf(packet)
	seconds, second := &t[seat][way], int(packet.Sent/time.Second)
	for len(*seconds) <= second {
		*seconds = append(*seconds, 0)
	}
	(*seconds)[second] += netsim.BitRate(8 * packet.WireBytes())
}

func (traffic) Pressed(match.Press)                            {}
func (traffic) Drew(time.Duration, game.Seat, *game.View)      {}
func (traffic) Confirmed(time.Duration, netcode.ConfirmedTick) {}
