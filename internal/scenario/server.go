package scenario

import (
	"time"

	"github.com/synclab-dev/synclab/game"
)

// Server is what a server's tick costs besides [Scenario.TickCost], and how its loop catches up.
type Server struct {
	// InputCost and OutputCost are for each player in the game, and EntityCost for each body and each attack under way.
	InputCost, EntityCost, OutputCost time.Duration
	// Spike, unless it is nil, is a pause such as a garbage collection.
	Spike *Spike
	// Batch runs all the ticks that are due before the loop sends or reads a packet.
	Batch bool
}

// Spike adds a cost to one tick in each interval of game time.
type Spike struct{ Every, Cost time.Duration }

// Strikes reports whether a tick is the one that completes an interval.
func (s *Spike) Strikes(rate game.Rate, tick game.Tick) bool {
	return rate.Span(tick)/s.Every > rate.Span(tick-1)/s.Every
}

// Charts names what a window can draw beside the screens.
func Charts() []string { return []string{"ticks", "timers", "clock", "distance"} }

func (t *table) server() codec {
	cost := func(d *time.Duration) codec { return number(d, times, 0, time.Second).writtenIf(*d != 0) }
	s := &t.Server
	return record(
		// The fixed cost of an update.
		field{"tick_cost", cost(&t.TickCost)},
		// The cost of reading, for each player in the game.
		field{"input_cost", cost(&s.InputCost)},
		// More for each body, and for each attack under way.
		field{"entity_cost", cost(&s.EntityCost)},
		// The cost of sending, for each player in the game.
		field{"output_cost", cost(&s.OutputCost)},
		// A pause, such as a garbage collection.
		field{"spike", optional(&s.Spike, Spike{Every: time.Second, Cost: 100 * time.Millisecond}, func(spike *Spike) codec {
			return record(
				// One tick in each such interval of game time has it. The default is 1s.
				field{"every", number(&spike.Every, times, time.Millisecond, maxDuration)},
				// Its length. The default is 100ms.
				field{"cost", number(&spike.Cost, times, 0, 10*time.Second)},
			)
		})},
		// Runs every tick that is due before sending or reading a packet. Overload then makes each pass longer than the last, until
		// `max_catch_up` bounds it.
		field{"batch", toggle(&s.Batch).writtenIf(s.Batch)},
	).writtenIf(t.TickCost != 0 || *s != Server{})
}

func (t *table) chart() codec {
	c := choice(&t.Chart, "chart", Charts())
	read := c.read
	c.read = func(at cursor) error {
		if at.isNone() {
			return nil
		}
		return read(at)
	}
	return c
}
