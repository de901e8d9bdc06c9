package lab_test

import (
	"strings"
	"testing"

	"github.com/synclab-dev/synclab/authority"
	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/game/spear"
	"github.com/synclab-dev/synclab/lab"
	"github.com/synclab-dev/synclab/netcode"
)

func spearWith(change func(*game.Game)) lab.Option {
	g := spear.Game()
	g.Name, g.Scenarios = "mine", nil
	change(g)
	return lab.WithGame(g)
}

func TestBadMatchesAndAdditionsAreRefusedWithTheCause(t *testing.T) {
	plain := lab.Match{Scenario: "spear", Model: "lockstep"}
	for want, c := range map[string]struct {
		match   lab.Match
		options []lab.Option
	}{
		"needs a Scenario or YAML":   {match: lab.Match{Model: "lockstep"}},
		"did you mean lockstep":      {match: lab.Match{Scenario: "spear", Model: "lockstp"}},
		"one model":                  {match: lab.Match{Scenario: "spear", Model: "all"}},
		"is not PATH=VALUE":          {match: lab.Match{Scenario: "spear", Model: "lockstep", Set: []string{"P2.ping"}}},
		"P1.hits should be 1":        {match: lab.Match{YAML: "players: [{}, {}]\nexpect: {all: {P1.hits: 1}}", Model: "lockstep"}},
		"desync in tick":             {match: lab.Match{Scenario: "desync", Model: "lockstep"}},
		"it has no New":              {plain, []lab.Option{spearWith(func(g *game.Game) { g.New = nil })}},
		"lacks the line `game: mine": {plain, []lab.Option{spearWith(func(g *game.Game) { g.Scenarios = []game.Scenario{{Name: "a", YAML: "players: []"}} })}},
		"rollbacks is a metric or a model's counter": {plain, []lab.Option{spearWith(func(g *game.Game) {
			g.Figures, g.NewMeter = []string{"rollbacks"}, func(*game.Setup) game.Meter { return nil }
		})}},
		"needs both NewHub":       {plain, []lab.Option{lab.WithModel(netcode.Model{Name: "empty"})}},
		`scenarios are named "a"`: {plain, []lab.Option{lab.WithScenario("a", ""), lab.WithScenario("a", "")}},
		"did you mean spear":      {plain, []lab.Option{lab.WithBot("spaer", game.BotKind{Name: "b"})}},
		"Bots has no New":         {plain, []lab.Option{lab.WithBot("spear", game.BotKind{Name: "b"})}},
	} {
		if _, err := lab.Play(c.match, c.options...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAnAdditionReplacesTheBuiltInWithItsName(t *testing.T) {
	model := authority.Model()
	model.Name = "lockstep"
	result, err := lab.Play(lab.Match{Scenario: "duel", Model: "lockstep"}, lab.WithModel(model), lab.WithScenario("duel", "duration: 1s\nplayers: [{}, {}]"))
	if err != nil {
		t.Fatal(err)
	}
	ticks, _ := result.Metric("ticks")
	// Only a server has a tick profile.
	if _, err := result.Metric("overruns"); ticks != 60 || err != nil {
		t.Errorf("%v ticks, and %v", ticks, err)
	}
}

func TestAResultFollowsItsPlayersWhenTheySwapSeats(t *testing.T) {
	for seed := range uint64(3) {
		result, err := lab.Play(lab.Match{Scenario: "duel", Model: "authority", Seed: seed, Set: []string{"duration=5s"}})
		if err != nil {
			t.Fatal(err)
		}
		if response, err := result.Metric("P2.response_ms.mean"); err != nil || response < 200 {
			t.Errorf("seed %d: the player with a ping of 200 ms has a response of %v, %v", seed, response, err)
		}
	}
}
