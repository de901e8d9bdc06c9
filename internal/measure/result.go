// Package measure turns what screens drew and what was confirmed into metrics. It
// watches a match from outside and does not know which model ran.
package measure

import "github.com/synclab-dev/synclab/game"

// Result is one match under one model, in the shape of `run --json`.
type Result struct {
	Model     string    `json:"model"`
	Ticks     game.Tick `json:"ticks"`
	FinalHash string    `json:"final_hash"`
	Desync    *Desync   `json:"desync"`
	// Failure says why a match did not reach its end.
	Failure string `json:"failure,omitempty"`
	// Warnings are for standard error.
	Warnings []string `json:"-"`
	// Counters are the model's own figures for the hub, and the tick profiler's.
	Counters map[string]float64 `json:"counters"`
	Players  []Player           `json:"players"`
	// Events and Attacks are kept only in a detailed run.
	Events  []Event  `json:"events"`
	Attacks []Attack `json:"-"`
}

// Desync is the first difference between two peers.
type Desync struct {
	Tick    game.Tick `json:"tick"`
	Players []string  `json:"players"`
	Field   string    `json:"field"`
}

// Player holds one player's metrics. Position and health are the confirmed ones at the end.
type Player struct {
	Name string  `json:"name"`
	X    float64 `json:"x"`
	Y    float64 `json:"y"`
	HP   int     `json:"hp"`

	Throws         int     `json:"throws"`
	Hits           int     `json:"hits"`
	HitsTaken      int     `json:"hits_taken"`
	Kills          int     `json:"kills"`
	Deaths         int     `json:"deaths"`
	Refused        int     `json:"refused"`
	LostPresses    int     `json:"lost_presses"`
	SkippedPresses int     `json:"skipped_presses"`
	Damage         int     `json:"damage"`
	DamageShare    float64 `json:"damage_share"`
	HitRate        float64 `json:"hit_rate"`
	WinRate        float64 `json:"win_rate"`

	ResponseMS    Spread  `json:"response_ms"`
	NoticeMS      Spread  `json:"notice_ms"`
	ViewError     Spread  `json:"view_error"`
	StallMS       float64 `json:"stall_ms"`
	StallCausedMS float64 `json:"stall_caused_ms"`
	Corrections   int     `json:"corrections"`
	Warps         int     `json:"warps"`
	DeniedHits    int     `json:"denied_hits"`
	DeniedByCap   int     `json:"denied_by_cap"`
	DeniedByDeath int     `json:"denied_by_death"`
	DeniedOther   int     `json:"denied_other"`
	SurpriseHits  int     `json:"surprise_hits"`
	CoverHits     int     `json:"cover_hits"`
	// LimitedRewindShare is of its attacks, and the two times are of the hits that it took.
	LimitedRewindShare float64 `json:"limited_rewind_share"`
	HitLatenessMS      Spread  `json:"hit_lateness_ms"`
	DodgeTimeMS        Spread  `json:"dodge_time_ms"`
	StarvedFrames      int     `json:"starved_frames"`
	BytesUp            int64   `json:"bytes_up"`
	BytesDown          int64   `json:"bytes_down"`
	// ClockErrorMS is how far, on average, its estimate of the hub's clock was out.
	ClockErrorMS float64 `json:"clock_error_ms"`
	// PeekersAdvantageMS is set only for the peeker of a scenario with a peek.
	PeekersAdvantageMS *float64 `json:"peekers_advantage_ms,omitempty"`
	// RecoveryMS is the longest that it took to recover from a fault, and is set only if one ended.
	RecoveryMS *float64 `json:"recovery_ms,omitempty"`
	// Presses is counted only with a [Log].
	Presses int `json:"-"`

	// RollbackDepths counts, in element n, the rollbacks that replayed n ticks.
	RollbackDepths []int `json:"rollback_depths"`
	// Counters are the model's and the game's own figures for this player.
	Counters map[string]float64 `json:"counters"`
}

// Spread sums up N samples. With none, the rest is zero.
type Spread struct {
	Mean float64 `json:"mean"`
	P50  float64 `json:"p50"`
	P99  float64 `json:"p99"`
	N    int64   `json:"n"`
}

// Event is a confirmed event. MS is its tick's time in the game.
type Event struct {
	Tick   game.Tick `json:"tick"`
	MS     float64   `json:"ms"`
	Kind   string    `json:"kind"`
	Player string    `json:"player"`
	// Command numbers the player's press behind the event, from 1.
	Command  game.Seq `json:"command,omitempty"`
	Choice   string   `json:"choice,omitempty"`
	Target   string   `json:"target,omitempty"`
	By       string   `json:"by,omitempty"`
	Reason   string   `json:"reason,omitempty"`
	RewindMS float64  `json:"rewind_ms,omitempty"`
}
