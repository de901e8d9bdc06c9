package soak

import (
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netcode"
)

// settingOf returns a model's setting by name, or the zero one, whose value is zero.
func settingOf(model netcode.Model, name string) game.Setting {
	if i := slices.IndexFunc(model.Settings, func(s game.Setting) bool { return s.Name == name }); i >= 0 {
		return model.Settings[i]
	}
	return game.Setting{}
}

// interest gives some matches of a server model a range, a budget or both. It draws from a stream of its own.
func (d *generator) interest(model netcode.Model, seed uint64) {
	own := &generator{Rand: rand.New(rand.NewPCG(seed, 0x1e57))}
	if settingOf(model, "interest").Name == "" || !own.oneIn(5) {
		return
	}
	kind := own.IntN(3)
	if kind != 0 {
		d.overrides = append(d.overrides, scenario.Override{Path: "netcode.interest", Value: oneOf(own, "150", "300", "500", "2000")})
	}
	if kind != 1 {
		// A budget that is too thin for a crowd would leave screens behind at the end, as it should.
		d.overrides = append(d.overrides, scenario.Override{Path: "netcode.budget", Value: strconv.Itoa(oneOf(own, 2500, 4000, 20_000) + 100*d.players)})
	}
}
