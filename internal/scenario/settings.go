package scenario

import "github.com/synclab-dev/synclab/netcode"

const auto = "auto"

// netcode takes its keys from the models, and holds only the values that are stated.
func (t *table) netcode() codec {
	var fields []field
	for _, s := range t.settings {
		value, stated := t.Netcode[s.Name]
		store := func(cursor) error { t.Netcode[s.Name] = value; return nil }
		fields = append(fields, field{s.Name, setting(s, &value).then(store).writtenIf(stated)})
	}
	return record(fields...).writtenIf(len(t.Netcode) > 0)
}

func setting(s netcode.Setting, value *netcode.Value) codec {
	var c codec
	switch s.Kind {
	case netcode.TimeSetting:
		c = number(&value.Time, times, s.Min.Time, s.Max.Time)
	case netcode.LengthSetting:
		c = number(&value.Length, lengths, s.Min.Length, s.Max.Length)
	case netcode.CountSetting:
		c = number(&value.Count, counts, s.Min.Count, s.Max.Count)
	case netcode.ChoiceSetting:
		c = choice(&value.Choice, "value", s.Choices)
	case netcode.SwitchSetting:
		c = toggle(&value.On)
	}
	if !s.AllowAuto {
		return c
	}
	return codec{
		read: func(at cursor) error {
			if value.Auto = at.text == auto; value.Auto {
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

// DescribeSetting returns a setting's default and the values it takes, as a user writes them.
func DescribeSetting(s netcode.Setting) (initial, allowed string) {
	text := func(value netcode.Value) string { return setting(s, &value).write().text }
	var values []string
	switch s.Kind {
	case netcode.ChoiceSetting:
		values = append(values, s.Choices...)
	case netcode.SwitchSetting:
		values = []string{"true", "false"}
	default:
		values = []string{text(s.Min) + " to " + text(s.Max)}
	}
	if s.AllowAuto {
		values = append(values, auto)
	}
	return text(s.Default), oneOf(values)
}
