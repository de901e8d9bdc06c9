// Package recording keeps what a match showed.
//
// A [Recording] holds only what its diagrams need. A [Tape] holds every frame
// packed small, with the marks that a window draws, and can be saved to a file.
// A [Feed] is the tape of a match that is still being played.
package recording

import (
	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netcode"
)

// Recording is one match under one model. Only its Result grows with the match.
type Recording struct {
	Scenario *scenario.Scenario
	// Settings are those that the model reads from the scenario.
	Settings []game.Setting
	Result   measure.Result
	Opening
	// Timelines is indexed by seat.
	Timelines []Timeline
}

// Record plays a match.
func Record(s *scenario.Scenario, model netcode.Model, seed uint64) *Recording {
	opening, timelines := newOpeningObserver(s), newTimelineObserver(s)
	result := measure.RunDetailed(s, model, seed, opening, timelines)
	return &Recording{Scenario: s, Settings: model.Settings, Result: result, Opening: opening.Opening, Timelines: timelines.finish()}
}
