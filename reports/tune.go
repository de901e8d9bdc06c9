package reports

import (
	"context"
	"io"

	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/reports/internal/tune"
)

// ErrNothingFits is wrapped by the error of a search in which nothing met the limits.
var ErrNothingFits = tune.ErrNothingFits

// Tune searches the models and their settings for the best on a scenario's links.
type Tune struct {
	Scenario *scenario.Scenario
	Catalog  scenario.Catalog
	Models   []netcode.Model
	// Limits are written as in response_ms.p99<120 or P2.damage_share>=45%.
	Limits []string
	// One of Minimize and Maximize names the figure to improve.
	Minimize, Maximize string
	// Held names the settings that keep the scenario's value.
	Held []string
	// Matches is the number that each candidate plays. Their seeds count up from Seed.
	Matches int
	Seed    uint64
	// Jobs is how many matches run at once, and 0 is one for each core. It changes no result.
	Jobs int
	// PlotDir is the folder for the figure. Empty means that there is none.
	PlotDir string
	// JSON prints JSON in place of YAML.
	JSON bool
	// Progress, unless it is nil, is called at the start and after each match. The total is an estimate.
	Progress func(done, total int)
}

// Run searches, prints the pick to out, and returns the paths of the figure's files.
func (t Tune) Run(ctx context.Context, out io.Writer) (files []string, err error) {
	return tune.Config(t).Run(ctx, out)
}
