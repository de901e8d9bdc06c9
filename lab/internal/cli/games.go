package cli

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/synclab-dev/synclab/game"
)

func gamesCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "games [GAME...]",
		Short: "List the games, with their actions, rules and bots",
		Long: `List the games. A scenario names one as game:. Its actions go in scripts, its
rules under rules: or in --set rules.NAME=VALUE, and a bot's traits under bot:.`,
		Example:   "  synclab games fighter",
		ValidArgs: catalog().GameNames(),
		RunE: func(cmd *cobra.Command, names []string) error {
			if len(names) == 0 {
				names = catalog().GameNames()
			}
			var picked []*game.Game
			for _, name := range names {
				g, err := catalog().Game(name)
				if err != nil {
					return err
				}
				picked = append(picked, g)
			}
			table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
			for i, g := range picked {
				if i > 0 {
					fmt.Fprintln(table)
				}
				describeGame(table, g)
			}
			return table.Flush()
		},
	}
}

func describeGame(table io.Writer, g *game.Game) {
	fmt.Fprintln(table, strings.TrimSuffix(g.Name+": "+g.Summary, ": "))
	var scenarios []string
	for _, builtin := range g.Scenarios {
		scenarios = append(scenarios, builtin.Name)
	}
	if len(scenarios) > 0 {
		fmt.Fprintln(table, "  Scenarios:", strings.Join(scenarios, ", "))
	}
	fmt.Fprintln(table, "  ACTION\tTAKES\tMEANING")
	for _, action := range g.Actions {
		takes := "true"
		if action.Aimed {
			takes = "a point or a name"
		} else if len(action.Choices) > 0 {
			takes = strings.Join(action.Choices, ", ")
		}
		fmt.Fprintf(table, "  %s\t%s\t%s\n", action.Name, takes, action.Help)
	}
	if len(g.Rules) > 0 {
		fmt.Fprintln(table, "  Rules:\n  RULE\tDEFAULT\tVALUES\tMEANING")
		listSettings(table, g.Rules)
	}
	for _, bot := range g.Bots {
		if fmt.Fprintln(table, strings.TrimSuffix("  Bot "+bot.Name+": "+bot.Summary, ": ")); len(bot.Traits) > 0 {
			fmt.Fprintln(table, "  TRAIT\tDEFAULT\tVALUES\tMEANING")
			listSettings(table, bot.Traits)
		}
	}
	if len(g.Figures) > 0 {
		fmt.Fprintln(table, "  Figures:", strings.Join(g.Figures, ", "))
	}
}
