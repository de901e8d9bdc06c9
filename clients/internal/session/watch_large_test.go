package session

import (
	"slices"
	"strings"
	"testing"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/measure"
)

func TestACrowdIsPlayedAgainOnlyForAScreenThatItLacks(t *testing.T) {
	s := newSession(t)
	r := request{Scenario: "royale", Sets: []string{"players=20", "duration=2s", "frame_rate=30"}, Models: []string{"authority"}, Sides: []game.Seat{0, 19}}
	got, err := s.watch(r)
	if want := []string{"P1", "P20", "20–45 ms (5)", "51–76 ms (5)", "83–108 ms (5)", "114–140 ms (5)"}; err != nil || !slices.Equal(got.Results[0].Players, want) {
		t.Fatalf("%v, with %v", err, got.Results)
	}
	first := s.tapes[0]
	for _, right := range []game.Seat{2, 3} {
		r.Sides[1] = right
		if got, err = s.watch(r); err != nil || (s.tapes[0] == first) != (right == 2) || s.tapes[0].Skips(right) || !strings.HasSuffix(got.Arguments, "--screens P1,"+first.Roster.Name(right)) {
			t.Errorf("seat %d: %v, with the screens %v and %q", right, err, s.tapes[0].Recorded(), got.Arguments)
		}
	}

	tape := s.tapes[0]
	attack := slices.IndexFunc(tape.Attacks, func(a measure.Attack) bool { return a.Hit.Tick != 0 && tape.Skips(a.Hit.Other) })
	told, err := s.testimony(struct{ Tape, Attack int }{0, attack})
	if err != nil {
		t.Fatal(err)
	}
	victim := told.Witnesses[2]
	drawn, err := s.frame(frameRequest{Sides: got.Sides, Parts: []part{{Kind: "witness", Index: attack, Viewer: victim.Viewer, At: victim.At, Canvas: someCanvas}}})
	if err != nil || !strings.Contains(drawn.Pictures[0].Alt, tape.Roster.Name(victim.Viewer)+" at ") {
		t.Errorf("the victim's screen has %v, %v", drawn.Pictures, err)
	}
	r.Sides[1] = 20
	if _, err := s.watch(r); err == nil {
		t.Error("a seat that nobody has was watched")
	}
}
