package main

import (
	"testing"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/measure"
)

func underRollback(t *testing.T, source string, sets ...string) *performance {
	t.Helper()
	return perform(t, staged(t, source, sets...), modelNamed("rollback"), 1)
}

const oneWalk = "duration: 3s\nplayers: [{start: [0, 0], link: {ping: 200}, script: [{at: 500ms, move: [900, 0]}]}, {start: [0, 200], link: {ping: 20}}]"

func TestWithoutPredictionAPlayerWaitsAsUnderAuthority(t *testing.T) {
	waits := perform(t, staged(t, oneWalk), modelNamed("authority"), 1).Players[0].ResponseMS.Mean
	on, off := underRollback(t, oneWalk).Players[0], underRollback(t, oneWalk, "netcode.predict=false").Players[0]
	if on.ResponseMS.Mean > 17 || off.ResponseMS.Mean != waits || waits < 200 {
		t.Errorf("the response is %v with and %v without, and %v under authority", on.ResponseMS, off.ResponseMS, waits)
	}
}

func TestWithoutReconciliationAPressIsTakenBackUntilTheServerHasIt(t *testing.T) {
	// At 650 ms P1 has walked for 150 ms, and the server's word is 50 ms away.
	for set, want := range map[string]game.Length{"netcode.reconcile=true": 15 * game.Unit, "netcode.reconcile=false": 0} {
		p := underRollback(t, oneWalk, set, "netcode.smoothing=0")
		if got := p.frameAt(0, 650*ms).Bodies[0].Pos.X; !near(got, want, 2*game.Unit) || p.Players[0].Corrections > 0 != (want == 0) {
			t.Errorf("%s: P1 is at %v, with %d corrections", set, got.Units(), p.Players[0].Corrections)
		}
	}
}

func TestWithoutInterpolationAScreenStepsFromSnapshotToSnapshot(t *testing.T) {
	for set, want := range map[string]int{"netcode.interpolate=true": 60, "netcode.interpolate=false": 10} {
		places := map[game.Point]bool{}
		for _, frame := range underRollback(t, oneWalk, set, "netcode.snapshot_rate=10").frames[1] {
			if frame.at >= 1500*ms && frame.at < 2500*ms {
				places[frame.Bodies[0].Pos] = true
			}
		}
		if !near(len(places), want, 1) {
			t.Errorf("%s: a second of walking is drawn in %d places", set, len(places))
		}
	}
}

func TestEachJudgeOfHitsGivesItsOwnDisputes(t *testing.T) {
	judged := func(sets ...string) (victim, thrower measure.Player) {
		players := underRollback(t, "cover", sets...).Players
		if thrower = players[1]; thrower.DeniedByCap+thrower.DeniedByDeath+thrower.DeniedOther != thrower.DeniedHits {
			t.Errorf("%v: the causes do not add up in %+v", sets, thrower)
		}
		return players[0], thrower
	}
	victim, thrower := judged()
	seen := thrower.Hits
	if seen == 0 || victim.CoverHits != seen || thrower.DeniedHits != 0 || thrower.LimitedRewindShare != 0 {
		t.Fatalf("with rewind: %+v and %+v", victim, thrower)
	}
	if v, th := judged("netcode.hits=victim-confirmed"); v.CoverHits != 0 || th.DeniedOther != seen {
		t.Errorf("with a veto: %+v and %+v", v, th)
	}
	// The claim goes up a round trip later than the rewind's verdict would have been made.
	if v, th := judged("netcode.hits=client", "all.loss=10"); th.Hits == 0 || th.DeniedHits != 0 || v.HitLatenessMS.Mean <= victim.HitLatenessMS.Mean {
		t.Errorf("by the client: %+v and %+v", v, th)
	}
	if _, th := judged("netcode.hits=present"); th.DeniedOther == 0 || th.DeniedByCap != 0 {
		t.Errorf("in the present: %+v", th)
	}
	if _, th := judged("netcode.max_rewind=0"); th.DeniedByCap == 0 || th.DeniedOther != 0 || th.LimitedRewindShare != 1 {
		t.Errorf("with no rewind allowed: %+v", th)
	}
}

const sittingDuck = "duration: 4s\nplayers: [{start: [0, 0], link: {ping: 100}}, {start: [205, 0], link: {ping: 40}, script: [{at: 500ms, throw: P1}]}]"

