package cli

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/synclab-dev/synclab/internal/trace"
	"github.com/synclab-dev/synclab/reports"
)

func assessCommand() *cobra.Command {
	var (
		flags   matchFlags
		file    string
		options trace.PopulationOptions
	)
	assess := reports.Assess{Catalog: catalog()}
	// These would set what the population sets, or replay a trace over it.
	refused := []string{"ping", "peer-ping", "trace-column", "trace-time-column", "trace-interval"}
	cmd := &cobra.Command{
		Use:   "assess SCENARIO --population FILE --out DIR",
		Short: "Find the ping limit that keeps matches fair for your players",
		Long: `Play pairings from a table of players, and say for each model and ping limit who
is admitted, how many pairings are unfair, and what the worst-served 5% feel.
The table has a row for each player or bucket, with a ping and perhaps jitter,
loss, a weight and a region. The scenario gives what the table lacks.

Run again with the same --out, it goes on if it was stopped, and answers for other
--max-ping, --max-gap, --fair and --max-unfair without playing any match again.`,
		Example: `  synclab assess duel --population docs/sample-players.csv --out out
  synclab assess fight --population players.csv --max-ping 60,100,150 --fair 40..60 --out fight --json`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if i := slices.IndexFunc(refused, cmd.Flags().Changed); i >= 0 {
				return fmt.Errorf("--%s: assess takes its pings from --population; for a limit on them, give --max-ping", refused[i])
			} else if file == "" {
				return errors.New("assess needs a table of players: give --population FILE, with a column of pings")
			}
			p, err := flags.plan(cmd, args[0])
			if err != nil {
				return err
			}
			if assess.Population, err = trace.LoadPopulation(file, options); err != nil {
				return err
			}
			if err := warnOfReading(cmd, assess.Population.Reading); err != nil {
				return err
			}
			assess.Scenario, assess.Models, assess.Seed, assess.Jobs, assess.Version = p.scenario, p.models, p.seed, p.jobs, version()
			meter := newMeter(cmd)
			defer meter.clear()
			assess.Progress = meter.show
			ctx, stop := interruptible(cmd)
			defer stop()
			return labError(assess.Run(ctx, cmd.OutOrStdout()))
		},
	}
	set := cmd.Flags()
	set.StringVar(&file, "population", "", "the table of players, as a CSV `FILE` (required)")
	set.StringVar(&assess.Dir, "out", "", "write the files to `DIR` (required)")
	set.StringVar(&assess.MaxPing, "max-ping", "", "the ping limits to try, as `TIMES`: 60,100,150 or 40:200:20, or none (default: round ones from 30 to 300)")
	set.StringVar(&assess.MaxGap, "max-gap", "", "the limits on the gap between two pings, as `TIMES` (default 10,20,50)")
	set.StringVar(&assess.DelayToGap, "delay-to-gap", "", "try delaying the quicker player until the gap is no more than these `TIMES` (default 0)")
	set.StringVar(&assess.Fair, "fair", "", "the `RANGE` of the slower player's expected damage share that is fair (default 45..55)")
	set.StringVar(&assess.MaxUnfair, "max-unfair", "", "the `PERCENT` of pairings that may be unfair (default 5)")
	set.IntVar(&assess.Matches, "matches", 1200, "play `N` matches for each model")
	set.BoolVar(&assess.JSON, "json", false, "print the results as JSON")
	set.StringVar(&assess.Shard, "shard", "", shardHelp+"; report merges the parts")
	set.StringVar(&options.PingColumn, "ping-column", "", "the table's column of pings, by `NAME` or number")
	set.StringVar(&options.JitterColumn, "jitter-column", "", "its column of jitter, by `NAME` or number, or none")
	set.StringVar(&options.LossColumn, "loss-column", "", "its column of loss, by `NAME` or number, or none")
	set.StringVar(&options.WeightColumn, "weight-column", "", "its column of how many players a row stands for, by `NAME` or number, or none")
	set.StringVar(&options.RegionColumn, "region-column", "", "its column of regions, by `NAME` or number, or none")
	set.StringVar(&options.Region, "region", "", "use only the rows of the region `NAME`")
	set.StringVar(&options.TimeUnit, "time-unit", "", "the `UNIT` of the table's pings: s, ms, us or ns")
	set.StringVar(&options.LossUnit, "loss-unit", "", "the `UNIT` of its loss: percent or fraction")
	set.StringVar(&options.DecimalMark, "decimal-mark", "", "the `MARK` before its decimals: point or comma")
	flags.addTo(cmd)
	for _, name := range refused {
		set.Lookup(name).Hidden = true
	}
	return cmd
}

// warnOfReading comes before the matches, so that a table that was misread costs no wait.
func warnOfReading(cmd *cobra.Command, r trace.Reading) error {
	for _, given := range [][2]string{{"jitter", r.Columns.Jitter}, {"loss", r.Columns.Loss}} {
		if key, column := given[0], given[1]; column != "" && cmd.Flags().Changed(key) {
			return fmt.Errorf("--%s and the table's column %q both give the %[1]s; leave the flag out, or add --%[1]s-column none", key, column)
		}
	}
	for _, l := range r.LeftOut {
		warn(cmd, fmt.Sprintf("%s: rows are left out for %s: %d, from line %d", r.File, l.Why, l.Rows, l.FirstLine))
	}
	for _, doubt := range r.Doubts {
		warn(cmd, r.File+": "+doubt)
	}
	return nil
}
