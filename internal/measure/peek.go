package measure

import (
	"maps"
	"slices"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/match"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netcode"
)

// widestHandicap bounds the search for the peeker's advantage, both ways.
const widestHandicap = time.Second

// addPeek replays the match with the peeker's reaction slower than the holder's by
// a handicap, and finds the one at which the first hit changes hands. Both can hit
// in one tick, so it takes the middle of the range in which they do.
func (r *Result) addPeek(s *scenario.Scenario, model netcode.Model, seed uint64) {
	if s.Peek == nil || r.Failure != "" {
		return
	}
	outcomes := map[time.Duration]game.SeatSet{}
	hitsFirst := func(seat game.Seat, handicap time.Duration) bool {
		if _, played := outcomes[handicap]; !played {
			race := firstHit{peek: *s.Peek}
			match.Run(handicapped(s, handicap), model, seed, &race)
			outcomes[handicap] = race.by
		}
		return outcomes[handicap].Has(seat)
	}
	winsUntil, wins := flipPoint(func(handicap time.Duration) bool { return !hitsFirst(s.Peek.Holder, handicap) })
	losesFrom, loses := flipPoint(func(handicap time.Duration) bool { return hitsFirst(s.Peek.Peeker, handicap) })
	if !wins || !loses {
		r.Warnings = append(r.Warnings, "no peeker's advantage: the first hit does not change hands within "+
			widestHandicap.String()+" of reaction time; check that both can see and hit each other before the match ends")
		return
	}
	r.Players[s.Peek.Peeker].PeekersAdvantageMS = new(milliseconds(winsUntil+losesFrom) / 2)
}

// flipPoint bisects, to a millisecond, for the handicap at which holds turns false.
func flipPoint(holds func(time.Duration) bool) (at time.Duration, flips bool) {
	low, high := -widestHandicap, widestHandicap
	if !holds(low) || holds(high) {
		return 0, false
	}
	for high-low > time.Millisecond {
		if middle := low + ((high - low) / 2).Truncate(time.Millisecond); holds(middle) {
			low = middle
		} else {
			high = middle
		}
	}
	return (low + high) / 2, true
}

// handicapped keeps the peeker's reaction and shortens the holder's, as far as zero.
// It takes the chance out of both, or the outcome could flip more than once.
func handicapped(s *scenario.Scenario, handicap time.Duration) *scenario.Scenario {
	changed := *s
	changed.Players = slices.Clone(s.Players)
	set := func(seat game.Seat, reaction time.Duration) {
		bot := *s.Players[seat].Bot
		bot.Traits = maps.Clone(bot.Traits)
		bot.Traits["reaction"], bot.Traits["reaction_sd"], bot.Traits["reaction_offset_sd"] = game.Value{Time: reaction}, game.Value{}, game.Value{}
		changed.Players[seat].Bot = &bot
	}
	// A bot acts on a frame, so its reaction is rounded up. From the middle of a frame
	// the peeker loses as much to that as the holder does on average.
	rate := s.FrameRateOf(s.Peek.Peeker)
	frames := rate.Ticks(max(s.Players[s.Peek.Peeker].Bot.Traits["reaction"].Time, handicap+rate.Span(1), time.Millisecond))
	peeker := rate.Span(frames) - rate.Span(1)/2
	set(s.Peek.Peeker, peeker)
	set(s.Peek.Holder, peeker-handicap)
	return &changed
}

// firstHit notes which of the two hit the other in the first tick in which either did.
type firstHit struct {
	observers // Empty, so it ignores all else.
	peek      scenario.Peek
	by        game.SeatSet
}

func (f *firstHit) Confirmed(_ time.Duration, final netcode.ConfirmedTick) {
	if f.by.Len() > 0 {
		return
	}
	for _, event := range final.Events {
		if event.Kind == game.Hit && (f.peek == scenario.Peek{Peeker: event.Seat, Holder: event.Other} ||
			f.peek == scenario.Peek{Peeker: event.Other, Holder: event.Seat}) {
			f.by = f.by.With(event.Seat)
		}
	}
}
