package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/netcode"
)

var badDays = flag.Uint64("bad-days", 3, "scales the number of random matches with faults")

// busyScript presses something at random about every gap, from one time in ms until another.
func busyScript(dice *rand.Rand, players, from, until, gap int) string {
	var presses []string
	for at := from; at < until; at += dice.IntN(2 * gap) {
		command := fmt.Sprintf("move: [%d, %d]", dice.IntN(400), dice.IntN(400))
		switch roll := dice.IntN(10); {
		case roll == 0:
			command = "stop: true"
		case roll < 5:
			command = fmt.Sprintf("throw: P%d", 1+dice.IntN(players))
		}
		presses = append(presses, fmt.Sprintf("{at: %d, %s}", at, command))
	}
	return "[" + strings.Join(presses, ", ") + "]"
}

// badDay is 5 s of fighting through loss, jitter, outages and freezes, and then calm.
func badDay(seed uint64, players int) string {
	dice := rand.New(rand.NewPCG(seed, uint64(players)))
	pick := func(choices ...string) string { return choices[dice.IntN(len(choices))] }
	text := "duration: 14s\nframe_rate: 30\ntick_rate: " + pick("10", "20", "30", "60") + "\n" +
		"rules: {hp: 3, speed: 300, radius: 30, respawn: 500ms, spear_speed: 900, spear_range: 600, cooldown: 300ms}\n" +
		"netcode: {moves: " + pick("backdate", "lead") + ", spear: " + pick("catch-up", "full", "advance", "none") + "}\n" +
		pick("", `map: [".....", ".#...", "...#.", ".#...", "....."]`) + "\nplayers:\n"
	faults := "faults:\n"
	for seat := range players {
		text += fmt.Sprintf("  - {start: [%d, %d], link: {ping: %d, jitter: %d, loss: %d}, clock: {offset: %d, drift: %.1f}, script: %s}\n",
			seat%8*50, seat/8*400, dice.IntN(300), dice.IntN(30), dice.IntN(26), dice.IntN(20000)-10000, dice.Float64()-0.5,
			busyScript(dice, players, 0, 5000, 250))
		faults += fmt.Sprintf("  - {at: 6s, node: P%d, link: {jitter: 0, loss: 0}}\n", seat+1)
	}
	for range 4 {
		faults += fmt.Sprintf("  - {at: %d, for: %d, node: %s, %s}\n", dice.IntN(4500), 50+dice.IntN(1000),
			pick("server", "P1", "P2", fmt.Sprint("P", players)), pick("outage: up", "outage: down", "outage: both", "hold: both", "freeze: true"))
	}
	return text + faults
}

func TestEveryModelComesThroughABadDay(t *testing.T) {
	under(t, models(), func(t *testing.T, model netcode.Model) {
		for players, days := range map[int]uint64{2: *badDays * 8, 4: *badDays * 4, 16: *badDays} {
			hits := 0
			for seed := range days {
				t.Run(fmt.Sprintf("%d players, seed %d", players, seed), func(t *testing.T) {
					p := perform(t, staged(t, badDay(seed, players)), model, seed)
					must(t, p.unactedCommand(), p.unsettledScreen())
					hits += len(p.events("hit"))
				})
			}
			if hits == 0 {
				t.Errorf("no spear hit among %d players", players)
			}
		}
	})
}

func TestEveryCommandActsOnceAtThirtyPercentLoss(t *testing.T) {
	under(t, models(), func(t *testing.T, model netcode.Model) {
		for seed := range uint64(10) {
			dice := rand.New(rand.NewPCG(seed, 0))
			s := staged(t, fmt.Sprintf("duration: 8s\nplayers: [{script: %s}, {script: %s}]",
				busyScript(dice, 2, 0, 4000, 60), busyScript(dice, 2, 0, 4000, 60)), "all.ping=120", "all.jitter=25", "all.loss=30")
			// A match ends only once every peer has confirmed the last tick, whose hash is then checked.
			must(t, perform(t, s, model, seed).unactedCommand())
		}
	})
}

func TestASeedGivesOneMatch(t *testing.T) {
	under(t, models(), func(t *testing.T, model netcode.Model) {
		s := staged(t, "duel", "duration=10s", "all.jitter=10", "all.loss=5")
		play := func(seed uint64) string {
			text, err := json.Marshal(measure.RunDetailed(s, model, seed))
			must(t, err)
			return string(text)
		}
		if first := play(7); play(7) != first || play(8) == first {
			t.Error("the result should follow from the seed, and from nothing else")
		}
	})
}

func TestEqualLinksShareTheDamageWithoutSwappingSeats(t *testing.T) {
	under(t, models(), func(t *testing.T, model netcode.Model) {
		s := staged(t, "duel", "duration=30s", "all.ping=100", "all.jitter=5", "all.loss=1")
		var shares []float64
		hits := 0
		for seed := range uint64(150) {
			first := measure.Run(s, model, seed).Players[0]
			shares, hits = append(shares, first.DamageShare), hits+first.Hits
		}
		const z999 = 3.29
		mean, deviation := stat.MeanStdDev(shares, nil)
		margin := z999 * deviation / math.Sqrt(float64(len(shares)))
		if t.Logf("P1's share is %.3f ± %.3f over %d hits", mean, margin, hits); !near(mean, 0.5, margin) || hits < 300 {
			t.Fail()
		}
	})
}

func TestADuelCostsUnderSixKilobytesASecond(t *testing.T) {
	under(t, models(), func(t *testing.T, model netcode.Model) {
		for _, sets := range [][]string{nil, {"all.ping=300", "all.jitter=10", "all.loss=5"}} {
			s := staged(t, "duel", sets...)
			for _, player := range measure.Run(s, model, 1).Players {
				up, down := float64(player.BytesUp)/s.Duration.Seconds(), float64(player.BytesDown)/s.Duration.Seconds()
				if t.Logf("%v %s: %.0f B/s up, %.0f down", sets, player.Name, up, down); max(up, down) >= 6000 || player.Throws == 0 {
					t.Fail()
				}
			}
		}
	})
}
