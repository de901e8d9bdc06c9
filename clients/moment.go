package clients

import (
	"time"

	"github.com/synclab-dev/synclab/internal/sim"
)

// tellingMoment returns the first of the frames in which the panes have most to show.
func (s *show) tellingMoment() (best time.Duration) {
	const mostSamples = 1000
	frames, most := s.frameRate.Ticks(s.length), 0.0
	for frame := sim.Tick(0); frame < frames; frame += frames/mostSamples + 1 {
		at, sum := s.frameRate.Span(frame), 0.0
		for _, tape := range s.tapes {
			moment := tape.MomentAt(at)
			for _, viewer := range s.viewers() {
				sum += newScene(&tape.Header, moment, viewer).interest(&s.roster.Setup)
			}
		}
		if sum > most {
			best, most = at, sum
		}
	}
	return best
}

// interest ranks a hit or a stall above a walk round a wall, that above a spear in
// flight, and that above mere disagreement.
func (s scene) interest(roster *sim.Setup) float64 {
	var hit, stall, detour, flight, disagreement float64
	if s.WaitingFor != 0 {
		stall = 3
	}
	for _, spear := range s.Spears {
		if !spear.Landed {
			flight = 2
		}
	}
	for seat, body := range s.Bodies {
		if s.Ready && s.wounds[seat] != 0 {
			hit = 3
		}
		if seat < len(roster.Players) && body.Alive() && !roster.Arena.InSight(body.Pos, body.Goal) {
			// Half-way along, it is plain that the walk is under way.
			walked, left := body.Pos.Sub(roster.Players[seat].Start).Len().Units(), body.Goal.Sub(body.Pos).Len().Units()
			detour = 2 + min(walked, left)/(walked+left)
		}
		if seat < len(s.ghosts) && body.Alive() && s.ghosts[seat].Alive() {
			apart := body.Pos.Sub(s.ghosts[seat].Pos).Len()
			disagreement = max(disagreement, apart.Units()/(apart+roster.Rules.Radius+sim.Unit).Units())
		}
	}
	return hit + stall + detour + flight + disagreement
}
