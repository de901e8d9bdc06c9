package scene

import (
	"image"
	"math"
	"slices"

	"github.com/synclab-dev/synclab/game"
)

// directions are the choices that make an action the stick.
var directions = map[string]image.Point{
	"left": {-1, 0}, "right": {1, 0}, "up": {0, -1}, "down": {0, 1},
	"up-left": {-1, -1}, "up-right": {1, -1}, "down-left": {-1, 1}, "down-right": {1, 1},
}

// way is one of the four directions, and all that pushes the stick there.
type way struct {
	step               image.Point
	sign               string
	arrow, letter, pad Key
}

var fourWays = []way{
	{directions["up"], "↑", KeyArrowUp, "W", PadUp}, {directions["left"], "←", KeyArrowLeft, "A", PadLeft},
	{directions["down"], "↓", KeyArrowDown, "S", PadDown}, {directions["right"], "→", KeyArrowRight, "D", PadRight},
}

// Tilt returns the d-pad's buttons that a pad's analogue stick stands for. Its axes run
// from -1 to 1, with Y downwards, and each of eight directions gets an equal sector.
func Tilt(axes vec) (keys []Key) {
	const deadZone = 0.4
	for _, w := range fourWays {
		if push := axes.Dot(xy(float64(w.step.X), float64(w.step.Y))); axes.Length() > deadZone && push > axes.Length()*math.Sin(math.Pi/8) {
			keys = append(keys, w.pad)
		}
	}
	return keys
}

// stick is the action that is held, and travels as a command only when it changes.
type stick struct {
	binding
	choices map[image.Point]int
	// sent is the choice that the game has, unless that is in doubt.
	sent    int
	inDoubt bool
	lost    game.Seq
}

// newStick returns nil if no choice is a direction.
func newStick(action binding, choices []string) *stick {
	s := &stick{binding: action, choices: map[image.Point]int{}}
	for i, choice := range choices {
		if direction, points := directions[choice]; points {
			s.choices[direction] = i
		}
	}
	if len(s.choices) == 0 {
		return nil
	}
	// A stick whose first choice is a direction has no rest, and stays where it was put.
	if _, points := directions[choices[0]]; !points {
		s.choices[image.Point{}] = 0
	}
	return s
}

// ways returns those that the game has a use for.
func (s *stick) ways() (ways []way) {
	if s == nil {
		return nil
	}
	for _, w := range fourWays {
		for direction := range s.choices {
			if direction.X*w.step.X+direction.Y*w.step.Y > 0 {
				ways = append(ways, w)
				break
			}
		}
	}
	return ways
}

// choice returns what the keys that are down ask for. Where a game lacks their diagonal, left and right win.
func (s *stick) choice(down []Key, buttons []binding) int {
	for _, button := range buttons {
		if button.Action == s.Action && button.among(down) {
			return button.Choice
		}
	}
	var sum image.Point
	for _, w := range fourWays {
		if slices.ContainsFunc(down, func(key Key) bool { return key == w.arrow || key == w.letter || key == w.pad }) {
			sum = sum.Add(w.step)
		}
	}
	tries := []image.Point{sum, {X: sum.X}, {Y: sum.Y}, {}}
	if sum.X == 0 {
		tries = tries[2:]
	}
	for _, direction := range tries {
		if choice, has := s.choices[direction]; has {
			return choice
		}
	}
	return s.sent
}

// move returns the command that brings the game's stick to a choice, if one is needed.
func (s *stick) move(choice int, own *game.View, seat game.Seat) (command game.Command, needed bool) {
	// Commands are dropped while the player is out of the game, which may also forget the stick.
	if !own.Ready || !own.Bodies[seat].Present {
		s.inDoubt = s.inDoubt || s.sent != 0
		return command, false
	}
	needed = choice != s.sent || s.inDoubt || own.Lost > s.lost
	s.sent, s.inDoubt, s.lost = choice, false, own.Lost
	return game.Command{Action: s.Action, Choice: choice}, needed
}
