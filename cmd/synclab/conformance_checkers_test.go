package main

import (
	"cmp"
	"errors"
	"fmt"
	"testing"

	"github.com/synclab-dev/synclab/internal/netcode"
	"github.com/synclab-dev/synclab/internal/sim"
)

// brokenInvariant checks what must hold in any match without a planted desync.
func (p *performance) brokenInvariant() error {
	switch {
	case p.Failure != "":
		return errors.New(p.Failure)
	case p.Desync != nil:
		return fmt.Errorf("desync: %+v", *p.Desync)
	}
	return cmp.Or(p.oversizePacket(), p.disorderedCommand(), p.unreplayableTick(), p.reversedFrame())
}

func (p *performance) oversizePacket() error {
	for _, packet := range p.packets {
		if packet.Size >= 1100 {
			return fmt.Errorf("oversize packet: %+v", packet)
		}
	}
	return nil
}

// disorderedCommand finds a command that acted twice, out of turn, or not as pressed.
func (p *performance) disorderedCommand() error {
	pressed := make([][]sim.Command, len(p.Players))
	for _, press := range p.presses {
		pressed[press.Seat] = append(pressed[press.Seat], press.Command)
	}
	last := make([]sim.Seq, len(p.Players))
	mayLose := !p.scenario.Netcode.Get(netcode.Resend).On
	for number, tick := range p.ticks {
		for _, in := range tick.inputs {
			if in.Action == sim.Join || in.Action == sim.Leave {
				continue
			}
			if in.Seq <= last[in.Seat] || in.Seq > last[in.Seat]+1 && !mayLose {
				return fmt.Errorf("tick %d ran command %d of seat %d after command %d", number, in.Seq, in.Seat, last[in.Seat])
			}
			if want := pressed[in.Seat][in.Seq-1]; in.Command != want {
				return fmt.Errorf("tick %d ran %+v for seat %d, who pressed %+v", number, in.Command, in.Seat, want)
			}
			last[in.Seat] = in.Seq
		}
	}
	return nil
}

// unactedCommand finds a press that the match never ran.
func (p *performance) unactedCommand() error {
	if len(p.presses) == 0 {
		return errors.New("nothing was pressed")
	}
	for _, press := range p.presses {
		if press.Seq > p.lastWorld().Bodies[press.Seat].Acted {
			return fmt.Errorf("seed %d: a command never acted: %+v", p.seed, press)
		}
	}
	return nil
}

// replayed is an offline run's worlds by tick, which also serve its rewinds.
type replayed []sim.World

func (r *replayed) Body(seat sim.Seat, tick sim.Tick) (sim.Point, int) {
	body := (*r)[max(tick, 0)].Bodies[seat]
	return body.Pos, body.Life
}

// unreplayableTick runs the confirmed commands offline, and holds every node's hashes against that run.
func (p *performance) unreplayableTick() error {
	game := sim.NewGame(p.scenario.Setup(p.seed))
	world, worlds := game.NewWorld(0), make(replayed, len(p.ticks))
	game.Past = &worlds
	hashes := make([]sim.Hash, len(p.ticks))
	for number, tick := range p.ticks {
		if number > 0 {
			game.Step(world, tick.inputs)
		}
		worlds[number].CopyFrom(world)
		hashes[number] = world.Hash()
	}
	for _, claim := range p.claims {
		if claim.tick >= 0 && int(claim.tick) < len(hashes) && claim.hash != hashes[claim.tick] {
			return fmt.Errorf("node %d confirmed another tick %d than an offline run gives", claim.by, claim.tick)
		}
	}
	return nil
}

func (p *performance) reversedFrame() error {
	for seat, frames := range p.frames {
		for i := 1; i < len(frames); i++ {
			if back := frames[i-1].Time.Sub(frames[i].Time); back > 0 {
				return fmt.Errorf("the screen of seat %d ran back by %v at %v", seat, back, frames[i].at)
			}
		}
	}
	return nil
}

// unsettledScreen finds a player whose last frame is not the last confirmed world.
func (p *performance) unsettledScreen() error {
	world := p.lastWorld()
	for seat, frames := range p.frames {
		if p.scenario.Players[seat].Leaves > 0 {
			continue
		}
		if !world.Bodies[seat].Present {
			return fmt.Errorf("seed %d: seat %d is out of the game at the end", p.seed, seat)
		}
		for i, drawn := range frames[len(frames)-1].Bodies {
			if body := world.Bodies[i]; drawn.Present != body.Present || body.Present && (drawn.Pos != body.Pos || drawn.HP != body.HP) {
				return fmt.Errorf("seed %d: seat %d ends showing body %d as %+v, but it is %+v", p.seed, seat, i, drawn, body)
			}
		}
	}
	return nil
}

func TestTheCheckersCatchWhatTheyLookFor(t *testing.T) {
	firstBusy := func(p *performance) *confirmedTick { return &p.ticks[p.only(t, sim.Moved).Tick] }
	for name, c := range map[string]struct {
		spoil func(*performance)
		check func(*performance) error
	}{
		"a large packet": {func(p *performance) { p.packets[3].Size = 1100 }, (*performance).oversizePacket},
		"a command run twice": {
			func(p *performance) { p.ticks[25].inputs = firstBusy(p).inputs }, (*performance).disorderedCommand,
		},
		"a changed command": {func(p *performance) { firstBusy(p).inputs[0].Target.X++ }, (*performance).disorderedCommand},
		"a lost command":    {func(p *performance) { p.lastWorld().Bodies[0].Acted = 0 }, (*performance).unactedCommand},
		"a peer's own world": {
			func(p *performance) { p.claims[len(p.claims)/2].hash++ }, (*performance).unreplayableTick,
		},
		"a frame from the past": {func(p *performance) { p.frames[1][9].Time = p.frames[1][2].Time }, (*performance).reversedFrame},
		"a wrong last frame":    {func(p *performance) { p.lastWorld().Bodies[1].Pos.X++ }, (*performance).unsettledScreen},
	} {
		p := perform(t, staged(t, "spear", "duration=5s"), modelNamed("lockstep"), 1)
		must(t, c.check(p))
		if c.spoil(p); c.check(p) == nil {
			t.Errorf("%s went unnoticed", name)
		}
	}
}
