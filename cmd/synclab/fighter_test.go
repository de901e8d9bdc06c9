package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"gonum.org/v1/gonum/stat"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/game/fighter"
	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/soak"
	"github.com/synclab-dev/synclab/lab/labtest"
	"github.com/synclab-dev/synclab/netcode"
)

func TestAShortSoakOfTheFighter(t *testing.T) {
	var out strings.Builder
	if err := (soak.Soak{Catalog: catalog(), Game: fighter.Game(), Models: models(), Matches: 40, Seed: 1, Dir: t.TempDir()}).Run(t.Context(), &out); err != nil {
		t.Errorf("%v:\n%s", err, &out)
	}
}

func TestTheFighterPassesWhatAUsersGameMust(t *testing.T) { labtest.Game(t, fighter.Game()) }

// drill has P1 make one attack over and over, at a P2 who is in reach and does nothing.
func drill(attack string) string {
	return fmt.Sprintf(`
game: fighter
duration: 8s
rules: {hp: 1000, jab: {pushback: 0}, heavy: {pushback: 0}}
players: [{start: [340, 0], script: %s}, {start: [460, 0]}]`, every(1203*ms, time.Second, 7*time.Second, attack+": true"))
}

func TestUnseenStartupFramesAgreeWithTheory(t *testing.T) {
	// A peer draws a tick behind, and word of an attack takes the one-way path, less the input delay.
	for _, c := range []struct {
		attack      string
		ping, delay int
	}{{"heavy", 50, 0}, {"heavy", 150, 0}, {"heavy", 150, 2}, {"heavy", 220, 3}, {"heavy", 50, 4}, {"jab", 100, 0}, {"jab", 220, 0}} {
		s := staged(t, drill(c.attack), fmt.Sprintf("paths=[{between: [P1, P2], link: {ping: %d}}]", c.ping), fmt.Sprintf("netcode.input_delay=%df", c.delay))
		defender := perform(t, s, modelNamed("p2p-rollback"), 1).Players[1]
		want := max(float64(c.ping)/2*60/1000-float64(c.delay), 0)
		if c.attack == "jab" {
			want = min(want, 5)
		}
		got, measured := defender.Counters["unseen_startup_frames"]
		if t.Logf("%+v: %v, want %v", c, got, want); !measured || !near(got, want, 1) {
			t.Fail()
		}
		if hidden := c.attack == "jab" && want == 5; hidden && got != 5 || defender.HitsTaken != 5 || defender.SurpriseHits != map[bool]int{true: 5}[hidden] {
			t.Errorf("%+v: %v frames unseen, and %d of %d hits were a surprise", c, got, defender.SurpriseHits, defender.HitsTaken)
		}
	}
}

func TestAScreenThatWaitsMissesOnlyTheFramesThatItSkips(t *testing.T) {
	under(t, []netcode.Model{modelNamed("lockstep"), modelNamed("authority"), modelNamed("rollback")}, func(t *testing.T, model netcode.Model) {
		for rate, want := range map[int]float64{144: 0, 60: 0, 30: 10, 15: 15} {
			s := staged(t, drill("heavy"), "all.ping=150", fmt.Sprint("P2.frame_rate=", rate))
			if got, measured := perform(t, s, model, 1).Players[1].Counters["unseen_startup_frames"]; !measured || !near(got, want, 0.2) {
				t.Errorf("at %d frames a second, %v are unseen, want %v", rate, got, want)
			}
		}
	})
}

// unseenStartupFrames counts again from whole histories, with the confirmed worlds in place of events and rules.
func (p *performance) unseenStartupFrames(defender game.Seat) (attacks, unseen int) {
	type frame struct {
		seq   game.Seq
		frame int32
	}
	underWay := func(view *game.View) (frame, bool) {
		i := slices.IndexFunc(view.Attacks, func(a game.DrawnAttack) bool { return a.Attacker != defender && !a.Landed })
		if i < 0 {
			return frame{}, false
		}
		return frame{view.Attacks[i].Seq, view.Bodies[1-defender].Frame}, true
	}
	drawn := map[frame]bool{}
	for _, shown := range p.frames[defender] {
		if f, attacking := underWay(&shown.View); attacking {
			drawn[f] = true
		}
	}
	startups := map[game.Action]int32{fighter.Jab: 5, fighter.Heavy: 20, fighter.Throw: 6}
	for _, tick := range p.ticks {
		f, attacking := underWay(&tick.world)
		i := slices.IndexFunc(p.Attacks, func(a measure.Attack) bool { return a.Attacker != defender && a.Seq == f.seq })
		if !attacking || f.frame >= startups[p.Attacks[i].Action] {
			continue
		}
		if f.frame == 0 {
			attacks++
		}
		if !drawn[f] {
			unseen++
		}
	}
	return attacks, unseen
}

