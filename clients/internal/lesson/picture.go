package lesson

import (
	"slices"
	"strings"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/scenario"
)

// Part is one canvas of a lesson's picture, as a page asks for it.
type Part struct {
	Kind   string    `json:"kind"`
	Viewer game.Seat `json:"viewer"`
	// Index is the body that a track follows.
	Index int `json:"index"`
	// Name is that of the viewer, the body or the chart.
	Name string `json:"name"`
}

// Screen returns the part that a name among a lesson's screens stands for.
func Screen(s *scenario.Scenario, name string) (Part, error) {
	names := playerNames(s)
	if seat := slices.Index(names, name); seat >= 0 {
		return Part{Kind: "screen", Viewer: game.Seat(seat), Name: name}, nil
	} else if name != World {
		return Part{}, scenario.Unknown("screen", name, append(names, World))
	}
	return Part{Kind: "screen", Viewer: game.Nobody}, nil
}

// Panel returns the part that a name among a lesson's panels stands for.
func Panel(s *scenario.Scenario, name string) (Part, error) {
	if slices.Contains(scenario.Charts(), name) {
		return Part{Kind: "chart", Name: name}, nil
	}
	known := append(scenario.Charts(), "messages", "presses")
	switch name {
	case "messages":
		return Part{Kind: "diagram"}, nil
	case "presses":
		return Part{Kind: name}, nil
	}
	bodies := playerNames(s)
	for _, monster := range s.Monsters {
		bodies = append(bodies, monster.Name)
	}
	for index, body := range bodies {
		if known = append(known, body+".x"); name == body+".x" {
			return Part{Kind: "track", Index: index, Name: strings.TrimSuffix(name, ".x")}, nil
		}
	}
	return Part{}, scenario.Unknown("panel", name, known)
}

func playerNames(s *scenario.Scenario) (names []string) {
	for _, player := range s.Players {
		names = append(names, player.Name)
	}
	return names
}
