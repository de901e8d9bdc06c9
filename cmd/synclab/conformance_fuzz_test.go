package main

import (
	"slices"
	"testing"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/match"
	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netcode"
)

// wiretap is called with each packet that reaches a node, and returns one to give it first, or nil.
type wiretap func(packet []byte) []byte

type wiretappedHub struct {
	netcode.Node
	tap wiretap
}

func (h wiretappedHub) Receive(now netcode.Local, from game.Seat, packet []byte, out netcode.Output) {
	if extra := h.tap(packet); extra != nil {
		h.Node.Receive(now, from, extra, out)
	}
	h.Node.Receive(now, from, packet, out)
}

type wiretappedClient struct {
	netcode.Client
	tap wiretap
}

func (c wiretappedClient) Receive(now netcode.Local, from game.Seat, packet []byte, out netcode.Output) {
	wiretappedHub{c.Client, c.tap}.Receive(now, from, packet, out)
}

func wiretapped(model netcode.Model, tap wiretap) netcode.Model {
	tapped := model
	tapped.NewHub = func(config netcode.Config) netcode.Node { return wiretappedHub{model.NewHub(config), tap} }
	tapped.NewClient = func(config netcode.Config, seat game.Seat) netcode.Client {
		return wiretappedClient{model.NewClient(config, seat), tap}
	}
	return tapped
}

// FuzzPackets slips one packet into a match, ahead of its nth. Nothing authenticates a
// packet, so the match may go wrong, but no node may panic or hang.
func FuzzPackets(f *testing.F) {
	const text = `
duration: 1500ms
tick_rate: 10
frame_rate: 10
netcode: {timeout: 500ms}
rules: {cooldown: 200ms, poison: {damage: 1, every: 200ms, for: 1s}}
map: ["...", ".#.", "..."]
players:
  - {start: [0, 0], link: {ping: 100}, script: [{at: 0, throw: P2}, {at: 600ms, move: [200, 200]}]}
  - {start: [200, 0], script: [{at: 300ms, move: [0, 200]}, {at: 700ms, throw: P1}]}
  - {start: [0, 200], joins: 400ms}`
	type stage struct {
		s     *scenario.Scenario
		model netcode.Model
	}
	var matches []stage
	for _, model := range models() {
		matches = append(matches, stage{staged(f, text), model})
	}
	matches = append(matches,
		stage{staged(f, text, "netcode.interest=220"), modelNamed("rollback")},
		stage{staged(f, "firefight", "duration=1500ms", "tick_rate=10", "P2.start=[0, 600]", "netcode.interest=500"), modelNamed("rollback")},
	)
	for i, m := range matches {
		type shape struct{ kind, size int }
		seen, nth := map[shape]bool{}, uint16(0)
		measure.Run(m.s, wiretapped(m.model, func(packet []byte) []byte {
			if nth++; !seen[shape{int(packet[0]), len(packet) / 8}] {
				seen[shape{int(packet[0]), len(packet) / 8}] = true
				f.Add(uint8(i), nth, slices.Clone(packet))
			}
			return nil
		}), 1)
	}
	f.Fuzz(func(t *testing.T, model uint8, nth uint16, extra []byte) {
		m := matches[int(model)%len(matches)]
		result := measure.Run(m.s, wiretapped(m.model, func([]byte) []byte {
			if nth--; nth != 0 {
				return nil
			}
			return extra
		}), 1)
		if match.Panicked(result.Failure) {
			t.Error(result.Failure)
		}
	})
}
