package reporttest

import (
	"time"

	"github.com/synclab-dev/synclab/game"
)

// Counting is a match of a game with no attacks, whose rule is in ticks. Only P2 presses, three times.
const Counting = `
name: counting
game: count
duration: 2s
players:
  - {link: {ping: 20}}
  - {link: {ping: 20}, script: [{at: 300ms, tap: true}, {at: 700ms, tap: true}, {at: 1100ms, tap: true}]}
`

// countingGame has awkward figures: one named like a column, one like a share that it is not, and one that no match gives.
func countingGame() *game.Game {
	return &game.Game{
		Name: "count", Actions: []game.ActionSpec{{Name: "tap"}},
		Rules:   []game.Setting{game.NewTicks("rest", "nothing reads it", 2, 0, 10)},
		New:     func(*game.Setup) game.Simulation { return counting{} },
		Figures: []string{"taps", "seed", "tap_rate", "debt", "never"}, NewMeter: func(*game.Setup) game.Meter { return tapMeter{} },
	}
}

type counting struct{}

type tally struct{ Ticks int }

func (t *tally) CopyFrom(other game.State) { *t = *other.(*tally) }

func (counting) NewState() game.State { return &tally{} }

func (counting) Step(state game.State, _ *game.Step) { state.(*tally).Ticks++ }

func (counting) Draw(game.State, *game.View) {}

type tapMeter map[game.Seat]float64

func (tapMeter) Drew(time.Duration, game.Seat, *game.View) {}

func (m tapMeter) Confirmed(_ time.Duration, events []game.Event) {
	for _, event := range events {
		if event.Kind == game.Acted {
			m[event.Seat]++
		}
	}
}

func (m tapMeter) Report(report func(game.Seat, string, float64)) {
	for seat, taps := range m {
		report(seat, "taps", taps)
		report(seat, "seed", 0)
		report(seat, "tap_rate", taps/2)
		report(seat, "debt", -taps)
	}
}