// mashing presses anything at random until a time.
func mashing(seed uint64, gap, until time.Duration) string {
	dice, commands := rand.New(rand.NewPCG(seed, 0)), make([]string, until/gap+1)
	for i := range commands {
		commands[i] = []string{"jab: true", "heavy: true", "heavy: true", "throw: true", "stick: left", "stick: right", "stick: left", "stick: right"}[dice.IntN(8)]
	}
	return every(gap, 0, until, commands...)
}

func scuffle(gap, until, duration time.Duration) string {
	return fmt.Sprintf("game: fighter\nduration: %v\nrules: {hp: 40, round_pause: 10f, heavy: {reach: 700}, jab: {reach: 700}}\nplayers: [{script: %s}, {script: %s}]",
		duration, mashing(1, gap, until), mashing(2, gap, until))
}

func TestTheFightersFiguresAgreeWithARecountOnABadLink(t *testing.T) {
	under(t, models(), func(t *testing.T, model netcode.Model) {
		p := perform(t, staged(t, scuffle(130*ms, 37*time.Second, 40*time.Second), "all.ping=90", "all.jitter=25", "all.loss=15", "P2.frame_rate=45"), model, 1)
		for seat, player := range p.Players {
			attacks, unseen := p.unseenStartupFrames(game.Seat(seat))
			if got := player.Counters["unseen_startup_frames"]; attacks < 20 || !near(got, float64(unseen)/float64(attacks), 1e-9) {
				t.Errorf("%s: %v frames unseen, but %d in %d attacks", player.Name, got, unseen, attacks)
			}
			var hits, blocks float64
			for _, attack := range p.Attacks {
				switch {
				case int(attack.Attacker) == seat || attack.Action != fighter.Heavy:
				case attack.Hit.Tick != 0:
					hits++
				case attack.Note == "blocked":
					blocks++
				}
			}
			if got := player.Counters["heavy_block_rate"]; hits == 0 || blocks == 0 || !near(got, blocks/(hits+blocks), 1e-9) {
				t.Errorf("%s: a block rate of %v, with %v hits and %v blocks", player.Name, got, hits, blocks)
			}
		}
	})
}

func TestAHeavyIsBlockedWhileItsStartupOutlastsReactionAndDelay(t *testing.T) {
	// The heavy connects 20 frames after its first. A peer loses what it never saw and its own input
	// delay, and a client its round trip and interpolation. Rounding takes a few frames more.
	const startup, slack = 333 * ms, 60 * ms
	for model, c := range map[string]struct {
		delay time.Duration
		sets  []string
	}{
		"lockstep":     {100 * ms, []string{"all.ping=40", "netcode.input_delay=6f"}},
		"p2p-rollback": {100 * ms, []string{"all.ping=100", "netcode.input_delay=0"}},
		"authority":    {150 * ms, []string{"all.ping=100", "netcode.interpolation=50ms"}},
		"rollback":     {150 * ms, []string{"all.ping=100", "netcode.interpolation=50ms"}},
	} {
		for reaction, want := range map[time.Duration]float64{startup - c.delay - slack: 1, startup - c.delay + 10*ms: 0} {
			s := staged(t, "heavy", append(c.sets, "duration=15s", "P2.bot.reaction_sd=0", fmt.Sprint("P2.bot.reaction=", reaction))...)
			if got, measured := perform(t, s, modelNamed(model), 1).Players[1].Counters["heavy_block_rate"]; !measured || got != want {
				t.Errorf("%s: a reaction of %v blocks %v of the heavies, want %v", model, reaction, got, want)
			}
		}
	}
}

func TestFightersWhoSeeOnlyTheTruthDisputeNothing(t *testing.T) {
	under(t, []netcode.Model{modelNamed("lockstep"), modelNamed("authority")}, func(t *testing.T, model netcode.Model) {
		for _, player := range perform(t, staged(t, "fight", "duration=30s", "all.jitter=0"), model, 1).Players {
			if player.Hits == 0 || player.DeniedHits+player.SurpriseHits+player.Corrections > 0 {
				t.Errorf("%+v", player)
			}
		}
	})
}

