package scenario

import (
	"slices"
	"strings"

	"github.com/synclab-dev/synclab/game"
)

const auto = "auto"

// netcode takes its keys from the models, and holds only the values that are stated.
func (t *table) netcode(values *game.Values, ofPlayer bool) codec {
	var fields []field
	for _, s := range t.settings {
		value, stated := (*values)[s.Name]
		store := func(at cursor) error {
			if ofPlayer && !s.PerPlayer {
				return at.errorf("is the same for every player; give it as netcode.%s", s.Name)
			}
			if *values == nil {
				*values = game.Values{}
			}
			(*values)[s.Name] = value
			return nil
		}
		fields = append(fields, field{s.Name, setting(s, &value, t.TickRate).then(store).writtenIf(stated)})
	}
	return record(fields...).writtenIf(len(*values) > 0)
}

// Defaults returns the default of every setting.
func Defaults(settings []game.Setting, rate game.Rate) game.Values {
	values := game.Values{}
	for _, s := range settings {
		values[s.Name] = timed(s.Default, rate)
	}
	return values
}

// timed fills in the time of a value that is in ticks.
func timed(value game.Value, rate game.Rate) game.Value {
	if value.Ticks != 0 {
		value.Time = rate.Span(value.Ticks)
	}
	return value
}

// values is a game's rules, all of which are written.
func (t *table) values(settings []game.Setting, values *game.Values) codec {
	return t.onlyIf(len(settings) > 0, "rules", record(t.valueFields(settings, values, "")...).writtenIf(len(settings) > 0))
}

// valueFields returns the keys within a group, whose prefix ends in a dot, or with "" those at the top.
func (t *table) valueFields(settings []game.Setting, values *game.Values, prefix string) (fields []field) {
	for _, s := range settings {
		name, within := strings.CutPrefix(s.Name, prefix)
		key, _, grouped := strings.Cut(name, ".")
		if !within || slices.ContainsFunc(fields, func(f field) bool { return f.key == key }) {
			continue
		}
		value := timed(values.Get(s), t.TickRate)
		store := func(cursor) error { (*values)[s.Name] = value; return nil }
		switch {
		case grouped:
			fields = append(fields, field{key, record(t.valueFields(settings, values, key+".")...)})
		case s.Kind == game.OptionalGroup:
			fields = append(fields, field{key, optionalGroup(&value, record(t.valueFields(settings, values, key+".")...)).then(store)})
		default:
			fields = append(fields, field{key, setting(s, &value, t.TickRate).then(store)})
		}
	}
	return fields
}

func optionalGroup(value *game.Value, group codec) codec {
	read := group.read
	group.read = func(at cursor) error {
		if value.On = !at.isNone(); !value.On {
			return nil
		}
		return read(at)
	}
	return group.writtenIf(value.On)
}

// timeSetting keeps a time that was given in ticks so, in case an override changes the tick rate.
func timeSetting(s game.Setting, value *game.Value, rate game.Rate) codec {
	c := number(&value.Time, times, timed(s.Min, rate).Time, timed(s.Max, rate).Time).then(func(at cursor) error {
		if value.Ticks = 0; at.readAs == ticks {
			value.Ticks, _ = ticksIn(at.text)
		}
		return nil
	})
	if value.Ticks != 0 {
		c.write = func() *node { return newScalar(ticks.format(int64(value.Ticks))) }
	}
	return c
}

func setting(s game.Setting, value *game.Value, rate game.Rate) codec {
	var c codec
	switch s.Kind {
	case game.TimeSetting:
		c = timeSetting(s, value, rate)
	case game.LengthSetting:
		c = number(&value.Length, lengths, s.Min.Length, s.Max.Length)
	case game.SpeedSetting:
		c = number(&value.Speed, speeds, s.Min.Speed, s.Max.Speed)
	case game.AngleSetting:
		c = number(&value.Angle, angles, s.Min.Angle, s.Max.Angle)
	case game.CountSetting:
		c = number(&value.Count, counts, s.Min.Count, s.Max.Count)
		if offByDefault(s) {
			c = zeroOrNumber(&value.Count, counts, s.Min.Count, s.Max.Count)
			read := c.read
			c.read = func(at cursor) error { return withHint(read(at), " ("+s.Help+")") }
		}
	case game.ChoiceSetting:
		c = choice(&value.Choice, "value", s.Choices)
	case game.SwitchSetting, game.OptionalGroup:
		c = toggle(&value.On)
	}
	if !s.AllowAuto {
		return c
	}
	return codec{
		read: func(at cursor) error {
			if value.Auto = at.text == auto; value.Auto {
				*value = game.Value{Auto: true}
				return nil
			}
			return withHint(c.read(at), ", or auto")
		},
		write: func() *node {
			if value.Auto {
				return newScalar(auto)
			}
			return c.write()
		},
	}
}

// offByDefault reports whether a count may be 0 although its least is more.
func offByDefault(s game.Setting) bool {
	return s.Kind == game.CountSetting && !s.Default.Auto && s.Default.Count == 0 && s.Min.Count > 0
}

// SettingText returns a value as a user writes it.
func SettingText(s game.Setting, value game.Value) string { return setting(s, &value, 1).write().text }

// DescribeSetting returns a setting's default and the values it takes, as a user writes them.
func DescribeSetting(s game.Setting) (initial, allowed string) {
	text := func(value game.Value) string { return SettingText(s, value) }
	var values []string
	switch s.Kind {
	case game.ChoiceSetting:
		values = append(values, s.Choices...)
	case game.OptionalGroup:
		return "none", "none, or the keys below"
	case game.SwitchSetting:
		values = []string{"true", "false"}
	default:
		values = []string{text(s.Min) + " to " + text(s.Max)}
	}
	if s.AllowAuto {
		values = append(values, auto)
	}
	if offByDefault(s) {
		values = append(values, "0")
	}
	return text(s.Default), oneOf(values)
}
