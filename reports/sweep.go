package reports

import (
	"context"
	"io"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/game/spear"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/reports/internal/limit"
	"github.com/synclab-dev/synclab/reports/internal/runner"
	"github.com/synclab-dev/synclab/reports/internal/sweep"
)

// ErrMatchFailed is wrapped by the error of a sweep in which a match failed or
// desynced. The sweep's files are written all the same.
var ErrMatchFailed = sweep.ErrMatchFailed

// ErrLimitBroken is wrapped by the error of a sweep, a report or a comparison that broke one of its limits.
var ErrLimitBroken = limit.ErrBroken

// Sweep runs a scenario many times, under each model, at each point of its axes.
type Sweep struct {
	Scenario *scenario.Scenario
	// Catalog checks the axes' values.
	Catalog scenario.Catalog
	Models  []netcode.Model
	// Axes holds up to four.
	Axes []scenario.Axis
	// Matches is the number at each point, under each model. Their seeds count up from Seed.
	Matches int
	Seed    uint64
	// Shard is the part to play, as in 2/8 or auto. Empty means all of it.
	Shard string
	// Jobs is how many matches run at once, and 0 is one for each core. It changes no result.
	Jobs int
	// Version is the program's, for sweep.json.
	Version string
	// Dir is the folder for the files.
	Dir string
	// Progress, unless it is nil, is called with the matches that Dir held already, and after each further one.
	Progress func(done, total int)

	// Precision holds widths for the intervals, as in 1% or response_ms.mean=2ms. With any, Matches is the most to play.
	Precision []string
	// Events adds events.csv.
	Events bool
	// MixVersions goes on with a sweep that another Version began.
	MixVersions bool
	// Limits are bounds on the means, as in P2.stall_ms<100.
	Limits []string
	// JSON prints the results as JSON in place of the summary.
	JSON bool
	// Warn, unless it is nil, is called with the matches' warnings once they are played.
	Warn func(message string)
	// Show names players whom the report shows singly.
	Show []string
}

// Run plays the matches that the folder lacks, writes the files and prints a summary
// to out. If ctx ends first, what was played is kept and the error wraps workers.ErrStopped.
func (s Sweep) Run(ctx context.Context, out io.Writer) error {
	return runner.Play(ctx, sweep.Config(s), out)
}

// Report draws a finished sweep again, or merges its shards, and plays no match.
type Report struct {
	// Sources are the folders: one whole sweep, or each of its shards once.
	Sources []string
	// Dir is the folder for the files. Empty means the one source.
	Dir string
	// Catalog is for reading the sweep's scenario. With no games, it has the spear game.
	Catalog scenario.Catalog
	// Limits, JSON and Show are as in a [Sweep].
	Limits []string
	JSON   bool
	Show   []string
}

// Run writes the files of a whole sweep and prints a summary to out.
func (r Report) Run(out io.Writer) error {
	if len(r.Catalog.Games) == 0 {
		r.Catalog.Games = []*game.Game{spear.Game()}
	}
	return runner.Report(r).Run(out)
}
