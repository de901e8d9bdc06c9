package cli

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netcode"
)

// installed is what this program can run. Main sets it, once.
var installed scenario.Catalog

func catalog() scenario.Catalog { return installed }

func modelNames() []string { return netcode.Names(installed.Models) }

func modelsCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "models [MODEL...]",
		Short: "List the sync models, with their settings and counters",
		Long: `List the sync models. Their settings go under netcode: in a scenario, or in
--set netcode.NAME=VALUE. Their counters can be used under expect:.`,
		Example:   "  synclab models rollback",
		ValidArgs: modelNames(),
		RunE: func(cmd *cobra.Command, names []string) error {
			picked, err := catalog().Pick(names)
			if err != nil {
				return err
			}
			table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
			for i, model := range picked {
				if i > 0 {
					fmt.Fprintln(table)
				}
				fmt.Fprintf(table, "%s: %s\n  SETTING\tDEFAULT\tVALUES\tMEANING\n", model.Name, model.Summary)
				listSettings(table, model.Settings)
				fmt.Fprintf(table, "  Counters: %s\n", strings.Join(model.Counters, ", "))
			}
			return table.Flush()
		},
	}
}

func listSettings(table io.Writer, settings []game.Setting) {
	for _, setting := range settings {
		initial, allowed := scenario.DescribeSetting(setting)
		if setting.PerPlayer {
			setting.Help += " (per player)"
		}
		fmt.Fprintf(table, "  %s\t%s\t%s\t%s\n", setting.Name, initial, allowed, setting.Help)
	}
}

// toleratedSettings were released with any model ignoring them, so scripts may pass them to all.
var toleratedSettings = []string{
	"input_delay", "max_prediction", "smoothing", "warp_distance", "snapshot_rate", "interpolation", "max_rewind", "moves", "spear",
}

// checkSettings refuses a flag that sets what none of the models has.
func checkSettings(cmd *cobra.Command, overrides []scenario.Override, models []netcode.Model) error {
	var known []string
	for _, model := range models {
		for _, setting := range model.Settings {
			if !slices.Contains(known, setting.Name) {
				known = append(known, setting.Name)
			}
		}
	}
	for _, o := range overrides {
		_, name, isSetting := strings.Cut("."+o.Path, ".netcode.")
		if !isSetting || slices.Contains(known, name) {
			continue
		}
		err := fmt.Errorf("%s: under %s, %w", o.Origin, strings.Join(netcode.Names(models), " and "), scenario.Unknown("setting", name, known))
		owners := slices.DeleteFunc(slices.Clone(catalog().Models), func(model netcode.Model) bool {
			return !slices.ContainsFunc(model.Settings, func(s game.Setting) bool { return s.Name == name })
		})
		if len(owners) > 0 {
			err = fmt.Errorf("%w (it is a setting of %s)", err, strings.Join(netcode.Names(owners), " and "))
		}
		if !slices.Contains(toleratedSettings, name) {
			return err
		}
		warn(cmd, err.Error())
	}
	return nil
}
