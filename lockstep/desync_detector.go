package lockstep

import (
	"cmp"
	"slices"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/netcode"
)

// desyncDetector compares this peer's history with another's. Hashes are chained, so the
// two agree up to some tick and differ ever after. Once that is known to have
// happened, the peer fetches the other's worlds, halving the range to find the tick.
type desyncDetector struct {
	// seat is the other's, or game.Nobody.
	seat game.Seat
	// They agree through agreed, and differ by differs unless that is 0.
	agreed, differs game.Tick
	// early is a checksum about a tick that isn't confirmed here yet, unless its tick is 0.
	early    checksum
	reported bool
}

// newDetectors returns one for each seat, or with bundles one for each neighbour.
func newDetectors(config netcode.Config) []desyncDetector {
	if bundles(config) {
		return []desyncDetector{{seat: game.Nobody}, {seat: game.Nobody}}
	}
	detectors := make([]desyncDetector, len(config.Setup.Players))
	for i := range detectors {
		detectors[i].seat = game.Seat(i)
	}
	return detectors
}

func (a *desyncDetector) searching() bool { return a.differs != 0 && !a.reported }

func (a *desyncDetector) midpoint() game.Tick { return (a.agreed + a.differs + 1) / 2 }

// compareChecksum checks a checksum, or keeps it until it can.
func (p *Peer) compareChecksum(a *desyncDetector, c checksum) {
	switch {
	case c.tick > p.confirmed:
		if a.early.tick == 0 {
			a.early = c
		}
	case c.tick <= a.agreed || c.tick < p.oldest || a.differs != 0 && c.tick >= a.differs:
	case c.chain == p.slot(c.tick).chain:
		a.agreed = c.tick
	default:
		a.differs, p.desynced = c.tick, true
	}
}

// checkEarlyChecksums checks the checksums that were early, and returns the oldest tick that a search may yet need.
func (p *Peer) checkEarlyChecksums() game.Tick {
	needed, players := p.confirmed, p.at(p.confirmed).world.Players
	for i := range p.detectors {
		a := &p.detectors[i]
		if a.seat == p.seat || a.seat == game.Nobody {
			continue
		}
		if early := a.early; early.tick != 0 && early.tick <= p.confirmed {
			a.early = checksum{}
			p.compareChecksum(a, early)
		}
		if !players[a.seat].Present {
			*a = desyncDetector{seat: a.seat, agreed: p.confirmed, reported: a.reported}
		}
		if !a.reported {
			needed = min(needed, a.agreed)
		}
	}
	return needed
}

// compare takes the other peer's world for a tick that was asked for, or for its
// oldest if it no longer has that one.
func (p *Peer) compare(from game.Seat, asked game.Tick, theirs *game.World, chain game.Hash, out netcode.Output) {
	i, tick := slices.IndexFunc(p.detectors, func(a desyncDetector) bool { return a.seat == from && a.searching() }), theirs.Tick
	if i < 0 || tick > p.confirmed || tick < p.oldest {
		return
	}
	a := &p.detectors[i]
	p.compareChecksum(a, checksum{tick, chain})
	if mine := p.slot(tick); mine.chain != chain && (tick == a.agreed+1 || tick > asked) {
		a.reported = true
		out.Desync(netcode.Desync{
			Tick: tick, Seats: [2]game.Seat{min(p.seat, from), max(p.seat, from)},
			Field: cmp.Or(p.simulator.Difference(&mine.state.world, theirs).Field, "history"),
		})
	}
}
