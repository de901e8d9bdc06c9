package rollback

import (
	"time"

	"github.com/synclab-dev/synclab/authority"
	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/netcode"
)

// trust is how far a client's times may stray from what the server measures.
const trust = 200 * time.Millisecond

type server struct {
	*authority.Server
	maxRewind      time.Duration
	game           *game.Game
	rewinds, leads bool
	// backdates is unset if clients lead, or predict nothing.
	backdates   bool
	projectiles string
	inputBuffer game.Value
	limited     []limits
}

// limits counts the attacks that the cap cut short, the commands whose times were not believed,
// and those that missed their tick.
type limits struct{ rewinds, stamps, late int }

func newServer(config netcode.Config) netcode.Node {
	rate, rewinds := config.Setup.Rate, game.NewSimulator(config.Setup).Rewinds()
	s := &server{
		maxRewind: rate.Span(rate.Ticks(config.Settings.Get(maxRewind).Time)),
		game:      config.Setup.Game, rewinds: rewinds, leads: leads(config, rewinds),
		projectiles: config.Settings.Get(projectilePolicy).Choice,
		limited:     make([]limits, len(config.Setup.Players)),
	}
	s.Server = authority.NewServer(config, s.compensate)
	s.LimitRewind(s.maxRewind)
	s.backdates, s.inputBuffer = !s.leads && config.Settings.Get(predict).On, config.Settings.Get(inputBuffer)
	switch judge := judgeOf(config); {
	case judge == inPresent:
		s.projectiles = none
	case defers(judge):
		return newArbiter(s, config)
	}
	return s
}

func (s *server) compensate(c authority.Arrival) (grant game.Grant, now bool) {
	sent := c.Arrived.Add(-c.Ping / 2)
	expected := sent
	if s.leads {
		expected = sent.Add(leadFor(s.inputBuffer, c.Ping, c.Jitter, c.End.Sub(c.Start)+s.Batching()))
	}
	pressed, seen := clampToTrust(c.Pressed, expected), clampToTrust(c.Seen, sent.Add(-c.Ping/2-c.Interpolation))
	if s.leads && pressed > c.End {
		return grant, false
	}
	if s.leads && pressed <= c.Start {
		s.limited[c.Seat].late++
	}
	attacks := s.game.IsAttack(c.Action)
	if pressed != c.Pressed || attacks && seen != c.Seen {
		s.limited[c.Seat].stamps++
	}

	if !s.rewinds {
		return grant, true
	}
	limit := s.maxRewind
	if !s.backdates {
		limit = 0
	}
	grant.Backdate = min(c.Start.Sub(pressed), limit)
	if !attacks {
		return grant, true
	}

	// A catch-up projectile leaves at the time that the screen showed, so it meets the
	// targets that the screen went on to show. A full one leaves now, and meets the same.
	wanted := c.Start.Sub(seen)
	switch s.projectiles {
	case catchUp:
		grant.HeadStart, grant.Rewound = min(wanted, s.maxRewind), true
	case full:
		grant.Lag = min(max(wanted, 0), s.maxRewind)
	case advance:
		wanted = c.Start.Sub(sent)
		grant.HeadStart = min(wanted, s.maxRewind)
	case none:
		wanted = 0
	}
	if grant.Capped = wanted > s.maxRewind; grant.Capped {
		s.limited[c.Seat].rewinds++
	}
	return grant, true
}

func clampToTrust(claimed, expected game.Time) game.Time {
	return min(max(claimed, expected.Add(-trust)), expected.Add(trust))
}

func (s *server) Counters(report func(game.Seat, string, float64)) {
	s.Server.Counters(report)
	for seat, limited := range s.limited {
		report(game.Seat(seat), limitedRewinds, float64(limited.rewinds))
		report(game.Seat(seat), limitedStamps, float64(limited.stamps))
		report(game.Seat(seat), lateInputs, float64(limited.late))
	}
}