func TestAVictimInTheOpenOrASilentOneIsHit(t *testing.T) {
	plain := underRollback(t, sittingDuck).only(t, "hit").Tick
	// The verdict takes the victim's round trip and interpolation, and silence is waited out for 45 ticks.
	for set, later := range map[string]game.Tick{"faults=[]": 9, "faults=[{at: 800ms, for: 2s, node: P1, outage: up}]": 46} {
		if hit := underRollback(t, sittingDuck, "netcode.hits=victim-confirmed", set).only(t, "hit"); !near(hit.Tick-plain, later, 1) || hit.Damage != 1 {
			t.Errorf("%s: %+v, and without the veto in tick %d", set, hit, plain)
		}
	}
}

func TestOnlyAClientThatJudgesCanClaimWhatItMissed(t *testing.T) {
	for judge, hits := range map[string]int{"rewind": 0, "present": 0, "victim-confirmed": 0, "client": 2} {
		if got := underRollback(t, "cheat", "netcode.hits="+judge).Players[4]; got.Hits != hits || got.Throws != 2 {
			t.Errorf("%s: %d hits of %d", judge, got.Hits, got.Throws)
		}
	}
}

func TestAHitsLatenessAndTheTimeToDodgeIt(t *testing.T) {
	// The spear flies 150 units at 300 a second, and a player who stands still is where it is hit.
	if got := perform(t, staged(t, sittingDuck), modelNamed("lockstep"), 1).Players[0]; !near(got.DodgeTimeMS.Mean, 500, 17) || got.HitLatenessMS != (measure.Spread{N: 1}) {
		t.Errorf("got %+v and %+v", got.DodgeTimeMS, got.HitLatenessMS)
	}
	// A runner's screen is ahead of the hit by its own ping and interpolation, the tick, and the thrower's rewind.
	p := underRollback(t, "cover")
	want := p.scenario.Players[0].Link.Ping/2 + 3*p.scenario.TickRate.Span(1) + p.events("hit")[0].Rewind
	if got := p.Players[0].HitLatenessMS.Mean; !near(got, float64(want.Milliseconds()), 17) {
		t.Errorf("the lateness is %v ms, want %v", got, want)
	}
}

func TestAnInputBufferTradesDelayForLateInputs(t *testing.T) {
	late := func(buffer string) float64 {
		return underRollback(t, everyPhase(), "netcode.moves=lead", "all.jitter=15", "netcode.input_buffer="+buffer).Players[0].Counters["late_inputs"]
	}
	if none, auto, ample := late("0"), late("auto"), late("100"); none < 20 || auto > none/10 || ample > 0 {
		t.Errorf("of 200 inputs, %v, %v and %v are late", none, auto, ample)
	}
}

func TestWithoutSubtickAPressCountsFromTheNextTick(t *testing.T) {
	for set, within := range map[string]int{"netcode.subtick=true": 190, "netcode.subtick=false": 0} {
		p, got := underRollback(t, everyPhase(), set, "tick_rate=20"), 0
		for _, tick := range p.ticks {
			for _, in := range tick.inputs {
				if (in.Backdate+50*ms+ms/2)%(50*ms) > ms {
					got++
				}
			}
		}
		if !near(got, within, 10) {
			t.Errorf("%s: %d of 200 presses count from within a tick", set, got)
		}
	}
}

func TestTooLittleInterpolationStarvesFrames(t *testing.T) {
	starved := func(delay string) int {
		return underRollback(t, everyPhase(), "netcode.snapshot_rate=20", "all.loss=5", "netcode.interpolation="+delay).Players[1].StarvedFrames
	}
	if short, long := starved("50"), starved("100"); short < 10 || long > short/5 {
		t.Errorf("%d frames starve at 50 ms, and %d at 100", short, long)
	}
}

func TestACommandRateLimitsAClientsPackets(t *testing.T) {
	p, sent := underRollback(t, everyPhase(), "netcode.command_rate=20"), 0
	for _, packet := range p.packets {
		if packet.From == 0 && packet.Sent >= 1000*ms && packet.Sent < 2000*ms {
			sent++
		}
	}
	// Ten more are the clock's probes.
	if must(t, p.unactedCommand()); sent != 30 {
		t.Errorf("%d packets in a second", sent)
	}
}
