package soak

import (
	"cmp"
	"slices"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/match"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netcode"
)

// recovery is how long a match gets to settle: to drop and take back a player, and to steer every clock home.
func recovery(s *scenario.Scenario) time.Duration {
	pings := time.Duration(8)
	if s.Netcode.Get(netcode.Congestion).On {
		pings = 32 // A window that loss has shut opens by one packet in each round trip, with a backlog behind it.
	}
	return s.Netcode.Get(netcode.Timeout).Time + lastCounts*time.Second + pings*slowestPing(s)
}

func slowestPing(s *scenario.Scenario) (slowest time.Duration) {
	for _, link := range s.Links() {
		slowest = max(slowest, link.Ping)
	}
	return slowest
}

// faultsOver is when the last fault is over. A connection's probes back off, so it can stay silent for as long again.
// Faults with less than a round trip between them make one silence.
func faultsOver(s *scenario.Scenario) (last time.Duration) {
	var silentFrom, silentUntil time.Duration
	for _, fault := range slices.SortedFunc(slices.Values(s.Faults), func(a, b scenario.Fault) int { return cmp.Compare(a.At, b.At) }) {
		end := fault.At + fault.For + fault.Over
		if match.UsesConnections(s) && passes(fault) {
			if silentUntil == 0 || fault.At > silentUntil+slowestPing(s) {
				silentFrom = fault.At
			}
			silentUntil = max(silentUntil, fault.At+fault.For)
			end += fault.At + fault.For - silentFrom
		}
		last = max(last, end)
	}
	return last
}

// lastDisturbance is when the last press, fault, join or leave is over.
func lastDisturbance(s *scenario.Scenario) time.Duration {
	last := faultsOver(s)
	for _, player := range s.Players {
		last = max(last, player.Joins, player.Leaves)
		if presses := player.Script; len(presses) > 0 {
			last = max(last, presses[len(presses)-1].At+player.Cheat.HoldCommands)
		}
	}
	return last
}

// EndsInCalm reports whether a match ends on clean links, long after the last thing
// happened. Only then can it be asked to have recovered.
func EndsInCalm(s *scenario.Scenario) bool {
	for seat, player := range s.Players {
		if player.Leaves == 0 && (player.Bot != nil || !endsClean(s, game.Seat(seat))) {
			return false
		}
	}
	for _, path := range s.Paths {
		if path.Link != (scenario.Link{Ping: path.Link.Ping}) {
			return false
		}
	}
	return s.Duration >= lastDisturbance(s)+recovery(s)
}

func endsClean(s *scenario.Scenario, seat game.Seat) bool {
	link := s.Players[seat].Link
	up, down := link.Way(scenario.Up), link.Way(scenario.Down)
	lossy, jittery := up.Loss+down.Loss > 0, up.Jitter+down.Jitter > 0
	for _, fault := range s.Faults {
		if change := fault.Link; change != nil && fault.Node == seat && fault.For == 0 {
			if change.Loss != nil {
				lossy = *change.Loss > 0
			}
			if change.Jitter != nil {
				jittery = *change.Jitter > 0
			}
		}
	}
	return !lossy && !jittery && len(link.Recordings()) == 0
}
