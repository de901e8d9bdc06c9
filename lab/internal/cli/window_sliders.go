//go:build !js

package cli

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	"al.essio.dev/pkg/shellescape"

	"github.com/synclab-dev/synclab/clients"
	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/netsim"
)

const rewindCap = "max_rewind"

// sliderBoard ties a window's sliders to the values of a scenario.
type sliderBoard struct {
	// sliders are as the scenario has them, and paths are what --set calls each.
	sliders []clients.Slider
	paths   []string
}

// newSliderBoard takes the scenario with its players seated as the window shows them.
func newSliderBoard(seated *scenario.Scenario, models []netcode.Model) *sliderBoard {
	b, inMilliseconds := new(sliderBoard), func(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }
	add := func(path string, slider clients.Slider) {
		slider.Max = max(slider.Max, slider.Value)
		b.sliders, b.paths = append(b.sliders, slider), append(b.paths, path)
	}
	for i, player := range seated.Players {
		seat, link := game.Seat(i), player.Link
		add(player.Name+".ping", clients.Slider{Seat: seat, Name: "ping", Unit: "ms", Value: inMilliseconds(link.Ping), Max: 1000, Step: 10})
		add(player.Name+".jitter", clients.Slider{Seat: seat, Name: "jitter", Unit: "ms", Value: inMilliseconds(link.Jitter), Max: 200, Step: 1})
		add(player.Name+".loss", clients.Slider{Seat: seat, Name: "loss", Unit: "%", Value: float64(link.Loss) / float64(netsim.Percent), Max: 50, Step: 0.5})
	}
	for i, path := range seated.Paths {
		add(fmt.Sprintf("paths.%d.link.ping", i+1), clients.Slider{
			Seat: path.Between[0], Direct: true, Peer: path.Between[1], Name: "direct ping", Unit: "ms", Value: inMilliseconds(path.Link.Ping), Max: 1000, Step: 10,
		})
	}
	if !game.NewSimulator(seated.Setup(0)).Rewinds() {
		return b // With no lag compensation, a cap would change nothing.
	}
	for _, model := range models {
		if i := slices.IndexFunc(model.Settings, func(s game.Setting) bool { return s.Name == rewindCap }); i >= 0 {
			value, most := seated.Netcode.Get(model.Settings[i]).Time, model.Settings[i].Max.Time
			add("netcode."+rewindCap, clients.Slider{Seat: game.Nobody, Name: "rewind cap", Unit: "ms", Value: inMilliseconds(value), Max: inMilliseconds(most), Step: 10})
			break
		}
	}
	return b
}

// apply returns the scenario with the sliders that have moved, and the flags that would give it.
func (b *sliderBoard) apply(s *scenario.Scenario, sliders []clients.Slider) (changed *scenario.Scenario, flags string, err error) {
	var overrides []scenario.Override
	for i, slider := range sliders {
		if slider.Value != b.sliders[i].Value {
			value := strconv.FormatFloat(slider.Value, 'f', -1, 64) + slider.Unit
			overrides = append(overrides, scenario.Override{Path: b.paths[i], Value: value})
			flags += " --set " + shellescape.Quote(b.paths[i]+"="+value)
		}
	}
	changed, err = s.With(catalog(), overrides...)
	return changed, flags, err
}
