package snapshot

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/synclab-dev/synclab/internal/sim"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/netcode/fragment"
	"github.com/synclab-dev/synclab/netcode/wire"
)

func encode(baseline, world *sim.World) []byte {
	var w wire.Writer
	Encode(&w, baseline, world)
	return w.Bytes
}

func decodes(game *sim.Game, world *sim.World) bool {
	return Decode(&wire.Reader{Rest: encode(&sim.World{}, world)}, game, &sim.World{}, world.Tick, &sim.World{})
}

func TestADeltaAgainstAnyBaselineGivesTheSameWorld(t *testing.T) {
	for seed := range uint64(12) {
		game, worlds := play(t, seed)
		random, got := rand.New(rand.NewPCG(seed, 1)), sim.World{}
		for i := range worlds {
			world := &worlds[i]
			for _, baseline := range []*sim.World{{}, world, &worlds[max(i-1, 0)], &worlds[random.IntN(len(worlds))]} {
				r := wire.Reader{Rest: encode(baseline, world)}
				if !Decode(&r, game, baseline, world.Tick, &got) || len(r.Rest) > 0 || got.Hash() != world.Hash() {
					t.Fatalf("seed %d, tick %d against %d: refused, or differs in %q", seed, world.Tick, baseline.Tick, game.Difference(world, &got))
				}
			}
		}
	}
}

func TestWalkingAndFlyingCostNothingToSend(t *testing.T) {
	game := sim.NewGame(busySetup(t, 0))
	world, baseline := game.NewWorld(0), sim.World{}
	game.Step(world, []sim.Input{
		{Seat: 0, Command: sim.Command{Seq: 1, Action: sim.Move, Target: sim.At(0, 900)}},
		{Seat: 1, Command: sim.Command{Seq: 1, Action: sim.Throw, Target: sim.At(900, 0)}},
	})
	game.Step(world, nil)
	baseline.CopyFrom(world)
	game.Step(world, nil)
	if size := len(encode(&baseline, world)); size != int(sim.Lists) || world.Bodies[0].Pos == baseline.Bodies[0].Pos || len(world.Spears) != 1 {
		t.Errorf("the delta has %d bytes, want only the end of each list", size)
	}
}

func TestTheLargestWorldFitsInAParcel(t *testing.T) {
	setup := busySetup(t, 0)
	setup.Rate, setup.Players, setup.Monsters = 128, make([]sim.Entrant, sim.MaxPlayers), make([]sim.Monster, sim.MaxMonsters)
	const hour, far, many = sim.Time(3600e6), wire.MaxCoordinate, 1 << 24
	world, here, there := sim.World{Tick: setup.Rate.TickAt(hour), Random: 1 << 63}, sim.Point{X: far, Y: far}, sim.Point{X: -far, Y: -far}
	for seat := range sim.Seat(setup.Bodies()) {
		walk := sim.Walk{From: here, Goal: there, Since: hour, Leg: sim.Leg{From: there, To: here, Since: 2 * hour}}
		world.Bodies = append(world.Bodies, sim.Body{Present: true, HP: many, Life: many, Acted: many, Walk: walk})
		for kind := range sim.PoisonEnds + 1 {
			world.Timers = append(world.Timers, sim.Timer{ID: many, Kind: kind, Seat: seat, Due: 2 * hour, Source: 1})
		}
	}
	for i := range sim.MaxPlayers * sim.MaxSpearsEach {
		world.Spears = append(world.Spears, sim.Spear{
			SpearID: sim.SpearID{Seq: many + sim.Seq(i)}, From: here, To: there, Launch: hour, Stop: 2 * hour,
			Lag: 2 * time.Second, Born: world.Tick, Landed: world.Tick, Victim: 1,
		})
	}
	var (
		sender   fragment.Sender
		receiver fragment.Receiver
		message  []byte
	)
	sender.Load(world.Tick, encode(&sim.World{}, &world))
	for range 16 {
		var w wire.Writer
		sender.Send(&w, func() { message = append(message, receiver.Take(&wire.Reader{Rest: w.Bytes})...) })
	}
	if !Decode(&wire.Reader{Rest: message}, sim.NewGame(setup), &sim.World{}, world.Tick, &sim.World{}) {
		t.Errorf("a world of %d bytes did not get through", len(encode(&sim.World{}, &world)))
	}
}

func TestADeltaCutAnywhereIsRefused(t *testing.T) {
	game, worlds := play(t, 3)
	for i := 5; i < len(worlds); i += 5 {
		delta := encode(&worlds[i-5], &worlds[i])
		for size := range delta {
			if Decode(&wire.Reader{Rest: delta[:size]}, game, &worlds[i-5], worlds[i].Tick, &sim.World{}) {
				t.Fatalf("tick %d: %d of %d bytes were accepted", worlds[i].Tick, size, len(delta))
			}
		}
	}
}

