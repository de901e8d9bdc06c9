//go:build !js

package cli

import (
	"cmp"
	"errors"
	"fmt"

	"al.essio.dev/pkg/shellescape"
	"github.com/spf13/cobra"

	"github.com/synclab-dev/synclab/clients"
)

func playCommand() *cobra.Command {
	var (
		flags  matchFlags
		record recordFlag
		size   string
	)
	cmd := &cobra.Command{
		Use:   "play SCENARIO",
		Short: "Be the first player against the others, and feel the lag",
		Long: `Take the first player's seat, in real time and through its simulated link. The
mouse aims, the arrows or a gamepad work the stick, and letters press the rest, as
far as the game has those. The number keys restart under another model, and
sliders change the links as you play. ? lists the controls.
SCENARIO is a file, or a name that "synclab scenarios" lists.`,
		Example: `  synclab play duel --ping 200,20
  synclab play duel --model rollback --set duration=5m --record mine.rec`,
		RunE: func(cmd *cobra.Command, args []string) error {
			window, err := parseSize(size)
			if err = cmp.Or(err, refuseRecording(cmd, args[0]), record.check()); err != nil {
				return err
			}
			p, err := flags.plan(cmd, args[0])
			if err != nil {
				return err
			}
			ctx, stop := untilInterrupted(cmd)
			defer stop()
			played := newLocalGame(p, commandLine(cmd, args[0]))
			options := clients.PlayOptions{Size: window, Overlook: true, Sliders: played.sliders, Slide: played.slide, Restart: played.restart}
			options.Models = modelNames()
			played.restart(p.models[0].Name)
			err = clients.Play(ctx, played, options)
			tapes := played.end()
			if errors.Is(err, clients.ErrNoDisplay) {
				return fmt.Errorf("%w\n`synclab run %s` plays it with no window, and with its own first player", err, shellescape.Quote(args[0]))
			}
			return cmp.Or(record.save(cmd, tapes), err)
		},
	}
	flags.addTo(cmd)
	cmd.Flags().Lookup("model").Usage = "the `MODEL` to start under (default: the scenario's first, or " + catalog().Models[0].Name + ")"
	cmd.Flags().Lookup("jobs").Hidden = true
	cmd.Flags().StringVar(&size, "size", "", "the `WIDTHxHEIGHT` of the window (default 1280x720)")
	record.addTo(cmd, "on leaving, save your last match under each model to a `FILE` for synclab watch")
	return cmd
}
