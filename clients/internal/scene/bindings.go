package scene

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/synclab-dev/synclab/game"
)

// bindings says which input presses each of a game's actions.
type bindings struct {
	// aim follows the pointer, steer goes with the left button and shoot with the right. Any may be nil, and so may stick.
	aim, steer, shoot *binding
	stick             *stick
	buttons           []binding
}

// binding is one action, or one of its choices. Its key and its pad button are empty if none was left.
type binding struct {
	game.Command
	aimed      bool
	name, help string
	key, pad   Key
}

const (
	// spareLetters are handed out in this order. R is not among them, because it restarts.
	spareLetters = "JKLUIOHYNMPBGTVFECXZQSDWA"
	noKey        = "(no key)"
)

func newBindings(g *game.Game) bindings {
	var b bindings
	for i, spec := range g.Actions {
		one := binding{Command: game.Command{Action: game.Action(i)}, aimed: spec.Aimed, name: spec.Name, help: cmp.Or(plain(spec.Help), spec.Name)}
		if !strings.Contains(one.help, one.name) {
			one.help = one.name + ": " + one.help
		}
		if spec.Key != 0 {
			one.key = Key(unicode.ToUpper(spec.Key))
		}
		switch mouse := spec.Aimed && spec.Key == 0; {
		case mouse && isAim(&spec):
			b.aim = &one
		case mouse && !spec.Attack && b.steer == nil:
			b.steer = &one
		case mouse && spec.Attack && b.shoot == nil:
			b.shoot = &one
		case len(spec.Choices) == 0:
			b.buttons = append(b.buttons, one)
		default:
			b.bindChoices(one, spec.Choices)
		}
	}
	b.shareKeys()
	return b
}

func (b *bindings) bindChoices(action binding, choices []string) {
	isStick := false
	if b.stick == nil {
		b.stick = newStick(action, choices)
		isStick = b.stick != nil
	}
	for i, choice := range choices {
		if _, points := directions[choice]; isStick && (points || i == 0) {
			continue
		}
		one := action
		one.Choice, one.name = i, action.name+" "+plain(choice)
		one.help = one.name
		b.buttons = append(b.buttons, one)
	}
}

// shareKeys grants the letters that actions ask for, where they are free, and then gives out the rest.
func (b *bindings) shareKeys() {
	var free []Key
	for _, letter := range spareLetters {
		if key := Key(letter); !slices.ContainsFunc(b.stick.ways(), func(w way) bool { return w.letter == key }) {
			free = append(free, key)
		}
	}
	for i := range b.buttons {
		if at := slices.Index(free, b.buttons[i].key); at >= 0 {
			free = slices.Delete(free, at, at+1)
		} else {
			b.buttons[i].key = ""
		}
	}
	pads := []Key{PadA, PadB, PadX, PadY, PadLB, PadRB}
	for i := range b.buttons {
		button := &b.buttons[i]
		if button.key == "" && len(free) > 0 {
			button.key, free = free[0], free[1:]
		}
		// A pad has no pointer, so it is of no use in a game that needs the mouse.
		if len(pads) > 0 && !button.aimed && b.aim == nil && b.steer == nil && b.shoot == nil {
			button.pad, pads = pads[0], pads[1:]
		}
	}
}

// repeats reports whether the attack is made again while its button is held.
func (b *bindings) repeats() bool { return b.aim != nil && b.shoot != nil && b.steer == nil }

func (b *binding) among(keys []Key) bool {
	return slices.Contains(keys, b.key) || slices.Contains(keys, b.pad)
}

// help lists the controls. In brief it has the actions' names, and leaves out the pad.
func (b *bindings) help(brief bool) (lines []keyHelp) {
	add := func(of *binding, keys, pad, more string) {
		switch {
		case brief:
			lines = append(lines, keyHelp{keys, of.name})
		case pad != "":
			lines = append(lines, keyHelp{keys + ", " + pad, of.help + more})
		default:
			lines = append(lines, keyHelp{keys, of.help + more})
		}
	}
	if b.stick != nil {
		var arrows, letters []string
		for _, w := range b.stick.ways() {
			arrows, letters = append(arrows, w.sign), append(letters, string(w.letter))
		}
		add(&b.stick.binding, strings.Join(arrows, " ")+", "+strings.Join(letters, " "), "d-pad, left stick", "")
	}
	if b.aim != nil {
		add(b.aim, "Pointer", "", "")
	}
	switch {
	case b.steer != nil:
		if add(b.steer, "Left click", "", "; hold to steer"); b.shoot != nil {
			add(b.shoot, "Right click, Space", "", "")
		}
	case b.repeats():
		add(b.shoot, "Click, Space", "", "; hold to repeat")
	case b.shoot != nil:
		add(b.shoot, "Click, Space", "", "")
	}
	for i := range b.buttons {
		button, more := &b.buttons[i], ""
		if button.aimed {
			more = ", at the pointer"
		}
		add(button, cmp.Or(string(button.key), noKey), string(button.pad), more)
	}
	return lines
}