func TestOnlyAnAttackThatBeganIsThrownOrSeen(t *testing.T) {
	under(t, models(), func(t *testing.T, model netcode.Model) {
		p := perform(t, staged(t, drill("jab"), "all.ping=60", "P1.script=[{at: 1s, heavy: true}, {at: 1100ms, jab: true}]",
			"P2.script=[{at: 0, stick: left}, {at: 500ms, stick: neutral}, {at: 1010ms, stick: right}]"), model, 1)
		if attacker := p.Players[0]; attacker.Throws != 1 || attacker.Refused != 1 || attacker.Hits != 0 || attacker.ResponseMS.N != 1 {
			t.Errorf("%+v", attacker)
		}
		setup := p.scenario.Setup(1)
		if heavy, jab := p.Attacks[0].Tell(&setup), p.Attacks[1].Tell(&setup); !strings.Contains(heavy[0], "; BLOCKED") || len(jab) != 1 {
			t.Errorf("told as %q and %q", heavy, jab)
		}
	})
}

func TestEqualFightersShareTheDamageWithoutSwappingSeats(t *testing.T) {
	under(t, models(), func(t *testing.T, model netcode.Model) {
		s := staged(t, "fight", "duration=20s")
		var shares []float64
		for seed := range uint64(40) {
			shares = append(shares, measure.Run(s, model, seed).Players[0].DamageShare)
		}
		const z999 = 3.29
		mean, deviation := stat.MeanStdDev(shares, nil)
		if margin := z999 * deviation / math.Sqrt(float64(len(shares))); deviation == 0 || !near(mean, 0.5, margin) {
			t.Errorf("P1's share is %.3f ± %.3f", mean, margin)
		}
	})
}

func TestARollbackOnEveryTickChangesNoFight(t *testing.T) {
	p := perform(t, staged(t, scuffle(time.Second/60, 5*time.Second, 5*time.Second), "all.ping=80"), modelNamed("p2p-rollback"), 1)
	if first := p.Players[0]; first.Counters["rollbacks"] < 280 || first.Deaths+first.Kills == 0 {
		t.Errorf("%+v", first)
	}
}

func TestFightersShareTheRollbacksWhenOneIsLateOrDrifts(t *testing.T) {
	for _, set := range []string{"P2.clock.drift=1%", "P2.clock.drift=-1%", "faults=[{at: 0, for: 100ms, node: P2, freeze: true}]"} {
		players := perform(t, staged(t, "fight", "duration=30s", "netcode.max_catch_up=0", set), modelNamed("p2p-rollback"), 1).Players
		if first, second := players[0].Counters["rollback_depth"], players[1].Counters["rollback_depth"]; !near(first, second, 1) || first < 3 {
			t.Errorf("%s: the depths are %v and %v", set, first, second)
		}
	}
}

func TestAFightersCommandsActOnceWhileTheDelayChangesUnderLoss(t *testing.T) {
	under(t, models(), func(t *testing.T, model netcode.Model) {
		p := perform(t, staged(t, scuffle(47*ms, 11*time.Second, 14*time.Second), "all.ping=40", "all.loss=20",
			"faults=[{at: 1s, over: 2s, for: 3s, node: P2, link: {ping: 600ms, jitter: 40ms}}]"), model, 1)
		must(t, p.unactedCommand())
		delay := func(at time.Duration) time.Duration { return p.frameAt(1, at).Gauges.Delay }
		if delay(4*time.Second) <= max(delay(time.Second), delay(14*time.Second)) {
			t.Error("the delay did not rise and fall")
		}
	})
}

func TestAFightHasNoFalseDesyncAndAPlantedOneIsTraced(t *testing.T) {
	under(t, peerModels(), func(t *testing.T, model netcode.Model) {
		sets := []string{"duration=4s", "all.ping=300", "all.loss=10", "netcode.input_delay=0"}
		perform(t, staged(t, "fight", sets...), model, 1)
		for field, want := range map[string]string{"hp": "Fighters[1].HP", "x": "Fighters[1].X"} {
			for _, tick := range []game.Tick{1, 100, 240} {
				fault := fmt.Sprintf("faults=[{at: %dus, node: P2, corrupt: %s}]", (game.Rate(60).Span(tick) - ms).Microseconds(), field)
				if got := performUnchecked(staged(t, "fight", append(sets, fault)...), model, 1).Desync; got == nil || got.Tick != tick || got.Field != want {
					t.Errorf("%s was reported as %+v", fault, got)
				}
			}
		}
	})
}
