package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/synclab-dev/synclab/reports"
)

func compareCommand() *cobra.Command {
	var (
		flags matchFlags
		// sets has the values of --set-a and --set-b.
		sets [2][]string
	)
	comparison := reports.Comparison{Catalog: catalog().ReadingOnce()}
	cmd := &cobra.Command{
		Use:   "compare A B",
		Short: "Tell what changes between two scenarios, or two sweeps",
		Long: `Play two scenarios on the same seeds, or read two sweep folders, and give each
metric's difference, B - A, with its interval. Luck alone shows as a change in
at most one comparison in 20, however many metrics it has.
Flags that change a scenario change both, apart from --set-a and --set-b.

It exits 1 if a match fails, or if the whole interval of a difference breaks a --limit.`,
		Example: `  synclab compare duel duel --model rollback --set-b netcode.max_rewind=0 --out cap
  synclab compare before.yaml after.yaml --matches 100 --limit 'P2.damage_share>-2%'
  synclab compare baseline out --limit 'response_ms.p99<5ms' --json`,
		RunE: func(cmd *cobra.Command, args []string) error {
			sides := []*reports.Side{&comparison.A, &comparison.B}
			if err := checkSides(cmd, args); err != nil {
				return err
			}
			for i, side := range sides {
				if side.Name = args[i]; isSweepFolder(args[i]) {
					continue
				}
				own := flags
				own.sets = slices.Concat(flags.sets, sets[i])
				p, err := own.plan(cmd, args[i])
				if err != nil {
					return err
				}
				side.Scenario, side.Models, comparison.Seed, comparison.Jobs = p.scenario, p.models, p.seed, p.jobs
				if len(sets[i]) > 0 {
					side.Name += " with " + strings.Join(sets[i], ", ")
				}
			}
			meter := newMeter(cmd)
			comparison.Progress, comparison.Warn = meter.show, meter.warn
			ctx, stop := interruptible(cmd)
			defer stop()
			files, err := comparison.Run(ctx, cmd.OutOrStdout())
			meter.clear()
			say(cmd.ErrOrStderr(), "wrote ", strings.Join(files, "\n"))
			return labError(err)
		},
	}
	flags.addTo(cmd)
	cmd.Args = func(_ *cobra.Command, args []string) error {
		if len(args) != 2 {
			return errors.New("compare takes two scenarios or two sweep folders, as in `synclab compare duel duel --set-b netcode.max_rewind=0`")
		}
		return nil
	}
	cmd.Flags().StringArrayVar(&sets[0], "set-a", nil, "change a value of A alone, as `PATH=VALUE`")
	cmd.Flags().StringArrayVar(&sets[1], "set-b", nil, "change a value of B alone, as `PATH=VALUE`")
	cmd.Flags().IntVar(&comparison.Matches, "matches", 50, "play `N` matches of each scenario under each model")
	cmd.Flags().StringArrayVar(&comparison.Limits, "limit", nil, "a `LIMIT` on B - A, in quotes, as in 'P2.damage_share>-2%' or 'stall_ms<50'")
	addShowFlag(cmd, &comparison.Show)
	cmd.Flags().BoolVar(&comparison.JSON, "json", false, "print every difference as JSON")
	cmd.Flags().StringVar(&comparison.Dir, "out", "", "also write forest.png, forest.svg and differences.csv to `DIR`")
	// run and tune draw with --plot.
	cmd.Flags().SetNormalizeFunc(func(_ *pflag.FlagSet, name string) pflag.NormalizedName {
		if name == "plot" {
			return "out"
		}
		return pflag.NormalizedName(name)
	})
	return cmd
}

// isSweepFolder lets a built-in scenario keep its name beside a folder that is called the same.
func isSweepFolder(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir() && !slices.Contains(catalog().Builtins(), name)
}

// checkSides refuses a folder beside a scenario, and flags that could do nothing to two folders.
func checkSides(cmd *cobra.Command, args []string) (err error) {
	for i, name := range args {
		if other := args[1-i]; isSweepFolder(name) && !isSweepFolder(other) {
			if _, err := os.Stat(other); err != nil && !slices.Contains(catalog().Builtins(), other) {
				return err
			}
			return fmt.Errorf("%s is a folder, and %s is not: give two sweep folders or two scenarios. A folder named like a built-in is written .%c%[2]s", name, other, filepath.Separator)
		}
	}
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		if isSweepFolder(args[0]) && !slices.Contains([]string{"limit", "json", "out", "jobs", "show"}, flag.Name) {
			err = fmt.Errorf("--%s is for playing scenarios, and two folders are compared as they were played: leave it out", flag.Name)
		}
	})
	return err
}
