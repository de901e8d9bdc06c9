package spear

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/synclab-dev/synclab/game"
)

// busySetup has monsters, poison and a late player, and a map if the seed is odd.
func busySetup(t *testing.T, seed uint64) testSetup {
	t.Helper()
	setup := field()
	setup.Setup = game.Setup{
		Rate: []game.Rate{10, 30, 60}[seed%3], Arena: game.OpenField(), Seed: seed,
		Players:  []game.Entrant{{Name: "P1"}, {Name: "P2", Start: game.At(100, 0)}, {Name: "P3", Start: game.At(0, 200), Late: true}},
		Monsters: []game.Monster{{Name: "M1", Route: []game.Point{game.At(0, 400), game.At(400, 0)}}},
	}
	setup.Rules.HP, setup.Rules.Respawn, setup.Rules.Cooldown = 3, 500*ms, 200*ms
	setup.Rules.Poison = poisonRules{Damage: 1, Every: 300 * ms, For: 700 * ms}
	if seed%2 == 1 {
		var err error
		if setup.Arena, err = game.ParseArena([]string{"..#..", ".#...", ".#.#.", "...#.", "..#.."}); err != nil {
			t.Fatal(err)
		}
	}
	return setup
}

// play returns the world after each tick of ten seconds of random commands.
func play(t *testing.T, seed uint64) (*game.Simulator, []game.World) {
	t.Helper()
	simulator, random := busySetup(t, seed).simulator(), rand.New(rand.NewPCG(seed, 0))
	world, worlds := simulator.NewWorld(-3), make([]game.World, 10*int(simulator.Rate))
	bodies, happened := stateOf(world).Bodies, map[game.EventKind]bool{}
	for i := range worlds {
		var inputs []game.Input
		for seat := range game.Seat(len(simulator.Players)) {
			if world.Tick < 0 || random.IntN(int(simulator.Rate)) >= 5 {
				continue
			}
			body := &bodies[seat]
			in := game.Input{Seat: seat, Command: game.Command{Seq: body.Acted + 1, Target: game.At(random.IntN(400), random.IntN(400))}}
			in.Backdate, in.HeadStart, in.Lag = time.Duration(random.IntN(200))*ms, time.Duration(random.IntN(200))*ms, 50*ms
			switch roll := random.IntN(20); {
			case !body.Present:
				in.Action = game.Join
			case roll < 2:
				in.Action = game.Leave
			case roll == 2:
				in.Action = Stop
			case roll < 13:
				in.Action, in.Target = Throw, bodies[random.IntN(len(bodies))].Pos
			}
			inputs = append(inputs, in)
		}
		for _, event := range simulator.Step(world, inputs) {
			happened[kindOf(event)] = true
		}
		worlds[i].CopyFrom(world)
	}
	for _, kind := range []game.EventKind{moved, game.Joined, game.Left, game.Hit, game.Hurt, game.Respawned} {
		if !happened[kind] {
			t.Fatalf("seed %d: the play had no %v", seed, kind)
		}
	}
	return simulator, worlds
}
