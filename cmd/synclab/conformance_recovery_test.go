package main

// Each test here stages a fault that ends, and asks what is left of it afterwards.

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/soak"
	"github.com/synclab-dev/synclab/netcode"
)

// longestTrip is the longest that a packet sent from a time on took to arrive.
func (p *performance) longestTrip(from time.Duration) (longest time.Duration) {
	for _, packet := range p.packets {
		if packet.Sent >= from {
			longest = max(longest, packet.Arrival-packet.Sent)
		}
	}
	return longest
}

func TestAThinLinkRecoversOnlyIfSendersBackOff(t *testing.T) {
	under(t, models(), func(t *testing.T, model netcode.Model) {
		text := fmt.Sprintf("duration: 18s\nrules: {speed: 300, cooldown: 0}\nplayers: [{start: [0, 0], script: %s}, {start: [0, 600], script: %[1]s}]",
			every(50*ms, 0, 17*time.Second, "move: [1000, 0]", "move: [0, 0]", "throw: [900, 900]"))
		healthy := perform(t, staged(t, text, "all.ping=30"), model, 1).Players[1]
		for way, bytes := range map[string]int64{"up": healthy.BytesUp, "down": healthy.BytesDown} {
			// The link has twice the rate that the player needs.
			sets := []string{
				"P1.ping=30", fmt.Sprintf("P2.link={ping: 30, %s: {rate: %dkbit}}", way, 2*8*bytes/18/1000),
				fmt.Sprintf("faults=[{at: 3s, for: 1500ms, node: P2, hold: %s}]", way),
			}
			if left := perform(t, staged(t, text, sets...), model, 1).longestTrip(9 * time.Second); left > 100*ms {
				t.Errorf("%s: 4.5 s after the fault, a packet still takes %v", way, left)
			}
			stubborn := performUnchecked(staged(t, text, append(sets, "netcode.back_off=false")...), model, 1)
			if left := stubborn.longestTrip(15 * time.Second); left < 500*ms || stubborn.brokenInvariant(soak.Recovers) == nil {
				t.Errorf("%s: with no back-off a packet takes %v, and the checkers found %v", way, left, stubborn.violations)
			}
		}
	})
}

func TestAFastPlayerOnALongLinkCatchesUp(t *testing.T) {
	under(t, models(), func(t *testing.T, model netcode.Model) {
		p := perform(t, staged(t, fmt.Sprintf(`
duration: 26s
players: [{link: {ping: 900ms}, script: %s}, {link: {ping: 40ms}}]
faults: [{at: 2s, for: 1500ms, node: P1, outage: both}]`, zigzag(30*ms, 22*time.Second))), model, 1)
		must(t, p.unactedCommand())
	})
}

func TestJoiningDuringAHitchLeavesNoTrace(t *testing.T) {
	const text = `
duration: 11s
players:
  - {start: [0, 0], script: [{at: 6s, move: [0, 200]}]}
  - {start: [400, 400]}
  - {start: [400, 200], joins: %v, script: [{at: 6500ms, throw: P2}]}
faults: [{at: 1s, for: 3500ms, node: server, %s}]`
	under(t, models(), func(t *testing.T, model netcode.Model) {
		for _, hitch := range []string{"freeze: true", "hold: both", "hold: down"} {
			play := func(joins time.Duration) *performance {
				return perform(t, staged(t, fmt.Sprintf(text, joins, hitch), "all.ping=70"), model, 1)
			}
			during, after := play(1200*ms), play(4600*ms)
			if got, want := during.Players[0].ResponseMS.Mean, after.Players[0].ResponseMS.Mean; during.Players[2].Hits != 1 || got > want+50 {
				t.Errorf("%s: the newcomer hit %d times, and P1's press took %v ms, against %v", hitch, during.Players[2].Hits, got, want)
			}
			if worst := during.worstClockError(2, 6*time.Second); worst > 5*ms {
				t.Errorf("%s: the newcomer's clock is %v out", hitch, worst)
			}
		}
	})
}

