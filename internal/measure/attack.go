package measure

import (
	"time"

	"github.com/synclab-dev/synclab/game"
)

// Attack follows one attack from the press to the verdict. Times are true time.
type Attack struct {
	game.AttackID
	Action  game.Action
	Pressed time.Duration
	// Answer is the confirmed game.Acted or game.Refused event. Its Tick is 0 if the
	// command never acted.
	Answer ConfirmedEvent
	// Hit is the confirmed game.Hit event. Its Tick is 0 if there was none.
	Hit ConfirmedEvent
	// Note is the game's word for what else became of it, such as "blocked".
	Note string
	// Finished is false if the match ended with the command on its way, or the attack under way.
	Finished bool
	// Screens says what each player saw, by seat.
	Screens []Sighting
	// Denied, Surprise and Cover say which of those metrics the attack counts in.
	Denied, Surprise, Cover bool
	// Vetoed is set if the hub found a hit on Disputant, whose own screen then ruled it out.
	Vetoed    bool
	Disputant game.Seat
}

// ConfirmedEvent is a confirmed event and the true time of its confirmation.
type ConfirmedEvent struct {
	game.Event
	At time.Duration
}

// Sighting is what one screen showed of an attack.
type Sighting struct {
	Seen bool
	// TouchedMe is set if it came within the tolerance of the screen's own player, or for
	// an attack that is no projectile, if the screen showed it before it landed.
	TouchedMe bool
	// At is the first frame that drew it.
	At time.Duration
	// Struck is whom the screen showed it strike, at StruckAt, or game.Nobody. For the victim
	// of a surprise, StruckAt is when its health fell.
	Struck   game.Seat
	StruckAt time.Duration
}
