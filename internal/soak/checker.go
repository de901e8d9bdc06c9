// Package soak plays random matches with random faults, and holds each to the
// invariants that every model must keep. It knows no model by name.
package soak

import (
	"fmt"
	"slices"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/match"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netcode"
)

// Invariant names something that holds in every match.
type Invariant string

// The invariants.
const (
	NoCrash      Invariant = "no node crashes"
	CommandsOnce Invariant = "commands act once and in order"
	SameHashes   Invariant = "confirmed hashes equal an offline run"
	ScreensAgree Invariant = "screens converge when the network is quiet"
	TimeForwards Invariant = "drawn time never reverses"
	WithinRules  Invariant = "nobody outruns the rules"
	NothingGrows Invariant = "nothing grows without bound"
	PlayResumes  Invariant = "play resumes after every fault"
	Recovers     Invariant = "a match recovers once its faults are over"
)

// Violation is a broken invariant.
type Violation struct {
	Invariant Invariant
	Detail    string
}

func (v *Violation) Error() string { return fmt.Sprintf("broke %q: %s", v.Invariant, v.Detail) }

// Checker watches one match. Give the match [Checker.Model], and the checker as an observer.
type Checker struct {
	// Model is the one under test, with a tap on each node.
	Model netcode.Model

	scenario *scenario.Scenario
	setup    game.Setup
	untapped netcode.Model
	sample   *sample
	// found has the first violation of each invariant, in the order that they came.
	found []*Violation

	commands
	replay
	screens
	limits
	growth
}

// NewChecker returns a checker for a match that has not begun.
func NewChecker(s *scenario.Scenario, model netcode.Model, seed uint64) *Checker {
	c := &Checker{scenario: s, setup: s.Setup(seed), untapped: model, sample: newSample(s, settledAt(s))}
	c.commands, c.replay, c.screens, c.limits = newCommands(s), newReplay(c.setup), newScreens(s), newLimits(s, model)
	c.Model = c.tapped(model)
	return c
}

// Check plays a match, and returns the first invariant that it broke, or nil.
func Check(s *scenario.Scenario, model netcode.Model, seed uint64) *Violation {
	c := NewChecker(s, model, seed)
	outcome := match.Run(s, c.Model, seed, c)
	if found := c.Finish(outcome.Failure, outcome.Desync != nil); len(found) > 0 {
		return found[0]
	}
	return nil
}

// Finish takes how the match ended, and returns all that it broke.
func (c *Checker) Finish(failure string, desynced bool) []*Violation {
	switch {
	case match.Panicked(failure):
		c.broke(NoCrash, failure)
	case desynced:
		c.broke(SameHashes, "the peers reported a desync")
	case failure != "":
		c.broke(PlayResumes, failure)
	case EndsInCalm(c.scenario):
		c.checkAllPlay()
		c.checkAllActed()
		c.checkLastFrames()
		c.checkGrowth()
	}
	if failure == "" && !desynced {
		c.checkRecovery()
	}
	return c.found
}

func (c *Checker) broke(invariant Invariant, detail string) {
	if !slices.ContainsFunc(c.found, func(v *Violation) bool { return v.Invariant == invariant }) {
		c.found = append(c.found, &Violation{invariant, detail})
	}
}

// Sent implements match.Observer.
func (c *Checker) Sent(packet match.Packet) {
	c.sample.Sent(packet)
	if packet.Layer != match.Carrier && packet.Size > netcode.MaxPacket {
		c.broke(NothingGrows, fmt.Sprintf("a packet at %v has %d bytes", packet.Sent, packet.Size))
	}
}

// Confirmed implements match.Observer.
func (c *Checker) Confirmed(at time.Duration, final netcode.ConfirmedTick) {
	c.simulator.DrawWorld(final.World, &c.confirmed)
	c.checkOrder(at, final)
	c.checkReplay(final)
	c.checkLimits(final)
	c.noteRest(at)
	c.countEntries(final.World.Tick)
}

// tapped keeps hold of each node, and hears every tick that a client confirms, not only the first to do so.
func (c *Checker) tapped(model netcode.Model) netcode.Model {
	tapped, nodes := model, 1+len(c.scenario.Players)
	// Any further nodes belong to other matches, such as those of a search for the peeker's advantage.
	tapped.NewHub = func(config netcode.Config) netcode.Node {
		hub := model.NewHub(config)
		if len(c.nodes) < nodes {
			c.nodes = append(c.nodes, countedNode{name: "the hub", node: hub})
		}
		return hub
	}
	tapped.NewClient = func(config netcode.Config, seat game.Seat) netcode.Client {
		client := model.NewClient(config, seat)
		if len(c.nodes) == nodes {
			return client
		}
		c.nodes = append(c.nodes, countedNode{name: c.setup.Name(seat), node: client})
		return &tappedClient{client, tap{checker: c, seat: seat}}
	}
	return tapped
}

type tappedClient struct {
	netcode.Client
	tap tap
}

type tap struct {
	netcode.Output
	checker *Checker
	seat    game.Seat
}

func (t *tap) Confirm(final netcode.ConfirmedTick) {
	t.Output.Confirm(final)
	t.checker.checkHash(t.seat, final.World)
}

func (c *tappedClient) Advance(now netcode.Local, out netcode.Output) netcode.Local {
	c.tap.Output = out
	return c.Client.Advance(now, &c.tap)
}

func (c *tappedClient) Receive(now netcode.Local, from game.Seat, packet []byte, out netcode.Output) {
	c.tap.Output = out
	c.Client.Receive(now, from, packet, &c.tap)
}

func (c *tappedClient) Corrupt(tick game.Tick, field string) {
	if peer, simulates := c.Client.(netcode.Corruptible); simulates {
		peer.Corrupt(tick, field)
	}
}
