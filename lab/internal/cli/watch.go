//go:build !js

package cli

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/synclab-dev/synclab/clients"
	"github.com/synclab-dev/synclab/internal/recording"
	"github.com/synclab-dev/synclab/internal/scenario"
)

func windowCommands() []*cobra.Command {
	return []*cobra.Command{learnCommand(), webCommand(), watchCommand(), playCommand(), joinCommand(), childWindowCommand()}
}

// watchFlags say how matches are shown.
type watchFlags struct {
	at, until, size, export, chart string
	speed                          float64
	screens                        []string
	apart, grid, presenter         bool
}

func watchCommand() *cobra.Command {
	var (
		flags   matchFlags
		viewing watchFlags
	)
	cmd := &cobra.Command{
		Use:   "watch SCENARIO|RECORDING",
		Short: "See every player's screen, side by side",
		Long: `Play a scenario in a window: two players' screens under one model, and a slider that
changes a ping and runs it again. G shows the grid: every model with its confirmed
world, on one clock, and every slider. ? lists the keys.
SCENARIO is a file, or a name that "synclab scenarios" lists. RECORDING is a file
that --record wrote.

A match with over 16 players or 32 monsters opens once its first 5 s are played, and
the window plays the rest meanwhile. Each screen follows its player. Tab steps through
a few screens from the lowest ping to the highest; J, K or a click on the bars of ping
reaches any player, for whom the match is played again. An export, or --windows, has
5 s from --at, or up to --until.`,
		Example: `  synclab watch spear
  synclab watch duel --model authority,rollback --ping 20,300
  synclab watch spear --model rollback --windows
  synclab watch spear --at 900ms --export spear.png
  synclab watch royale --model rollback --screens P1,P50
  synclab watch duel --at 10s --until 14s --export duel.gif`,
		RunE: func(cmd *cobra.Command, args []string) error {
			options, err := viewing.options(cmd)
			if err != nil {
				return err
			}
			// Several models are named in order to compare them.
			options.Grid = options.Grid || len(flags.models) > 1
			if isRecording(args[0]) {
				tapes, err := openRecording(cmd, args[0], flags.models)
				if err != nil {
					return err
				}
				if options.Screens, err = seatsNamed(viewing.screens, &tapes[0].Roster); err != nil {
					return err
				}
				return viewing.show(cmd, tapes, options, "")
			}
			p, err := flags.plan(cmd, args[0])
			if err != nil {
				return err
			}
			command, board := commandLine(cmd, args[0]), newSliderBoard(p.seated(), p.models)
			excerpt, err := p.excerpt(viewing.screens)
			if err != nil {
				return err
			}
			rerun := p.rerun(board, command)
			if options.Sliders, options.Screens = board.sliders, excerpt.Screens; recording.Large(new(p.seated().Setup(p.seed))) {
				options.Record, excerpt.Until = rerun, viewing.reach(options)
			} else {
				options.Rerun = func(sliders []clients.Slider) ([]*recording.Tape, error) { return rerun(sliders, recording.Excerpt{}) }
			}
			tapes, results := p.film(command, excerpt)
			if err := viewing.show(cmd, tapes, options, fmt.Sprintf("`synclab run %s --plot DIR` draws figures without one, and ", args[0])); err != nil {
				return err
			}
			p.checked = false // Watching is how one finds out why an expect broke.
			return p.judge(cmd, results)
		},
	}
	flags.addTo(cmd)
	viewing.addTo(cmd)
	return cmd
}

// rerun returns what a window calls when a slider moves, or it needs more of a large match.
func (p plan) rerun(board *sliderBoard, command string) func([]clients.Slider, recording.Excerpt) ([]*recording.Tape, error) {
	return func(sliders []clients.Slider, excerpt recording.Excerpt) ([]*recording.Tape, error) {
		changed, flags, err := board.apply(p.scenario, sliders)
		if err != nil {
			return nil, err
		}
		again := p
		again.scenario = changed
		tapes, _ := again.film(command+flags, excerpt)
		return tapes, nil
	}
}

