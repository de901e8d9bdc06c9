package live

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/synclab-dev/synclab/authority"
	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/netsim"
)

func TestAnEmptyServerKeepsTickingAndSaysSo(t *testing.T) {
	underEach(t, models, func(t *testing.T, model netcode.Model) {
		r := serve(t, inMemory(), model, threeSeats)
		time.Sleep(3010 * ms)
		if report := r.stop(); report.Tick != 90 || report.Profile.Times.N != 90 || report.Drops != (Drops{}) {
			t.Errorf("after 3 s at 30 Hz: %+v", report)
		}
		if log := r.logged.String(); strings.Count(log, "msg=ticking") != 3 || !strings.Contains(log, "msg=stopped tick=90 players=0 tick_ms.mean=0") || strings.Contains(log, "WARN") {
			t.Error(log)
		}
	})
}

func TestTheProfilerWarnsAboveSeventyPercent(t *testing.T) {
	for cost, want := range map[string]struct{ warns, overruns bool }{"23ms": {}, "24ms": {warns: true}, "40ms": {true, true}} {
		synctest.Test(t, func(t *testing.T) {
			r := serve(t, inMemory(), authority.Model(), threeSeats+"server: {tick_cost: "+cost+"}")
			time.Sleep(2 * time.Second)
			profile, log := r.stop().Profile, r.logged.String()
			if profile.Times.Mean().String() != cost || strings.Contains(log, "level=WARN") != want.warns || (profile.Overruns > 0) != want.overruns {
				t.Errorf("at %s a tick:\n%s", cost, log)
			}
		})
	}
}

// One pass of a batching loop runs the tick that is due and as many more as it may catch up.
func TestABatchRunsEveryDueTickBeforeTheLoopGoesOn(t *testing.T) {
	for batch, want := range map[bool]game.Tick{false: 1, true: 6} {
		synctest.Test(t, func(t *testing.T) {
			r := serve(t, inMemory(), authority.Model(), threeSeats+fmt.Sprintf("server: {tick_cost: 1ms, batch: %v}", batch))
			h := r.hub
			h.do(func() {
				time.Sleep(time.Second)
				before := h.tick
				if h.advance(time.Now()); h.tick-before != want || h.batching || h.whole.Times.Max != time.Millisecond {
					t.Errorf("with batch %v a pass ran %d ticks, of up to %v", batch, h.tick-before, h.whole.Times.Max)
				}
			})
			r.stop()
		})
	}
}

func TestEachRefusalNamesItsCause(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := serve(t, inMemory(), authority.Model(), threeSeats)
		changed := func(change func(*JoinRequest)) error {
			a := r.application("")
			change(&a)
			return r.refusal(a)
		}
		wantDismissal(t, changed(func(a *JoinRequest) { a.Invite.Secret += "x" }), WrongSecret, "secret is wrong")
		wantDismissal(t, changed(func(a *JoinRequest) { a.Version = "1.3.0+abc" }), WrongVersion, `synclab 1.2.3 with protocol 1, and cannot play with "1.3.0"`)
		wantDismissal(t, changed(func(a *JoinRequest) { a.Name = "\x1b[2J" }), BadName, "printable")
		wantDismissal(t, changed(func(a *JoinRequest) { a.Name = "Hub" }), BadName, "what output calls the server")
		wantDismissal(t, r.checkHello(hello{protocol + 1, testVersion, r.Invite.Secret, ""}), WrongVersion, "with protocol 2")
		if err := changed(func(a *JoinRequest) { a.Invite.Fingerprint[0]++ }); !errors.Is(err, ErrWrongFingerprint) {
			t.Errorf("a wrong fingerprint gave %v", err)
		}
		if err := changed(func(a *JoinRequest) { a.Catalog.Models = models[:1] }); !strings.Contains(err.Error(), `"authority", which this synclab lacks`) {
			t.Errorf("an unknown model gave %v", err)
		}
		if log := r.logged.String(); r.drops.read()[Refused] != 4 || strings.Contains(log, r.Invite.Secret) || strings.Contains(log, "\x1b") {
			t.Errorf("drops %v, and the log:\n%s", r.drops.read(), log)
		}
	})
}

func TestAServerThatGoesIsMissed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := serve(t, inMemory(), authority.Model(), threeSeats)
		ada := r.join("Ada")
		r.stop()
		wantDismissal(t, ada.ended(), ShutDown, "shut down")

		r = serve(t, inMemory(), authority.Model(), threeSeats)
		ada = r.join("Ada")
		r.socket.Set(dead, dead)
		vanished := time.Now()
		if err := ada.ended(); err == nil || !strings.Contains(err.Error(), "lost the server") || time.Since(vanished) > idleLimit+time.Second {
			t.Errorf("after %v: %v", time.Since(vanished), err)
		}
		if err := r.refusal(r.application("")); !strings.Contains(err.Error(), "no answer from 127.0.0.1:1001") {
			t.Error(err)
		}
	})
}

func TestAClientThatStopsReadingDelaysNobodyElse(t *testing.T) {
	underEach(t, models[1:3], func(t *testing.T, model netcode.Model) {
		// Monsters make the snapshots large enough to fill QUIC's window soon, if the model does not back off first.
		monsters := strings.Repeat("  - route: [[0, 0], [900, 900]]\n", 16)
		r := serve(t, inMemory(), model, "tick_rate: 128\nplayers: [{}, {}]\nnetcode: {timeout: 1min, back_off: false}\nmonsters:\n"+monsters)
		ada, deaf := r.join("Ada"), r.join("Deaf")
		ada.worst()
		time.Sleep(time.Second)
		_, usual := ada.worst()
		// It goes on sending, so the server goes on owing it snapshots that are never acknowledged.
		deaf.socket.Set(netsim.Conditions{}, dead)
		time.Sleep(idleLimit - time.Second)
		if stall, silence := ada.worst(); stall > 0 || silence > max(usual, r.Scenario.TickRate.Span(1)+ms) || ada.frame().Missing > 0 {
			t.Errorf("Ada stalled for %v, missed %d packets, and waited %v for one where %v is usual", stall, ada.frame().Missing, silence, usual)
		}
		if report := r.stop(); report.Drops[Stale] < 100 || report.Profile.Times.Max > 0 {
			t.Errorf("the loop waited up to %v, and %d packets went stale", report.Profile.Times.Max, report.Drops[Stale])
		}
	})
}

func TestAServerCannotMakeAPlayerOpenAFile(t *testing.T) {
	answer := welcome{Model: "authority", Scenario: "players: [{link: {trace: rig_test.go}}, {}]", roster: roster{[]string{"a", "b"}}}
	if err := new(Session).accept(answer, catalog()); err == nil || !strings.Contains(err.Error(), "may not name a file") {
		t.Errorf("got %v", err)
	}
}

func TestAWelcomeThatMakesNoSenseIsRefused(t *testing.T) {
	for want, change := range map[string]func(*welcome){
		"":                func(*welcome) {},
		"a seat":          func(w *welcome) { w.Seat = 3 },
		"seat that":       func(w *welcome) { w.Seat = game.Nobody },
		"list of players": func(w *welcome) { w.Names = w.Names[:2] },
		"a list":          func(w *welcome) { w.Names[0] = "a\nb" },
	} {
		answer := welcome{Model: "authority", Scenario: threeSeats, roster: roster{[]string{"a", "b", "c"}}}
		change(&answer)
		if err := new(Session).accept(answer, catalog()); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
