package main

// Each test here stages a failure that shipped netcode has had.

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/netcode"
)

// every writes a script of presses from one time until another, taking the commands in turn.
func every(gap, from, until time.Duration, commands ...string) string {
	var presses []string
	for at := from; at < until; at += gap {
		presses = append(presses, fmt.Sprintf("{at: %dus, %s}", at.Microseconds(), commands[len(presses)%len(commands)]))
	}
	return "[" + strings.Join(presses, ", ") + "]"
}

func zigzag(gap, until time.Duration) string {
	return every(gap, 0, until, "move: [1000, 0]", "move: [0, 0]")
}

func TestAWrongGuessIsUndoneEvenWhenTheWindowIsFull(t *testing.T) {
	p := perform(t, staged(t, `
duration: 3s
netcode: {input_delay: 0, max_prediction: 100ms}
players: [{}, {}, {start: [100, 0], script: [{at: 1001ms, move: [0, 0]}]}]
faults: [{at: 1s, for: 600ms, node: P3, hold: up}]`, "all.ping=40"), modelNamed("p2p-rollback"), 1)
	must(t, p.unsettledScreen())
	for _, player := range p.Players[:2] {
		if player.StallMS < 300 || player.Counters["rollback_depth_max"] < 5 {
			t.Errorf("%s stalled %v ms, with counters %v", player.Name, player.StallMS, player.Counters)
		}
	}
}

func TestALongPathGivesNoFalseDesyncAndAPlantedOneIsTraced(t *testing.T) {
	under(t, peerModels(), func(t *testing.T, model netcode.Model) {
		sets := []string{"duration=4s", "rules.hp=100", "all.ping=300", "all.loss=10", "netcode.input_delay=0"}
		perform(t, staged(t, "duel", sets...), model, 1)
		for field, want := range map[string]string{"hp": "P2.hp", "x": "P2.x", "y": "P2.y", "random": "world.random"} {
			for _, tick := range []game.Tick{1, 100, 240} {
				fault := fmt.Sprintf("faults=[{at: %dus, node: P2, corrupt: %s}]", (game.Rate(60).Span(tick) - ms).Microseconds(), field)
				got := performUnchecked(staged(t, "duel", append(sets, fault)...), model, 1).Desync
				if got == nil || got.Tick != tick || got.Field != want || fmt.Sprint(got.Players) != "[P1 P2]" {
					t.Errorf("%s was reported as %+v", fault, got)
				}
			}
		}
	})
}

func TestPeersShareTheRollbacksWhenOneIsLateOrDrifts(t *testing.T) {
	for _, set := range []string{
		"P2.clock.drift=1%", "P2.clock.drift=-1%",
		"faults=[{at: 0, for: 100ms, node: P2, freeze: true}]", "faults=[{at: 0, for: 200ms, node: P2, freeze: true}]",
	} {
		s := staged(t, "duel", "duration=30s", "all.ping=80", "all.jitter=3", "netcode.max_catch_up=0", set)
		players := perform(t, s, modelNamed("p2p-rollback"), 1).Players
		first, second := players[0].Counters["rollback_depth"], players[1].Counters["rollback_depth"]
		if !near(first, second, 1) || first < 3 {
			t.Errorf("%s: the depths are %v and %v", set, first, second)
		}
	}
}

// The hashes that perform compares include who is present, so they show that all agree on the tick.
func TestTheOthersAgreeOnWhenAPlayerLeft(t *testing.T) {
	for name, sets := range map[string][]string{
		"at once": {"P3.leaves=1us"},
		"heard by only one": {
			"faults=[{at: 900ms, for: 600ms, node: P2, outage: down}, {at: 1s, for: 1min, node: P3, outage: both}]",
		},
		"with its goodbye lost": {"P3.leaves=1s", "faults=[{at: 990ms, for: 1min, node: P3, outage: up}]"},
	} {
		t.Run(name, func(t *testing.T) {
			under(t, models(), func(t *testing.T, model netcode.Model) {
				script := zigzag(20*ms, 2*time.Second)
				text := fmt.Sprintf("duration: 8s\nnetcode: {timeout: 2s}\nplayers: [{script: %s}, {script: %[1]s}, {script: %[1]s}]", script)
				p := perform(t, staged(t, text, append(sets, "all.ping=60", "all.jitter=5")...), model, 1)
				if bodies := p.lastWorld().Bodies; p.only(t, "leave").Seat != 2 || bodies[0].Shown != 100 || bodies[1].Shown != 100 {
					t.Errorf("it ends with %+v", bodies)
				}
			})
		})
	}
}