// reach is how much of a large match must be played before it can be shown.
func (f *watchFlags) reach(options clients.WatchOptions) time.Duration {
	const longestGIF = 15 * time.Second
	from, span := *cmp.Or(options.At, new(time.Duration)), recording.Preview
	if strings.EqualFold(filepath.Ext(f.export), ".gif") && options.Until == 0 {
		span = time.Duration(float64(longestGIF) * min(max(cmp.Or(options.Speed, 1), 1), 8))
	}
	return max(from+span, options.Until)
}

func (f *watchFlags) addTo(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.at, "at", "", "start paused at this `TIME`, or export from it (default: play from the start; a PNG has the busiest moment)")
	flags.StringVar(&f.until, "until", "", "end a GIF at this `TIME`, or loop up to it")
	flags.Float64Var(&f.speed, "speed", 0, "play at this `MULTIPLE` of real time (default: 1, or 0.25 for a match under 5 s)")
	flags.StringVar(&f.size, "size", "", "the `WIDTHxHEIGHT` of the window or the export (default 1280x720)")
	flags.StringVar(&f.chart, "chart", "", "draw the `CHART` ticks, timers, clock or distance, or none (default: the scenario's)")
	flags.StringSliceVar(&f.screens, "screens", nil, "show the screens of these two `PLAYERS`, or of this one on the right (default: the first and the highest ping; in a crowd, the lowest and the highest)")
	flags.BoolVar(&f.grid, "grid", false, "open on every model and slider, as when --model names several")
	flags.BoolVar(&f.presenter, "presenter", false, "use large type, and hide each verdict until it happens")
	flags.BoolVar(&f.apart, "windows", false, "open a window for each model or, with one model, for each screen")
	flags.StringVar(&f.export, "export", "", "write a PNG or an animated GIF `FILE` and exit; it needs no display")
}

func (f *watchFlags) options(cmd *cobra.Command) (options clients.WatchOptions, err error) {
	switch {
	case f.apart && f.export != "":
		return options, errors.New("--windows opens windows and --export opens none; leave one of them out")
	case len(f.screens) > 2:
		return options, errors.New("--screens: two are shown at a time; name one player or two")
	case f.apart && f.chart != "":
		return options, errors.New("--windows shows only screens; leave --chart out")
	case f.apart && f.size != "":
		return options, errors.New("--windows tiles the whole monitor; leave --size out")
	case f.until != "" && strings.EqualFold(filepath.Ext(f.export), ".png"):
		return options, errors.New("--until: a PNG has one moment, which --at chooses; export a .gif, or leave the flag out")
	case f.speed == 0 && cmd.Flags().Changed("speed"):
		return options, errors.New("--speed 0: choose from 0.02 to 8; --at starts paused")
	}
	options.Speed, options.Terminal = f.speed, cmd.OutOrStdout()
	options.Grid, options.Presenter, options.Chart = f.grid, f.presenter, f.chart
	if f.at != "" {
		at, err := scenario.ParseTime(f.at, "--at")
		if err != nil {
			return options, err
		}
		options.At = &at
	}
	if f.until != "" {
		if options.Until, err = scenario.ParseTimeWithin(f.until, "--until", time.Millisecond, time.Hour); err != nil {
			return options, err
		}
	}
	options.Size, err = parseSize(f.size)
	return options, err
}

// show starts its advice to someone with no display with otherWay.
func (f *watchFlags) show(cmd *cobra.Command, tapes []*recording.Tape, options clients.WatchOptions, otherWay string) (err error) {
	ctx, stop := untilInterrupted(cmd)
	defer stop()
	switch {
	case f.export != "":
		if err = clients.Export(ctx, tapes, f.export, options); err != nil && ctx.Err() != nil {
			return failure{err}
		}
	case f.apart:
		err = watchApart(ctx, tapes, options)
	default:
		err = clients.Watch(ctx, tapes, options)
	}
	if errors.Is(err, clients.ErrNoDisplay) {
		return fmt.Errorf("%w\n%s--export FILE.png saves this window's picture", err, otherWay)
	}
	return err
}
