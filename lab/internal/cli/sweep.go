package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/internal/workers"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/reports"
)

func sweepCommands() []*cobra.Command {
	return []*cobra.Command{sweepCommand(), reportCommand(), compareCommand(), tuneCommand(), soakCommand()}
}

const (
	mostForPrecision = 10_000
	limitHelp        = "exit 1 unless every mean keeps this `LIMIT`, in quotes, as in 'P2.stall_ms<100' or 'damage_share>=45%'"
	shardHelp        = "play only part `I/N` of the matches, as in 2/8; auto takes it from a Slurm array, auto/N from a Kubernetes indexed job of N completions, and auto/FIRST-LAST[:STEP] from any task of that range"
	sweepJSONHelp    = "print every mean, finding and limit as JSON"
)

func addShowFlag(cmd *cobra.Command, names *[]string) {
	cmd.Flags().StringSliceVar(names, "show", nil, "also show up to four `PLAYERS` singly, as in P1,P50; over 16 players are otherwise shown as bands of ping and distributions")
}

func noteIgnoredExpect(cmd *cobra.Command, s *scenario.Scenario) {
	if len(s.Expect) > 0 {
		say(cmd.ErrOrStderr(), "note: ", fmt.Sprintf("%s ignores the expect of %s, which is for one match; use --limit", cmd.Name(), s.Name))
	}
}

func sweepCommand() *cobra.Command {
	var (
		flags matchFlags
		vary  []string
	)
	sweep := reports.Sweep{Catalog: catalog().ReadingOnce()}
	cmd := &cobra.Command{
		Use:   "sweep SCENARIO --vary PATH=VALUES --out DIR",
		Short: "Play many matches over a range of values, and plot fairness",
		Long: `Play many matches under each model at each value of up to four axes, and write
CSV files, figures and index.html. Seeds count up from --seed, and the same ones
serve every model and value. A sweep that was stopped goes on when it is run again.
SCENARIO is a file, or a name that "synclab scenarios" lists.

It exits 1 if a match fails or a mean breaks a --limit.`,
		Example: `  synclab sweep duel --vary P2.ping=20:300:40 --matches 100 --out out
  synclab sweep duel --model rollback --vary netcode.max_rewind=0,100,250 --vary all.loss=0,5 --out caps
  synclab sweep duel --precision 2% --limit 'P2.stall_ms<100' --json --out check`,
		RunE: func(cmd *cobra.Command, args []string) error {
			p, err := flags.plan(cmd, args[0])
			if err != nil {
				return err
			}
			sweep.Scenario, sweep.Models, sweep.Seed, sweep.Jobs = p.scenario, p.models, p.seed, p.jobs
			sweep.Version = version()
			for _, spec := range vary {
				axis, err := scenario.ParseAxis(p.scenario, sweep.Catalog, spec)
				if err != nil {
					return err
				}
				sweep.Axes = append(sweep.Axes, axis)
				warnOfAxis(cmd, p, sweep.Catalog, axis)
			}
			if len(sweep.Precision) > 0 && !cmd.Flags().Changed("matches") {
				sweep.Matches = mostForPrecision
			}
			noteIgnoredExpect(cmd, p.scenario)
			meter := newMeter(cmd)
			defer meter.clear()
			sweep.Progress, sweep.Warn = meter.show, meter.warn
			ctx, stop := interruptible(cmd)
			defer stop()
			return labError(sweep.Run(ctx, cmd.OutOrStdout()))
		},
	}
	flags.addTo(cmd)
	cmd.Flags().StringArrayVar(&vary, "vary", nil, "an axis, as `PATH=VALUES`: P2.ping=20:300:40 (from:to:step) or tick_rate=20,60,128; players=4,16,64 or monsters=10,1000 sets a count")
	cmd.Flags().IntVar(&sweep.Matches, "matches", 20, "play `N` matches for each model and value; with --precision, at most N (then 10000 by default)")
	cmd.Flags().StringArrayVar(&sweep.Precision, "precision", nil, "play until each damage share is known to within this `MARGIN`, as in 1%, or another metric, as in response_ms.mean=2ms")
	cmd.Flags().StringArrayVar(&sweep.Limits, "limit", nil, limitHelp)
	cmd.Flags().BoolVar(&sweep.JSON, "json", false, sweepJSONHelp)
	addShowFlag(cmd, &sweep.Show)
	cmd.Flags().BoolVar(&sweep.Events, "events", false, "also write events.csv, with a row for each press and hit")
	cmd.Flags().BoolVar(&sweep.MixVersions, "mix-versions", false, "go on with a sweep that another version of synclab began")
	cmd.Flags().StringVar(&sweep.Dir, "out", "", "write the files to `DIR` (required)")
	cmd.Flags().StringVar(&sweep.Shard, "shard", "", shardHelp+"; report merges the parts")
	return cmd
}

