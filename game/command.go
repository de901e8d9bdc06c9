package game

import (
	"cmp"
	"time"
)

// Action is what a command asks for: an index into [Game.Actions], or one of the hub's.
type Action uint8

// Only the hub issues these.
const (
	Join Action = 126 + iota
	Leave
	// Strike becomes one of [Step.Strikes]. Its Choice is the victim, and its Target the place.
	Strike
)

// ActionSpec describes an action. A script writes it as `NAME: true`, or with its argument.
type ActionSpec struct {
	Name string
	Help string
	// Aimed actions have a [Command.Target]: a point, or where the screen shows a body.
	Aimed bool
	// Choices, if there are any, are the words for a [Command.Choice].
	Choices []string
	// Attack is set if it can hurt. Attacks count in throws and hit_rate, and get lag compensation.
	Attack bool
	// Key is the letter that presses it in a window, if the usual one won't do. An action
	// with choices such as left, right, up, down and up-left is the stick, whose first
	// choice is its rest. Aimed actions go with the mouse.
	Key   rune
	Words Words
}

// Words are how stories of a match speak of an action. Any may be empty.
type Words struct {
	// Does and Did follow a player's name, as "throws at" and "threw" do.
	Does, Did string
	// Object is what an attack sends out, such as "spear".
	Object string
}

// Words returns an action's words, with its name in those that it lacks.
func (g *Game) Words(action Action) Words {
	name, own := g.ActionName(action), Words{}
	if int(action) < len(g.Actions) {
		own = g.Actions[action].Words
	}
	return Words{cmp.Or(own.Does, "presses "+name), cmp.Or(own.Did, "pressed "+name), cmp.Or(own.Object, name)}
}

// ActionName returns what an action is called.
func (g *Game) ActionName(action Action) string {
	switch action {
	case Join:
		return "join"
	case Leave:
		return "leave"
	}
	return g.Actions[action].Name
}

// IsAttack reports whether an action is an attack.
func (g *Game) IsAttack(action Action) bool {
	return int(action) < len(g.Actions) && g.Actions[action].Attack
}

// Seq numbers one player's commands from 1, in the order pressed.
type Seq int64

// Command is one press.
type Command struct {
	Seq    Seq
	Action Action
	// Choice indexes the action's choices, and Target is where it is aimed.
	Choice int
	Target Point
}

// Input is a command as a tick runs it.
type Input struct {
	Seat Seat
	Command
	Grant
}

// Grant is what a server decided about a command. The zero value runs it plainly,
// at the start of the tick. Inputs with their grants replay a match exactly. Only a
// [Rewinder] is granted times.
type Grant struct {
	// Backdate is how long before the tick's start the command counts from. A negative
	// one falls inside the tick.
	Backdate time.Duration
	// HeadStart is how long a projectile has flown by the start of the tick.
	HeadStart time.Duration
	// Rewound tests the head start against where targets were then, not where they are.
	Rewound bool
	// Lag keeps targets this far in the past for the whole flight.
	Lag time.Duration
	// Grace lets an attack go this long before its cooldown ends. The next cooldown
	// still starts from the end of this one, so nothing is gained over time.
	Grace time.Duration
	// Capped is set if the attack was given less of the past than its player had seen.
	Capped bool
	// Attack is that of a [Strike].
	Attack Seq
	// Refusal turns the command down.
	Refusal Reason
}

// CooldownSlack allows for a client's steered clock when presses are compared with a cooldown.
const CooldownSlack = 5 * time.Millisecond

// Reason says why a command was refused.
type Reason uint8

// The reasons for a refusal.
const (
	Accepted Reason = iota
	Cooldown
	Dead
	Flooding
	Absent
	// Busy is for a player in the middle of something else.
	Busy
)

func (r Reason) String() string {
	return [...]string{"", "cooldown", "dead", "flooding", "absent", "busy"}[r]
}
