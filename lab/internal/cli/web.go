//go:build !js

package cli

import (
	"cmp"
	"fmt"
	"io"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/pkg/browser"
	"github.com/spf13/cobra"

	"github.com/synclab-dev/synclab/clients/web"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/reports/curves"
)

func webCommand() *cobra.Command {
	var (
		flags matchFlags
		page  pageFlags
		room  bool
	)
	cmd := &cobra.Command{
		Use:   "web [SCENARIO|RECORDING|SWEEP_DIR]",
		Short: "Open the lab in a browser: watch, play, sweep and share a link",
		Long: `Serve a page on which to watch matches, change their links and techniques, play
against bots and plot fairness. The first line of output is its address.
SCENARIO is a file, or a name that "synclab scenarios" lists. RECORDING is a file
that --record wrote, and SWEEP_DIR a folder that "synclab sweep" wrote.`,
		Example: `  synclab web
  synclab web duel --model rollback --ping 20,300
  synclab web out
  synclab web duel --room --listen 0.0.0.0:8080
  synclab web --export site`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if room {
				return page.explain(flags.hostRoom(cmd, args, page.listen, page.noOpen))
			}
			start, err := flags.pageStart(cmd, args)
			if err != nil {
				return err
			}
			return page.open(cmd, start, "")
		},
	}
	page.addTo(cmd)
	cmd.Flags().BoolVar(&room, "room", false, "host one match that others join from their own browsers; their link is the second line of standard output")
	flags.addTo(cmd)
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return nil
		}
		return oneScenario(cmd, args)
	}
	cmd.Flags().Lookup("model").Usage = "the `MODELS` to open on; several are shown side by side"
	cmd.Flags().Lookup("jobs").Hidden = true
	return cmd
}

func announcePage(cmd *cobra.Command, address string, noOpen bool) {
	fmt.Fprintln(cmd.OutOrStdout(), address)
	say(cmd.ErrOrStderr(), "", "Ctrl-C stops it.")
	if noOpen {
		return
	}
	// With no writers, a browser that outlives this program holds none of its pipes open.
	browser.Stdout, browser.Stderr = nil, nil
	go func() {
		if err := browser.OpenURL(address); err != nil {
			warn(cmd, "cannot start a browser; open the address in one")
		}
	}()
}

// pageStart reads all that the command line names, since the page can read nothing.
func (f *matchFlags) pageStart(cmd *cobra.Command, args []string) (start web.Start, err error) {
	start.Program, start.Name = programName(), frontDoor()
	if len(args) > 0 {
		start.Name = args[0]
	}
	address := url.Values{}
	switch info, _ := os.Stat(start.Name); {
	case isRecording(start.Name):
		start.Tapes, err = openRecording(cmd, start.Name, f.models)
		address.Set("recording", start.Name)
	case info != nil && info.IsDir() && !slices.Contains(catalog().Builtins(), start.Name):
		start.Sweep, err = openSweep(cmd, start.Name)
		address = url.Values{"tab": {"sweep"}, "folder": {start.Sweep.Name}}
	default:
		err = f.startScenario(cmd, &start, address)
	}
	if len(f.models) > 0 {
		address.Set("model", strings.Join(f.models, ","))
	}
	start.Address = address.Encode()
	return start, err
}

// frontDoor is the first scenario that the program adds, or else that of its featured game.
func frontDoor() string {
	c := catalog()
	if own := slices.Concat(c.Scenarios, c.Featured.Scenarios); len(own) > 0 {
		return own[0].Name
	}
	return c.Builtins()[0]
}

// startScenario puts the flags in the address, unless they name files, which only the whole text can hold.
func (f *matchFlags) startScenario(cmd *cobra.Command, start *web.Start, address url.Values) error {
	p, err := f.plan(cmd, start.Name)
	if err != nil {
		return err
	}
	address.Set("scenario", start.Name)
	names := netcode.Names(p.models)
	// Of the built-in models, this is the one whose screens differ most.
	if slices.Contains(names, "rollback") {
		address.Set("model", "rollback")
	}
	if p.seed != defaultSeed {
		address.Set("seed", strconv.FormatUint(p.seed, 10))
	}
	fileless := catalog()
	fileless.NoFiles = true
	overrides, _ := f.overrides(p.original)
	if _, namesFiles := p.original.With(fileless, overrides...); namesFiles != nil {
		start.Text, overrides = p.scenario.Text(), nil
	} else if !slices.Contains(fileless.Builtins(), start.Name) {
		start.Text, start.InFile = cmp.Or(ownText(start.Name, fileless), p.original.Text()), true
	}
	// The page offers only the models that a scenario is meant for.
	if slices.ContainsFunc(names, func(name string) bool { return !p.scenario.AppliesTo(name) }) {
		overrides = append(overrides, scenario.Override{Path: "models", Value: "[" + strings.Join(names, ",") + "]"})
	}
	for _, o := range overrides {
		if o.Path == "preset" && !address.Has("set") {
			address.Set("preset", o.Value)
		} else {
			address.Add("set", o.Path+"="+o.Value)
		}
	}
	return nil
}

// ownText returns a scenario file with its author's comments, unless it names other files or is a pipe.
func ownText(path string, fileless scenario.Catalog) (text string) {
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
		file, _ := os.ReadFile(path)
		if _, err := scenario.Parse(path, file, fileless); err == nil {
			text, _ = scenario.Decode(file)
		}
	}
	return text
}

func openSweep(cmd *cobra.Command, dir string) (*curves.Plot, error) {
	plot := new(curves.Plot)
	if given := matchFlagsGiven(cmd); len(given) > 0 {
		return plot, fmt.Errorf("--%s: %s is a sweep, which is shown as it was played; leave the flag out", given[0].Name, dir)
	}
	var err error
	if *plot, err = curves.Read(func(name string) (io.ReadCloser, error) { return os.OpenInRoot(dir, name) }, catalog()); err != nil {
		return plot, fmt.Errorf("%s: %w", dir, err)
	}
	return plot, nil
}
