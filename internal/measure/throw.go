package measure

import (
	"time"

	"github.com/synclab-dev/synclab/internal/sim"
)

// Throw follows one spear from the press to the verdict. Times are true time.
type Throw struct {
	sim.SpearID
	Pressed time.Duration
	// Answer is the confirmed sim.Threw or sim.Refused event. Its Tick is 0 if the
	// command never acted.
	Answer ConfirmedEvent
	// Hit is the confirmed sim.Hit event. Its Tick is 0 if there was none.
	Hit ConfirmedEvent
	// Finished is false if the match ended with the command on its way, or the spear in the air.
	Finished bool
	// Screens says what each player saw, by seat.
	Screens []Sighting
	// Denied, Surprise and Cover say which of those metrics the throw counts in.
	Denied, Surprise, Cover bool
}

// ConfirmedEvent is a confirmed event and the true time of its confirmation.
type ConfirmedEvent struct {
	sim.Event
	At time.Duration
}

// Sighting is what one screen showed of a throw.
type Sighting struct {
	Seen bool
	// At is the first frame that drew the spear.
	At time.Duration
	// Struck is whom the screen showed it strike, at StruckAt, or sim.Nobody.
	Struck   sim.Seat
	StruckAt time.Duration
	// TouchedMe is set if it came within the tolerance of the screen's own player.
	TouchedMe bool
}
