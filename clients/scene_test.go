package clients

import (
	"testing"
	"time"

	"github.com/synclab-dev/synclab/internal/match"
	"github.com/synclab-dev/synclab/internal/netcode"
	"github.com/synclab-dev/synclab/internal/recording"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/internal/sim"
)

func TestEachPaneMarksAHitWhenItShowsIt(t *testing.T) {
	r := skirmish()
	for viewer, shown := range map[sim.Seat]time.Duration{sim.Nobody: 300 * ms, 0: 400 * ms, 1: 500 * ms} {
		for at, want := range map[time.Duration]int{shown - ms: 0, shown: 1, shown + markTime - ms: 1, shown + markTime: 0} {
			if got := sceneAt(r, viewer, at).wounds; got[0] != want || got[1] != 0 {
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
		var frames []recording.Frame
		for i, s := range c.states {
			bodies := []netcode.DrawnBody{{Present: true, HP: s.hp, Life: s.life}}
			frames = append(frames, recording.Frame{At: time.Duration(i) * ms, View: netcode.View{Bodies: bodies}})
		}
		if got := woundsAt(frames, 10*ms, 1)[0]; got != c.want {
			t.Errorf("%s: wound %d, want %d", name, got, c.want)
		}
	}
}

func TestPingFollowsALinkThatChanges(t *testing.T) {
	r := skirmish()
	r.Scenario.Faults = []scenario.Fault{{At: time.Second, Node: 1, Link: &scenario.LinkChange{}}}
	for sent := time.Second; sent < 2*time.Second; sent += 10 * ms {
		r.Packets = append(r.Packets,
			match.Packet{From: 1, To: netcode.Hub, Sent: sent, Arrival: sent + 300*ms},
			match.Packet{From: netcode.Hub, To: 1, Sent: sent, Arrival: sent + 350*ms},
			match.Packet{From: netcode.Hub, To: 0, Sent: sent, Arrival: sent + 90*ms})
	}
	before, after, other := pingAt(r, 1, 900*ms), pingAt(r, 1, 1500*ms), pingAt(r, 0, 1500*ms)
	if before != 400*ms || after != 650*ms || other != 200*ms {
		t.Errorf("P2's ping went from %v to %v, and P1's is %v", before, after, other)
	}
}

func TestTellingMomentHasTheHitInEveryPane(t *testing.T) {
	if at := showOf(skirmish()).tellingMoment(); at < 500*ms || at >= 300*ms+markTime {
		t.Errorf("chose %v", at)
	}
	quiet := staged(field(sim.At(0, 0), sim.At(0, 140)), nil)
	stall(quiet.Screens[0], 2*time.Second, 2100*ms, 1)
	if at := showOf(quiet).tellingMoment(); at != 2*time.Second {
		t.Errorf("chose %v in a match whose only event is a stall at 2 s", at)
	}
}

func TestNextPlayerSkipsTheOneOnTheOtherSide(t *testing.T) {
	s := showOf(staged(field(sim.At(0, 0), sim.At(200, 0), sim.At(400, 0)), nil))
	if s.left != 0 || s.right != 2 {
		t.Fatalf("it starts on seats %d and %d, and not on the first and the slowest", s.left, s.right)
	}
	for i, step := range []struct {
		side        *sim.Seat
		left, right sim.Seat
	}{{&s.right, 0, 1}, {&s.right, 0, 2}, {&s.left, 1, 2}, {&s.right, 1, 0}} {
		if s.nextPlayer(step.side); s.left != step.left || s.right != step.right {
			t.Fatalf("press %d shows seats %d and %d", i+1, s.left, s.right)
		}
	}
}
