package game

import "time"

// Setting declares one key of a scenario: a game's rule, a bot's trait or a model's
// setting. Models that share a key declare it with the same kind and limits.
type Setting struct {
	// Name has a dot if the key is within a group, as in "heavy.startup".
	Name string
	Help string
	Kind SettingKind
	// Default, Min and Max hold the field of Value that Kind names.
	Default, Min, Max Value
	// AllowAuto admits the word "auto" in place of a number.
	AllowAuto bool
	// PerPlayer is for a model's setting that only a client reads, so that each player may have its own.
	PerPlayer bool
	// Choices are the words of a ChoiceSetting.
	Choices []string
	// Search lists values worth trying, as a user would write them: for a model when
	// tuning, and for any setting in a soak.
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
	SpeedSetting
	AngleSetting
	// OptionalGroup is On if the scenario states the group of that name, whose keys follow it.
	OptionalGroup
)

// Value is the value of a setting.
type Value struct {
	Auto bool
	Time time.Duration
	// Ticks is not 0 for a time that was given in ticks, as in 2f. A scenario fills in its Time.
	Ticks  Tick
	Length Length
	Speed  Speed
	Angle  Angle
	Count  int
	Choice string
	On     bool
}

// InTicks returns a time in whole ticks, rounded up.
func (v Value) InTicks(rate Rate) Tick {
	if v.Ticks != 0 {
		return v.Ticks
	}
	return rate.Ticks(v.Time)
}

// Values holds settings by name. It is not changed once a match has it.
type Values map[string]Value

// Get returns the stated value of a setting, or its default.
func (v Values) Get(s Setting) Value {
	if value, stated := v[s.Name]; stated {
		return value
	}
	return s.Default
}

// NewCount declares a whole number.
func NewCount(name, help string, initial, least, most int) Setting {
	return Setting{Name: name, Help: help, Kind: CountSetting, Default: Value{Count: initial}, Min: Value{Count: least}, Max: Value{Count: most}}
}

// NewTime declares a time.
func NewTime(name, help string, initial, least, most time.Duration) Setting {
	return Setting{Name: name, Help: help, Kind: TimeSetting, Default: Value{Time: initial}, Min: Value{Time: least}, Max: Value{Time: most}}
}

// NewTicks declares a time whose default and limits are in ticks. Read it with [Value.InTicks].
func NewTicks(name, help string, initial, least, most Tick) Setting {
	return Setting{Name: name, Help: help, Kind: TimeSetting, Default: Value{Ticks: initial}, Min: Value{Ticks: least}, Max: Value{Ticks: most}}
}

// NewLength declares a distance.
func NewLength(name, help string, initial, least, most Length) Setting {
	return Setting{Name: name, Help: help, Kind: LengthSetting, Default: Value{Length: initial}, Min: Value{Length: least}, Max: Value{Length: most}}
}

// NewSpeed declares a speed, by the distances covered in a second.
func NewSpeed(name, help string, initial, least, most Length) Setting {
	return Setting{
		Name: name, Help: help, Kind: SpeedSetting,
		Default: Value{Speed: Speed(initial)}, Min: Value{Speed: Speed(least)}, Max: Value{Speed: Speed(most)},
	}
}

// NewSwitch declares something that is true or false.
func NewSwitch(name, help string, initial bool) Setting {
	return Setting{Name: name, Help: help, Kind: SwitchSetting, Default: Value{On: initial}}
}

// Trying returns the setting with values for [Setting.Search].
func (s Setting) Trying(values ...string) Setting {
	s.Search = values
	return s
}
