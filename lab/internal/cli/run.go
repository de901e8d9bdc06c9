package cli

import (
	"cmp"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/recording"
	"github.com/synclab-dev/synclab/reports"
)

func runCommand() *cobra.Command {
	var (
		flags   matchFlags
		asJSON  bool
		plotDir string
		record  recordFlag
		shown   reports.Shown

		transport string
		screens   []string
	)
	cmd := &cobra.Command{
		Use:   "run SCENARIO",
		Short: "Run a scenario under every model and compare them, side by side",
		Long: `Run a scenario once under each model, on virtual time, and compare the results.
SCENARIO is a file, or a name that "synclab scenarios" lists.

It exits 1 if a match fails, desyncs or breaks the scenario's expect. A built-in's
expect is skipped once flags change the scenario or the seed.`,
		Example: `  synclab run spear
  synclab run spear --ping 400,400 --model authority
  synclab run duel --loss 2% --set netcode.max_rewind=100ms --json
  synclab run clock --plot figures
  synclab run duel --record duel.rec`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := cmp.Or(refuseRecording(cmd, args[0]), record.check()); err != nil {
				return err
			}
			p, err := flags.plan(cmd, args[0])
			if err != nil {
				return err
			}
			if err := cmp.Or(shown.Check(p.scenario), p.useTransport(cmd, transport)); err != nil {
				return err
			}
			var excerpt recording.Excerpt
			if record.path != "" {
				if excerpt, err = p.excerpt(screens); err != nil {
					return err
				}
			} else if screens != nil {
				return errors.New("--screens chooses what --record saves; add that flag, or leave this one out")
			}
			var recordings []*recording.Recording
			var tapes []*recording.Tape
			var results []measure.Result
			if plotDir != "" {
				recordings, results = p.record()
			}
			if record.path != "" {
				tapes, results = p.film(commandLine(cmd, args[0])+transportWords(transport), excerpt)
			}
			if results == nil {
				results = p.measure()
			}
			if err := record.save(cmd, tapes); err != nil {
				return err
			}
			write := shown.WriteRun
			if asJSON {
				write = reports.WriteRunJSON
			}
			if err := write(cmd.OutOrStdout(), p.scenario, p.seed, results); err != nil {
				return err
			}
			if plotDir != "" {
				files, err := shown.PlotRun(plotDir, recordings)
				if err != nil {
					return err
				}
				say(cmd.ErrOrStderr(), "wrote ", strings.Join(files, "\n"))
			}
			return p.judge(cmd, results)
		},
	}
	flags.addTo(cmd)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print every metric and confirmed event as JSON")
	cmd.Flags().StringVar(&plotDir, "plot", "", "also draw the message diagrams, the timeline, the rollback depths and, for over 16 players, their distributions in `DIR`")
	record.addTo(cmd, "also save every screen and event to a `FILE` for synclab watch")
	cmd.Flags().StringSliceVar(&screens, "screens", nil, "with over 16 players or 32 monsters, --record saves a few screens from the lowest ping to the highest; save those of these `PLAYERS` too")
	addShowFlag(cmd, (*[]string)(&shown))
	addTransportFlag(cmd, &transport)
	return cmd
}
