package scene

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/synclab-dev/synclab/clients/internal/display"
	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/recording"
)

type actions = []game.ActionSpec

func choices(name, words string) game.ActionSpec {
	return game.ActionSpec{Name: name, Choices: strings.Fields(words)}
}

func TestControlsComeFromTheActions(t *testing.T) {
	for want, specs := range map[string]actions{
		"← →, A D, d-pad, left stick: walk | J, pad A: jab | K, pad B: heavy: a slow blow": {
			choices("walk", "neutral left right"), {Name: "jab", Attack: true}, {Name: "heavy", Help: "a slow\nblow", Attack: true},
		},
		"Left click: move; hold to steer | Right click, Space: shoot | S: stop | J: lob, at the pointer | G: mine, at the pointer": {
			{Name: "move", Aimed: true}, {Name: "stop", Key: 's'}, {Name: "shoot", Aimed: true, Attack: true},
			{Name: "lob", Aimed: true, Attack: true}, {Name: "mine", Aimed: true, Key: 'G'},
		},
		"↑ ← ↓ →, W A S D, d-pad, left stick: run | Click, Space: shoot": {
			{Name: "shoot", Aimed: true, Attack: true}, choices("run", "still up-left down-right"),
		},
		"Pointer: aim | Click, Space: fire; hold to repeat": {{Name: "aim", Aimed: true}, {Name: "fire", Aimed: true, Attack: true}},
		// The window has R and the digits, the stick has W, and J goes to the first that asks.
		"↑, W, d-pad, left stick: fly | K, pad A: a | L, pad B: b | U, pad X: c | J, pad Y: d | I, pad LB: e | O, pad RB: fly hover | H: gun red | Y: gun blue": {
			{Name: "a", Key: 'R'}, {Name: "b", Key: '1'}, {Name: "c", Key: 'W'}, {Name: "d", Key: 'J'}, {Name: "e", Key: 'J'},
			choices("fly", "fall up hover"), choices("gun", "red blue"),
		},
	} {
		var lines []string
		b := newBindings(&game.Game{Actions: specs})
		for _, line := range b.help(false) {
			lines = append(lines, line.key+": "+line.does)
		}
		if got := strings.Join(lines, " | "); got != want {
			t.Errorf("the help is\n%s\nwant\n%s", got, want)
		}
	}
}

func TestMoreActionsThanLettersShareNone(t *testing.T) {
	taken := map[Key]bool{KeyR: true, "A": true, "D": true}
	for _, button := range newBindings(&game.Game{Actions: append(make(actions, 40), choices("walk", "neutral left right"))}).buttons {
		if button.key != "" && taken[button.key] {
			t.Errorf("%s is used twice", button.key)
		}
		taken[button.key] = true
	}
	if len(taken) != 26+1 {
		t.Errorf("the keys are %v", taken)
	}
}

// controlled is a player at a game with those actions, whose screen the test draws.
type controlled struct {
	*Player
	played *pausedGame
	specs  actions
	at     time.Duration
}

func newControlled(specs ...game.ActionSpec) *controlled {
	c := &controlled{specs: specs}
	c.Player, c.played = seatedPlayer(c.newFeed(), PlayOptions{}, small)
	c.show(true, 0)
	return c
}

func (c *controlled) newFeed() *recording.Feed {
	s := field(game.At(0, 0), game.At(0, 140))
	s.Game.Actions = c.specs
	return recording.NewFeed(s, "any", 0)
}

func (c *controlled) show(present bool, lost game.Seq) {
	c.at += 20 * ms
	c.played.feed.Drew(c.at, 0, &game.View{Ready: true, Lost: lost, Bodies: []game.DrawnBody{{Present: present, HP: 1}, {}}})
	c.refresh()
}

// check gives each input in turn, and compares what they pressed.
func (c *controlled) check(t *testing.T, want string, inputs ...Input) {
	t.Helper()
	var got []string
	for _, in := range inputs {
		c.Update(time.Now(), in)
	}
	for _, press := range c.played.presses {
		if spec := c.specs[press.Action]; spec.Choices != nil {
			got = append(got, spec.Choices[press.Choice])
		} else {
			got = append(got, spec.Name)
		}
	}
	if c.played.presses = nil; strings.Join(got, " ") != want {
		t.Errorf("the presses are %q, want %q", got, want)
	}
}

func held(keys ...Key) Input { return Input{Held: keys} }

func TestTheStickIsSentWhenItChanges(t *testing.T) {
	c := newControlled(game.ActionSpec{Name: "jab"}, choices("walk", "neutral left right crouch"))
	c.check(t, "left", held(), held("A"), held("A"), held("A", KeyArrowLeft), held(PadLeft, KeyArrowUp))
	c.check(t, "neutral right neutral", held("A", "D", PadLeft), held("D"), held())
	c.check(t, "right jab neutral jab", Input{Keys: []Key{"J", "D"}}, held("J"), key(PadA))
	c.check(t, "crouch left", Input{Keys: []Key{"K"}, Held: []Key{"K"}}, held("K", "A"), held("A"))

	c = newControlled(choices("run", "still up down left right up-left"))
	c.check(t, "up-left right up still", held("W", "A"), held("W", "D"), held("W", "A", "D"), held("W", "S"))
	c = newControlled(choices("turn", "up down left right"))
	c.check(t, "left up", held("A"), held(), held("A", "D"), held("W"))
}

func TestTheStickIsSentAgainWhenTheGameMayLackIt(t *testing.T) {
	c := newControlled(choices("walk", "neutral left right"))
	c.check(t, "left", held("A"))

	c.played.feed = c.newFeed()
	c.check(t, "", held("A"))
	c.show(true, 0)
	c.check(t, "left", held("A"), held("A"))

	c.show(false, 0)
	c.check(t, "", held("A"), held())
	c.show(true, 0)
	c.check(t, "neutral", held(), held())

	c.show(true, 3)
	c.check(t, "neutral", held(), held())
}

func TestALoneAimedAttackTakesBothButtons(t *testing.T) {
	c := newControlled(game.ActionSpec{Name: "shoot", Aimed: true, Attack: true}, game.ActionSpec{Name: "mine", Aimed: true, Key: 'G'})
	at := c.PixelOf(game.At(500, 500))
	c.check(t, "shoot shoot mine", drag(at), Input{Cursor: at, Holding: true}, Input{Cursor: at, RightClicked: true}, Input{Cursor: at, Keys: []Key{"G"}}, key("G"))
}

func TestAnAnalogueStickHasEightSectorsAndADeadZone(t *testing.T) {
	for degrees, want := range map[float64]string{
		0: "[pad right]", 20: "[pad right]", 25: "[pad down pad right]", 70: "[pad down]", 180: "[pad left]", 225: "[pad up pad left]", 270: "[pad up]",
	} {
		angle := degrees / 57.2958
		if got := fmt.Sprint(Tilt(display.Polar(angle, 0.6))); got != want || Tilt(display.Polar(angle, 0.3)) != nil {
			t.Errorf("at %v° it is %s, want %s and nothing near the centre", degrees, got, want)
		}
	}
}
