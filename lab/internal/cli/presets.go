package cli

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/synclab-dev/synclab/internal/scenario"
)

func presetHelp() string {
	return "first lay a shipped game's constants over the scenario, by `NAME`: " + strings.Join(scenario.Presets(), ", ")
}

func presetOverride(name string) []scenario.Override {
	if name == "" {
		return nil
	}
	return []scenario.Override{{Path: "preset", Value: name, Origin: "--preset " + name}}
}

func presetsCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "presets [NAME]",
		Short: "List the presets of shipped games, or print one with its source",
		Long: `A preset is a shipped game's published constants, laid over any scenario with
--preset NAME or preset: NAME. It is no claim to reproduce that game.`,
		Example: `  synclab presets source
  synclab run firefight --preset source`,
		ValidArgs: scenario.Presets(),
		Args:      cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, names []string) error {
			if len(names) == 1 {
				text, err := scenario.PresetText(names[0])
				if err == nil {
					_, err = cmd.OutOrStdout().Write(text)
				}
				return err
			}
			table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
			for _, name := range scenario.Presets() {
				fmt.Fprintf(table, "%s\t%s\n", name, scenario.PresetSummary(name))
			}
			return table.Flush()
		},
	}
}
