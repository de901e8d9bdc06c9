package sim

import "time"

// Action is what a command asks for.
type Action uint8

// Players press the first three. Only the hub issues Join and Leave.
const (
	Move Action = iota
	Stop
	Throw
	Join
	Leave
)

func (a Action) String() string { return [...]string{"move", "stop", "throw", "join", "leave"}[a] }

// Seq numbers one player's commands from 1, in the order pressed.
type Seq int64

// Command is one press.
type Command struct {
	Seq    Seq
	Action Action
	// Target is the goal of a move or the aim of a throw.
	Target Point
}

// Input is a command as a tick runs it.
type Input struct {
	Seat Seat
	Command
	Grant
}

// Grant is what a server decided about a command. The zero value runs it plainly,
// at the start of the tick. Inputs with their grants replay a match exactly.
type Grant struct {
	// Backdate is how long before the tick's start a move or stop counts from,
	// and the moment at which a thrower's position is taken. A negative one falls
	// inside the tick.
	Backdate time.Duration
	// HeadStart is how long a spear has flown by the start of the tick.
	HeadStart time.Duration
	// Rewound tests the head start against where targets were then, not where they are.
	Rewound bool
	// Lag keeps targets this far in the past for the whole flight.
	Lag time.Duration
	// Grace lets a throw go this long before its cooldown ends. The next cooldown
	// still starts from the end of this one, so nothing is gained over time.
	Grace time.Duration
	// Refusal turns the command down.
	Refusal Reason
}

// Reason says why a command was refused.
type Reason uint8

// The reasons for a refusal.
const (
	Accepted Reason = iota
	Cooldown
	Dead
	Flooding
	Absent
)

func (r Reason) String() string { return [...]string{"", "cooldown", "dead", "flooding", "absent"}[r] }
