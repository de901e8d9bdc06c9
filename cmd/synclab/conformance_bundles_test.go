package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/match"
	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/soak"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/netcode/wire"
)

const bundled = "netcode.relay=bundle"

// crowd is so many alike, at rates that keep a large match cheap.
func crowd(players int, script string) string {
	return fmt.Sprintf("duration: 2s\ntick_rate: 10\nframe_rate: 10\nplayers: [{count: %d, link: {ping: 100}, script: %s}]", players, script)
}

// downloads is an observer of what the relay sends to the first seat in the first second, probes aside.
type downloads struct{ packets, largest int }

func (d *downloads) Sent(packet match.Packet) {
	if packet.To == 0 && packet.PacketInfo.Probe == 0 && packet.Sent < time.Second {
		d.packets++
	}
	d.largest = max(d.largest, packet.Size)
}
func (*downloads) Pressed(match.Press)                            {}
func (*downloads) Drew(time.Duration, game.Seat, *game.View)      {}
func (*downloads) Confirmed(time.Duration, netcode.ConfirmedTick) {}

func TestTheRelayBundlesAboveSixteenPlayersUnlessToldOtherwise(t *testing.T) {
	for _, c := range []struct {
		relay            string
		players, perTick int
	}{{"auto", 16, 15}, {"auto", 17, 1}, {"forward", 17, 16}, {"bundle", 3, 1}} {
		var got downloads
		s := staged(t, crowd(c.players, "[{at: 300ms, move: [5, 5]}]"), "netcode.relay="+c.relay)
		if outcome := match.Run(s, modelNamed("lockstep"), 1, &got); outcome.Failure != "" || !near(got.packets, 10*c.perTick, c.perTick-1) {
			t.Errorf("%+v: %d packets in ten ticks; %s", c, got.packets, outcome.Failure)
		}
	}
}

func TestBundlingCostsOneTickOfDelayAndNoStall(t *testing.T) {
	sets := []string{"duration=3s", "tick_rate=50", "all.ping=90"}
	forwarded := perform(t, staged(t, restless(3), sets...), modelNamed("lockstep"), 1).Players[0]
	got := perform(t, staged(t, restless(3), append(sets, bundled)...), modelNamed("lockstep"), 1).Players[0]
	if !near(got.Counters["input_delay_ms"]-forwarded.Counters["input_delay_ms"], 20, 0.1) || got.StallMS != 0 || got.BytesDown >= forwarded.BytesDown {
		t.Errorf("bundled %+v\nforwarded %+v", got, forwarded)
	}
}

// Jitter reorders the packets of a bundle, which must not make anyone wait.
func TestTheLargestMatchFitsItsBundlesIntoPackets(t *testing.T) {
	under(t, peerModels(), func(t *testing.T, model netcode.Model) {
		s := staged(t, crowd(game.MaxPlayers, every(50*ms, 0, 600*ms, "move: [-9000, 9000]")), "duration=1s", "all.jitter=2")
		var got downloads
		result := measure.RunDetailed(s, model, 1, &got)
		if result.Failure != "" || result.Desync != nil || got.packets < 20 || got.largest < 1000 || got.largest > netcode.MaxPacket {
			t.Fatalf("%+v; %s %v", got, result.Failure, result.Desync)
		}
		for _, player := range result.Players {
			if player.ResponseMS.N != 12 || player.StallMS != 0 {
				t.Fatalf("%s saw %d of its presses, and stalled for %v ms", player.Name, player.ResponseMS.N, player.StallMS)
			}
		}
	})
}

func TestBundlesSurviveFaults(t *testing.T) {
	const outage = "faults=[{at: 1s, for: 2s, node: %s, outage: both}]"
	under(t, peerModels(), func(t *testing.T, model netcode.Model) {
		for _, c := range []struct {
			set           string
			leaves, joins int
		}{
			{"all.loss=25", 0, 0}, {"netcode.resend=false", 0, 0}, {"netcode.delivery=stream", 0, 0}, {"P2.leaves=4900ms", 1, 0},
			{"paths.all.ping=30", 0, 0}, {"paths=[{between: [P3, P1], link: {ping: 20}}]", 0, 0},
			{fmt.Sprintf(outage, "P2"), 1, 1}, {fmt.Sprintf(outage, "server"), 3, 3},
		} {
			p := perform(t, staged(t, restless(3), bundled, "duration=12s", "tick_rate=20", "frame_rate=20", "netcode.timeout=1500ms", "all.ping=80", c.set), model, 1)
			must(t, p.unsettledScreen())
			if leaves, joins := len(p.events("leave")), len(p.events("join")); leaves != c.leaves || joins != c.joins || p.Players[0].NoticeMS.N == 0 {
				t.Errorf("%s: %d left and %d joined, and P1 noticed %d presses", c.set, leaves, joins, p.Players[0].NoticeMS.N)
			}
		}
	})
}

