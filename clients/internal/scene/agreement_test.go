package scene

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/recording"
)

func TestPoisonIsNamedOnEveryScreenUnderEveryModel(t *testing.T) {
	for row := range models {
		tape, _ := taped(t, row, "poison", "duration", "7s")
		for _, viewer := range replayOf(tape).everyViewer() {
			var labels []string
			for _, mark := range tape.Marks {
				if mark.Kind == recording.Hurt && mark.Screen == viewer {
					state := paneStateAt(tape, viewer, mark.At)
					labels = append(labels, state.wound(0))
				}
			}
			if len(labels) < 6 || !slices.Equal(slices.Compact(labels), []string{"hit −1", "poison −1"}) {
				t.Errorf("%s, screen %d: %q", tape.Model, viewer, labels)
			}
		}
	}
}

// A message diagram marks a surprise at the sighting's StruckAt.
func TestASurpriseIsDatedWhenItsScreenLosesHealthAndBlamedOnTheLongerDelay(t *testing.T) {
	blamed := map[bool]int{}
	for _, name := range []string{"spear", "behind-wall", "brawl"} {
		tape, _ := taped(t, rollbackRow, name, "duration", "15s")
		for _, attack := range tape.Attacks {
			victim := attack.Hit.Other
			if !attack.Surprise || attack.Screens[victim].Struck != victim {
				continue
			}
			felt := attack.Screens[victim].StruckAt
			if hp := func(at time.Duration) int { return tape.MomentAt(at).Screens[victim].Bodies[victim].HP }; hp(felt) >= hp(felt-ms) {
				t.Errorf("%s: %s is said to be hurt at %v, and its screen shows no loss then", name, tape.Roster.Name(victim), felt)
			}
			if attack.Hit.Rewind == 0 {
				continue
			}
			said := replayOf(tape).reason(tape, &attack)
			byRewind := strings.Contains(said, "aimed at an old picture")
			if blamed[byRewind]++; byRewind != (attack.Hit.Rewind >= felt-attack.Hit.At) {
				t.Errorf("%s: a rewind of %v and news that took %v are told as %q", name, attack.Hit.Rewind, felt-attack.Hit.At, said)
			}
		}
	}
	if blamed[true] == 0 || blamed[false] == 0 {
		t.Errorf("the surprises were not of both kinds: %v", blamed)
	}
}

func TestAStoryLeadsFromAThrowsRewindToTheOneThatIsDrawn(t *testing.T) {
	tape, _ := taped(t, rollbackRow, "spear")
	p := drawnAt(tape, 1400*ms)
	wantWords(t, p.read(p.pane(confirmedPane)), "P1, rewound 670 ms")
	wantWords(t, p.read(p.layout.blocks[0].caption), "stood 670 ms earlier", "rewound 954 ms; HIT P1 in tick 5 after 284 ms of flight, so 670 ms back")

	tape, _ = taped(t, rollbackRow, "spear", "netcode.spear", "full")
	attack := tape.Attacks[0]
	wantWords(t, attack.Tell(&tape.Roster)[0], fmt.Sprintf("%s back by the end of its flight", milliseconds(attack.Hit.Rewind)))
}

func TestAMissIsBlamedOnTheDelayOnlyIfTheTargetHadMoved(t *testing.T) {
	tape, _ := taped(t, authorityRow, "spear")
	wantWords(t, replayOf(tape).reason(tape, &tape.Attacks[0]), "P2 aimed at P1, but the throw ran only 450 ms after the press, when P1 had moved on.")
	tape, _ = taped(t, authorityRow, "fast-clock")
	wantWords(t, replayOf(tape).reason(tape, &tape.Attacks[0]), "the spear touched nobody")
}

func TestACooldownThatHasAddedUpSaysSo(t *testing.T) {
	for judge, owed := range map[string]bool{"client": true, "server": false} {
		tape, _ := taped(t, authorityRow, "fast-clock", "netcode.cooldowns", judge)
		s := replayOf(tape)
		s.chart = "timers"
		p := newPicture(s, DefaultSize())
		if p.draw(s); strings.Contains(p.read(p.layout.blocks[0].chart), "Over 1 s left") != owed {
			t.Errorf("by the %s's clock, the chart says %q", judge, p.read(p.layout.blocks[0].chart))
		}
	}
}

func TestTheHubIsCalledAServerOrARelay(t *testing.T) {
	for row, want := range []string{"relay", "server", "server", "relay"} {
		tape, _ := taped(t, row, "spear")
		p := drawnAt(tape, 0)
		wantWords(t, p.read(p.bounds()), "packets to and from the "+want)
	}
}

func TestNobodyWaitsForItself(t *testing.T) {
	for blamed, want := range []string{"waiting for P1", "waiting on its own link"} {
		p := drawnAt(skirmish(stall(1, 400*ms, 500*ms, game.Seat(blamed))), 450*ms)
		wantWords(t, p.read(p.pane(rightPane)), want)
	}
}

func TestSomeoneIsSeenToDieBehindAWall(t *testing.T) {
	tape, _ := taped(t, rollbackRow, "behind-wall")
	p := drawnAt(tape, 1300*ms)
	wantWords(t, p.read(p.pane(leftPane)), "P1 dead: hit in cover −1")
}
