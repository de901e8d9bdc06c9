package labtest_test

import (
	"fmt"
	"regexp"
	"runtime"
	"slices"
	"testing"

	"github.com/synclab-dev/synclab/authority"
	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/lab"
	"github.com/synclab-dev/synclab/lab/labtest"
	"github.com/synclab-dev/synclab/netcode"
)

// failureOf returns what a check fails a test with, or "".
func failureOf(t *testing.T, check func(testing.TB)) string {
	spy := &spyTest{TB: t}
	done := make(chan struct{})
	go func() {
		defer close(done)
		check(spy)
	}()
	<-done
	return spy.failure
}

type spyTest struct {
	testing.TB
	failure string
}

func (s *spyTest) Fatal(args ...any) {
	s.failure = fmt.Sprint(args...)
	runtime.Goexit()
}

// tally is a game in which each press adds to its player's count. Its faults are switched on by name.
type tally struct {
	fault   string
	players int
	// presses is state in the wrong place.
	presses int
}

type counts struct {
	Counts, Log []int
	Last        int
}

// The state has no room for a fault, so each that is in copying has a type.
type (
	sharing    struct{ counts }
	forgetting struct{ counts }
	sharingLog struct{ counts }
)

type counter interface{ plain() *counts }

func (c *counts) plain() *counts { return c }

func (c *counts) CopyFrom(other game.State) {
	o := other.(counter).plain()
	*c = counts{slices.Clone(o.Counts), slices.Clone(o.Log), o.Last}
}

func (c *sharing) CopyFrom(other game.State) { *c = *other.(*sharing) }

func (c *forgetting) CopyFrom(other game.State) {
	c.counts.CopyFrom(other)
	c.Last = 0
}

func (c *sharingLog) CopyFrom(other game.State) {
	c.counts.CopyFrom(other)
	c.Log = other.(*sharingLog).Log
}

func (g *tally) NewState() game.State {
	c := counts{Counts: make([]int, g.players), Log: []int{7}}
	switch g.fault {
	case "shares":
		return &sharing{c}
	case "forgets":
		return &forgetting{c}
	case "shares a constant":
		return &sharingLog{c}
	}
	return &c
}

func (g *tally) Step(state game.State, step *game.Step) {
	c := state.(counter).plain()
	for _, in := range step.Inputs {
		if g.fault != "ignores" {
			c.Counts[in.Seat]++
			c.Last = int(in.Seat)
		}
		switch g.presses++; g.fault {
		case "ranges":
			for seat := range map[int]bool{0: true, 1: true, 2: true} {
				c.Last = seat
			}
		case "remembers":
			c.Last = g.presses
		case "panics":
			c.Log[c.Counts[in.Seat]/3]++
		}
	}
}

func (g *tally) Draw(state game.State, view *game.View) {
	c := state.(counter).plain()
	for seat, count := range c.Counts {
		view.Bodies[seat].Score = int32(count)
	}
	if g.fault == "draws" {
		c.Last++
	}
}

func tallyGame(fault string) *game.Game {
	return &game.Game{
		Name: "tally", Actions: []game.ActionSpec{{Name: "count"}},
		New: func(setup *game.Setup) game.Simulation { return &tally{fault: fault, players: len(setup.Players)} },
	}
}

func TestAGameThatOnlyStepsCopiesAndDrawsConforms(t *testing.T) {
	t.Parallel()
	labtest.Game(t, tallyGame(""))
}

func TestABrokenGameFailsWithItsCause(t *testing.T) {
	t.Parallel()
	for fault, want := range map[string]string{
		"ranges":            `tick \d+: two nodes ran the same inputs, and differ in Last \(\d against \d\); the game may range over a map`,
		"shares":            `tick \d+: CopyFrom shares memory: .* counts.Counts\[\d\] \(0 against \d\); clone each slice`,
		"shares a constant": `CopyFrom shares the slice counts.Log`,
		"forgets":           `CopyFrom leaves out counts.Last \(\d against 0\)`,
		"remembers":         `a straight run and a rollback differ in Last \(\d+ against \d+\); .* belongs in the State`,
		"draws":             `Draw changes the state, in Last \(0 against 1\)`,
		"ignores":           `no press ever changed its state`,
		"panics":            `with seed 1, in tick \d+: runtime error: index out of range .* at labtest_test.\(\*tally\).Step \(labtest_test.go:\d+\)`,
	} {
		if got := failureOf(t, func(t testing.TB) { labtest.Game(t, tallyGame(fault)) }); !regexp.MustCompile(want).MatchString(got) {
			t.Errorf("a game that %s fails with %q, want %q", fault, got, want)
		}
	}
}

func TestAPanicIsReportedWithItsSeedTickAndNode(t *testing.T) {
	const thrice = "game: tally\nplayers: [{link: {ping: 400}}, {script: [{at: 1, count: true}, {at: 2, count: true}, {at: 1001, count: true}]}]"
	for model, want := range map[string]string{"authority": "hub, with seed 5, in tick 61", "p2p-rollback": "P2, with seed 5, in tick 61"} {
		_, err := lab.Play(lab.Match{YAML: thrice, Model: model, Seed: 5, Set: []string{"netcode.input_delay=0", "netcode.max_prediction=1s"}}, lab.WithGame(tallyGame("panics")))
		if want = model + ": panic on " + want + ": runtime error"; err == nil || !regexp.MustCompile(want).MatchString(err.Error()) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// doubling is a client that gives each command twice, and gullible one that believes a packet's length.
type (
	doubling struct{ netcode.Client }
	gullible struct{ netcode.Client }
)

func (c doubling) Command(now netcode.Local, command game.Command, out netcode.Output) {
	for range 2 {
		c.Client.Command(now, command, out)
		command.Seq++
	}
}

func (c gullible) Receive(now netcode.Local, from game.Seat, packet []byte, out netcode.Output) {
	_ = packet[1]
	c.Client.Receive(now, from, packet, out)
}

func TestABrokenModelFailsWithItsCause(t *testing.T) {
	t.Parallel()
	for want, spoil := range map[string]func(netcode.Client) netcode.Client{
		`(?s)broke "commands act once and in order".*--seed \d+:\nformat: 1`:     func(c netcode.Client) netcode.Client { return doubling{c} },
		`must ignore a packet that makes no sense, but there was a panic on P\d`: func(c netcode.Client) netcode.Client { return gullible{c} },
	} {
		model := authority.Model()
		model.Name, model.NewClient = "broken", func(config netcode.Config, seat game.Seat) netcode.Client {
			return spoil(authority.NewClient(config, seat))
		}
		if got := failureOf(t, func(t testing.TB) { labtest.Model(t, model) }); !regexp.MustCompile(want).MatchString(got) {
			t.Errorf("it fails with %q, want %q", got, want)
		}
	}
}

func TestAMetricThatWasNotMeasuredFailsTheTest(t *testing.T) {
	got := failureOf(t, func(t testing.TB) {
		labtest.Play(t, lab.Match{Scenario: "spear", Model: "lockstep"}).Metric("P1.hit_rate")
	})
	if !regexp.MustCompile(`the match gave P1 no hit_rate; it has damage_share`).MatchString(got) {
		t.Errorf("it fails with %q", got)
	}
}