func TestAPeerWhoseCommandsTheJournalHasForgottenFetchesTheWorld(t *testing.T) {
	s := staged(t, fmt.Sprintf(`
duration: 14s
tick_rate: 100
frame_rate: 10
netcode: {timeout: 500ms, relay: bundle}
players: [{script: %s}, {script: %[1]s}, {script: [{at: 12s, move: [400, 400]}]}]
faults: [{at: 1s, for: 9s, node: P3, outage: both}]`, every(10*ms, 0, 11*time.Second, "stop: true")), "all.ping=40")
	fetched := false
	p := perform(t, s, wiretapped(modelNamed("lockstep"), func(packet []byte) []byte {
		kind, _ := wire.Open(packet)
		fetched = fetched || kind == wire.State
		return nil
	}), 1)
	if must(t, p.unactedCommand()); !fetched || p.only(t, "join").Seat != 2 {
		t.Errorf("fetched is %v", fetched)
	}
}

func TestAStallAmongBundlesIsBlamedOnWhoeverCausedIt(t *testing.T) {
	for _, fault := range []string{"freeze: true", "outage: up", "outage: down"} {
		s := staged(t, restless(4), bundled, "duration=3s", "all.ping=60", "faults=[{at: 1s, for: 1s, node: P3, "+fault+"}]")
		for seat, player := range perform(t, s, modelNamed("lockstep"), 1).Players {
			if guilty := seat == 2; guilty && player.StallCausedMS < 2000 || !guilty && player.StallCausedMS > 200 {
				t.Errorf("%s: %s caused %v ms", fault, player.Name, player.StallCausedMS)
			}
		}
	}
}

func TestNeighboursTraceADesyncAmongBundles(t *testing.T) {
	under(t, peerModels(), func(t *testing.T, model netcode.Model) {
		for _, name := range []string{"P1", "P3", "P5"} {
			s := staged(t, "duration: 3s\nplayers: [{}, {leaves: 500ms}, {}, {joins: 700ms}, {}]", bundled, "frame_rate=10", "all.ping=120", "all.loss=10",
				"faults=[{at: 2s, node: "+name+", corrupt: hp}]")
			if got := measure.Run(s, model, 1).Desync; got == nil || got.Tick != 121 || got.Field != name+".hp" || !slices.Contains(got.Players, name) {
				t.Errorf("%s's was reported as %+v", name, got)
			}
		}
	})
}

func TestNoPeerChokesOnAGarbledBundle(t *testing.T) {
	under(t, peerModels(), func(t *testing.T, model netcode.Model) {
		for seed := range *badDays * 4 {
			dice, garbled := rand.New(rand.NewPCG(seed, 0)), 0
			s := staged(t, restless(3), bundled, "duration=2s", "tick_rate=20", "frame_rate=10", "all.ping=40")
			p := performUnchecked(s, wiretapped(model, garbler(dice, &garbled)), seed)
			if must(t, p.brokenInvariant(soak.NoCrash)); garbled == 0 {
				t.Error("no packet was garbled")
			}
		}
	})
}

func TestAnArmyCostsPeersNoBytes(t *testing.T) {
	under(t, peerModels(), func(t *testing.T, model netcode.Model) {
		few := measure.Run(staged(t, "army", "duration=4s", "frame_rate=10", "monsters=10"), model, 1)
		many := measure.Run(staged(t, "army", "duration=4s", "frame_rate=10"), model, 1)
		for seat, a := range few.Players {
			if b := many.Players[seat]; a.BytesUp != b.BytesUp || a.BytesDown != b.BytesDown || a.ResponseMS.N == 0 || few.FinalHash == many.FinalHash {
				t.Errorf("%s sent %d bytes and got %d, but %d and %d among a thousand", a.Name, a.BytesUp, a.BytesDown, b.BytesUp, b.BytesDown)
			}
		}
	})
}

func TestANewcomerFetchesTheLargestArmy(t *testing.T) {
	s := staged(t, fmt.Sprintf(`
duration: 8s
tick_rate: 10
frame_rate: 10
map: {repeat: ["."], tiles_each: 800}
players: [{}, {joins: 1s, script: [{at: 7s, move: [100, 100]}]}]
monsters: [{count: %d}]`, game.MaxMonsters), "all.ping=80", "all.loss=5")
	got := measure.Run(s, modelNamed("lockstep"), 1)
	if newcomer := got.Players[1]; got.Failure != "" || got.Desync != nil || newcomer.BytesDown < 20*game.MaxMonsters || newcomer.ResponseMS.N != 1 || newcomer.ResponseMS.Mean > 500 {
		t.Errorf("%s %v %+v", got.Failure, got.Desync, newcomer)
	}
}

// Each join is fixed some way ahead, and those waits must overlap.
func TestACrowdThatIsDroppedComesBackTogether(t *testing.T) {
	for _, relay := range []string{"forward", "bundle"} {
		s := staged(t, crowd(20, "[]"), "duration=5s", "netcode.timeout=1s", "netcode.relay="+relay, "faults=[{at: 500ms, for: 2s, node: server, outage: both}]")
		p := perform(t, s, modelNamed("lockstep"), 1)
		for _, name := range []string{"leave", "join"} {
			if events := p.events(name); len(events) != 20 || events[19].Tick-events[0].Tick > 10 {
				t.Errorf("%s: %d %ss: %+v", relay, len(events), name, events)
			}
		}
	}
}
