package main

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/netcode"
)

func TestSnapshotsThatGoBodyByBodyDrawTheSameWhenAllFits(t *testing.T) {
	under(t, serverModels(), func(t *testing.T, model netcode.Model) {
		for _, name := range []string{"brawl", "firefight", "maze"} {
			sets := []string{"duration=5s", "all.loss=10", "all.jitter=10", "netcode.back_off=false"}
			whole := perform(t, staged(t, name, sets...), model, 1)
			parts := perform(t, staged(t, name, append(sets, "netcode.interest=50000")...), model, 1)
			if whole.FinalHash != parts.FinalHash || whole.Players[0].BytesDown == parts.Players[0].BytesDown {
				t.Fatalf("%s: the hashes are %s and %s, with %d and %d bytes", name, whole.FinalHash, parts.FinalHash, whole.Players[0].BytesDown, parts.Players[0].BytesDown)
			}
			for seat, frames := range whole.frames {
				for i, frame := range frames {
					if other := parts.frames[seat][i]; !slices.Equal(frame.Bodies, other.Bodies) {
						t.Fatalf("%s: at %v seat %d draws\n%v and\n%v", name, frame.at, seat, frame.Bodies, other.Bodies)
					}
				}
			}
		}
	})
}

// P2 hits P1 from out of its range, walks up to it, and goes away again.
const visit = `
duration: 9s
rules: {speed: 300, spear_speed: 2000, spear_range: 900}
netcode: {interest: 300}
players:
  - {start: [100, 500], link: {ping: 60, jitter: 5, loss: 20}}
  - {start: [700, 500], link: {ping: 60}, script: [{at: 500ms, throw: [100, 500]}, {at: 2s, move: [250, 500]}, {at: 4s, throw: P1}, {at: 5s, move: [700, 500]}]}`

func TestAClientIsToldOnlyOfThoseInRange(t *testing.T) {
	under(t, serverModels(), func(t *testing.T, model netcode.Model) {
		p := perform(t, staged(t, visit), model, 1)
		// It crosses the edge at 3 s and at 5.5 s.
		for at, shown := range map[time.Duration]bool{0: false, 2900 * ms: false, 3400 * ms: true, 5400 * ms: true, 6000 * ms: false, 9000 * ms: false} {
			if body := p.frameAt(0, at).Bodies[1]; body.Present != shown || (body.Life == game.Unseen) == shown {
				t.Errorf("at %v P1 draws P2 as %+v", at, body)
			}
		}
		if got := p.Players[0]; got.HitsTaken != 2 || got.UnseenHits != 1 || got.PopIns != 1 {
			t.Errorf("P1 took %d hits, %d from the unseen, and had %d pop-ins; want 2, 1 and 1", got.HitsTaken, got.UnseenHits, got.PopIns)
		}
		if got := perform(t, staged(t, visit, "netcode.interest=0"), model, 1).Players[0]; got.HitsTaken != 2 || got.UnseenHits+got.PopIns != 0 {
			t.Errorf("told of everyone, P1 took %d hits, %d from the unseen, and had %d pop-ins", got.HitsTaken, got.UnseenHits, got.PopIns)
		}
	})
}

func TestBotsThatAreToldOfNobodyFindEachOther(t *testing.T) {
	for _, name := range []string{"duel", "firefight"} {
		if result := measure.Run(staged(t, name, "duration=20s", "netcode.interest=250"), modelNamed("rollback"), 1); result.Players[0].Throws == 0 {
			t.Errorf("%s: P1 never attacked", name)
		}
	}
}

// busiestSecond returns the most bytes that a client was sent in any whole second of the match.
func (p *performance) busiestSecond() (most int) {
	sent := map[[2]int]int{}
	for _, packet := range p.packets {
		if key := [2]int{int(packet.To), int(packet.Sent / time.Second)}; packet.From == netcode.Hub && packet.Sent >= 0 {
			sent[key] += packet.WireBytes()
			most = max(most, sent[key])
		}
	}
	return most
}

func TestABudgetHoldsInEveryGame(t *testing.T) {
	for name, sets := range map[string][]string{"royale": {"players=16", "netcode.interest=0"}, "army": {"monsters=300"}, "fight": nil} {
		sets = append(sets, "duration=4s")
		free := performUnchecked(staged(t, name, sets...), modelNamed("rollback"), 1)
		held := performUnchecked(staged(t, name, append(sets, "netcode.budget=2500")...), modelNamed("rollback"), 1)
		// It may save up two snapshots' worth, and overdraw by one.
		if with, without := held.busiestSecond(), free.busiestSecond(); with > 2750 || with < 2250 || without < 3000 || held.Failure != "" {
			t.Errorf("%s: the busiest second has %d bytes, and %d with no budget; %s", name, with, without, held.Failure)
		}
		if stale := held.Players[0].Counters["staleness_ms"]; (stale > 0) != (name != "fight") {
			t.Errorf("%s: the staleness is %g ms", name, stale)
		}
	}
	s := staged(t, "fight", "netcode.budget=2500")
	if said := modelNamed("rollback").LeftOut(netcode.Config{Setup: s.Setup(1), Settings: s.Netcode}); !strings.Contains(said, "skips whole snapshots") {
		t.Errorf("the fighter is said to leave out %q", said)
	}
}

func TestABudgetFavoursTheNearAndStarvesNobody(t *testing.T) {
	p := performUnchecked(staged(t, "army", "monsters=150", "duration=12s", "netcode.budget=2500", "rules.speed=600"), modelNamed("authority"), 1)
	var errs [2]struct{ sum, n game.Length }
	for _, frame := range p.frames[0] {
		tick := p.scenario.TickRate.TickAt(frame.Time)
		if frame.at < 6*time.Second || int(tick) >= len(p.ticks) {
			continue
		}
		truth := p.ticks[tick].world.Bodies
		for seat, body := range frame.Bodies {
			if !body.Present {
				t.Fatalf("at %v P1 has not heard of body %d", frame.at, seat)
			}
			if far := truth[seat].Pos.Sub(truth[0].Pos).Len(); far < 700*game.Unit || far > 2000*game.Unit {
				e := &errs[min(far/(2000*game.Unit), 1)]
				e.sum, e.n = e.sum+body.Pos.Sub(truth[seat].Pos).Len(), e.n+1
			}
		}
	}
	if near, far := errs[0].sum/errs[0].n, errs[1].sum/errs[1].n; far < near*3/2 {
		t.Errorf("near bodies are drawn %g units out, and far ones %g", near.Units(), far.Units())
	}
}
