package live

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/synclab-dev/synclab/game/spear"

	"github.com/synclab-dev/synclab/authority"
	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/lockstep"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/netsim"
)

func wantDismissal(t *testing.T, err error, reason Reason, text string) {
	t.Helper()
	if d, ok := errors.AsType[*Disconnect](err); !ok || d.Reason != reason || !strings.Contains(d.Text, text) {
		t.Errorf("got %#v, want reason %d and %q", err, reason, text)
	}
}

func TestAPlayerWhoLeavesHoldsNobodyUpAndCanComeBack(t *testing.T) {
	underEach(t, models, func(t *testing.T, model netcode.Model) {
		r := serve(t, inMemory(), model, threeSeats)
		ada, place := r.join("Ada"), game.At(0, 300)
		for visit := range int64(3) {
			began := time.Now()
			bob := r.join("Bob")
			if took := time.Since(began); took > 2*time.Second {
				t.Errorf("visit %d: joining took %v", visit, took)
			}
			if at := bob.frame().View.Bodies[bob.Seat].Pos; bob.Seat != 1 || at != place {
				t.Fatalf("visit %d: Bob is in seat %d at %v, want 1 and %v", visit, bob.Seat, at, place)
			}
			place.X += 50 * game.Unit
			bob.walk(place, ada)
			if shown := ada.frame().View.Bodies[1].Shown; shown != game.Seq(visit+1) {
				t.Errorf("visit %d: its press was numbered %d", visit, shown)
			}
			ada.worst()
			bob.leave()
			ada.await("Bob go", func(f *Frame) bool { return !f.View.Bodies[1].Present })
			if stall, _ := ada.worst(); stall > 200*ms {
				t.Errorf("visit %d: Ada stalled for %v", visit, stall)
			}
		}
		if f := ada.frame(); f.Desync != nil || !slices.Equal(f.Names, []string{"Ada", "Bob", "P3"}) {
			t.Errorf("Ada ends with desync %v and names %q", f.Desync, f.Names)
		}
	})
}

func TestAPlayerWhoCrashesGetsItsSeatBackAtOnceOrLater(t *testing.T) {
	underEach(t, models, func(t *testing.T, model netcode.Model) {
		r := serve(t, inMemory(), model, threeSeats+"netcode: {timeout: 1s}")
		ada, bob, place := r.join("Ada"), r.join("Bob"), game.At(0, 300)
		for _, absence := range []time.Duration{0, 3 * time.Second} {
			place.X += 50 * game.Unit
			bob.walk(place, ada)
			bob.socket.Set(dead, dead)
			time.Sleep(absence)
			if bob = r.join("Bob"); bob.Seat != 1 || bob.frame().View.Bodies[1].Pos != place {
				t.Fatalf("after %v Bob is in seat %d, and sees %+v", absence, bob.Seat, bob.frame().View.Bodies)
			}
		}
		bob.walk(game.At(0, 300), ada)
		ada.walk(game.At(50, 0), bob)
		if ada.frame().Desync != nil || bob.frame().Desync != nil {
			t.Error("they desynced")
		}
	})
}

func TestAnOutageLongerThanTheTimeoutNeedsNoNewConnection(t *testing.T) {
	underEach(t, models, func(t *testing.T, model netcode.Model) {
		r := serve(t, inMemory(), model, threeSeats+"netcode: {timeout: 1s}")
		ada, bob := r.join("Ada"), r.join("Bob")
		ada.await("Bob", func(f *Frame) bool { return f.View.Bodies[1].Present })
		bob.socket.Set(dead, dead)
		ada.await("Bob go", func(f *Frame) bool { return !f.View.Bodies[1].Present })
		bob.socket.Set(netsim.Conditions{Delay: 20 * ms}, netsim.Conditions{Delay: 20 * ms})
		ada.await("Bob return", func(f *Frame) bool { return f.View.Bodies[1].Present })
		bob.walk(game.At(50, 300), ada)
		if f := bob.frame(); f.Missing == 0 || f.Missing >= f.Sent || ada.frame().Missing != 0 {
			t.Errorf("Bob missed %d of %d packets, and Ada %d", f.Missing, f.Sent, ada.frame().Missing)
		}
	})
}

