package cli

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netcode"
)

const defaultSeed = 1

// matchFlags are the flags of every command that plays a scenario.
type matchFlags struct {
	models           []string
	links            linkFlags
	peerPing, preset string
	players          string
	sets             []string
	seed             uint64
	jobs             int
}

// addTo gives a command its SCENARIO argument and these flags.
func (f *matchFlags) addTo(cmd *cobra.Command) {
	cmd.Args = oneScenario
	cmd.ValidArgsFunction = cobra.FixedCompletions(catalog().Builtins(), cobra.ShellCompDirectiveDefault)
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringSliceVar(&f.models, "model", nil, "`MODELS` to run, from "+strings.Join(modelNames(), ",")+" (default: the scenario's, or all)")
	flags.StringVar(&f.preset, "preset", "", presetHelp())
	flags.StringVar(&f.players, "players", "", playersHelp)
	f.links.addTo(cmd, "; one for everyone, or one each with commas")
	flags.StringVar(&f.peerPing, "peer-ping", "", "give peers a direct path, with this `TIME` as its round trip and any one --link, --jitter and --loss")
	flags.StringArrayVar(&f.sets, "set", nil, "change any scenario value, as `PATH=VALUE`: tick_rate=30, P2.ping=150, netcode.max_rewind=0")
	flags.Uint64Var(&f.seed, "seed", defaultSeed, "the seed `N` of all chance in a match")
	flags.IntVar(&f.jobs, "jobs", 0, "play `N` matches at once; it changes no result (default: one for each core)")
}

func oneScenario(cmd *cobra.Command, args []string) error {
	switch len(args) {
	case 0:
		return fmt.Errorf("%s needs a scenario: a file, or a name that `synclab scenarios` lists, as in `%s spear`", cmd.Name(), cmd.CommandPath())
	case 1:
		return nil
	}
	return fmt.Errorf("%s takes one scenario, and %q is a second; join a flag's values with commas and no spaces, as in --ping 20,200", cmd.Name(), args[1])
}

// plan is what the flags ask to be played.
type plan struct {
	// original is the scenario before the flags changed it.
	scenario, original *scenario.Scenario
	models             []netcode.Model
	seed               uint64
	jobs               int
	// checked is false for a built-in that was changed, which its expect no longer describes.
	checked bool
}

func (f *matchFlags) plan(cmd *cobra.Command, nameOrPath string) (*plan, error) {
	p, c := &plan{seed: f.seed, jobs: f.jobs}, catalog()
	if f.jobs < 0 {
		return nil, fmt.Errorf("--jobs %d: give 1 or more, or leave it out to use every core", f.jobs)
	} else if f.jobs == 0 {
		p.jobs = runtime.GOMAXPROCS(0)
	}
	original, err := scenario.Load(nameOrPath, c)
	if err != nil {
		return nil, err
	}
	p.original = original
	overrides, err := f.overrides(original)
	if err != nil {
		return nil, err
	}
	if p.scenario, err = original.With(c, overrides...); err != nil {
		return nil, err
	}
	p.checked = !slices.Contains(catalog().Builtins(), nameOrPath) ||
		f.seed == defaultSeed && p.scenario.Text() == original.Text() ||
		slices.ContainsFunc(overrides, func(o scenario.Override) bool { return strings.HasPrefix(o.Path, "expect") })

	if p.models, err = f.pickModels(cmd, p.scenario); err != nil {
		return nil, fmt.Errorf("--model: %w", err)
	}
	for _, model := range p.models {
		if f.preset != "" && p.scenario.AppliesTo(model.Name) && !original.AppliesTo(model.Name) {
			warn(cmd, fmt.Sprintf("%s is meant for %s, but the preset %s plays %s", original.Name, strings.Join(original.Models, " and "), f.preset, model.Name))
		}
	}
	if err := checkSettings(cmd, overrides, p.models); err != nil {
		return nil, err
	}
	for _, warning := range p.scenario.Unreached() {
		warn(cmd, warning)
	}
	if p.scenario.HubName() != game.Hub {
		warn(cmd, "a player is named hub, so output calls the real hub server, as faults do; give that player another name")
	}
	warnOfDoubts(cmd, p.scenario.Links())
	return p, nil
}

func (f *matchFlags) pickModels(cmd *cobra.Command, s *scenario.Scenario) ([]netcode.Model, error) {
	if !cmd.Flags().Changed("model") {
		return catalog().Pick(s.Models)
	}
	if len(f.models) == 0 {
		return nil, errors.New("no model is named; give one, or leave the flag out")
	}
	for i, name := range f.models {
		f.models[i] = strings.TrimSpace(name)
	}
	picked, err := catalog().Pick(f.models)
	for _, warning := range misfits(s, picked) {
		warn(cmd, warning)
	}
	return picked, err
}

// misfits has a warning for each model that the scenario or its preset is not meant for.
func misfits(s *scenario.Scenario, models []netcode.Model) (warnings []string) {
	subject := s.Name
	if s.Preset != "" {
		subject = "the preset " + s.Preset
	}
	for _, model := range models {
		if !s.AppliesTo(model.Name) {
			warnings = append(warnings, fmt.Sprintf("%s is meant for %s, not %s", subject, strings.Join(s.Models, " and "), model.Name))
		}
	}
	return warnings
}

// overrides puts --set last, so that it can make an exception to --ping and the like.
func (f *matchFlags) overrides(s *scenario.Scenario) (all []scenario.Override, err error) {
	if all, err = playersOverride(f.players); err != nil {
		return nil, err
	} else if all != nil {
		if s, err = s.With(catalog(), all...); err != nil {
			return nil, err
		}
	}
	players := len(s.Players)
	if err := f.links.check(players, fmt.Sprintf("%d players; give one for everyone, or one each, or for players with a count a range of pings such as 20..200", players)); err != nil {
		return nil, err
	}
	all = append(all, presetOverride(f.preset)...)
	if f.links.check(1, "") == nil {
		all = append(all, f.links.overrides("all.link", 0)...) // This keeps a count whole.
	} else {
		for seat := range players {
			all = append(all, f.links.overrides(fmt.Sprintf("players.%d.link", seat+1), seat)...)
		}
	}
	if f.peerPing != "" {
		path := f.links
		path.values[0] = nil // The pings are those to the hub.
		if err := path.check(1, "the path of --peer-ping; give one, or leave --peer-ping out and use --set paths.all.ping=TIME"); err != nil {
			return nil, err
		}
		all = append(all, path.overrides("paths.all", 0)...)
		all = append(all, scenario.Override{Path: "paths.all.ping", Value: f.peerPing, Origin: "--peer-ping " + f.peerPing})
	}
	sets, err := parseSets(f.sets, "P2.ping=150")
	return append(all, sets...), err
}

func parseSets(sets []string, example string) (all []scenario.Override, err error) {
	for _, given := range sets {
		path, value, found := strings.Cut(given, "=")
		if !found {
			return nil, fmt.Errorf("--set %s: write PATH=VALUE, as in --set %s", given, example)
		}
		all = append(all, scenario.Override{Path: strings.TrimSpace(path), Value: value, Origin: "--set " + given})
	}
	return all, nil
}

const playersHelp = "the number `N` of players in the scenario's one entry that has a count"

func playersOverride(count string) ([]scenario.Override, error) {
	if count == "" {
		return nil, nil
	}
	if _, err := strconv.Atoi(count); err != nil {
		return nil, fmt.Errorf("--players %q: give a number, as in --players 25", count)
	}
	return []scenario.Override{{Path: "players", Value: count, Origin: "--players " + count}}, nil
}