func TestCommandsActOnceWhileTheDelayChangesUnderLoss(t *testing.T) {
	under(t, models(), func(t *testing.T, model netcode.Model) {
		p := perform(t, staged(t, fmt.Sprintf(`
duration: 14s
players: [{script: %s}, {script: %[1]s}]
faults: [{at: 1s, over: 2s, for: 3s, node: P2, link: {ping: 600ms, jitter: 40ms}}]`, zigzag(23*ms, 11*time.Second)),
			"all.ping=40", "all.loss=20"), model, 1)
		must(t, p.unactedCommand())
		delay := func(at time.Duration) time.Duration { return p.frameAt(1, at).Gauges.Delay }
		if delay(4*time.Second) <= max(delay(time.Second), delay(14*time.Second)) {
			t.Error("the delay did not rise and fall")
		}
	})
}

func TestOnePlayersSpikeStallsPeersButNotAServersOtherClients(t *testing.T) {
	under(t, models(), func(t *testing.T, model netcode.Model) {
		p := perform(t, staged(t, "slow-peer", "P8.link={ping: 40ms}", "faults=[{at: 3s, for: 2s, node: P8, link: {ping: 2s}}]"), model, 1)
		for _, player := range p.Players[:7] {
			unmoved := player.StallMS == 0 && player.ResponseMS.P99 < 110
			if isPeerModel(model) && (player.StallMS < 500 || player.StallCausedMS > p.Players[7].StallCausedMS/10) || !isPeerModel(model) && !unmoved {
				t.Errorf("%s stalled %v ms, caused %v ms against P8's %v, and responded in %+v",
					player.Name, player.StallMS, player.StallCausedMS, p.Players[7].StallCausedMS, player.ResponseMS)
			}
		}
	})
}

func TestARollbackOnEveryTickChangesNoHash(t *testing.T) {
	script := every(time.Second/60, 0, 5*time.Second, "move: [1000, 0]", "throw: P1", "move: [0, 300]", "move: [0, 0]", "throw: P2")
	p := perform(t, staged(t, fmt.Sprintf(`
duration: 5s
rules: {hp: 5, respawn: 200ms, poison: {damage: 1, every: 100ms, for: 300ms}}
players: [{start: [0, 0], script: %s}, {start: [0, 200], script: %[1]s}]`, script), "all.ping=80"), modelNamed("p2p-rollback"), 1)
	if player := p.Players[0]; player.Counters["rollbacks"] < 280 || player.Deaths == 0 {
		t.Errorf("%v, and %d deaths", player.Counters, player.Deaths)
	}
}

func TestARewindFindsAStrafingTargetWhereTheThrowerSawIt(t *testing.T) {
	for _, set := range []string{"netcode.spear=catch-up", "netcode.spear=full", "netcode.moves=lead", "netcode.snapshot_rate=20"} {
		p := performUnchecked(staged(t, fmt.Sprintf(`
duration: 6s
frame_rate: 1000
rules: {hp: 100, speed: 600, radius: 40, spear_speed: 5000, spear_range: 600}
netcode: {max_rewind: 500ms}
players:
  - {start: [500, 0], link: {ping: 120ms}, script: %s}
  - {start: [500, 200], link: {ping: 160ms}, script: %s}`,
			zigzag(170*ms, 6*time.Second), every(230*ms, 500*ms, 5*time.Second, "throw: P1")), set), modelNamed("rollback"), 1)
		for _, throw := range p.Attacks {
			seen := throw.Screens[1]
			// The strike fell between two frames, and a backdated turn moves P1 far even in one.
			from, to := p.frameAt(1, seen.StruckAt-ms).Bodies[0].Pos.X, p.frameAt(1, seen.StruckAt).Bodies[0].Pos.X
			if hit := throw.Hit.Tick != 0; hit != (seen.Struck == 0) {
				t.Errorf("%s: %v", set, throw)
			} else if found := throw.Hit.Place.X; hit && (found < min(from, to)-game.Unit || found > max(from, to)+game.Unit) {
				t.Errorf("%s: the screen drew P1 from %v to %v, and the server found it at %v", set, from, to, found)
			}
		}
		if p.Players[1].Hits < 10 {
			t.Errorf("%s: only %d hits", set, p.Players[1].Hits)
		}
	}
}

