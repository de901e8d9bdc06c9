package main

import (
	"fmt"
	"math"
	"testing"
	"time"

	"gonum.org/v1/gonum/stat"

	"github.com/synclab-dev/synclab/game/shooter"
	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/lab/labtest"
	"github.com/synclab-dev/synclab/netcode"
)

func TestTheShooterPassesWhatAUsersGameMust(t *testing.T) { labtest.Game(t, shooter.Game()) }

func TestAShotOnTargetIsDeniedOnlyByADeath(t *testing.T) {
	for _, ping := range []int{0, 60, 250} {
		for _, set := range []string{"all.jitter=0", "all.jitter=10", "netcode.snapshot_rate=20", "netcode.moves=backdate", "netcode.spear=full", "netcode.subtick=false", "tick_rate=128"} {
			// Nobody dies, so no denial is excused, and with no reaction the bots fire at targets that still move.
			s := staged(t, "firefight", "duration=30s", "rules.hp=10000", "netcode.max_rewind=1s", "all.bot.reaction=50", "all.bot.tracking=0", fmt.Sprint("all.ping=", ping), set)
			hits, denied := 0, 0
			for seed := range uint64(3) {
				for _, p := range measure.Run(s, modelNamed("rollback"), seed+1).Players {
					hits, denied = hits+p.Hits, denied+p.DeniedHits
				}
			}
			if t.Logf("ping %d, %s: %d hits, %d denied", ping, set, hits, denied); hits < 100 || denied > 0 {
				t.Fail()
			}
		}
	}
}

func TestAShotOnTheRunIsNotDeniedEither(t *testing.T) {
	zigzag := every(371*ms, 0, 20*time.Second, "move: up", "move: down-left", "move: right")
	for _, set := range []string{"all.jitter=0", "all.jitter=10", "netcode.snapshot_rate=20"} {
		s := staged(t, fmt.Sprintf(`
game: shooter
duration: 20s
rules: {hp: 10000}
netcode: {max_rewind: 1s}
players: [{start: [300, 500], script: %s, link: {ping: 250}, bot: {strafe: false, aim_error: 3}}, {start: [700, 500], link: {ping: 250}, bot: {}}]`, zigzag), set)
		if p := perform(t, s, modelNamed("rollback"), 1).Players[0]; p.Hits < 20 || p.Hits == p.Throws || p.DeniedHits > 0 {
			t.Errorf("%s: %d hits of %d, and %d denied", set, p.Hits, p.Throws, p.DeniedHits)
		}
	}
}

func TestPastTheCapShotsOnTargetAreDenied(t *testing.T) {
	p := perform(t, staged(t, "firefight", "duration=30s", "rules.hp=10000", "P2.ping=250", "netcode.max_rewind=100"), modelNamed("rollback"), 1).Players
	if p[0].DeniedHits != 0 || p[1].DeniedByCap == 0 || p[1].DeniedByCap != p[1].DeniedHits {
		t.Errorf("P1 was denied %d hits, and P2 %d, of which %d by the cap", p[0].DeniedHits, p[1].DeniedHits, p[1].DeniedByCap)
	}
}

// lap takes P1 along walls, into corners and back on itself, at every phase of a tick.
func lap() string {
	return fmt.Sprintf(`
game: shooter
duration: 8s
map: ["....", ".#..", "...."]
players: [{start: [0, 0], script: %s}, {start: [300, 200]}]`,
		every(431_700*time.Microsecond, 100*ms, 7*time.Second, "move: down-right", "move: right", "move: up-right", "move: down-left", "move: rest", "move: up-left", "move: down"))
}

func TestAccelerationAndSlidingAreNoCorrections(t *testing.T) {
	under(t, models(), func(t *testing.T, model netcode.Model) {
		for _, set := range []string{"frame_rate=60", "frame_rate=144", "tick_rate=20", "netcode.snapshot_rate=20"} {
			s := staged(t, lap(), "all.ping=0", "netcode.input_delay=2f", set)
			for _, p := range perform(t, s, model, 1).Players {
				if p.Corrections != 0 {
					t.Errorf("%s: %s saw %d corrections", set, p.Name, p.Corrections)
				}
			}
		}
	})
}

