package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/soak"
	"github.com/synclab-dev/synclab/netcode"
)

func TestANewcomerSeesAWalkerInItsPlaceAndStillWalking(t *testing.T) {
	under(t, models(), func(t *testing.T, model netcode.Model) {
		p := perform(t, staged(t, "late-join", "all.loss=10"), model, 1)
		must(t, p.unsettledScreen())
		first, began := p.frames[2][0], p.walkBegan(0)
		if first.at > 4*time.Second || p.only(t, "join").Seat != 2 || p.only(t, "leave").Seat != 1 {
			t.Errorf("its first frame is at %v, among %+v", first.at, p.Events)
		}
		for _, frame := range p.frames[2][:60] {
			if walker := frame.Bodies[0]; !near(walker.Pos.X.Units(), 100*frame.Time.Sub(began).Seconds(), 0.1) || walker.Velocity.X < 99*game.Unit {
				t.Fatalf("at %v it shows %+v", frame.at, walker)
			}
		}
	})
}

func TestAWorldTooLargeForAPacketReachesANewcomer(t *testing.T) {
	under(t, models(), func(t *testing.T, model netcode.Model) {
		p := perform(t, staged(t, fmt.Sprintf(`
duration: 6s
rules: {spear_speed: 50, spear_range: 900}
players:
  - {start: [0, 0], script: %s}
  - {start: [300, 0], script: %[1]s}
  - {start: [600, 0], script: %[1]s}
  - {start: [900, 900], joins: 2s}`, every(20*ms, 0, time.Second, "throw: [37, 900]")), "all.ping=80", "all.loss=20"), model, 1)
		must(t, p.unsettledScreen())
		if shown := len(p.frames[3][0].Attacks); shown != 150 {
			t.Errorf("its first frame shows %d spears", shown)
		}
	})
}

func TestASilentPlayerIsDroppedAndComesBack(t *testing.T) {
	under(t, models(), func(t *testing.T, model netcode.Model) {
		p := perform(t, staged(t, `
duration: 10s
netcode: {timeout: 1s}
players: [{}, {}, {script: [{at: 7s, move: [400, 400]}]}]
faults: [{at: 1s, for: 3s, node: P3, outage: both}]`, "all.ping=60"), model, 1)
		must(t, p.unactedCommand())
		left, joined := p.ticks[p.only(t, "leave").Tick].at, p.ticks[p.only(t, "join").Tick].at
		if !near(left, 2*time.Second, 200*ms) || joined < 4*time.Second || joined > 5*time.Second {
			t.Errorf("it left at %v and came back at %v", left, joined)
		}
	})
}

// garbler cuts or spoils a copy of one packet in twenty, and counts those.
func garbler(dice *rand.Rand, garbled *int) wiretap {
	return func(packet []byte) []byte {
		if dice.IntN(20) > 0 {
			return nil
		}
		*garbled++
		spoilt := slices.Clone(packet)
		if dice.IntN(2) == 0 {
			return spoilt[:dice.IntN(len(spoilt))]
		}
		spoilt[dice.IntN(len(spoilt))] = byte(dice.Uint32())
		return spoilt
	}
}

// Nothing authenticates a packet, so the match may go wrong, but no node may panic or hang.
func TestNoNodeChokesOnAGarbledPacket(t *testing.T) {
	under(t, models(), func(t *testing.T, model netcode.Model) {
		for seed := range *badDays * 16 {
			dice, garbled := rand.New(rand.NewPCG(seed, 0)), 0
			p := performUnchecked(staged(t, []string{"duel", "fight"}[seed%2], "duration=3s", "all.ping=40"), wiretapped(model, garbler(dice, &garbled)), seed)
			if must(t, p.brokenInvariant(soak.NoCrash, soak.NothingGrows)); garbled == 0 {
				t.Error("no packet was garbled")
			}
		}
	})
}

func TestNobodyWaitsForAnEmptySeat(t *testing.T) {
	under(t, models(), func(t *testing.T, model netcode.Model) {
		for _, pings := range [][2]int{{20, 20}, {100, 100}, {200, 20}, {20, 200}, {400, 400}} {
			p := perform(t, staged(t, `
duration: 8s
players: [{script: [{at: 500ms, move: [300, 0]}]}, {joins: 2s, leaves: 6s}]`, fmt.Sprint("P1.ping=", pings[0]), fmt.Sprint("P2.ping=", pings[1])), model, 1)
			must(t, p.unactedCommand())
			stayer, guest := p.Players[0], p.Players[1]
			// When a quicker player leaves, the path grows at once to the stayer's own round trip.
			growth := float64(max(pings[0]-pings[1], 0)) / 2
			if p.only(t, "join").Seat != 1 || stayer.StallMS > growth || guest.Counters["dropped_ticks"] > 3 {
				t.Errorf("with pings %v, P1 stalled for %v ms and P2 dropped %v ticks", pings, stayer.StallMS, guest.Counters["dropped_ticks"])
			}
		}
	})
}