func TestAWorldThatThisGameCannotHaveIsRefused(t *testing.T) {
	game, worlds := play(t, 3)
	sound := &worlds[slices.IndexFunc(worlds, func(w sim.World) bool { return len(w.Spears) > 0 && len(w.Timers) > 0 })]
	if !decodes(game, sound) {
		t.Fatal("the sound world was refused")
	}
	for name, spoil := range map[string]func(w *sim.World){
		"a body too few":         func(w *sim.World) { w.Bodies = w.Bodies[1:] },
		"a goal off the world":   func(w *sim.World) { w.Bodies[0].Walk.Goal.X = wire.MaxCoordinate + 1 },
		"a walk in a far future": func(w *sim.World) { w.Bodies[0].Walk.Since = 1 << 60 },
		"a leg in a far future":  func(w *sim.World) { w.Bodies[0].Walk.Leg.Since = 1 << 60 },
		"a negative waypoint":    func(w *sim.World) { w.Bodies[3].Waypoint = -1 },
		"a waypoint that wraps":  func(w *sim.World) { w.Bodies[3].Waypoint = math.MaxInt },
		"endless commands":       func(w *sim.World) { w.Bodies[0].Acted = math.MaxInt64 },
		"negative health":        func(w *sim.World) { w.Bodies[0].HP = -1 },
		"a tick before all time": func(w *sim.World) { w.Tick = -wire.MaxCount },
		"a monster's spear":      func(w *sim.World) { w.Spears[0].Thrower = 3 },
		"an unknown victim":      func(w *sim.World) { w.Spears[0].Victim = 4 },
		"an ancient spear":       func(w *sim.World) { w.Spears[0].Launch = -1 << 60 },
		"too many spears":        func(w *sim.World) { w.Spears = slices.Repeat(w.Spears[:1], 3*sim.MaxSpearsEach+1) },
		"too many timers":        func(w *sim.World) { w.Timers = slices.Repeat(w.Timers[:1], 17) },
		"nobody's timer":         func(w *sim.World) { w.Timers[0].Seat = sim.Nobody },
		"nobody's poison":        func(w *sim.World) { w.Timers[0].Source = sim.Nobody },
		"an overdue timer":       func(w *sim.World) { w.Timers[0].Due = game.Rate.TimeOf(w.Tick) },
		"a timer that races":     func(w *sim.World) { w.Timers[0].Every = time.Microsecond },
	} {
		var world sim.World
		world.CopyFrom(sound)
		if spoil(&world); decodes(game, &world) {
			t.Errorf("%s was accepted", name)
		}
	}
}

// spoil damages a delta: it changes a byte, or swaps one for a number of any size.
func spoil(random *rand.Rand, delta []byte) []byte {
	at := random.IntN(len(delta))
	w := wire.Writer{Bytes: []byte{byte(random.Uint32())}}
	if random.IntN(2) == 0 {
		w.Bytes = nil
		w.Bits(random.Uint64() >> random.IntN(40))
	}
	return slices.Concat(delta[:at], w.Bytes, delta[at+1:])
}

// A hang here is a failure too, and shows as the test's timeout.
func TestADamagedDeltaIsRefusedOrSafeToDrawAndStep(t *testing.T) {
	const tries = 10_000
	for _, seed := range []uint64{0, 3} {
		game, worlds := play(t, seed)
		random, accepted := rand.New(rand.NewPCG(seed, 2)), 0
		var (
			got  sim.World
			view netcode.View
		)
		for range tries {
			baseline, world := &worlds[random.IntN(50)], &worlds[50+random.IntN(50)]
			delta := spoil(random, encode(baseline, world))
			if !Decode(&wire.Reader{Rest: delta}, game, baseline, world.Tick, &got) {
				continue
			}
			accepted++
			for _, after := range []time.Duration{-ms, 250 * ms} {
				view.Draw(game, baseline, &got, game.Rate.TimeOf(got.Tick).Add(after))
				for _, body := range view.Bodies {
					if max(body.Pos.X, -body.Pos.X, body.Pos.Y, -body.Pos.Y) > wire.MaxCoordinate {
						t.Fatalf("seed %d: % x drew a body at %v", seed, delta, body.Pos)
					}
				}
			}
			if events := game.Step(&got, nil); len(events) > 100 {
				t.Fatalf("seed %d: % x set off %d events in a tick", seed, delta, len(events))
			}
		}
		if accepted < tries/10 || accepted > tries*9/10 {
			t.Errorf("seed %d: %d of %d were accepted, so one of the two paths hardly ran", seed, accepted, tries)
		}
	}
}
