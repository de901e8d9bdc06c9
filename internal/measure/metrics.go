package measure

import (
	"cmp"
	"math"
	"slices"

	"github.com/synclab-dev/synclab/game"
)

// Metric is one number that every player has under every model.
type Metric struct {
	// Name is its path in a player's JSON.
	Name string
	// Read returns false if the match gave nothing to measure, as for the hit rate
	// of a player who never attacked.
	Read func(*Player) (float64, bool)
}

// Metrics lists every metric, in the order of a sweep's columns.
func Metrics() []Metric {
	all := []Metric{
		number("damage_share", func(p *Player) float64 { return p.DamageShare }),
		number("win_rate", func(p *Player) float64 { return p.WinRate }),
		{"hit_rate", func(p *Player) (float64, bool) { return p.HitRate, p.Throws > 0 }},
		number("throws", func(p *Player) int { return p.Throws }),
		number("hits", func(p *Player) int { return p.Hits }),
		number("hits_taken", func(p *Player) int { return p.HitsTaken }),
		number("damage", func(p *Player) int { return p.Damage }),
		number("kills", func(p *Player) int { return p.Kills }),
		number("deaths", func(p *Player) int { return p.Deaths }),
		number("refused", func(p *Player) int { return p.Refused }),
		number("lost_presses", func(p *Player) int { return p.LostPresses }),
		number("skipped_presses", func(p *Player) int { return p.SkippedPresses }),
	}
	all = append(all, spread("response_ms", func(p *Player) Spread { return p.ResponseMS })...)
	all = append(all, spread("notice_ms", func(p *Player) Spread { return p.NoticeMS })...)
	all = append(all, spread("view_error", func(p *Player) Spread { return p.ViewError })...)
	all = append(all,
		number("stall_ms", func(p *Player) float64 { return p.StallMS }),
		number("stall_caused_ms", func(p *Player) float64 { return p.StallCausedMS }),
		number("corrections", func(p *Player) int { return p.Corrections }),
		number("warps", func(p *Player) int { return p.Warps }),
		number("denied_hits", func(p *Player) int { return p.DeniedHits }),
		number("surprise_hits", func(p *Player) int { return p.SurpriseHits }),
		number("cover_hits", func(p *Player) int { return p.CoverHits }),
		number("bytes_up", func(p *Player) int64 { return p.BytesUp }),
		number("bytes_down", func(p *Player) int64 { return p.BytesDown }),
		number("clock_error_ms", func(p *Player) float64 { return p.ClockErrorMS }),
		optional("peekers_advantage_ms", func(p *Player) *float64 { return p.PeekersAdvantageMS }),
		number("x", func(p *Player) float64 { return p.X }),
		number("y", func(p *Player) float64 { return p.Y }),
		number("hp", func(p *Player) int { return p.HP }),
		number("denied_by_cap", func(p *Player) int { return p.DeniedByCap }),
		number("denied_by_death", func(p *Player) int { return p.DeniedByDeath }),
		number("denied_other", func(p *Player) int { return p.DeniedOther }),
		Metric{"limited_rewind_share", func(p *Player) (float64, bool) { return p.LimitedRewindShare, p.Throws > 0 }},
		number("starved_frames", func(p *Player) int { return p.StarvedFrames }),
	)
	all = append(all, spread("hit_lateness_ms", func(p *Player) Spread { return p.HitLatenessMS })...)
	all = append(all, spread("dodge_time_ms", func(p *Player) Spread { return p.DodgeTimeMS })...)
	return append(all, optional("recovery_ms", func(p *Player) *float64 { return p.RecoveryMS }),
		number("unseen_hits", func(p *Player) int { return p.UnseenHits }),
		number("pop_ins", func(p *Player) int { return p.PopIns }),
	)
}

// Counter reads a game's or a model's own figure as a metric. One that is no finite number is missing.
func Counter(name string) Metric {
	return Metric{name, func(p *Player) (float64, bool) {
		value, reported := p.Counters[name]
		return value, reported && !math.IsNaN(value) && !math.IsInf(value, 0)
	}}
}

// HasAttacks reports whether hits, and the disputes about them, mean anything in a game.
func HasAttacks(g *game.Game) bool {
	return slices.ContainsFunc(g.Actions, func(a game.ActionSpec) bool { return a.Attack })
}

// RunFigures names the numbers that belong to a whole run under every model.
func RunFigures() []string {
	return []string{"ticks", "desync.tick", "tick_ms.mean", "tick_ms.p99", "tick_ms.max", "overruns"}
}

func number[N int | int64 | float64](name string, read func(*Player) N) Metric {
	return Metric{name, func(p *Player) (float64, bool) { return float64(read(p)), true }}
}

func optional(name string, read func(*Player) *float64) Metric {
	return Metric{name, func(p *Player) (float64, bool) { return *cmp.Or(read(p), new(0.0)), read(p) != nil }}
}

func spread(name string, read func(*Player) Spread) []Metric {
	return []Metric{
		{name + ".mean", func(p *Player) (float64, bool) { return read(p).Mean, read(p).N > 0 }},
		{name + ".p50", func(p *Player) (float64, bool) { return read(p).P50, read(p).N > 0 }},
		{name + ".p99", func(p *Player) (float64, bool) { return read(p).P99, read(p).N > 0 }},
	}
}
