package scenario

import (
	"embed"
	"slices"
)

//go:embed builtin/*.yaml
var builtinFiles embed.FS

// Builtins names the built-in scenarios, in a good order to meet them.
func Builtins() []string {
	return []string{
		"spear", "duel", "cover", "peek", "brawl", "late-command", "lost-command", "clock", "overload",
		"slow-peer", "maze", "late-join", "poison", "cheat", "desync",
	}
}

// BuiltinText returns a built-in scenario's file, comments and all.
func BuiltinText(name string) ([]byte, error) {
	if !slices.Contains(Builtins(), name) {
		return nil, unknown("built-in scenario", name, Builtins())
	}
	return builtinFiles.ReadFile("builtin/" + name + ".yaml")
}
