package measure

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/histogram"
	"github.com/synclab-dev/synclab/internal/match"
	"github.com/synclab-dev/synclab/netcode"
)

func (o *observer) result(model string, outcome match.Outcome) Result {
	if match.Panicked(outcome.Failure) {
		// The game is asked nothing more, or it might panic again.
		o.meter, o.finalView = nil, game.View{Ready: true, Bodies: make([]game.DrawnBody, o.setup.Bodies())}
	}
	for i := range o.seats {
		o.endStall(o.seats[i].drawnAt, game.Seat(i))
		o.closePresses(game.Seat(i))
	}
	skips := o.countSkips(outcome.Skipped)
	slices.SortFunc(o.attacks, func(a, b Attack) int {
		return cmp.Or(cmp.Compare(a.Pressed, b.Pressed), cmp.Compare(a.Attacker, b.Attacker), cmp.Compare(a.Seq, b.Seq))
	})
	result := Result{
		Model: model, Ticks: o.final.Tick, FinalHash: o.final.Hash().String(), Failure: outcome.Failure,
		Counters: map[string]float64{}, Players: o.players(), Events: append([]Event{}, o.events...), Attacks: o.attacks,
		Warnings: skips,
	}
	for i := range o.seats {
		if o.seats[i].frames == 0 && outcome.Failure == "" {
			result.Warnings = append(result.Warnings, o.setup.Players[i].Name+"'s screen never showed the game; its link may be dead, or it joined too late")
		}
	}
	for seat, depths := range outcome.Depths {
		result.Players[seat].RollbackDepths = append(result.Players[seat].RollbackDepths, depths...)
	}
	if outcome.LeftOut != "" {
		result.Warnings = append(result.Warnings, outcome.LeftOut)
	}
	if o.meter != nil {
		o.meter.Report(func(seat game.Seat, figure string, value float64) {
			// JSON has no word for a share of nothing.
			if !math.IsNaN(value) && !math.IsInf(value, 0) {
				result.Players[seat].Counters[figure] = value
			}
		})
	}
	if desync := outcome.Desync; desync != nil {
		names := []string{o.setup.Name(desync.Seats[0]), o.setup.Name(desync.Seats[1])}
		result.Desync = &Desync{Tick: desync.Tick, Players: names, Field: desync.Field}
	}
	for _, counter := range outcome.Counters {
		if counter.Seat == netcode.Hub {
			result.Counters[counter.Name] = counter.Value
		} else {
			result.Players[counter.Seat].Counters[counter.Name] = counter.Value
		}
	}
	if profile := &outcome.Profile; profile.Times.N > 0 {
		result.Counters["tick_ms.mean"] = milliseconds(profile.Times.Mean())
		result.Counters["tick_ms.p99"] = milliseconds(profile.Times.Percentile(99))
		result.Counters["tick_ms.max"] = milliseconds(profile.Times.Max)
		result.Counters["overruns"] = float64(profile.Overruns)
		if warning := profile.Warning(); warning != "" {
			result.Warnings = append(result.Warnings, warning)
		}
	}
	return result
}

// countSkips returns a warning for each player's first.
func (o *observer) countSkips(skipped []match.SkippedPress) (warnings []string) {
	for _, skip := range skipped {
		if o.seats[skip.Seat].SkippedPresses++; o.seats[skip.Seat].SkippedPresses == 1 {
			warnings = append(warnings, fmt.Sprintf("%s's scripted press at %s was skipped, as its screen did not show the target; skipped_presses counts them all",
				o.setup.Name(skip.Seat), instant(skip.At)))
		}
	}
	return warnings
}

func (o *observer) players() []Player {
	var total, most, winners int
	for i := range o.seats {
		damage := o.seats[i].Damage
		total += damage
		if damage > most {
			most, winners = damage, 0
		}
		if damage == most {
			winners++
		}
	}
	players := make([]Player, len(o.seats))
	for i := range o.seats {
		s, body := &o.seats[i], &o.confirmedView().Bodies[i]
		p := s.Player
		p.Name, p.X, p.Y, p.HP = o.setup.Players[i].Name, body.Pos.X.Units(), body.Pos.Y.Units(), body.HP
		p.DamageShare = 1 / float64(len(o.seats))
		if total > 0 {
			p.DamageShare = float64(p.Damage) / float64(total)
		}
		p.HitRate = float64(p.Hits) / float64(max(p.Throws, 1))
		if p.Damage == most {
			p.WinRate = 1 / float64(winners)
		}
		p.ResponseMS, p.NoticeMS = spreadOf(&s.response, milliseconds), spreadOf(&s.notice, milliseconds)
		p.HitLatenessMS, p.DodgeTimeMS = spreadOf(&s.lateness, milliseconds), spreadOf(&s.dodgeTime, milliseconds)
		p.LimitedRewindShare = float64(s.capped) / float64(max(p.Throws, 1))
		p.ViewError = spreadOf(&o.watchers[i].viewError, game.Length.Units)
		p.StallMS, p.StallCausedMS = milliseconds(s.stall), milliseconds(s.stallCaused)
		p.ClockErrorMS = milliseconds(s.clockError / time.Duration(max(s.frames, 1)))
		p.RecoveryMS = s.recovery.result(s.drawnAt)
		p.RollbackDepths, p.Counters = []int{}, map[string]float64{}
		players[i] = p
	}
	return players
}

func spreadOf[T ~int64](h *histogram.Of[T], convert func(T) float64) Spread {
	return Spread{Mean: convert(h.Mean()), P50: convert(h.Percentile(50)), P99: convert(h.Percentile(99)), N: h.N}
}

func milliseconds(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }
