package cli

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/game/spear"
)

// playing runs a test on a game that has just begun, with a wall clock that only the test moves.
func playing(t *testing.T, line, model string, test func(*testing.T, *localGame)) {
	t.Helper()
	p, command := planOf(t, line)
	synctest.Test(t, func(t *testing.T) {
		played := newLocalGame(p, command)
		played.restart(model)
		defer played.end()
		time.Sleep(leadIn)
		test(t, played)
	})
}

func TestAGameKeepsTimeWithNobodyLooking(t *testing.T) {
	playing(t, "synclab watch duel --seed 2", "lockstep", func(t *testing.T, played *localGame) {
		time.Sleep(3 * time.Second)
		seen, acted := played.Feed().Latest(), map[game.Seat]bool{}
		if (seen.At - 3*time.Second).Abs() > 40*time.Millisecond {
			t.Errorf("after 3 s it is at %v", seen.At)
		}
		for _, event := range seen.Events {
			acted[event.Seat] = true
		}
		if name := played.Feed().Roster.Name(userSeat); acted[userSeat] || !acted[1] || name != "P1" {
			t.Errorf("the user is %s, and these seats acted: %v", name, acted)
		}
	})
}

func TestAPressGoesThroughTheLinkAsItsSliderHasIt(t *testing.T) {
	playing(t, "synclab watch duel --set P2.bot=none", "authority", func(t *testing.T, played *localGame) {
		response := func() (waited time.Duration) {
			shown := func() game.Seq { return played.Feed().Latest().Screens[userSeat].Bodies[userSeat].Shown }
			before := shown()
			for played.Press(game.Command{Action: spear.Move, Target: game.At(0, 0)}); shown() == before && waited < time.Second; waited += catchUpInterval {
				time.Sleep(catchUpInterval)
			}
			return waited
		}
		quick, feed, ping := response(), played.Feed(), played.sliders[0]
		ping.Value = 300
		if err := played.slide(ping); err != nil {
			t.Fatal(err)
		}
		if slow := response(); quick < 20*time.Millisecond || quick > 100*time.Millisecond || slow < 300*time.Millisecond || slow > 500*time.Millisecond {
			t.Errorf("a move showed after %v at 20 ms, and after %v at 300 ms", quick, slow)
		}
		if label := feed.Latest().Screens[userSeat].Ping; played.Feed() != feed || label != 300*time.Millisecond {
			t.Errorf("the slider restarted the match, or the screen says %v", label)
		}
	})
}

func TestAPathsSliderActsBothWaysAtOnce(t *testing.T) {
	playing(t, "synclab watch duel --peer-ping 40", "p2p-rollback", func(t *testing.T, played *localGame) {
		feed, ping := played.Feed(), played.sliders[6]
		ping.Value = 300
		if err := played.slide(ping); err != nil {
			t.Fatal(err)
		}
		time.Sleep(time.Second)
		var delays [2]time.Duration
		for _, packet := range feed.Latest().Packets {
			if packet.Direct {
				delays[packet.Seat] = packet.Arrival - packet.Sent
			}
		}
		if label := feed.Latest().Screens[1].Ping; delays != [2]time.Duration{label / 2, label / 2} || label != 300*time.Millisecond {
			t.Errorf("packets take %v, and the opponent's screen says %v", delays, label)
		}
	})
}

func TestAGameKeepsItsLastMatchUnderEachModel(t *testing.T) {
	playing(t, "synclab watch spear", "rollback", func(t *testing.T, played *localGame) {
		time.Sleep(10 * time.Second)
		played.Press(game.Command{Action: spear.Stop})
		if notice := played.Feed().Latest().Notice; notice != "Time is up; R plays again" {
			t.Errorf("at the end it says %q", notice)
		}
		rewind := played.sliders[len(played.sliders)-1]
		rewind.Value = 100
		if err := played.slide(rewind); err != nil {
			t.Fatal(err)
		}
		time.Sleep(leadIn + 2*time.Second)
		played.restart("lockstep")
		time.Sleep(leadIn + 2*time.Second)
		played.restart("authority")
		played.restart("rollback")
		tapes := played.end()
		if len(tapes) != 2 || tapes[0].Attacks[0].Answer.Rewind != 100*time.Millisecond || tapes[0].Length.Round(time.Second) != 2*time.Second {
			t.Errorf("of %d tapes, the first lasts %v and has the throws %+v", len(tapes), tapes[0].Length, tapes[0].Attacks)
		}
	})
}
