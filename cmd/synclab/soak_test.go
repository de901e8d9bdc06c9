package main

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/synclab-dev/synclab/authority"
	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/game/spear"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/internal/soak"
	"github.com/synclab-dev/synclab/internal/workers"
	"github.com/synclab-dev/synclab/netcode"
)

func TestAShortSoak(t *testing.T) {
	var out strings.Builder
	if err := (soak.Soak{Catalog: catalog(), Game: spear.Game(), Models: models(), Matches: 300, Seed: 1, Dir: t.TempDir()}).Run(t.Context(), &out); err != nil {
		t.Errorf("%v:\n%s", err, &out)
	}
}

func TestTheShardsOfASoakPlayEachSeedOnce(t *testing.T) {
	crashing := modelNamed("authority")
	crashing.NewHub = func(netcode.Config) netcode.Node { panic("every seed is told") }
	seeds := func(part workers.Shard) []string {
		var out strings.Builder
		run := soak.Soak{Scenario: staged(t, "players: [{}, {}]"), Models: []netcode.Model{crashing}, Matches: 8, Seed: 11, Shard: part}
		if err := run.Run(t.Context(), &out); !errors.Is(err, soak.ErrBroken) {
			t.Fatalf("got %v", err)
		}
		return regexp.MustCompile(`(?m)^seed \d+`).FindAllString(out.String(), -1)
	}
	var parts []string
	for index := range 3 {
		parts = append(parts, seeds(workers.Shard{Index: index + 1, Count: 3})...)
	}
	if slices.Sort(parts); len(parts) != 8 || !slices.Equal(parts, seeds(workers.Whole)) {
		t.Errorf("the shards played %v", parts)
	}
}

// checkKept plays a file that a soak wrote, with the seed that its first line gives.
func checkKept(t *testing.T, path string, model func(name string) netcode.Model) (*scenario.Scenario, *soak.Violation) {
	t.Helper()
	text, err := os.ReadFile(path)
	must(t, err)
	seed, err := strconv.ParseUint(regexp.MustCompile(`\d+`).FindString(string(text)), 10, 64)
	must(t, err)
	s := staged(t, string(text))
	return s, soak.Check(s, model(s.Models[0]), seed)
}

func TestWhatASoakOnceFoundStaysFixed(t *testing.T) {
	paths, err := filepath.Glob("testdata/soak/*.yaml")
	if err != nil || len(paths) == 0 {
		t.Fatal(paths, err)
	}
	for _, path := range paths {
		if s, violation := checkKept(t, path, modelNamed); violation != nil || !soak.EndsInCalm(s) {
			t.Errorf("%s: %v", path, violation)
		}
	}
}

func TestWhatASoakOnceFoundBeforeACalmStaysFixed(t *testing.T) {
	for _, path := range []string{
		"testdata/ramp-under-loss.yaml", "testdata/slow-first-connection.yaml", "testdata/probes-fill-the-queue.yaml",
		"testdata/join-behind-a-drained-backlog.yaml", "testdata/standing-queue-after-a-hitch.yaml", "testdata/clock-after-a-held-uplink.yaml",
		"testdata/knocked-out.yaml", "testdata/rejoin-within-a-tick.yaml",
		"testdata/direct-path-at-10-hz.yaml", "testdata/press-behind-the-prediction.yaml", "testdata/probe-timeout-after-a-hold.yaml",
		"testdata/direct-path-ahead-of-the-hub.yaml", "testdata/flash-without-reconciliation.yaml", "testdata/faults-back-to-back.yaml",
		"testdata/first-rounds-in-a-hold.yaml", "testdata/usual-rate-in-a-queue.yaml", "testdata/pause-in-a-growing-queue.yaml",
		"testdata/creeping-queue.yaml", "testdata/burst-after-a-freeze.yaml", "testdata/monsters-one-by-one.yaml", "testdata/probes-outrun-their-answers.yaml",
	} {
		if _, violation := checkKept(t, path, modelNamed); violation != nil {
			t.Errorf("%s: %v", path, violation)
		}
	}
}

// brokenClient is a sound client with some of its methods replaced.
type brokenClient struct {
	netcode.Client
	command func(*brokenClient, netcode.Local, game.Command, netcode.Output)
	view    func(*brokenClient, *game.View)
	confirm func(*game.World)

	hoard []int
}

func (c *brokenClient) Command(now netcode.Local, command game.Command, out netcode.Output) {
	if c.command == nil {
		c.Client.Command(now, command, out)
	} else {
		c.command(c, now, command, out)
	}
}

func (c *brokenClient) View(now netcode.Local, view *game.View) {
	if c.Client.View(now, view); c.view != nil && view.Ready {
		c.view(c, view)
	}
}

type brokenOutput struct {
	netcode.Output
	confirm func(*game.World)
}

func (o brokenOutput) Confirm(final netcode.ConfirmedTick) {
	var world game.World
	world.CopyFrom(final.World)
	o.confirm(&world)
	final.World = &world
	o.Output.Confirm(final)
}

func (c *brokenClient) Advance(now netcode.Local, out netcode.Output) netcode.Local {
	if c.confirm != nil {
		out = brokenOutput{out, c.confirm}
	}
	return c.Client.Advance(now, out)
}

