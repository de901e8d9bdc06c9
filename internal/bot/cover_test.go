package bot

import (
	"testing"
	"time"

	"github.com/synclab-dev/synclab/internal/sim"
)

const pillar = `map: ["........", "..#.....", "........", "........"]`

// movesAfterThrow returns the moves pressed in the frame of the first throw and the 200 ms after it.
func movesAfterThrow(t *testing.T, traits, arena string) (moves []timedPress) {
	t.Helper()
	view := screen(sim.At(100, 220), sim.At(700, 220))
	view.Bodies = append(view.Bodies, view.Bodies[1])
	throw := watch(exactBot(t, traits, arena), time.Second, sim.Throw, still(view))[0]
	for _, move := range watch(exactBot(t, traits, arena), throw.at+200*ms, sim.Move, still(view)) {
		if move.at >= throw.at {
			moves = append(moves, move)
		}
	}
	return moves
}

func TestABotStepsBehindAWallAfterItThrows(t *testing.T) {
	arena := parse(t, "players: [{}, {}]\n"+pillar).Arena
	hidden := func(moves []timedPress) bool {
		return len(moves) > 0 && !arena.InSight(sim.At(700, 220), moves[len(moves)-1].Target)
	}
	if moves := movesAfterThrow(t, "cover: true", pillar); !hidden(moves) {
		t.Errorf("it stays in sight: %+v", moves)
	}
	if moves := movesAfterThrow(t, "cover: false", pillar); hidden(moves) {
		t.Errorf("told not to, it hides: %+v", moves)
	}
}

func TestABotThatDoesNotStrafeWalksByItsScript(t *testing.T) {
	s := parse(t, duelRules+"players: [{bot: {strafe: false}, script: [{at: 1s, move: [5, 6]}]}, {}]")
	p, view := New(s, 0, 1), screen(me, foe)
	if moves := watch(p, 3*time.Second, sim.Move, still(view)); len(moves) > 0 {
		t.Errorf("it chose to walk: %+v", moves)
	}
	if command, pressed := p.Press(view); !pressed || command.Target != sim.At(5, 6) {
		t.Errorf("its script gave %+v", command)
	}
	if throws := watch(New(s, 0, 1), 3*time.Second, sim.Throw, still(view)); len(throws) < 3 {
		t.Errorf("it threw %d times", len(throws))
	}
}
