package spear

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/netcode/fragment"
	"github.com/synclab-dev/synclab/netcode/wire"
)

func decodes(simulator *game.Simulator, world *game.World) bool {
	return simulator.ReadDelta(simulator.AppendDelta(nil, &game.World{}, world), &game.World{}, world.Tick, &game.World{})
}

func TestADeltaAgainstAnyBaselineGivesTheSameWorld(t *testing.T) {
	for seed := range uint64(12) {
		simulator, worlds := play(t, seed)
		random, got := rand.New(rand.NewPCG(seed, 1)), game.World{}
		for i := range worlds {
			world := &worlds[i]
			for _, baseline := range []*game.World{{}, world, &worlds[max(i-1, 0)], &worlds[random.IntN(len(worlds))]} {
				delta := simulator.AppendDelta(nil, baseline, world)
				spare := simulator.ReadDelta(delta[:len(delta)-1], baseline, world.Tick, &got)
				if !simulator.ReadDelta(delta, baseline, world.Tick, &got) || spare || got.Hash() != world.Hash() {
					t.Fatalf("seed %d, tick %d against %d: refused, too long, or differs in %q", seed, world.Tick, baseline.Tick, simulator.Difference(world, &got))
				}
			}
		}
	}
}

func TestWalkingAndFlyingCostNothingToSend(t *testing.T) {
	simulator := busySetup(t, 0).simulator()
	world, baseline := simulator.NewWorld(0), game.World{}
	simulator.Step(world, []game.Input{
		{Seat: 0, Command: game.Command{Seq: 1, Action: Move, Target: game.At(0, 900)}},
		{Seat: 1, Command: game.Command{Seq: 1, Action: Throw, Target: game.At(900, 0)}},
	})
	simulator.Step(world, nil)
	baseline.CopyFrom(world)
	simulator.Step(world, nil)
	was, is := stateOf(&baseline), stateOf(world)
	if size := len(simulator.AppendDelta(nil, &baseline, world)); size != int(lists) || is.Bodies[0].Pos == was.Bodies[0].Pos || len(is.Spears) != 1 {
		t.Errorf("the delta has %d bytes, want only the end of each list", size)
	}
}

func TestTheLargestWorldFitsInAParcel(t *testing.T) {
	setup := busySetup(t, 0)
	setup.Rate, setup.Players, setup.Monsters = 128, make([]game.Entrant, game.MaxPlayers), slices.Repeat(setup.Monsters, game.MaxMonsters)
	simulator := setup.simulator()
	const hour, far, many = game.Time(3600e6), game.MaxCoordinate, 1 << 24
	world, here, there := state{Tick: setup.Rate.TickAt(hour), Random: 1 << 63}, game.Point{X: far, Y: far}, game.Point{X: -far, Y: -far}
	for seat := range game.Seat(simulator.Bodies()) {
		walk := walk{From: here, Goal: there, Since: hour, Leg: leg{From: there, To: here, Since: 2 * hour}}
		world.Bodies = append(world.Bodies, body{Present: true, HP: many, Life: many, Acted: many, Walk: walk})
		for kind := range poisonEnds + 1 {
			world.Timers = append(world.Timers, timer{ID: many, Kind: kind, Seat: seat, Due: 2 * hour, Source: 1})
		}
	}
	for i := range game.MaxPlayers * maxSpearsEach {
		world.Spears = append(world.Spears, flight{
			AttackID: game.AttackID{Seq: many + game.Seq(i)}, From: here, To: there, Launch: hour, Stop: 2 * hour,
			Lag: 2 * time.Second, Born: world.Tick, Landed: world.Tick, Victim: 1,
		})
	}
	var (
		sender   fragment.Sender
		receiver fragment.Receiver
		message  []byte
	)
	whole := simulator.AppendDelta(nil, &game.World{}, worldOf(&world))
	sender.Load(world.Tick, whole)
	for range fragment.MaxMessage / fragment.Size {
		var w wire.Writer
		sender.Send(&w, func() { message = append(message, receiver.Take(&wire.Reader{Rest: w.Bytes})...) })
		sender.Acknowledge(receiver.Latest)
	}
	if !simulator.ReadDelta(message, &game.World{}, world.Tick, &game.World{}) {
		t.Errorf("a world of %d bytes did not get through", len(whole))
	}
}

