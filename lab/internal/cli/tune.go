package cli

import (
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/reports"
)

func tuneCommand() *cobra.Command {
	var flags matchFlags
	tune := reports.Tune{Catalog: catalog()}
	cmd := &cobra.Command{
		Use:   "tune SCENARIO --limit FIGURE<VALUE --minimize FIGURE",
		Short: "Search the models and their settings for these players' links",
		Long: `Search the models and their settings for the best that keeps every limit, confirm
it on fresh seeds, and print it as YAML to paste into a scenario.
A figure is a metric, such as response_ms.p99, of the worst-off player; or one
player's, such as P2.damage_share. A setting given with --set is held fixed.

It exits 1 if nothing meets the limits.`,
		Example: `  synclab tune duel --limit 'response_ms.p99<120' --minimize surprise_hits
  synclab tune duel --ping 30,180 --limit 'damage_share>=45%' --limit 'stall_ms<100' --minimize response_ms.mean
  synclab tune fight --peer-ping 140 --limit 'stall_ms<100' --limit 'rollback_depth_max<=4' --minimize response_ms.mean`,
		RunE: func(cmd *cobra.Command, args []string) error {
			p, err := flags.plan(cmd, args[0])
			if err != nil {
				return err
			}
			tune.Scenario, tune.Models, tune.Seed, tune.Jobs = p.scenario, p.models, p.seed, p.jobs
			if !cmd.Flags().Changed("model") {
				tune.Models = modelsToTune(cmd, &tune, flags.peerPing != "")
			}
			for _, given := range flags.sets {
				path, _, _ := strings.Cut(given, "=")
				if setting, found := strings.CutPrefix(strings.TrimSpace(path), "netcode."); found {
					tune.Held = append(tune.Held, setting)
				}
			}
			meter := newMeter(cmd)
			tune.Progress = meter.show
			ctx, stop := interruptible(cmd)
			defer stop()
			var pick strings.Builder
			files, err := tune.Run(ctx, &pick)
			meter.clear()
			if _, err := io.WriteString(cmd.OutOrStdout(), pick.String()); err != nil {
				return err
			}
			say(cmd.ErrOrStderr(), "wrote ", strings.Join(files, "\n"))
			return labError(err)
		},
	}
	flags.addTo(cmd)
	cmd.Flags().StringArrayVar(&tune.Limits, "limit", nil, "a `LIMIT` to keep, in quotes, as in 'response_ms.p99<120' or 'P2.damage_share>=45%'")
	cmd.Flags().StringVar(&tune.Minimize, "minimize", "", "the `FIGURE` to make small")
	cmd.Flags().StringVar(&tune.Maximize, "maximize", "", "the `FIGURE` to make large")
	cmd.Flags().IntVar(&tune.Matches, "matches", 20, "play `N` matches for each candidate")
	cmd.Flags().StringVar(&tune.PlotDir, "plot", ".", "draw the trade-off front as tune.png and tune.svg in `DIR`")
	cmd.Flags().BoolVar(&tune.JSON, "json", false, "print the pick and every candidate as JSON")
	return cmd
}

// modelsToTune leaves out those that cannot answer the question, unless that is all of them. A server would
// win at --peer-ping by not being subject to it.
func modelsToTune(cmd *cobra.Command, tune *reports.Tune, peersOnly bool) []netcode.Model {
	models := tune.Models
	keep := func(why string, fits func(netcode.Model) bool) {
		left := slices.DeleteFunc(slices.Clone(models), fits)
		if len(left) > 0 && len(left) < len(models) {
			warn(cmd, "leaving out "+strings.Join(netcode.Names(left), ", ")+": "+why)
			models = slices.DeleteFunc(slices.Clone(models), func(m netcode.Model) bool { return !fits(m) })
		}
	}
	if peersOnly {
		keep("--peer-ping applies only to peers", func(m netcode.Model) bool { return measure.UsesPaths(tune.Scenario, m) })
	}
	for _, goal := range append([]string{tune.Minimize, tune.Maximize}, tune.Limits...) {
		figure, _, _ := strings.Cut(strings.ReplaceAll(goal, ">", "<"), "<")
		figure = strings.TrimSpace(figure)
		keep("no "+figure+" is counted there", func(m netcode.Model) bool {
			return slices.ContainsFunc(m.Counters, func(name string) bool { return strings.HasSuffix("."+figure, "."+name) })
		})
	}
	return models
}
