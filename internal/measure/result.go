// Package measure turns what screens drew and what was confirmed into metrics. It
// watches a match from outside and does not know which model ran.
//
// Times are true time, not a player's clock. Screens are sampled at `frame_rate`, so a time is up to a
// frame late. Hits, damage and deaths count only once they are confirmed. A metric has the same name
// in `run --json`, `expect`, limits and a sweep's files.
//
// To tell what a screen showed, each drawn projectile is swept against the drawn bodies from one frame
// to the next. The tolerance is a frame's walk and one unit, and it always favours the screen.
package measure

import "github.com/synclab-dev/synclab/game"

// Result is one match under one model, in the shape of `run --json`.
type Result struct {
	Model string `json:"model"`
	// Ticks is the length of the match.
	Ticks game.Tick `json:"ticks"`
	// FinalHash is the hash of the last confirmed world, as 16 hex digits.
	FinalHash string `json:"final_hash"`
	// Desync is the first difference between two peers.
	Desync *Desync `json:"desync"`
	// Failure says why a match did not reach its end.
	Failure string `json:"failure,omitempty"`
	// Warnings are for standard error.
	Warnings []string `json:"-"`
	// Counters are the model's own figures for the hub, and the tick profiler's.
	Counters map[string]float64 `json:"counters"`
	Players  []Player           `json:"players"`
	// Events are the confirmed events, in order.
	Events []Event `json:"events"`
	// Attacks are kept only in a detailed run, as events are.
	Attacks []Attack `json:"-"`
}

// Desync is the first difference between two peers.
type Desync struct {
	Tick    game.Tick `json:"tick"`
	Players []string  `json:"players"`
	Field   string    `json:"field"`
}

