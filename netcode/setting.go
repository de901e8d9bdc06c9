package netcode

import (
	"time"

	"github.com/synclab-dev/synclab/internal/sim"
)

// Setting declares one key under `netcode:` in a scenario. Models that share a
// key declare it with the same kind and limits.
type Setting struct {
	Name string
	Help string
	Kind SettingKind
	// Default, Min and Max hold the field of Value that Kind names.
	Default, Min, Max Value
	// AllowAuto admits the word "auto" in place of a number.
	AllowAuto bool
	// Choices are the words of a ChoiceSetting.
	Choices []string
	// Search lists the values worth trying when tuning, as a user would write them.
	Search []string
}

// SettingKind says which field of a Value a setting uses.
type SettingKind int

// The kinds of setting.
const (
	TimeSetting SettingKind = iota
	LengthSetting
	CountSetting
	ChoiceSetting
	SwitchSetting
)

// Value is the value of a setting.
type Value struct {
	Auto   bool
	Time   time.Duration
	Length sim.Length
	Count  int
	Choice string
	On     bool
}

// Values holds the settings that a scenario states, by name.
type Values map[string]Value

// Get returns the stated value of a setting, or its default.
func (v Values) Get(s Setting) Value {
	if value, stated := v[s.Name]; stated {
		return value
	}
	return s.Default
}

// Settings that every model has.
var (
	Resend = Setting{
		Name: "resend", Help: "send each command until it is acknowledged; false sends it once",
		Kind: SwitchSetting, Default: Value{On: true},
	}
	BackOff = Setting{
		Name: "back_off", Help: "send less while acknowledgements lag, so that a queue can drain",
		Kind: SwitchSetting, Default: Value{On: true},
	}
	Timeout = Setting{
		Name: "timeout", Help: "drop a player who is silent for this long",
		Default: Value{Time: 5 * time.Second}, Min: Value{Time: 500 * time.Millisecond}, Max: Value{Time: time.Minute},
	}
	ClockSync = Setting{
		Name: "clock_sync", Help: "steer the estimate of server time gently, or snap to each sample",
		Kind: ChoiceSetting, Choices: []string{"steer", "snap"}, Default: Value{Choice: "steer"},
	}
	MaxCatchUp = Setting{
		Name: "max_catch_up", Help: "ticks that a late loop makes up before it drops the backlog",
		Kind: CountSetting, Default: Value{Count: 5}, Max: Value{Count: 1000},
	}
)

// CommonSettings returns the settings that every model has, followed by more.
func CommonSettings(more ...Setting) []Setting {
	return append([]Setting{Resend, BackOff, Timeout, ClockSync, MaxCatchUp}, more...)
}
