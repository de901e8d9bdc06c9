package main

import (
	"errors"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/reports"
)

func sweepCommands() []*cobra.Command { return []*cobra.Command{sweepCommand()} }

func sweepCommand() *cobra.Command {
	var (
		flags matchFlags
		vary  []string
	)
	sweep := reports.Sweep{Catalog: catalog(), Version: version()}
	cmd := &cobra.Command{
		Use:   "sweep SCENARIO --vary PATH=VALUES --out DIR",
		Short: "Play many matches over a range of values, and plot fairness",
		Long: `Play many matches under each model at each value of one or two axes, and write
CSV files and the fairness plot. Seeds count up from --seed, and the same ones
serve every model and value.
SCENARIO is a file, or a name that "synclab scenarios" lists.`,
		Example: `  synclab sweep duel --vary P2.ping=20:300:40 --matches 100 --out out
  synclab sweep duel --model rollback --vary netcode.max_rewind=0,100,250 --vary all.loss=0,5 --out caps`,
		RunE: func(cmd *cobra.Command, args []string) error {
			p, err := flags.plan(cmd, args[0])
			if err != nil {
				return err
			}
			sweep.Scenario, sweep.Models, sweep.Seed, sweep.Jobs = p.scenario, p.models, p.seed, p.jobs
			for _, spec := range vary {
				axis, err := scenario.ParseAxis(p.scenario, sweep.Catalog, spec)
				if err != nil {
					return err
				}
				sweep.Axes = append(sweep.Axes, axis)
			}
			if term.IsTerminal(int(os.Stderr.Fd())) {
				sweep.Progress = os.Stderr
			}
			ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
			defer stop()
			err = sweep.Run(ctx, cmd.OutOrStdout())
			if errors.Is(err, reports.ErrMatchFailed) || err != nil && ctx.Err() != nil {
				return failure{err}
			}
			return err
		},
	}
	flags.addTo(cmd)
	cmd.Flags().StringArrayVar(&vary, "vary", nil, "an axis, as `PATH=VALUES`: P2.ping=20:300:40 (from:to:step) or tick_rate=20,60,128")
	cmd.Flags().IntVar(&sweep.Matches, "matches", 20, "play `N` matches for each model and value")
	cmd.Flags().StringVar(&sweep.Dir, "out", "", "write the files to `DIR` (required)")
	return cmd
}
