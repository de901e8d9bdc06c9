package main

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/synclab-dev/synclab/authority"
	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/lockstep"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/rollback"
	"github.com/synclab-dev/synclab/rollback/p2p"
)

// models is the one list of models. Commands, scenarios and the conformance suite all read it.
func models() []netcode.Model {
	return []netcode.Model{lockstep.Model(), authority.Model(), rollback.Model(), p2p.Model()}
}

func modelNames() []string { return netcode.Names(models()) }

func catalog() scenario.Catalog {
	c := scenario.Catalog{Models: models(), RunFigures: measure.RunFigures()}
	for _, metric := range measure.Metrics() {
		c.Metrics = append(c.Metrics, metric.Name)
	}
	return c
}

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
				for _, setting := range model.Settings {
					initial, allowed := scenario.DescribeSetting(setting)
					fmt.Fprintf(table, "  %s\t%s\t%s\t%s\n", setting.Name, initial, allowed, setting.Help)
				}
				fmt.Fprintf(table, "  Counters: %s\n", strings.Join(model.Counters, ", "))
			}
			return table.Flush()
		},
	}
}
