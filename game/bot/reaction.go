package bot

import (
	"time"

	"github.com/synclab-dev/synclab/game"
)

// The traits that [Reactions] reads. A scenario's peek changes them by these names.
var (
	reaction   = game.NewTime("reaction", "mean reaction time, of a lognormal", 230*time.Millisecond, 0, 2*time.Second)
	reactionSD = game.NewTime("reaction_sd", "its deviation from one reaction to the next", 50*time.Millisecond, 0, time.Second)
	offsetSD   = game.NewTime("reaction_offset_sd", "deviation of an offset that lasts the match", 40*time.Millisecond, 0, time.Second)
)

// ReactionTraits returns the traits of [Reactions], followed by more.
func ReactionTraits(more ...game.Setting) []game.Setting {
	return append([]game.Setting{reaction, reactionSD, offsetSD}, more...)
}

// slowestReaction cuts the lognormal's tail, and so bounds what a bot must remember.
const slowestReaction = 5 * time.Second

// Reactions draws one bot's reaction times.
type Reactions struct {
	dice   Dice
	times  lognormal
	offset time.Duration
}

// NewReactions draws the bot's offset for the match.
func NewReactions(traits game.Values, dice Dice) Reactions {
	return Reactions{dice, newLognormal(traits.Get(reaction).Time, traits.Get(reactionSD).Time), stretch(traits.Get(offsetSD).Time, dice.normal())}
}

// Next draws a reaction time.
func (r *Reactions) Next() time.Duration { return r.at(r.dice.normal()) }

// Slowest returns the longest that Next can give.
func (r *Reactions) Slowest() time.Duration { return r.at(6 * one) }

func (r *Reactions) at(z fixed) time.Duration {
	return min(max(r.times.at(z)+r.offset, 0), slowestReaction)
}
