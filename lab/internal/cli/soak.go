package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/synclab-dev/synclab/internal/soak"
	"github.com/synclab-dev/synclab/internal/workers"
)

func soakCommand() *cobra.Command {
	const usualMatches, mostMatches = 1000, 100_000_000
	var flags matchFlags
	var gameName, shard string
	run := soak.Soak{Catalog: catalog()}
	cmd := &cobra.Command{
		Use:   "soak [SCENARIO]",
		Short: "Play random matches and faults, and check the invariants",
		Long: `Play matches in which each seed picks a model, settings, map, players, links,
clocks and faults, and hold each to the invariants. A failure prints its seed and
writes a shrunk scenario that shows it. With SCENARIO, check that one instead.

It exits 1 if an invariant was broken.`,
		Example: `  synclab soak --matches 10000
  synclab soak --game fighter
  synclab soak --matches 300000 --shard 2/8
  synclab soak soak-1234.yaml --seed 1234`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := aimSoak(cmd, &flags, args, &run); err != nil {
				return err
			}
			var err error
			if run.Game, err = catalog().Game(gameName); err != nil {
				return fmt.Errorf("--game: %w", err)
			}
			if run.Matches < 1 || run.Matches > mostMatches {
				return fmt.Errorf("--matches is %d: give a number from 1 to %d", run.Matches, mostMatches)
			}
			if shard, err = workers.ResolveShard(shard, os.Getenv); err != nil {
				return err
			}
			if run.Shard, err = workers.ParseShard(shard); err != nil {
				return err
			}
			meter := newMeter(cmd)
			defer meter.clear()
			run.Progress = meter.show
			ctx, stop := interruptible(cmd)
			defer stop()
			err = run.Run(ctx, cmd.OutOrStdout())
			if errors.Is(err, soak.ErrBroken) {
				return failure{err}
			}
			return labError(err)
		},
	}
	flags.addTo(cmd)
	cmd.Args = cobra.MaximumNArgs(1)
	cmd.Flags().IntVar(&run.Matches, "matches", usualMatches, "play `N` matches; with SCENARIO, that many under each model, and 1 by default")
	cmd.Flags().StringVar(&gameName, "game", catalog().Featured.Name, "draw random matches of the game with this `NAME`")
	cmd.Flags().StringVar(&run.Dir, "out", ".", "write the scenarios of failures to `DIR`")
	cmd.Flags().StringVar(&shard, "shard", "", shardHelp)
	return cmd
}

// aimSoak sets what is played: the scenario that is named, or else random ones.
func aimSoak(cmd *cobra.Command, flags *matchFlags, args []string, run *soak.Soak) (err error) {
	run.Seed, run.Jobs = flags.seed, flags.jobs
	if len(args) == 0 {
		cmd.Flags().Visit(func(flag *pflag.Flag) {
			if !slices.Contains([]string{"model", "seed", "jobs", "matches", "out", "game", "shard"}, flag.Name) {
				err = fmt.Errorf("--%s changes a scenario, and a random soak draws its own: name a SCENARIO, or leave the flag out", flag.Name)
			}
		})
		if err == nil {
			run.Models, err = catalog().Pick(flags.models)
		}
		return err
	}
	if cmd.Flags().Changed("game") {
		return errors.New("--game is for a random soak; a SCENARIO names its own game")
	}
	p, err := flags.plan(cmd, args[0])
	if err != nil {
		return err
	}
	if run.Scenario, run.Models = p.scenario, p.models; !cmd.Flags().Changed("matches") {
		run.Matches = 1
	}
	if !soak.EndsInCalm(p.scenario) {
		warn(cmd, p.scenario.Name+" does not end in a long calm on clean links, so growth and the state at the end are not checked")
	}
	return nil
}
