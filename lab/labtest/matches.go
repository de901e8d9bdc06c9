package labtest

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/match"
	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netcode"
)

// opening loads a built-in, cut to a length that is quick to play.
func opening(c scenario.Catalog, name string) (*scenario.Scenario, error) {
	s, err := scenario.Load(name, c)
	if err == nil {
		s.Duration = min(s.Duration, 20*time.Second)
	}
	return s, err
}

func checkRepeats(c scenario.Catalog, name string, model netcode.Model) error {
	s, err := opening(c, name)
	if err != nil || slices.ContainsFunc(s.Faults, func(f scenario.Fault) bool { return f.Corrupt != "" }) {
		return err
	}
	first := measure.Run(s, model, 1)
	if problems := measure.Problems(s, &first, false); len(problems) > 0 {
		return errors.New(name + " under " + strings.Join(problems, "; "))
	}
	if !reflect.DeepEqual(first, measure.Run(s, model, 1)) {
		return fmt.Errorf("%s under %s gives two results with one seed; a bot, a meter or the model %s", name, model.Name, usualCauses)
	}
	return nil
}

// garbler hands a node a damaged copy of one packet in twenty, before the packet itself.
type garbler struct {
	netcode.Node
	dice *rand.Rand
}

func (g garbler) Receive(now netcode.Local, from game.Seat, packet []byte, out netcode.Output) {
	if len(packet) > 0 && g.dice.IntN(20) == 0 {
		spoilt, at := slices.Clone(packet), g.dice.IntN(len(packet))
		if spoilt[at] = byte(g.dice.Uint32()); g.dice.IntN(2) == 0 {
			spoilt = spoilt[:at]
		}
		g.Node.Receive(now, from, spoilt, out)
	}
	g.Node.Receive(now, from, packet, out)
}

type garbledClient struct {
	netcode.Client
	dice *rand.Rand
}

func (g garbledClient) Receive(now netcode.Local, from game.Seat, packet []byte, out netcode.Output) {
	garbler{g.Client, g.dice}.Receive(now, from, packet, out)
}

func checkGarbled(c scenario.Catalog, model netcode.Model) error {
	s, err := scenario.Load("duel", c, scenario.Override{Path: "duration", Value: "3s"})
	if err != nil {
		return err
	}
	const seeds = 24
	for seed := range uint64(seeds) {
		dice, garbled := rand.New(rand.NewPCG(seed, 0)), model
		garbled.NewHub = func(config netcode.Config) netcode.Node { return garbler{model.NewHub(config), dice} }
		garbled.NewClient = func(config netcode.Config, seat game.Seat) netcode.Client {
			return garbledClient{model.NewClient(config, seat), dice}
		}
		if failure := measure.Run(s, garbled, seed).Failure; match.Panicked(failure) {
			return fmt.Errorf("%s must ignore a packet that makes no sense, but there was a %s", model.Name, failure)
		}
	}
	return nil
}
