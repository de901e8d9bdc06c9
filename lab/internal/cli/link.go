package cli

import (
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/internal/survey"
	"github.com/synclab-dev/synclab/reports"
)

func linkCommand() *cobra.Command {
	var (
		flags          linkFlags
		sets           []string
		plan           survey.Plan
		seed           uint64
		every, plotDir string
		asJSON         bool
	)
	cmd := &cobra.Command{
		Use:   "link [LINK]",
		Short: "Measure what a link delivers",
		Long: `Send probes through a link on virtual time, and show what it is set to beside what
it delivered. LINK is the same as --link: a profile, the output of ping or fping, or a table.`,
		Example: `  synclab link --link lte
  synclab link --link docs/sample-ping.log --plot figures
  synclab link --ping 80 --jitter 10 --loss 2% --set burst=200ms --json`,
		Args: func(_ *cobra.Command, args []string) error {
			if flags.links = append(flags.links, args...); len(flags.links) > 1 {
				return fmt.Errorf("link measures one link, and %q is a second", flags.links[1])
			}
			return nil
		},
		ValidArgsFunction: cobra.FixedCompletions(scenario.Profiles(), cobra.ShellCompDirectiveDefault),
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			if err := flags.check(1, "one link; give one"); err != nil {
				return err
			}
			if plan.Every, err = timeFlag("every", every, time.Microsecond, time.Minute); err != nil {
				return err
			}
			const largestPayload = 65507
			if err := countFlag(cmd, "probes", plan.Probes, survey.MaxProbes); err != nil {
				return err
			} else if err := countFlag(cmd, "size", plan.Size, largestPayload); err != nil {
				return err
			}
			links, err := flags.standalone(cmd, 1, sets)
			if err != nil {
				return err
			}
			measured, write := survey.Run(links[0], plan, seed), reports.WriteLink
			if asJSON {
				write = reports.WriteLinkJSON
			}
			if err := write(cmd.OutOrStdout(), measured); err != nil || plotDir == "" {
				return err
			}
			files, err := reports.PlotLink(plotDir, measured)
			if err == nil {
				say(cmd.ErrOrStderr(), "wrote ", strings.Join(files, "\n"))
			}
			return err
		},
	}
	flags.addTo(cmd, "")
	cmd.Flags().StringArrayVar(&sets, "set", nil, linkSetHelp)
	cmd.Flags().IntVar(&plan.Probes, "probes", 0, "send `N` probes each way (default: 100000, or enough to meet 5000 outages)")
	cmd.Flags().StringVar(&every, "every", "", "the `TIME` between probes (default: 10ms, or a twentieth of an outage)")
	cmd.Flags().IntVar(&plan.Size, "size", 0, "the `BYTES` in a probe (default 100)")
	cmd.Flags().Uint64Var(&seed, "seed", defaultSeed, "the seed `N` of the link's luck")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the measurements as JSON")
	cmd.Flags().StringVar(&plotDir, "plot", "", "also draw delay over time and its distribution in `DIR`")
	return cmd
}

// timeFlag returns 0 for a flag that was not given.
func timeFlag(name, given string, low, high time.Duration) (time.Duration, error) {
	if given == "" {
		return 0, nil
	}
	return scenario.ParseTimeWithin(given, "--"+name, low, high)
}

func countFlag(cmd *cobra.Command, name string, given, most int) error {
	if cmd.Flags().Changed(name) && (given < 1 || given > most) {
		return fmt.Errorf("--%s %d: give 1 to %d", name, given, most)
	}
	return nil
}