func TestAWorldOutlivesItsPlayersOnlyOnAServer(t *testing.T) {
	underEach(t, models[:2], func(t *testing.T, model netcode.Model) {
		r := serve(t, inMemory(), model, threeSeats)
		ada := r.join("Ada")
		ada.walk(game.At(50, 0))
		ada.leave()
		time.Sleep(time.Minute)
		want := map[string]game.Point{lockstep.Model().Name: game.At(0, 0), authority.Model().Name: game.At(50, 0)}[model.Name]
		if ada = r.join("Ada"); ada.frame().View.Bodies[0].Pos != want {
			t.Errorf("Ada is back at %v, want %v", ada.frame().View.Bodies[0].Pos, want)
		}
		ada.walk(game.At(0, 50))
	})
}

func TestSeatsGoByNameAndThenToWhoeverComes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := serve(t, inMemory(), authority.Model(), threeSeats)
		second, ada := r.join("P2"), r.join("Ada")
		ada.leave()
		time.Sleep(time.Second)
		unused, last := r.join(""), r.join("Cy")
		if got := []game.Seat{second.Seat, ada.Seat, unused.Seat, last.Seat}; !slices.Equal(got, []game.Seat{1, 0, 2, 0}) {
			t.Errorf("the seats were %v", got)
		}
		wantDismissal(t, r.refusal(r.application("Cy")), BadName, "still connected")
		wantDismissal(t, r.refusal(r.application("Di")), Full, "all 3 seats are taken")

		last.socket.Set(dead, netsim.Conditions{})
		if di := r.join("Di"); di.Seat != last.Seat {
			t.Errorf("Di took seat %d, and not the silent player's", di.Seat)
		}
		wantDismissal(t, last.ended(), Replaced, "gave your seat")
	})
}

func TestAClientThatPosesAsAnotherMovesOnlyItself(t *testing.T) {
	underEach(t, models, func(t *testing.T, model netcode.Model) {
		r := serve(t, inMemory(), model, threeSeats+"netcode: {timeout: 1s}")
		ada, impostor := r.join("Ada"), r.seat("Eve")
		impostor.Seat = ada.Seat
		impostor.play()
		impostor.await("Ada", func(f *Frame) bool { return f.View.Bodies[ada.Seat].Present })
		impostor.Press(game.Command{Action: spear.Move, Target: game.At(50, 300)})
		ada.await("the impostor walk", func(f *Frame) bool { return f.View.Bodies[1].Pos == game.At(50, 300) })
		if body := ada.frame().View.Bodies[ada.Seat]; body.Pos != game.At(0, 0) || body.Shown != 0 {
			t.Errorf("Ada was moved: %+v", body)
		}
	})
}

// fidget gives more commands than a relay remembers.
func (v *visitor) fidget() {
	for range 600 {
		v.Press(game.Command{Action: spear.Stop})
		time.Sleep(5 * ms)
	}
	time.Sleep(time.Second)
}

func TestAPeerComesBackToAMatchThatTheRelayHasPartlyForgotten(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := serve(t, inMemory(), lockstep.Model(), threeSeats)
		ada := r.join("Ada")
		for visit := range game.Length(5) {
			began := time.Now()
			bob := r.join("Bob")
			t.Logf("joined in %v", time.Since(began))
			bob.walk(game.Point{X: (visit + 1) * 10 * game.Unit, Y: 300 * game.Unit}, ada)
			bob.fidget()
			bob.leave()
		}
		if desync := ada.frame().Desync; desync != nil {
			t.Error(desync)
		}
	})
}

func TestANewcomerWhoseOnlyPeerDiesIsToldToJoinAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := serve(t, inMemory(), lockstep.Model(), threeSeats)
		ada := r.join("Ada")
		ada.fidget()
		ada.socket.Set(dead, dead)
		bob := r.seat("Bob")
		bob.play()
		if err := bob.ended(); err == nil || !strings.Contains(err.Error(), "join again") {
			t.Fatalf("got %v", err)
		}
		r.join("Bob").walk(game.At(50, 300))
	})
}
