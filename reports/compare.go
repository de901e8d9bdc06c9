package reports

import (
	"context"
	"io"

	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/reports/internal/compare"
)

// Side is a scenario to play or, with no Scenario, the sweep in the folder Name.
type Side struct {
	Name     string
	Scenario *scenario.Scenario
	// Models are played if the other side has them too. Two sides of one model each may differ in it.
	Models []netcode.Model
}

// Comparison tells what changes from A to B, which are two scenarios or two sweeps.
type Comparison struct {
	A, B    Side
	Catalog scenario.Catalog
	// Matches, Seed and Jobs are as in a [Sweep], and are for scenarios.
	Matches int
	Seed    uint64
	Jobs    int
	// Limits are bounds on B less A, as in P2.damage_share>-0.02.
	Limits []string
	// JSON prints every difference as JSON in place of the summary.
	JSON bool
	// Dir, unless it is empty, is the folder for the forest plot and a table of every difference.
	Dir string
	// Progress and Warn are as in a [Sweep].
	Progress func(done, total int)
	Warn     func(message string)
	// Show names the players whom the table and the figure show singly.
	Show []string
}

// Run prints the differences to out, and returns the files that it wrote. Its error may
// wrap [ErrLimitBroken] or [ErrMatchFailed], and then the output is whole all the same.
func (c Comparison) Run(ctx context.Context, out io.Writer) (files []string, err error) {
	return compare.Config{
		A: compare.Side(c.A), B: compare.Side(c.B), Catalog: c.Catalog, Matches: c.Matches, Seed: c.Seed, Jobs: c.Jobs,
		Limits: c.Limits, JSON: c.JSON, Dir: c.Dir, Progress: c.Progress, Warn: c.Warn, Show: c.Show,
	}.Run(ctx, out)
}
