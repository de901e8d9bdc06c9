package lockstep

import (
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/netcode"
)

const easePacing, waitPacing, noPacing = "ease", "wait", "off"

const (
	autoRelay, forwardRelay, bundleRelay = "auto", "forward", "bundle"
	// mostForwarded is the most seats for which autoRelay forwards.
	mostForwarded = 16
)

var (
	relaying = game.Setting{
		Name: "relay", Help: "pass each packet on to every peer at once, or send each peer one bundle a tick; auto bundles above 16 players",
		Kind: game.ChoiceSetting, Choices: []string{autoRelay, forwardRelay, bundleRelay}, Default: game.Value{Choice: autoRelay},
	}
	inputDelay = game.Setting{
		Name: "input_delay", Help: "how long after a press its command runs; auto follows the worst path", AllowAuto: true, PerPlayer: true,
		Default: game.Value{Auto: true}, Max: game.Value{Time: 5 * time.Second},
		Search: []string{"auto", "0", "33ms", "66ms", "100ms", "200ms"},
	}
	pacing = game.Setting{
		Name: "pacing", Help: "how a peer that is ahead gives way: a tenth slow, by sitting out ticks, or not at all", PerPlayer: true,
		Kind: game.ChoiceSetting, Choices: []string{easePacing, waitPacing, noPacing}, Default: game.Value{Choice: easePacing},
	}
	frameAdvantage = game.Setting{
		Name: "frame_advantage", Help: "how far a peer runs ahead of the shared clock, as if its time sync were that wrong", PerPlayer: true,
		Max: game.Value{Time: 500 * time.Millisecond},
	}
)

// Settings returns those of every peer model, followed by more.
func Settings(more ...game.Setting) []game.Setting {
	return append(netcode.CommonSettings(inputDelay, pacing, frameAdvantage, relaying), more...)
}

// Counters returns the names of every peer model's counters, followed by more.
func Counters(more ...string) []string { return append([]string{inputDelayMS, droppedTicks}, more...) }

const (
	// inputDelayMS is the mean input delay that was in force.
	inputDelayMS = "input_delay_ms"
	// droppedTicks counts the ticks by which a peer's game fell behind the clock.
	droppedTicks = "dropped_ticks"
)

// LeftOut is the [netcode.Model.LeftOut] of every peer model.
func LeftOut(config netcode.Config) string {
	if config.Paths != nil && !usesPaths(config) {
		return "with resend: false only the relay can say which commands were lost, so the direct paths are not used"
	}
	return ""
}

func bundles(config netcode.Config) bool {
	choice := config.Settings.Get(relaying).Choice
	return choice == bundleRelay || choice == autoRelay && len(config.Setup.Players) > mostForwarded
}

func usesPaths(config netcode.Config) bool {
	return config.Paths != nil && config.Settings.Get(netcode.Resend).On
}
