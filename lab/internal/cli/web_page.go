//go:build !js

package cli

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/synclab-dev/synclab/clients/web"
)

// pageFlags say where the site goes: to an address, or to a folder.
type pageFlags struct {
	listen, export string
	noOpen         bool
}

func (f *pageFlags) addTo(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.listen, "listen", "127.0.0.1:0", "serve on this `HOST:PORT`; port 0 is any that is free")
	cmd.Flags().BoolVar(&f.noOpen, "no-open", false, "only print the address, and start no browser")
	cmd.Flags().StringVar(&f.export, "export", "", "write a static site to `DIR` and exit; it needs Go and this program's source")
}

// open serves or exports the site, and prints the address of one of its pages, which is empty for the lab.
func (f *pageFlags) open(cmd *cobra.Command, start web.Start, page string) error {
	if f.export != "" && cmd.Flags().Changed("listen") {
		return errors.New("--export writes files and serves nothing; leave --listen out")
	}
	ctx, stop := interruptible(cmd)
	defer stop()
	if f.export != "" {
		if err := web.Export(ctx, f.export, start); err != nil {
			return fmt.Errorf("--export: %w", err)
		}
		say(cmd.OutOrStdout(), "", filepath.Join(f.export, cmp.Or(page, "index.html")))
		say(cmd.ErrOrStderr(), "", "Put the folder on any static host. A browser will not run it from a file: address.")
		return nil
	}
	return f.explain(web.Serve(ctx, f.listen, catalog(), start, func(address string, public bool) {
		if public {
			warn(cmd, "anyone who can reach "+f.listen+" can run matches on this machine, and see what the command line named")
		}
		announcePage(cmd, address+page, f.noOpen)
	}))
}

func (f *pageFlags) explain(err error) error {
	if refused, ok := errors.AsType[*net.OpError](err); ok && refused.Op == "listen" {
		return fmt.Errorf("--listen %s: %w; write HOST:PORT, with port 0 for any that is free", f.listen, refused.Err)
	}
	return err
}

// programName begins the commands that a page shows.
func programName() string { return strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe") }
