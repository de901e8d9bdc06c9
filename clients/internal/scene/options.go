package scene

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"slices"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/recording"
	"github.com/synclab-dev/synclab/internal/scenario"
)

// shortMatch is the length under which a match is one incident, and loops in slow motion.
const shortMatch = 5 * time.Second

const noChart = "none"

// WatchOptions says how tapes are played. The zero value plays them from the start.
type WatchOptions struct {
	// At is the true time at which a window opens paused, that a PNG shows, or at
	// which a GIF starts. Without it a PNG has the moment with most to see.
	At *time.Duration
	// Until is where a GIF ends, and where a window loops back to At.
	Until time.Duration
	// Speed is a multiple of real time. Without it a short match loops in slow motion.
	Speed float64
	// Size is that of the window or the export.
	Size image.Point
	// Grid opens a window on every model and slider, as an export has them. Without it, it opens on two screens of the first model.
	Grid bool
	// Presenter has large type, hides each verdict until it happens, and starts paused.
	Presenter bool
	// Chart is ticks, timers, clock, distance or none. Without it the scenario chooses.
	Chart string

	// Screens are the players to show: the one on the right, or the left and the right. Without them a crowd has its lowest and highest ping.
	Screens []game.Seat
	// Rerun plays the scenario again with the Sliders' values, on a goroutine of its own.
	Sliders []Slider
	Rerun   func([]Slider) ([]*recording.Tape, error)
	// Record takes the place of Rerun for a large match, which is played again for another screen too, and a part at a time.
	Record func([]Slider, recording.Excerpt) ([]*recording.Tape, error)
	// Terminal takes the command line when the user asks for it. It is needed with Sliders.
	Terminal io.Writer
}

// NewReplay returns tapes of one scenario as the options say that they start.
func NewReplay(tapes []*recording.Tape, o WatchOptions) (*Replay, error) {
	if len(tapes) == 0 {
		return nil, errors.New("nothing to watch: choose at least one model")
	}
	s := newReplay(tapes)
	if err := s.showScreens(o.Screens); err != nil {
		return nil, err
	}
	s.presenting, s.paused = o.Presenter, o.Presenter
	switch charts := scenario.Charts(); {
	case slices.Contains(charts, cmp.Or(o.Chart, tapes[0].Chart)):
		s.chart = cmp.Or(o.Chart, tapes[0].Chart)
	case o.Chart != "" && o.Chart != noChart:
		return nil, scenario.Unknown("chart", o.Chart, append(charts, noChart))
	}
	// The clock rounds the length, and what it says must be allowed.
	end := max(s.length, s.length.Round(time.Millisecond))
	if o.At != nil {
		if *o.At < 0 || *o.At > end {
			return nil, fmt.Errorf("cannot start at %s: choose a time from 0 to %s, when the match ends", milliseconds(*o.At), milliseconds(s.length))
		}
		s.seek(*o.At)
		s.paused = true
	}
	if o.Until != 0 {
		if o.Until <= s.at || o.Until > end {
			return nil, fmt.Errorf("cannot end at %s: choose a time after %s and up to %s, when the match ends", milliseconds(o.Until), milliseconds(s.at), milliseconds(s.length))
		}
		s.looping, s.loopFrom, s.loopTo = true, s.at, o.Until
	}
	const slowMotion = realTime / 4
	switch percent := o.Speed * float64(realTime); {
	case o.Speed == 0 && s.length < shortMatch:
		s.speed, s.looping = slowMotion, true
	case o.Speed == 0:
	case percent >= float64(speeds[0]) && percent <= float64(speeds[len(speeds)-1]):
		s.speed = speed(math.Round(percent))
	default:
		return nil, fmt.Errorf("cannot play at speed %g: choose from 0.02 to 8", o.Speed)
	}
	return s, nil
}