func TestADeltaCutAnywhereIsRefused(t *testing.T) {
	simulator, worlds := play(t, 3)
	for i := 5; i < len(worlds); i += 5 {
		delta := simulator.AppendDelta(nil, &worlds[i-5], &worlds[i])
		for size := range delta {
			if simulator.ReadDelta(delta[:size], &worlds[i-5], worlds[i].Tick, &game.World{}) {
				t.Fatalf("tick %d: %d of %d bytes were accepted", worlds[i].Tick, size, len(delta))
			}
		}
	}
}

func TestAWorldThatThisGameCannotHaveIsRefused(t *testing.T) {
	simulator, worlds := play(t, 3)
	sound := &worlds[slices.IndexFunc(worlds, func(w game.World) bool { return len(stateOf(&w).Spears) > 0 && len(stateOf(&w).Timers) > 0 })]
	if !decodes(simulator, sound) {
		t.Fatal("the sound world was refused")
	}
	for name, spoil := range map[string]func(w *state){
		"a body too few":         func(w *state) { w.Bodies = w.Bodies[1:] },
		"a goal off the world":   func(w *state) { w.Bodies[0].Walk.Goal.X = game.MaxCoordinate + 1 },
		"a walk in a far future": func(w *state) { w.Bodies[0].Walk.Since = 1 << 60 },
		"a leg in a far future":  func(w *state) { w.Bodies[0].Walk.Leg.Since = 1 << 60 },
		"a negative waypoint":    func(w *state) { w.Bodies[3].Waypoint = -1 },
		"a waypoint that wraps":  func(w *state) { w.Bodies[3].Waypoint = math.MaxInt },
		"endless commands":       func(w *state) { w.Bodies[0].Acted = math.MaxInt64 },
		"negative health":        func(w *state) { w.Bodies[0].HP = -1 },
		"a tick before all time": func(w *state) { w.Tick = -wire.MaxCount },
		"a monster's spear":      func(w *state) { w.Spears[0].Attacker = 3 },
		"an unknown victim":      func(w *state) { w.Spears[0].Victim = 4 },
		"an ancient spear":       func(w *state) { w.Spears[0].Launch = -1 << 60 },
		"too many spears":        func(w *state) { w.Spears = slices.Repeat(w.Spears[:1], 3*maxSpearsEach+1) },
		"too many timers":        func(w *state) { w.Timers = slices.Repeat(w.Timers[:1], 17) },
		"nobody's timer":         func(w *state) { w.Timers[0].Seat = game.Nobody },
		"nobody's poison":        func(w *state) { w.Timers[0].Source = game.Nobody },
		"an overdue timer":       func(w *state) { w.Timers[0].Due = simulator.Rate.TimeOf(w.Tick) },
		"a timer that races":     func(w *state) { w.Timers[0].Every = time.Microsecond },
	} {
		var world state
		world.CopyFrom(sound.State)
		if spoil(&world); decodes(simulator, worldOf(&world)) {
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
		simulator, worlds := play(t, seed)
		random, accepted := rand.New(rand.NewPCG(seed, 2)), 0
		var (
			got  game.World
			view game.View
		)
		for range tries {
			baseline, world := &worlds[random.IntN(50)], &worlds[50+random.IntN(50)]
			delta := spoil(random, simulator.AppendDelta(nil, baseline, world))
			if !simulator.ReadDelta(delta, baseline, world.Tick, &got) {
				continue
			}
			accepted++
			for _, after := range []time.Duration{-ms, 250 * ms} {
				simulator.Draw(baseline, &got, simulator.Rate.TimeOf(got.Tick).Add(after), &view)
				for _, body := range view.Bodies {
					if max(body.Pos.X, -body.Pos.X, body.Pos.Y, -body.Pos.Y) > game.MaxCoordinate {
						t.Fatalf("seed %d: % x drew a body at %v", seed, delta, body.Pos)
					}
				}
			}
			if events := simulator.Step(&got, nil); len(events) > 100 {
				t.Fatalf("seed %d: % x set off %d events in a tick", seed, delta, len(events))
			}
		}
		if accepted < tries/10 || accepted > tries*9/10 {
			t.Errorf("seed %d: %d of %d were accepted, so one of the two paths hardly ran", seed, accepted, tries)
		}
	}
}
