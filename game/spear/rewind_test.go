package spear

import (
	"testing"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/netcode/snapshot"
)

// walker returns a game whose past is a second of snapshots at 10 Hz. In them a player walks east from tick 0, 10 units a tick.
func walker(ticks ...game.Tick) (*match, *snapshot.History) {
	m := newMatch(field(game.At(0, 0)))
	h := snapshot.NewHistory(m.Rate, time.Second)
	m.simulator.UsePast(h)
	m.step(move(0, game.At(1000, 0)))
	for _, tick := range ticks {
		m.runTo(tick)
		h.Put(m.whole)
	}
	return m, h
}

func TestARewindFindsABodyWhereAScreenDrewIt(t *testing.T) {
	m, h := walker(12, 16, 20)
	stateOf(h.Get(16)).Bodies[0].Pos.Y = 40 * game.Unit
	for tick, want := range map[game.Tick]game.Point{
		5: game.At(120, 0), 13: game.At(130, 10), 16: game.At(160, 40), 18: game.At(180, 20), 22: game.At(220, 0),
	} {
		var view game.View
		at := m.Rate.TimeOf(tick)
		older, newer := h.Around(at)
		m.simulator.Draw(older, newer, at, &view)
		if pos, _ := m.pastBody(0, tick); pos != want || view.Bodies[0].Pos != want {
			t.Errorf("tick %d: rewound to %v and drawn at %v, want %v", tick, pos, view.Bodies[0].Pos, want)
		}
	}
}

func TestAGapIsFilledUpToADeathButNotAcrossARespawn(t *testing.T) {
	m, h := walker(12, 16, 20)
	dead := &stateOf(h.Get(16)).Bodies[0]
	dead.HP, dead.Life, stateOf(h.Get(20)).Bodies[0].Life = 0, 1, 2
	if pos, life := m.pastBody(0, 14); pos != game.At(140, 0) || life != 0 {
		t.Errorf("before the death: at %v in life %d", pos, life)
	}
	if pos, life := m.pastBody(0, 18); pos != game.At(160, 0) || life != 1 {
		t.Errorf("before the respawn: at %v in life %d", pos, life)
	}
}

func (g *simulation) pastBody(seat game.Seat, tick game.Tick) (pos game.Point, life int) {
	var m moment
	g.recall(&m, tick, g.Rate.TimeOf(tick))
	return g.bodyAt(&m, seat)
}
