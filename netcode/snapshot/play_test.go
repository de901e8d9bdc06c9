package snapshot

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/synclab-dev/synclab/internal/sim"
)

const ms = time.Millisecond

// busySetup has monsters, poison and a late player, and a map if the seed is odd.
func busySetup(t *testing.T, seed uint64) sim.Setup {
	t.Helper()
	setup := sim.Setup{
		Rules: sim.DefaultRules(), Rate: []sim.Rate{10, 30, 60}[seed%3], Arena: sim.OpenField(), Seed: seed,
		Players:  []sim.Entrant{{Name: "P1"}, {Name: "P2", Start: sim.At(100, 0)}, {Name: "P3", Start: sim.At(0, 200), Late: true}},
		Monsters: []sim.Monster{{Name: "M1", Route: []sim.Point{sim.At(0, 400), sim.At(400, 0)}}},
	}
	setup.Rules.HP, setup.Rules.Respawn, setup.Rules.Cooldown = 3, 500*ms, 200*ms
	setup.Rules.Poison = sim.Poison{Damage: 1, Every: 300 * ms, For: 700 * ms}
	if seed%2 == 1 {
		var err error
		if setup.Arena, err = sim.ParseArena([]string{"..#..", ".#...", ".#.#.", "...#.", "..#.."}); err != nil {
			t.Fatal(err)
		}
	}
	return setup
}

// play returns the world after each tick of ten seconds of random commands.
func play(t *testing.T, seed uint64) (*sim.Game, []sim.World) {
	t.Helper()
	game, random := sim.NewGame(busySetup(t, seed)), rand.New(rand.NewPCG(seed, 0))
	world, worlds := game.NewWorld(-3), game.NewWorlds(10*int(game.Rate))
	happened := map[sim.EventKind]bool{}
	for i := range worlds {
		var inputs []sim.Input
		for seat := range sim.Seat(len(game.Players)) {
			if world.Tick < 0 || random.IntN(int(game.Rate)) >= 5 {
				continue
			}
			body := &world.Bodies[seat]
			in := sim.Input{Seat: seat, Command: sim.Command{Seq: body.Acted + 1, Target: sim.At(random.IntN(400), random.IntN(400))}}
			in.Backdate, in.HeadStart, in.Lag = time.Duration(random.IntN(200))*ms, time.Duration(random.IntN(200))*ms, 50*ms
			switch roll := random.IntN(20); {
			case !body.Present:
				in.Action = sim.Join
			case roll < 2:
				in.Action = sim.Leave
			case roll == 2:
				in.Action = sim.Stop
			case roll < 13:
				in.Action, in.Target = sim.Throw, world.Bodies[random.IntN(len(world.Bodies))].Pos
			}
			inputs = append(inputs, in)
		}
		for _, event := range game.Step(world, inputs) {
			happened[event.Kind] = true
		}
		worlds[i].CopyFrom(world)
	}
	for _, kind := range []sim.EventKind{sim.Moved, sim.Joined, sim.Left, sim.Hit, sim.Poisoned, sim.Respawned} {
		if !happened[kind] {
			t.Fatalf("seed %d: the play had no %v", seed, kind)
		}
	}
	return game, worlds
}