// Player holds one player's metrics. The manual's reference is made from these comments.
type Player struct {
	// Name is the player whom "I" means below.
	Name string `json:"name"`
	// X is where I am in the confirmed world at the end.
	X float64 `json:"x"`
	// Y is the same, and grows downwards.
	Y float64 `json:"y"`
	// HP is my health at the end.
	HP int `json:"hp"`

	// Throws counts my attacks, of every kind.
	Throws int `json:"throws"`
	// Hits counts those that hit.
	Hits int `json:"hits"`
	// HitsTaken counts the hits on me.
	HitsTaken int `json:"hits_taken"`
	// Kills counts the deaths that I caused.
	Kills int `json:"kills"`
	// Deaths counts my own.
	Deaths int `json:"deaths"`
	// Refused counts my commands that the game turned down.
	Refused int `json:"refused"`
	// LostPresses counts my presses that will never act, as they were sent once and lost, or cut off when I was dropped.
	LostPresses int `json:"lost_presses"`
	// SkippedPresses counts the lines of my script that were not pressed, because my screen did not show their target.
	SkippedPresses int `json:"skipped_presses"`
	// Damage is what I dealt, poison included.
	Damage int `json:"damage"`
	// DamageShare is my share of all the damage that players dealt, or an even share if there was none. It is the main measure of
	// fairness.
	DamageShare float64 `json:"damage_share"`
	// HitRate is my hits for each attack.
	HitRate float64 `json:"hit_rate"`
	// WinRate is 1 if I dealt the most damage and otherwise 0, shared equally in a draw. It saturates at a small edge.
	WinRate float64 `json:"win_rate"`

	// ResponseMS is the time from my press to the first frame of my screen that shows it (input lag). Refused and lost presses are
	// left out.
	ResponseMS Spread `json:"response_ms"`
	// NoticeMS is the same for others' presses on my screen, leaving out those from before it showed that player.
	NoticeMS Spread `json:"notice_ms"`
	// ViewError is the distance from where my screen has an opponent to where that opponent sees itself at that instant.
	ViewError Spread `json:"view_error"`
	// StallMS is the time for which my screen's game time stood still, beyond a tick rounded up to whole frames.
	StallMS float64 `json:"stall_ms"`
	// StallCausedMS is the others' stalls while their screens said that they waited for me. Several culprits share a stall equally.
	StallCausedMS float64 `json:"stall_caused_ms"`
	// Corrections counts the times that a player on my screen moved faster than walking or off its heading (rubber-banding). A
	// blend counts once, and a respawn never.
	Corrections int `json:"corrections"`
	// Warps counts the corrections that were too far to blend.
	Warps int `json:"warps"`
	// DeniedHits counts my attacks that my screen showed strike, and for which no hit was confirmed.
	DeniedHits int `json:"denied_hits"`
	// DeniedByCap counts those whose rewind was cut short, unless a death explains them.
	DeniedByCap int `json:"denied_by_cap"`
	// DeniedByDeath counts those denied because I or my target had died.
	DeniedByDeath int `json:"denied_by_death"`
	// DeniedOther counts the rest, such as those that the victim vetoed.
	DeniedOther int `json:"denied_other"`
	// SurpriseHits counts the hits on me by a projectile that never touched me on my screen, by a blow whose wind-up it never
	// showed, or by a shot while it had me out of the line of fire.
	SurpriseHits int `json:"surprise_hits"`
	// CoverHits counts the surprise hits for which my screen had a wall between me and the place of the attack.
	CoverHits int `json:"cover_hits"`
	// UnseenHits counts the hits that I took from a player of whom interest management had not told my screen.
	UnseenHits int `json:"unseen_hits"`
	// PopIns counts the times that interest management or a budget first put a player on my screen with no wall between us, unless one of us had just spawned.
	PopIns int `json:"pop_ins"`
	// LimitedRewindShare is the share of my attacks whose rewind was cut short.
	LimitedRewindShare float64 `json:"limited_rewind_share"`
	// HitLatenessMS is the time from when my screen last had me where I was hit to when it shows the damage. It is 0 if I stood
	// still.
	HitLatenessMS Spread `json:"hit_lateness_ms"`
	// DodgeTimeMS is the time from when my screen first drew a projectile that hit me to when it drew it strike.
	DodgeTimeMS Spread `json:"dodge_time_ms"`
	// StarvedFrames counts the frames that my screen drew past its newest snapshot, and so extrapolated.
	StarvedFrames int `json:"starved_frames"`
	// BytesUp is all that I sent, with lost packets and 28 bytes of IP and UDP header for each. With a stream or congestion
	// control, QUIC's own bytes count too.
	BytesUp int64 `json:"bytes_up"`
	// BytesDown is the same for what was sent to me.
	BytesDown int64 `json:"bytes_down"`
	// ClockErrorMS is the mean distance between my estimate of the hub's clock and that clock.
	ClockErrorMS float64 `json:"clock_error_ms"`
	// PeekersAdvantageMS is how much quicker the holder of a corner must react than I, the peeker of a scenario's `peek`, to land
	// the first hit. A bisection finds it in some 20 replays of the seed, with no spread in reactions.
	PeekersAdvantageMS *float64 `json:"peekers_advantage_ms,omitempty"`
	// RecoveryMS is the longest time from the end of a fault to my last frame that was worse than the 2 to 4 s before it: stalled,
	// behind or unanswered for a tick and a frame longer, newly starved, or out of the game. It ends after a second, or two of the
	// highest ping, with no such frame.
	RecoveryMS *float64 `json:"recovery_ms,omitempty"`
	// Presses is counted only with a [Log].
	Presses int `json:"-"`

	// RollbackDepths counts, in element n, the rollbacks that replayed n ticks.
	RollbackDepths []int `json:"rollback_depths"`
	// Counters are the model's and the game's own figures for this player.
	Counters map[string]float64 `json:"counters"`
}

// Spread sums up samples.
type Spread struct {
	// Mean is exact.
	Mean float64 `json:"mean"`
	// P50 is the median. Percentiles are within 0.4%.
	P50 float64 `json:"p50"`
	P99 float64 `json:"p99"`
	// N counts the samples. With none, the rest are 0.
	N int64 `json:"n"`
}

// Event is a confirmed event.
type Event struct {
	Tick game.Tick `json:"tick"`
	// MS is its tick's time in the game.
	MS float64 `json:"ms"`
	// Kind is one of the game's actions, `hit`, `poison`, `refused`, `deferred`, `death`, `respawn`, `join` or `leave`. The fighter
	// adds `blocked` and `interrupted`.
	Kind string `json:"kind"`
	// Player is who acted, died or respawned.
	Player string `json:"player"`
	// Command numbers the player's press behind the event, from 1.
	Command game.Seq `json:"command,omitempty"`
	// Choice is what the press chose, such as `left` for a stick.
	Choice string `json:"choice,omitempty"`
	// Target is whom a hit or poison hurt.
	Target string `json:"target,omitempty"`
	// By is the killer, in a death.
	By string `json:"by,omitempty"`
	// Reason is why a command was refused: `cooldown`, `dead`, `flooding`, `absent` or `busy`.
	Reason string `json:"reason,omitempty"`
	// RewindMS is how far into the past an attack or a hit looked for its targets.
	RewindMS float64 `json:"rewind_ms,omitempty"`
}
