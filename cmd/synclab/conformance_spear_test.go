package main

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/netcode"
)

func TestEveryBuiltinMeetsItsExpect(t *testing.T) {
	under(t, models(), func(t *testing.T, model netcode.Model) {
		for _, name := range catalog().Builtins() {
			s := staged(t, name)
			if smaller, large := map[string][]string{"royale": {"players=20", "duration=8s"}, "army": {"monsters=100"}}[name]; large {
				s = staged(t, name, smaller...)
			}
			if !s.AppliesTo(model.Name) {
				continue
			}
			p := performUnchecked(s, model, 1)
			cure, breaksRules := map[string]string{"per-tick-speed": "monsters.1.assumed_rate=0", "fast-clock": "netcode.cooldowns=server"}[name]
			err := p.brokenInvariant()
			if breaksRules {
				if err == nil {
					t.Errorf("%s stages a mistake that no checker sees", name)
				}
				err = performUnchecked(staged(t, name, cure), model, 1).brokenInvariant()
			}
			if err != nil && name != "desync" {
				t.Errorf("%s: %v", name, err)
			}
			if broken := measure.Check(s, &p.Result); len(broken) > 0 || len(s.Expect) == 0 {
				t.Errorf("%s has %d expectations, and breaks %q", name, len(s.Expect), broken)
			}
		}
	})
}

// The seed shifts only the clients' phases, so the story must not depend on it.
func TestTheSpearScenarioTellsEachModelsStory(t *testing.T) {
	stories := map[string]func(*testing.T, *performance) bool{
		"authority": func(t *testing.T, p *performance) bool {
			return p.only(t, "move").Tick == 3 && p.only(t, "throw").Tick == 5 && len(p.events("hit")) == 0
		},
		"rollback": func(t *testing.T, p *performance) bool {
			return p.only(t, "hit").Tick == 5 && p.Players[0].SurpriseHits == 1
		},
		"lockstep": func(t *testing.T, p *performance) bool {
			return p.only(t, "move").Tick == p.only(t, "throw").Tick && p.only(t, "throw").Tick > 6 && p.only(t, "hit").Other == 0
		},
		"p2p-rollback": func(t *testing.T, p *performance) bool {
			return p.only(t, "move").Tick == 1 && p.only(t, "throw").Tick == 1 && p.only(t, "hit").Other == 0
		},
	}
	for name, holds := range stories {
		t.Run(name, func(t *testing.T) {
			for seed := range uint64(20) {
				if p := perform(t, staged(t, "spear"), modelNamed(name), seed); !holds(t, p) {
					t.Errorf("seed %d: %+v", seed, p.Events)
				}
			}
		})
	}
}

func TestTheSpearFollowsFromPingsAndSettings(t *testing.T) {
	for _, c := range []struct {
		model string
		sets  []string
		hits  int
	}{
		{"authority", []string{"P2.ping=400"}, 1},
		{"rollback", []string{"netcode.max_rewind=0"}, 0},
		// The geometry turns at 226 ms of extra ping.
		{"authority", []string{"tick_rate=128", "P2.ping=610"}, 1},
		{"authority", []string{"tick_rate=128", "P2.ping=642"}, 0},
	} {
		if p := perform(t, staged(t, "spear", c.sets...), modelNamed(c.model), 1); p.Players[1].Hits != c.hits || p.Players[1].Throws != 1 {
			t.Errorf("%s with %v: %+v, want %d hits", c.model, c.sets, p.Events, c.hits)
		}
	}
}

func TestWithoutLagEveryModelPlaysTheSameSpear(t *testing.T) {
	under(t, models(), func(t *testing.T, model netcode.Model) {
		p := perform(t, staged(t, "spear", "all.ping=0"), model, 1)
		must(t, p.unsettledScreen())
		if bodies := p.lastWorld().Bodies; p.only(t, "hit").Other != 0 || bodies[0].Pos != game.At(200, 0) || bodies[1].Pos != game.At(0, 140) {
			t.Errorf("it ends with %+v", bodies)
		}
	})
}

// The table was judged by an independent server with a 2 ms tick.
func TestAuthorityAgreesWithTheReferenceThrows(t *testing.T) {
	table, err := os.ReadFile("testdata/spear-throws.tsv")
	must(t, err)
	rows := strings.Split(strings.TrimSpace(string(table)), "\n")[1:]
	if len(rows) != 40 {
		t.Fatalf("%d rows, want 40", len(rows))
	}
	var worst time.Duration
	for _, row := range rows {
		cell := strings.Split(row, "\t")
		player := func(c []string, action string) string {
			return fmt.Sprintf("  - {start: [%s, %s], script: [{%s: [%s, %s], at: %s}], link: {ping: %s}}\n", c[0], c[1], action, c[2], c[3], c[4], c[5])
		}
		s := staged(t, "tick_rate: 128\nduration: 4s\nplayers:\n"+player(cell[:6], "move")+player(cell[6:12], "throw"))
		hits := perform(t, s, modelNamed("authority"), 1).events("hit")
		if (len(hits) == 1) != (cell[12] == "hit") {
			t.Errorf("%q: got %d hits", row, len(hits))
		} else if len(hits) == 1 {
			want, err := strconv.Atoi(cell[13])
			must(t, err)
			worst = max(worst, (s.TickRate.Span(hits[0].Tick) - time.Duration(want)*ms).Abs())
		}
	}
	if t.Logf("the worst hit time is %v out", worst); worst > 8*ms {
		t.Fail()
	}
}
