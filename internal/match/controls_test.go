package match

import (
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/synclab-dev/synclab/game/spear"

	"github.com/synclab-dev/synclab/authority"
	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/lockstep"
	"github.com/synclab-dev/synclab/netcode"
)

const ms = time.Millisecond

var catalog = scenario.Catalog{Games: []*game.Game{spear.Game()}, Models: []netcode.Model{lockstep.Model(), authority.Model()}}

func pair(t *testing.T, overrides ...scenario.Override) *scenario.Scenario {
	t.Helper()
	s, err := scenario.Parse("pair", []byte(`
duration: 2s
players:
  - {start: [0, 0], link: {ping: 40ms}}
  - {start: [400, 0], link: {ping: 100ms, jitter: 10ms, loss: 5%}, bot: {}}
`), catalog, overrides...)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// log is an observer that keeps all that it is told, with a hash for each world.
type log struct {
	presses []Press
	packets []Packet
	frames  []time.Duration
	worlds  []game.Hash
	events  []game.Event
}

func (l *log) Pressed(press Press) { l.presses = append(l.presses, press) }

func (l *log) Sent(packet Packet) { l.packets = append(l.packets, packet) }

func (l *log) Drew(at time.Duration, _ game.Seat, _ *game.View) { l.frames = append(l.frames, at) }

func (l *log) Confirmed(_ time.Duration, final netcode.ConfirmedTick) {
	l.worlds, l.events = append(l.worlds, final.World.Hash()), append(l.events, final.Events...)
}

var walk = game.Command{Action: spear.Move, Target: game.At(0, 300)}

func TestASteeredMatchIsTheScriptedOne(t *testing.T) {
	for _, model := range catalog.Models {
		var scripted, steered log
		want := Run(pair(t, scenario.Override{Path: "P1.script", Value: "[{at: 511ms, move: [0, 300]}]"}), model, 1, &scripted)
		got := Run(pair(t), Steered(model, func(c *Controls) {
			for at := time.Duration(0); c.RunUntil(at); at += 7 * ms {
				if last := len(steered.frames) - 1; last >= 0 && steered.frames[last] > at {
					t.Fatalf("asked to run until %v, it drew at %v", at, steered.frames[last])
				}
				if at == 511*ms {
					c.Press(0, walk)
				}
			}
		}), 1, &steered)
		if !slices.ContainsFunc(steered.events, func(e game.Event) bool { return e.Kind == game.Acted && e.Action == spear.Move && e.Seat == 0 }) {
			t.Errorf("%s: the press never acted", model.Name)
		}
		if !reflect.DeepEqual(steered, scripted) || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: pausing changed the match", model.Name)
		}
	}
}

func TestOnlyAPlayerInTheMatchCanPress(t *testing.T) {
	var l log
	s := pair(t, scenario.Override{Path: "P1.joins", Value: "500ms"}, scenario.Override{Path: "P1.leaves", Value: "1500ms"})
	Run(s, Steered(authority.Model(), func(c *Controls) {
		c.RunUntil(-ms)
		c.Press(1, walk)
		for _, at := range []time.Duration{400 * ms, 1000 * ms, 1600 * ms} {
			c.RunUntil(at)
			c.Press(0, walk)
		}
	}), 1, &l)
	pressed := slices.DeleteFunc(l.presses, func(p Press) bool { return p.Target != walk.Target })
	if len(pressed) != 1 || pressed[0].At != time.Second || pressed[0].Seq != 1 {
		t.Errorf("the presses that counted are %+v", pressed)
	}
	if last := l.frames[len(l.frames)-1]; last > 1600*ms {
		t.Errorf("the match went on to %v after its steering stopped", last)
	}
}

func TestANewLinkCarriesTheNextPacket(t *testing.T) {
	var l log
	Run(pair(t), Steered(authority.Model(), func(c *Controls) {
		c.RunUntil(1001 * ms)
		c.Relink(pair(t, scenario.Override{Path: "P1.ping", Value: "300ms"}), 0)
		c.RunUntil(time.Hour)
	}), 1, &l)
	delays := map[time.Duration]int{}
	for _, p := range l.packets {
		if p.From != 0 && p.To != 0 {
			continue
		}
		want := 20 * ms
		if p.Sent > 1001*ms {
			want = 150 * ms
		}
		if delays[want]++; p.Arrival-p.Sent != want {
			t.Fatalf("a packet sent at %v took %v, want %v", p.Sent, p.Arrival-p.Sent, want)
		}
	}
	if len(delays) != 2 {
		t.Errorf("packets by delay: %v", delays)
	}
}

func TestASteeredMatchThatFailsStaysOver(t *testing.T) {
	outcome := Run(pair(t, scenario.Override{Path: "all.loss", Value: "100"}), Steered(lockstep.Model(), func(c *Controls) {
		if c.RunUntil(time.Hour) || c.RunUntil(0) {
			t.Error("it goes on")
		}
	}), 1, new(log))
	if outcome.Failure == "" {
		t.Error("a match with no packets did not fail")
	}
}
