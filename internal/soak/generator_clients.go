package soak

import (
	"fmt"
	"math/rand/v2"
	"strconv"

	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netcode"
)

// clients gives some matches a frame pipeline, local latency, and other values of the settings
// that switch a technique, which tuning leaves alone. It draws from a stream of its own.
func (d *generator) clients(model netcode.Model, seed uint64) {
	own := &generator{Rand: rand.New(rand.NewPCG(seed, 0xc11e))}
	set := func(path, value string) {
		d.overrides = append(d.overrides, scenario.Override{Path: path, Value: value})
	}
	if !own.oneIn(4) {
		return
	}
	if own.oneIn(2) {
		set("pipeline", fmt.Sprintf("{buffer: %d, apply: %d, display: %s}", own.IntN(2), own.IntN(2), oneOf(own, "0", "0.5", "1")))
	}
	if own.oneIn(2) {
		set("P1.local_latency", strconv.Itoa(own.IntN(100)))
	}
	for _, setting := range model.Settings {
		switch name := "netcode." + setting.Name; setting.Name {
		case "predict", "reconcile", "interpolate", "subtick":
			set(name, strconv.FormatBool(!own.oneIn(4)))
		case "hits":
			set(name, oneOf(own, setting.Choices...))
		case "command_rate":
			set(name, oneOf(own, "auto", "auto", "30"))
		}
	}
}
