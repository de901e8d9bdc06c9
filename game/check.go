package game

import (
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
)

var word = regexp.MustCompile(`^[a-z][a-z0-9_-]*$`)

// Check returns an error if the game is described wrongly, or its state cannot be sent.
func (g *Game) Check() error {
	if err := g.check(); err != nil {
		return fmt.Errorf("game %q: %w", g.Name, err)
	}
	return nil
}

func (g *Game) check() error {
	switch {
	case g.New == nil:
		return errors.New("it has no New")
	case len(g.Actions) == 0 || len(g.Actions) >= int(Join):
		return fmt.Errorf("it needs 1 to %d Actions", Join-1)
	case g.MaxPlayers < 0 || g.MaxPlayers == 1 || g.MaxPlayers > MaxPlayers:
		return fmt.Errorf("its MaxPlayers is not from 2 to %d", MaxPlayers)
	case len(g.Props) > MaxMonsters:
		return fmt.Errorf("it has over %d Props", MaxMonsters)
	case g.Size != Point{} && g.Size != g.Size.Clamp(At(1, 1), Point{MaxLength, MaxLength}):
		return errors.New("its Size is not from 1 to 100000 units each way; write it as game.At(width, height)")
	case slices.ContainsFunc(g.Actions, func(a ActionSpec) bool { return a.Aimed && len(a.Choices) > 0 }):
		return errors.New("an action is Aimed or has Choices, not both")
	case len(g.Figures) > 0 != (g.NewMeter != nil):
		return errors.New("it needs both Figures and NewMeter, or neither")
	case slices.ContainsFunc(g.Bots, func(b BotKind) bool { return b.New == nil }):
		return errors.New("one of its Bots has no New")
	}
	errs := []error{
		checkNames("game", []string{g.Name}, func(name string) string { return name }),
		checkNames("action", g.Actions, func(a ActionSpec) string { return a.Name }, "at"),
		checkNames("bot", g.Bots, func(b BotKind) string { return b.Name }),
		checkNames("figure", g.Figures, func(name string) string { return name }),
		checkNames("rule", g.Rules, func(s Setting) string { return s.Name }),
	}
	for _, bot := range g.Bots {
		errs = append(errs, checkNames("trait", bot.Traits, func(s Setting) string { return s.Name }, "kind"))
	}
	if err := errors.Join(errs...); err != nil {
		return err
	}
	return g.checkState()
}

func checkNames[T any](noun string, items []T, nameOf func(T) string, taken ...string) error {
	for _, item := range items {
		name := nameOf(item)
		if !word.MatchString(strings.Replace(name, ".", "_", 1)) {
			return fmt.Errorf("the %s name %q is no lower-case word", noun, name)
		}
		if slices.Contains(taken, name) {
			return fmt.Errorf("the %s name %q is taken", noun, name)
		}
		taken = append(taken, name)
	}
	return nil
}

func (g *Game) checkState() error {
	simulation := g.New(&Setup{Game: g, Rate: 60, Arena: g.Field(), Players: []Entrant{{Name: "P1"}, {Name: "P2"}}})
	state := reflect.TypeOf(simulation.NewState())
	if state == nil || state.Kind() != reflect.Pointer || state.Elem().Kind() != reflect.Struct {
		return fmt.Errorf("NewState returns a %v; return a pointer to a struct", state)
	}
	if _, own := simulation.(Codec); own {
		return nil
	}
	return checkFields(state.Elem(), state.Elem().Name(), map[reflect.Type]bool{})
}

// Field returns the arena of a scenario without a map.
func (g *Game) Field() *Arena {
	if g.Size == (Point{}) {
		return OpenField()
	}
	return &Arena{High: g.Size}
}
