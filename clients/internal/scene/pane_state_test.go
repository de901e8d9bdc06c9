package scene

import (
	"testing"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/recording"
)

func TestEachPaneMarksAHitWhenItShowsIt(t *testing.T) {
	r := skirmish()
	for viewer, shown := range map[game.Seat]time.Duration{game.Nobody: 300 * ms, 0: 400 * ms, 1: 500 * ms} {
		for at, want := range map[time.Duration]int{shown - ms: 0, shown: 1, shown + markTime - ms: 1, shown + markTime: 0} {
			if got := paneStateAt(r, viewer, at).wounds; got[0] != want || got[1] != 0 {
				t.Errorf("viewer %d at %v has wounds %v, want %d on P1 alone", viewer, at, got, want)
			}
		}
	}
}

func TestHealthComesBackByRollbackOrByRespawn(t *testing.T) {
	type state struct{ hp, life int }
	for name, c := range map[string]struct {
		states []state
		want   int
	}{
		"two hits":       {[]state{{3, 0}, {2, 0}, {1, 0}}, 2},
		"a hit undone":   {[]state{{3, 0}, {2, 0}, {3, 0}}, -1},
		"a death":        {[]state{{1, 0}, {0, 1}}, 1},
		"a death undone": {[]state{{1, 0}, {0, 1}, {1, 0}}, -1},
		"a respawn":      {[]state{{1, 0}, {0, 1}, {3, 2}}, 0},
	} {
		tape := staged(field(game.At(0, 0), game.At(0, 140)), nil, func(at time.Duration, _ game.Seat, view *game.View) {
			now := c.states[min(int(at/(20*ms)), len(c.states)-1)]
			view.Bodies[0].HP, view.Bodies[0].Life = now.hp, now.life
		})
		if got := paneStateAt(tape, 0, 100*ms).wounds[0]; got != c.want {
			t.Errorf("%s: wound %d, want %d", name, got, c.want)
		}
	}
}

func TestAPathGoesRoundWalls(t *testing.T) {
	s := field(game.At(0, 0), game.At(400, 400))
	s.Arena = maze(t)
	from, goal := s.Players[0].Start, s.Players[1].Start
	corners := newRoster(s.Setup(0)).path(from, goal)
	for _, corner := range corners {
		if !s.Arena.InSight(from, corner) {
			t.Errorf("the path %v crosses a wall after %v", corners, from)
		}
		from = corner
	}
	if len(corners) < 3 || from != goal {
		t.Errorf("the path is %v", corners)
	}
}

func TestBusiestMomentHasTheHitInEveryPane(t *testing.T) {
	if at := replayOf(skirmish()).BusiestMoment(); at < 500*ms || at >= 300*ms+markTime {
		t.Errorf("chose %v", at)
	}
	quiet := staged(field(game.At(0, 0), game.At(0, 140)), nil, stall(0, 2*time.Second, 2100*ms, 1))
	if at := replayOf(quiet).BusiestMoment(); at != 2*time.Second {
		t.Errorf("chose %v in a match whose only event is a stall at 2 s", at)
	}
}

func TestNextPlayerSkipsTheOneOnTheOtherSide(t *testing.T) {
	s := replayOf(staged(field(game.At(0, 0), game.At(200, 0), game.At(400, 0)), nil))
	if s.left != 0 || s.right != 2 {
		t.Fatalf("it starts on seats %d and %d, and not on the first and the slowest", s.left, s.right)
	}
	for i, step := range []struct {
		side        *game.Seat
		left, right game.Seat
	}{{&s.right, 0, 1}, {&s.right, 0, 2}, {&s.left, 1, 2}, {&s.right, 1, 0}} {
		if s.step(step.side, s.choices(), 1); s.left != step.left || s.right != step.right {
			t.Fatalf("press %d shows seats %d and %d", i+1, s.left, s.right)
		}
	}
}

func TestAHitIsNotCalledASurpriseBecauseAnEarlierOneWas(t *testing.T) {
	tape := skirmish()
	tape.Marks = []recording.Mark{
		{At: 100 * ms, Kind: recording.Hurt, Damage: 6}, {At: 100 * ms, Kind: recording.Surprised}, {At: 800 * ms, Kind: recording.Hurt, Damage: 14},
	}
	for at, want := range map[time.Duration]string{200 * ms: "surprise hit −6", 700 * ms: "surprise hit", 900 * ms: "hit −14"} {
		if s := paneStateAt(tape, 0, at); s.wound(0) != want {
			t.Errorf("at %v it says %q, want %q", at, s.wound(0), want)
		}
	}
}
