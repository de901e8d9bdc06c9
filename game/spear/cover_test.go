package spear

import (
	"testing"
	"time"

	"github.com/synclab-dev/synclab/game"
)

var pillar = []string{"........", "..#.....", "........", "........"}

// movesAfterThrow returns the moves pressed in the frame of the first throw and the 200 ms after it.
func movesAfterThrow(t *testing.T, cover bool) (moves []timedPress) {
	t.Helper()
	traits := game.Values{"cover": {On: cover}}
	view := screen(game.At(100, 220), game.At(700, 220))
	view.Bodies = append(view.Bodies, view.Bodies[1])
	throw := watch(exactBot(t, traits, pillar...), time.Second, Throw, still(view))[0]
	for _, move := range watch(exactBot(t, traits, pillar...), throw.at+200*ms, Move, still(view)) {
		if move.at >= throw.at {
			moves = append(moves, move)
		}
	}
	return moves
}

func TestABotStepsBehindAWallAfterItThrows(t *testing.T) {
	arena := arenaOf(t, pillar...)
	hidden := func(moves []timedPress) bool {
		return len(moves) > 0 && !arena.InSight(game.At(700, 220), moves[len(moves)-1].Target)
	}
	if moves := movesAfterThrow(t, true); !hidden(moves) {
		t.Errorf("it stays in sight: %+v", moves)
	}
	if moves := movesAfterThrow(t, false); hidden(moves) {
		t.Errorf("told not to, it hides: %+v", moves)
	}
}
