package reports

import (
	"context"
	"io"

	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/internal/trace"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/reports/internal/assess"
	"github.com/synclab-dev/synclab/reports/internal/runner"
)

// Assess plays pairings from a population, and says what each model and each rule of a matchmaker would give it.
// The fields that [Sweep] has too mean the same.
type Assess struct {
	Scenario   *scenario.Scenario
	Catalog    scenario.Catalog
	Models     []netcode.Model
	Population *trace.Population
	// These are as the flags of the same names take them. Empty means the default.
	MaxPing, MaxGap, DelayToGap string
	Fair, MaxUnfair             string
	// Matches is the number under each model.
	Matches      int
	Seed         uint64
	Shard        string
	Jobs         int
	Version, Dir string
	// JSON prints results.json in place of the summary.
	JSON     bool
	Progress func(done, total int)
}

// Run plays the matches that the folder lacks, writes the files and prints the answer
// to out. If ctx ends first, what was played is kept and the error wraps workers.ErrStopped.
func (a Assess) Run(ctx context.Context, out io.Writer) error {
	return runner.Assess(ctx, assess.Config(a), out)
}