func withClient(name string, broken brokenClient) netcode.Model {
	sound := modelNamed(name)
	model := sound
	model.NewClient = func(config netcode.Config, seat game.Seat) netcode.Client {
		client := broken
		client.Client = sound.NewClient(config, seat)
		return &client
	}
	return model
}

func withJudge(grant game.Grant) netcode.Model {
	model := modelNamed("authority")
	model.NewHub = func(config netcode.Config) netcode.Node {
		return authority.NewServer(config, func(authority.Arrival) (game.Grant, bool) { return grant, true })
	}
	return model
}

func TestASoakCatchesBrokenModelsAndShrinksTheirFailures(t *testing.T) {
	type press = func(*brokenClient, netcode.Local, game.Command, netcode.Output)
	pressing := func(times func(game.Command) int) press {
		return func(c *brokenClient, now netcode.Local, command game.Command, out netcode.Output) {
			for range times(command) {
				c.Client.Command(now, command, out)
			}
		}
	}
	corrupter := spear.Game().New(&game.Setup{Game: spear.Game(), Arena: game.OpenField()}).(game.Corrupter)
	for name, c := range map[string]struct {
		model  netcode.Model
		breaks soak.Invariant
	}{
		"presses twice": {withClient("lockstep", brokenClient{command: pressing(func(game.Command) int { return 2 })}), soak.CommandsOnce},
		"loses its third press": {withClient("authority", brokenClient{command: pressing(func(c game.Command) int {
			return min(max(3-int(c.Seq), 0), 1)
		})}), soak.CommandsOnce},
		"confirms its own world": {withClient("lockstep", brokenClient{confirm: func(w *game.World) {
			for range w.Tick / 50 {
				corrupter.Corrupt(w.State, 0, "random")
			}
		}}), soak.SameHashes},
		"draws an old wound": {withClient("rollback", brokenClient{view: func(_ *brokenClient, v *game.View) { v.Bodies[0].HP++ }}), soak.ScreensAgree},
		"stutters": {withClient("authority", brokenClient{view: func(_ *brokenClient, v *game.View) {
			if v.Time/500_000%7 == 3 {
				v.Time = v.Time.Add(-time.Second)
			}
		}}), soak.TimeForwards},
		"backdates by a second": {withJudge(game.Grant{Backdate: time.Second}), soak.WithinRules},
		"keeps every frame":     {withClient("p2p-rollback", brokenClient{view: func(c *brokenClient, _ *game.View) { c.hoard = append(c.hoard, 0) }}), soak.NothingGrows},
		"gives up":              {withClient("authority", brokenClient{command: func(c *brokenClient, now netcode.Local, _ game.Command, _ netcode.Output) { c.Leave(now) }}), soak.PlayResumes},
		"panics":                {withClient("rollback", brokenClient{command: func(c *brokenClient, _ netcode.Local, _ game.Command, _ netcode.Output) { c.hoard[0]++ }}), soak.NoCrash},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var out strings.Builder
			run := soak.Soak{Catalog: catalog(), Game: spear.Game(), Models: []netcode.Model{c.model}, Matches: 3, Seed: 2, Jobs: 1, Dir: t.TempDir()}
			if err := run.Run(t.Context(), &out); !errors.Is(err, soak.ErrBroken) {
				t.Fatalf("got %v", err)
			}
			paths, _ := filepath.Glob(filepath.Join(run.Dir, "*"))
			if len(paths) != 1 || !strings.Contains(out.String(), paths[0]) {
				t.Fatalf("it wrote %v and said:\n%s", paths, &out)
			}
			s, violation := checkKept(t, paths[0], func(string) netcode.Model { return c.model })
			if violation == nil || violation.Invariant != c.breaks {
				t.Errorf("the file gives %v, want %q", violation, c.breaks)
			}
			if presses := len(s.Players[0].Script) + len(s.Players[1].Script); len(s.Players) > 2 || presses > 3 || len(s.Faults) > 0 {
				t.Errorf("it is not shrunk:\n%s", s.Text())
			}
		})
	}
}

func TestASoakDrawsAFewLargeMatches(t *testing.T) {
	for seed, want := range map[uint64][2]int{791: {70, 0}, 3142: {game.MaxPlayers, 0}, 5159: {3, game.MaxMonsters}} {
		s, _, err := soak.Generate(catalog(), spear.Game(), models(), seed)
		must(t, err)
		if got := [2]int{len(s.Players), len(s.Monsters)}; got != want {
			t.Errorf("seed %d has %v players and monsters, want %v", seed, got, want)
		}
	}
}

func TestALargeFailureShrinksInFewMatches(t *testing.T) {
	const players, monsters = 18, 20
	model, played := modelNamed("authority"), 0
	model.NewHub = func(config netcode.Config) netcode.Node {
		if played++; len(config.Setup.Players) >= players && len(config.Setup.Monsters) >= monsters {
			panic("too many")
		}
		return modelNamed("authority").NewHub(config)
	}
	s := staged(t, "{duration: 0.2s, tick_rate: 10, frame_rate: 10, players: [{count: 40, link: {ping: 20..40}}], monsters: [{count: 100}]}")
	small, _ := soak.Shrink(s, catalog(), model, 1, soak.Check(s, model, 1))
	if len(small.Players) != players || len(small.Monsters) != monsters || small.Players[0].Link.Ping != 0 || played > 250 {
		t.Errorf("%d matches left %d players and %d monsters", played, len(small.Players), len(small.Monsters))
	}
}
