package netcode

import (
	"time"

	"github.com/synclab-dev/synclab/game"
)

// Settings that every model has.
var (
	Resend = game.Setting{
		Name: "resend", Help: "send each command until it is acknowledged; false sends it once",
		Kind: game.SwitchSetting, Default: game.Value{On: true},
	}
	BackOff = game.Setting{
		Name: "back_off", Help: "send less while acknowledgements lag, so that a queue can drain",
		Kind: game.SwitchSetting, Default: game.Value{On: true},
	}
	Delivery = game.Setting{
		Name: "delivery", Help: "send packets as datagrams, or in a reliable and ordered stream as over TCP",
		Kind: game.ChoiceSetting, Choices: []string{DatagramDelivery, StreamDelivery}, Default: game.Value{Choice: DatagramDelivery},
	}
	Congestion = game.Setting{
		Name: "congestion", Help: "hold packets back with QUIC's congestion window and pacing",
		Kind: game.SwitchSetting,
	}
	Timeout = game.Setting{
		Name: "timeout", Help: "drop a player who is silent for this long",
		Default: game.Value{Time: 5 * time.Second}, Min: game.Value{Time: 500 * time.Millisecond}, Max: game.Value{Time: time.Minute},
	}
	ClockSync = game.Setting{
		Name: "clock_sync", Help: "steer the estimate of server time gently, snap to each sample, or set it once and let it run free",
		Kind: game.ChoiceSetting, Choices: []string{"steer", "snap", "free"}, Default: game.Value{Choice: "steer"},
	}
	MaxCatchUp = game.Setting{
		Name: "max_catch_up", Help: "ticks that a late loop makes up before it drops the backlog",
		Kind: game.CountSetting, Default: game.Value{Count: 5}, Max: game.Value{Count: 1000},
	}
)

// The choices of [Delivery]. It and [Congestion] are the driver's work, so a node need not read them.
const (
	DatagramDelivery = "datagram"
	StreamDelivery   = "stream"
)

// CommonSettings returns the settings that every model has, followed by more.
func CommonSettings(more ...game.Setting) []game.Setting {
	return append([]game.Setting{Resend, BackOff, Timeout, ClockSync, MaxCatchUp, Delivery, Congestion}, more...)
}
