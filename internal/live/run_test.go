package live

import (
	"flag"
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/synclab-dev/synclab/authority"
	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/match"
	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netcode"
)

var wallClock = flag.Bool("wall-clock", false, "compare with the simulation on real sockets and in real time, which needs a quiet machine")

func load(t *testing.T, name string, sets ...string) *scenario.Scenario {
	t.Helper()
	var overrides []scenario.Override
	for _, set := range sets {
		path, value, _ := strings.Cut(set, "=")
		overrides = append(overrides, scenario.Override{Path: path, Value: value})
	}
	s, err := scenario.Load(name, catalog(), overrides...)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// compare plays a scenario under each of its models, simulated and over QUIC.
func compare(t *testing.T, s *scenario.Scenario, check func(t *testing.T, simulated, live measure.Result)) {
	for _, model := range models {
		if !s.AppliesTo(model.Name) {
			continue
		}
		t.Run(model.Name, func(t *testing.T) {
			t.Parallel()
			var live measure.Result
			if *wallClock {
				live = measure.RunDetailed(s, OverQUIC(model, s), 1)
			} else {
				synctest.Test(t, func(*testing.T) { live = measure.RunDetailed(s, overSockets(model, s, inMemory()), 1) })
			}
			if live.Failure != "" {
				t.Fatal(live.Failure)
			}
			check(t, measure.RunDetailed(s, model, 1), live)
		})
	}
}

func TestSpearEndsAsSimulated(t *testing.T) {
	t.Parallel()
	s := load(t, "spear")
	story := func(r measure.Result) (told []string) {
		for _, e := range r.Events {
			told = append(told, fmt.Sprint(e.Tick, e.Kind, e.Player, e.Target))
		}
		return told
	}
	compare(t, s, func(t *testing.T, simulated, live measure.Result) {
		if broken := measure.Check(s, &live); len(broken) > 0 || !reflect.DeepEqual(story(live), story(simulated)) {
			t.Errorf("%q\nover QUIC: %q\nsimulated: %q", broken, story(live), story(simulated))
		}
	})
}

func TestDuelFeelsAsSimulated(t *testing.T) {
	t.Parallel()
	duration := "duration=15s"
	if *wallClock {
		duration = "duration=60s"
	}
	for _, loss := range []string{"0", "5"} {
		s := load(t, "duel", "all.ping=100", "all.loss="+loss, duration)
		tolerance := milliseconds(s.TickRate.Span(1) + 10*ms)
		t.Run("loss="+loss, func(t *testing.T) {
			t.Parallel()
			compare(t, s, func(t *testing.T, simulated, live measure.Result) {
				for seat, got := range live.Players {
					want := simulated.Players[seat]
					t.Logf("%s: response %.0f / %.0f, notice %.0f / %.0f, late %.1f", got.Name,
						want.ResponseMS.P50, got.ResponseMS.P50, want.NoticeMS.P50, got.NoticeMS.P50, live.Counters["late_ms.p99"])
					if math.Abs(got.ResponseMS.P50-want.ResponseMS.P50) > tolerance || math.Abs(got.NoticeMS.P50-want.NoticeMS.P50) > tolerance {
						t.Errorf("%s's medians differ by more than %.1f ms", got.Name, tolerance)
					}
					if got.ResponseMS.N < 20 || got.NoticeMS.N < 20 || live.Desync != nil {
						t.Errorf("%s: %d responses, %d notices, desync %v", got.Name, got.ResponseMS.N, got.NoticeMS.N, live.Desync)
					}
				}
			})
		})
	}
}

func TestFaultsAndCheatsCarryOver(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"lost-command", "late-command", "desync", "overload", "cheat", "late-join"} {
		s := load(t, name)
		t.Run(name, func(t *testing.T) {
			compare(t, s, func(t *testing.T, _, live measure.Result) {
				if broken := measure.Check(s, &live); len(broken) > 0 {
					t.Error(strings.Join(broken, "\n"))
				}
			})
		})
	}
}

func TestCongestionDropsStalePacketsAndBuildsNoBacklog(t *testing.T) {
	t.Parallel()
	s := load(t, "brawl", "all.ping=200", "all.loss=20", "duration=2s")
	synctest.Test(t, func(t *testing.T) {
		result := measure.Run(s, overSockets(models[3], s, inMemory()), 1)
		for _, player := range result.Players {
			if c := player.Counters; c["stale_packets"] == 0 || c["queued_down_ms.mean"] < 10 || c["queued_down_ms.mean"] > 200 {
				t.Errorf("%s: %v", player.Name, c)
			}
		}
	})
}

type packetLog []match.Packet

func (l *packetLog) Sent(p match.Packet)                          { *l = append(*l, p) }
func (*packetLog) Pressed(match.Press)                            {}
func (*packetLog) Drew(time.Duration, game.Seat, *game.View)      {}
func (*packetLog) Confirmed(time.Duration, netcode.ConfirmedTick) {}

func TestObserversLearnEachPacketsFate(t *testing.T) {
	s := load(t, "duel", "all.ping=40", "P1.loss=10", "duration=5s")
	synctest.Test(t, func(t *testing.T) {
		var lost, sent [2]int
		var last time.Duration
		var packets packetLog
		measure.RunDetailed(s, overSockets(authority.Model(), s, inMemory()), 1, &packets)
		for _, p := range packets {
			seat := p.From + p.To - netcode.Hub
			if sent[seat]++; p.Lost {
				lost[seat]++
			}
			if took := p.Arrival - p.Sent; p.Sent < last || took < 20*ms-time.Microsecond || seat == 1 && took > 21*ms {
				t.Fatalf("after one sent at %v: %+v", last, p)
			}
			last = p.Sent
		}
		if share := 100 * lost[0] / sent[0]; share < 6 || share > 14 || lost[1] > 0 || sent[1] < 600 {
			t.Errorf("lost %v of %v", lost, sent)
		}
	})
}

func TestADeadLinkFailsTheRun(t *testing.T) {
	s := load(t, "spear", "P2.loss=100")
	synctest.Test(t, func(t *testing.T) {
		if failure := measure.Run(s, overSockets(authority.Model(), s, inMemory()), 1).Failure; !strings.Contains(failure, "P2's link carried no handshake") {
			t.Errorf("got %q", failure)
		}
	})
}