func TestFastWalkingAtALowTickRateIsNoTeleport(t *testing.T) {
	under(t, models(), func(t *testing.T, model netcode.Model) {
		p := perform(t, staged(t, `
duration: 3s
tick_rate: 10
rules: {speed: 2000, spear_speed: 20000, spear_range: 900}
netcode: {max_rewind: 1s, input_delay: 200ms}
players:
  - {start: [0, 0], script: [{at: 1010ms, move: [1000, 1000]}]}
  - {start: [1000, 0]}`, "all.ping=60"), model, 1)
		must(t, p.unsettledScreen())
		between := 0
		for _, frame := range p.frames[1] {
			if x := frame.Bodies[0].Pos.X; x > 0 && x < 1000*game.Unit {
				between++
			}
		}
		if p.Players[0].Warps+p.Players[1].Warps > 0 || p.Players[0].X != 1000 || between < 40 {
			t.Errorf("%d frames show the walk: %+v", between, p.Players)
		}
	})
}

func TestACheatGetsNoMoreThanTheGamesTimeAllows(t *testing.T) {
	under(t, models(), func(t *testing.T, model netcode.Model) {
		for _, cheat := range []string{"P1.clock.drift=100%", "P1.cheat.hold_commands=700ms", "P1.cheat.forge_time=-1h", "P1.cheat.forge_time=1h"} {
			p := perform(t, staged(t, fmt.Sprintf("duration: 5s\nrules: {cooldown: 1s}\nplayers: [{start: [0, 0], script: %s}, {start: [0, 900]}]",
				every(25*ms, time.Second, 5*time.Second, "move: [1000, 0]", "throw: [0, 0]")), "all.ping=80", cheat), model, 1)
			// A backdate is worth 25 units, once. A throw may borrow from the next cooldown, once.
			if cheater := p.Players[0]; cheater.X > 425 || cheater.X < 250 || cheater.Throws > 5 || cheater.Refused == 0 {
				t.Errorf("%s walked %v, threw %d and was refused %d", cheat, cheater.X, cheater.Throws, cheater.Refused)
			}
			if limited, counts := p.Players[0].Counters["limited_stamps"]; counts && limited == 0 && strings.Contains(cheat, "forge") {
				t.Errorf("%s went uncounted", cheat)
			}
			for _, throw := range p.events("throw") {
				if throw.Rewind > 250*ms {
					t.Errorf("%s: %+v", cheat, throw)
				}
			}
		}
	})
}

func TestAnHonestPlayerWithJitterMayThrowAsEachCooldownEnds(t *testing.T) {
	under(t, models(), func(t *testing.T, model netcode.Model) {
		for seed := range uint64(20) {
			text := fmt.Sprintf("duration: 12s\nrules: {cooldown: 500ms}\nplayers: [{script: %s}, {}]", every(500*ms, time.Second, 11*time.Second, "throw: [0, 0]"))
			honest := perform(t, staged(t, text, "all.ping=150", "all.jitter=20"), model, seed).Players[0]
			if honest.Throws != 20 || honest.Counters["limited_stamps"] > 0 {
				t.Errorf("seed %d: %d throws of 20, with %v", seed, honest.Throws, honest.Counters)
			}
		}
	})
}

func TestPacketsASecondDoNotRiseWithPing(t *testing.T) {
	under(t, models(), func(t *testing.T, model netcode.Model) {
		count := func(ping string) (packets int) {
			text := fmt.Sprintf("duration: 6s\nplayers: [{script: %s}, {script: %[1]s}]", zigzag(100*ms, 6*time.Second))
			for _, packet := range perform(t, staged(t, text, "all.ping="+ping), model, 1).packets {
				if packet.Sent < 5*time.Second {
					packets++
				}
			}
			return packets
		}
		if short, long := count("20"), count("600"); long > short*101/100 || short < 1000 {
			t.Errorf("%d packets at 20 ms, and %d at 600", short, long)
		}
	})
}