func TestOwnMovementIsPredictedExactlyAndAtOnce(t *testing.T) {
	for _, moves := range []string{"lead", "backdate"} {
		// With no distance allowed, the least error would be a warp.
		s := staged(t, lap(), "all.ping=200", "frame_rate=144", "tick_rate=20", "netcode.warp_distance=0", "netcode.max_rewind=1s", "netcode.moves="+moves)
		if p := perform(t, s, modelNamed("rollback"), 1).Players[0]; p.Warps != 0 || p.ResponseMS.Mean > 7 {
			t.Errorf("%s: %d warps, and a response of %v ms", moves, p.Warps, p.ResponseMS.Mean)
		}
	}
}

func TestAStarvedScreenGuessesWrong(t *testing.T) {
	for delay, wrong := range map[string]bool{"0": true, "150": false} {
		s := staged(t, lap(), "all.ping=50", "netcode.snapshot_rate=10", "netcode.interpolation="+delay)
		if p := perform(t, s, modelNamed("authority"), 1).Players[1]; p.Corrections > 0 != wrong {
			t.Errorf("%s ms of interpolation gave %d corrections", delay, p.Corrections)
		}
	}
}

func TestTheShootersPeekerGainsTheHoldersPingAndBuffers(t *testing.T) {
	// A match gives a whole number of frames, and the phase of the frames decides which.
	const seeds, tick = 8, 1000.0 / 128
	for _, c := range []struct{ peeker, holder, frameRate, interpolationTicks int }{
		{35, 35, 60, 2}, {35, 35, 144, 2}, {200, 35, 144, 2}, {35, 150, 144, 2}, {35, 35, 144, 8},
	} {
		s := staged(t, "corner", fmt.Sprint("P1.ping=", c.peeker), fmt.Sprint("P2.ping=", c.holder), fmt.Sprint("frame_rate=", c.frameRate),
			fmt.Sprintf("netcode.interpolation=%df", c.interpolationTicks))
		var got float64
		for seed := range uint64(seeds) {
			got += *measure.Run(s, modelNamed("rollback"), seed+1).Players[0].PeekersAdvantageMS / seeds
		}
		want := float64(c.holder) + float64(c.interpolationTicks+1)*tick
		if t.Logf("%+v: %.1f ms, want %.1f", c, got, want); !near(got, want, 400/float64(c.frameRate)) {
			t.Fail()
		}
	}
}

func TestTheValorantPresetFollowsRiotsSum(t *testing.T) {
	t.Parallel()
	const matches = 24
	for _, c := range []struct{ ping, tickRate, frameRate int }{{35, 128, 60}, {35, 128, 144}, {90, 64, 144}, {90, 128, 30}, {150, 64, 60}} {
		var got float64
		for i := range matches {
			// The start decides where in a frame the peeker rounds the corner, which Riot's sum averages over.
			s := staged(t, "corner", "preset=valorant", fmt.Sprint("all.ping=", c.ping), fmt.Sprint("tick_rate=", c.tickRate),
				fmt.Sprint("frame_rate=", c.frameRate), fmt.Sprintf("P1.start=[100, %d]", 150-i%8))
			got += *measure.Run(s, modelNamed("rollback"), uint64(i+1)).Players[0].PeekersAdvantageMS / matches
		}
		frame := 1000 / float64(c.frameRate)
		want := float64(c.ping) + 2000/float64(c.tickRate) + 3*frame
		if t.Logf("%+v: %.1f ms, want %.1f", c, got, want); !near(got, want, 0.4*frame) {
			t.Fail()
		}
	}
}

func TestEqualShootersDealHalfTheDamageEach(t *testing.T) {
	under(t, models(), func(t *testing.T, model netcode.Model) {
		// An offset drawn for each match would make the two bots unequal.
		s := staged(t, "firefight", "duration=30s", "all.ping=60", "all.bot.reaction_offset_sd=0")
		var shares []float64
		for seed := range uint64(40) {
			p := measure.Run(s, model, seed+1).Players
			shares = append(shares, float64(p[0].Damage)/float64(p[0].Damage+p[1].Damage))
		}
		mean, deviation := stat.MeanStdDev(shares, nil)
		if t.Logf("%.3f ± %.3f", mean, deviation); !near(mean, 0.5, 3*deviation/math.Sqrt(float64(len(shares)))) {
			t.Fail()
		}
	})
}

func BenchmarkAFirefightAgainstADuel(b *testing.B) {
	for _, model := range models() {
		for _, name := range []string{"duel", "firefight"} {
			b.Run(model.Name+"/"+name, func(b *testing.B) {
				s := staged(b, name)
				for seed := uint64(1); b.Loop(); seed++ {
					measure.Run(s, model, seed)
				}
			})
		}
	}
}
