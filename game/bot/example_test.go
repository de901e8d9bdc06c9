package bot_test

import (
	"fmt"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/game/bot"
)

// A bot's kind lists bot.ReactionTraits, so that a scenario can set these values.
func ExampleReactions() {
	steady := game.Values{"reaction": {Time: 200 * time.Millisecond}, "reaction_sd": {}, "reaction_offset_sd": {}}
	reactions := bot.NewReactions(steady, bot.NewDice(1, 0))
	fmt.Println(reactions.Next().Round(time.Millisecond))
	// Output: 200ms
}