func TestAClientPlaysAgainSoonAfterALongFreeze(t *testing.T) {
	under(t, models(), func(t *testing.T, model netcode.Model) {
		p := perform(t, staged(t, `
duration: 8s
players:
  - {start: [0, 0], script: [{at: 0, move: [500, 0]}]}
  - {start: [0, 300], script: [{at: 4100ms, throw: [0, 900]}]}
faults: [{at: 1s, for: 3s, node: P2, freeze: true}]`, "all.ping=100"), model, 1)
		must(t, p.unsettledScreen())
		throw, behind := p.Attacks[0], p.frameAt(0, 6*time.Second).Time.Sub(p.frameAt(1, 6*time.Second).Time)
		if throw.Answer.Tick == 0 || max(throw.Screens[0].At, throw.Screens[1].At) > 6*time.Second || behind.Abs() > 50*ms {
			t.Errorf("2 s later its screen is %v behind, and its throw went so: %+v", behind, throw)
		}
		if resyncs, counts := p.Players[1].Counters["resyncs"]; counts && resyncs != 1 {
			t.Errorf("%v resyncs", resyncs)
		}
	})
}

func TestCatchingUpAfterAHitchDoesNotStarveAScreen(t *testing.T) {
	under(t, models(), func(t *testing.T, model netcode.Model) {
		for _, node := range []string{"server", "P2"} {
			for _, length := range []string{"60ms", "400ms", "900ms"} {
				fault := fmt.Sprintf("faults=[{at: 1s, for: %s, node: %s, freeze: true}]", length, node)
				p := perform(t, staged(t, "duel", "duration=6s", "all.ping=80", fault), model, 1)
				var newest game.Tick
				packets := p.packets
				for i, frame := range p.frames[1] {
					for ; len(packets) > 0 && packets[0].Sent+40*ms <= frame.at; packets = packets[1:] {
						if packets[0].To == 1 && packets[0].PacketInfo.State {
							newest = packets[0].PacketInfo.Tick
						}
					}
					guessing := !isPeerModel(model) && frame.Time > p.scenario.TickRate.TimeOf(newest)
					if frame.at > 2500*ms && (guessing || frame.Time == p.frames[1][i-1].Time) {
						t.Fatalf("%s: P2's screen is starved at %v", fault, frame.at)
					}
				}
			}
		}
	})
}

// Numbers travel at whatever length they need, so there is no width to pass. This goes past 16 bits.
func TestNothingChangesLateInALongMatch(t *testing.T) {
	under(t, models(), func(t *testing.T, model netcode.Model) {
		s := staged(t, "duel", "duration=9min", "tick_rate=128", "frame_rate=128", "all.ping=40", "all.loss=2", "P1.bot={strafe_min: 1ms, strafe_mean: 1ms}", "all.bot.dodge=false")
		p := perform(t, s, model, 1)
		late := 0
		for _, hit := range p.events("hit") {
			if hit.Tick > 1<<16 {
				late++
			}
		}
		if acted := p.lastWorld().Bodies[0].Shown; acted < 1<<15 || late == 0 || p.Players[0].ResponseMS.P99 > 100 {
			t.Errorf("%d commands acted, %d spears hit late, and responses took %+v", acted, late, p.Players[0].ResponseMS)
		}
	})
}

func TestCommandsThatPileUpInAnOutageAllArrive(t *testing.T) {
	under(t, models(), func(t *testing.T, model netcode.Model) {
		p := perform(t, staged(t, fmt.Sprintf(`
duration: 10s
players: [{script: %s}, {}]
faults: [{at: 1s, for: 2s, node: P1, outage: both}]`, busyScript(rand.New(rand.NewPCG(1, 1)), 2, 1000, 3000, 3)), "all.ping=100"), model, 1)
		if must(t, p.unactedCommand()); len(p.presses) < 600 {
			t.Errorf("only %d presses", len(p.presses))
		}
	})
}

func TestALinkDeliversWhatItIsSetTo(t *testing.T) {
	under(t, models(), func(t *testing.T, model netcode.Model) {
		p := perform(t, staged(t, `
duration: 3s
players: [{link: {ping: 0}}, {link: {ping: 200ms}}]
faults: [{at: 1s, node: P2, link: {ping: 60ms}}, {at: 2s, node: P2, link: {ping: 0}}]`), model, 1)
		for _, packet := range p.packets {
			var want time.Duration
			if packet.From == 1 || packet.To == 1 {
				want = []time.Duration{100 * ms, 30 * ms, 0}[min(packet.Sent/time.Second, 2)]
			}
			if packet.Arrival-packet.Sent != want || packet.Lost {
				t.Fatalf("%+v should take %v", packet, want)
			}
		}
	})
}
