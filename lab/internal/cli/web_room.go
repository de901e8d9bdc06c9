//go:build !js

package cli

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/synclab-dev/synclab/clients/web"
	"github.com/synclab-dev/synclab/internal/room"
	"github.com/synclab-dev/synclab/netcode"
)

// hostRoom is `web --room`.
func (f *matchFlags) hostRoom(cmd *cobra.Command, args []string, listen string, noOpen bool) error {
	name := append(args, frontDoor())[0]
	switch {
	case cmd.Flags().Changed("export"):
		return errors.New("a room needs this program running, so it cannot be exported; leave out --room or --export")
	case isRecording(name):
		return fmt.Errorf("%s is a recording, and a room needs a scenario; leave --room out to watch it", name)
	}
	p, err := f.plan(cmd, name)
	if err != nil {
		return err
	}
	models := netcode.Names(p.models)
	if len(models) > 1 && cmd.Flags().Changed("model") {
		return errors.New("--model: a room runs one at a time; name the first, and change it from the host's page")
	}
	r, err := room.New(catalog(), p.scenario, models[max(slices.Index(models, "rollback"), 0)], p.seed)
	if err != nil {
		return err
	}
	ctx, stop := interruptible(cmd)
	defer stop()
	return web.ServeRoom(ctx, listen, r, func(host string, guests []string, public bool) {
		announcePage(cmd, host, noOpen)
		say(cmd.ErrOrStderr(), "", "That link is the host's; keep it to yourself. Guests open:")
		for _, link := range guests {
			fmt.Fprintln(cmd.OutOrStdout(), link)
		}
		if !public {
			say(cmd.ErrOrStderr(), "", "Only this machine can reach it. For others on your network, run it with --listen 0.0.0.0:0.")
		}
	})
}