func TestAPressFromBeforeADropNeverActs(t *testing.T) {
	under(t, models(), func(t *testing.T, model netcode.Model) {
		for _, fault := range []string{"outage: up", "outage: both", "hold: up"} {
			p := perform(t, staged(t, fmt.Sprintf(`
duration: 14s
netcode: {timeout: 2s}
players:
  - {start: [0, 0], script: [{at: 1200ms, throw: [250, 0]}, {at: 6s, throw: [250, 0]}, {at: 12s, throw: [250, 0]}]}
  - {start: [250, 0]}
faults: [{at: 1s, for: 8s, node: P1, %s}]`, fault), "all.ping=60"), model, 1)
			if hit := p.only(t, "hit"); hit.Seq != 3 || p.Players[0].LostPresses != 2 {
				t.Errorf("%s: press %d hit, and %d were lost", fault, hit.Seq, p.Players[0].LostPresses)
			}
		}
	})
}

func TestAPressMadeWhileFrozenDoesNotOutliveADrop(t *testing.T) {
	under(t, models(), func(t *testing.T, model netcode.Model) {
		// P1 is dropped at 3 s and taken back at 4 s, and reads that only when it thaws.
		p := perform(t, staged(t, `
duration: 8s
netcode: {timeout: 2s}
players: [{start: [0, 0], script: [{at: 2500ms, throw: [250, 0]}]}, {start: [250, 0]}]
faults: [{at: 1s, for: 3s, node: P1, hold: up}, {at: 2s, for: 3s, node: P1, freeze: true}]`, "all.ping=60"), model, 1)
		if p1 := p.Players[0]; p1.Throws != 0 || p1.LostPresses != 1 {
			t.Errorf("%d throws acted, and %d were lost", p1.Throws, p1.LostPresses)
		}
	})
}

func TestALostPressIsCountedAndOnlyAGuessDrawsIt(t *testing.T) {
	under(t, models(), func(t *testing.T, model netcode.Model) {
		p := perform(t, staged(t, `
duration: 4s
netcode: {resend: false}
players: [{start: [0, 0], script: [{at: 1500ms, throw: P2}]}, {start: [300, 0]}]
faults: [{at: 1450ms, for: 250ms, node: P1, outage: up}]`, "all.ping=100"), model, 1)
		if attack := p.Attacks[0]; p.Players[0].LostPresses != 1 || !attack.Finished || attack.Answer.Tick != 0 {
			t.Errorf("%d presses were lost, and the throw is %+v", p.Players[0].LostPresses, attack)
		}
		drew := func(seat game.Seat) bool {
			return slices.ContainsFunc(p.frames[seat], func(f shownFrame) bool { return len(f.Attacks) > 0 })
		}
		if guesses := strings.Contains(model.Name, "rollback"); drew(0) != guesses || drew(1) {
			t.Errorf("the thrower drew it: %v, and the target: %v", drew(0), drew(1))
		}
	})
}

func TestASkippedPressIsCountedAndWarnedOf(t *testing.T) {
	under(t, models(), func(t *testing.T, model netcode.Model) {
		p := perform(t, staged(t, `
duration: 4s
players: [{script: [{at: 500ms, throw: P2}, {at: 1s, throw: P2}, {at: 3s, throw: P2}]}, {joins: 1500ms}]`), model, 1)
		warned := len(p.Warnings) == 1 && strings.Contains(p.Warnings[0], "P1's scripted press at 500 ms was skipped")
		if p1 := p.Players[0]; p1.SkippedPresses != 2 || p1.Throws != 1 || p1.LostPresses != 0 || !warned {
			t.Errorf("%d skipped, %d thrown and %d lost, with warnings %q", p1.SkippedPresses, p1.Throws, p1.LostPresses, p.Warnings)
		}
	})
}