// warnOfAxis tells of a setting that no model will read, and what run would of the axis's values.
func warnOfAxis(cmd *cobra.Command, p *plan, c scenario.Catalog, axis scenario.Axis) {
	name, isSetting := strings.CutPrefix(axis.Path, "netcode.")
	reads := func(m netcode.Model) bool {
		return slices.ContainsFunc(m.Settings, func(s game.Setting) bool { return s.Name == name })
	}
	if isSetting && !slices.ContainsFunc(p.models, reads) {
		warn(cmd, "none of these models reads "+axis.Path+"; `synclab models` lists their settings")
	}
	var links []scenario.Link
	said := p.scenario.Unreached()
	for i, value := range axis.Values {
		if value.Numeric && i > 0 && i < len(axis.Values)-1 {
			continue
		}
		// ParseAxis has tried every value.
		changed, _ := p.scenario.With(c, scenario.Override{Path: axis.Path, Value: value.Text})
		warnings := changed.Unreached()
		if !slices.Equal(changed.Models, p.scenario.Models) {
			warnings = append(warnings, misfits(changed, p.models)...)
		}
		for _, warning := range warnings {
			if !slices.Contains(said, warning) {
				said = append(said, warning)
				warn(cmd, fmt.Sprintf("at %s=%s, %s", axis.Path, value.Text, warning))
			}
		}
		for i, link := range changed.Links() {
			if before := p.scenario.Links(); i >= len(before) || len(before[i].Recordings()) == 0 {
				links = append(links, link)
			}
		}
	}
	warnOfDoubts(cmd, links)
}

func reportCommand() *cobra.Command {
	report := reports.Report{Catalog: catalog()}
	cmd := &cobra.Command{
		Use:   "report DIR...",
		Short: "Draw a sweep's report again, or merge its shards",
		Long: `Write a sweep's summary, figures and index.html from the matches in its folder,
or in the folders of all its shards. It plays no match. It does the same for the
folders of assess.`,
		Example: `  synclab report out
  synclab report part1 part2 part3 --out out`,
		RunE: func(cmd *cobra.Command, dirs []string) error {
			report.Sources = dirs
			return labError(report.Run(cmd.OutOrStdout()))
		},
	}
	cmd.Flags().StringVar(&report.Dir, "out", "", "write the files to `DIR` (default: the sweep's own folder; shards need it)")
	cmd.Flags().StringArrayVar(&report.Limits, "limit", nil, limitHelp)
	addShowFlag(cmd, &report.Show)
	cmd.Flags().BoolVar(&report.JSON, "json", false, sweepJSONHelp)
	return cmd
}

// labError tells what went wrong in the matches from what was wrong with the input.
func labError(err error) error {
	if errors.Is(err, reports.ErrMatchFailed) || errors.Is(err, reports.ErrLimitBroken) || errors.Is(err, reports.ErrNothingFits) || errors.Is(err, workers.ErrStopped) {
		return failure{err}
	}
	return err
}
