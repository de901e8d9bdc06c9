package main

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/synclab-dev/synclab/clients"
	"github.com/synclab-dev/synclab/internal/scenario"
)

func windowCommands() []*cobra.Command { return []*cobra.Command{watchCommand()} }

func watchCommand() *cobra.Command {
	var (
		flags   matchFlags
		options clients.WatchOptions
		at      string
	)
	cmd := &cobra.Command{
		Use:   "watch SCENARIO",
		Short: "See every player's screen, side by side",
		Long: `Play a scenario in a window, with a row for each model: the players' screens and
the confirmed world, on one clock. The window lists its keys.
SCENARIO is a file, or a name that "synclab scenarios" lists.`,
		Example: `  synclab watch spear
  synclab watch duel --model authority,rollback --ping 20,300
  synclab watch spear --at 900ms --export spear.png`,
		RunE: func(cmd *cobra.Command, args []string) error {
			p, err := flags.plan(cmd, args[0])
			if err != nil {
				return err
			}
			if cmd.Flags().Changed("at") {
				if options.At, err = scenario.ParseTime(at, "--at"); err != nil {
					return err
				}
				options.At = cmp.Or(options.At, time.Nanosecond) // To Watch, 0 means that no time was asked for.
			}
			recordings, results := p.record()
			if err := clients.Watch(recordings, options); errors.Is(err, clients.ErrNoDisplay) {
				return fmt.Errorf("%w\n`synclab run %s --plot DIR` draws figures without one, and --export FILE.png saves this window's picture", err, args[0])
			} else if err != nil {
				return err
			}
			p.checked = false // Watching is how one finds out why an expect broke.
			return p.judge(cmd, results)
		},
	}
	flags.addTo(cmd)
	cmd.Flags().StringVar(&at, "at", "", "start paused at this `TIME`, or export it (default: play from the start, or export the busiest moment)")
	cmd.Flags().StringVar(&options.Export, "export", "", "write the picture to a PNG `FILE` and exit; it needs no display")
	return cmd
}
