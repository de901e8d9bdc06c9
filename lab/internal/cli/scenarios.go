package cli

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/synclab-dev/synclab/internal/scenario"
)

func scenariosCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "scenarios [NAME]",
		Short: "List the built-in scenarios, or print one as a file to start from",
		Example: `  synclab scenarios
  synclab scenarios duel > mine.yaml && synclab run mine.yaml`,
		ValidArgs: catalog().Builtins(),
		Args:      cobra.ArbitraryArgs,
		RunE: func(cmd *cobra.Command, names []string) error {
			if len(names) == 0 {
				return listScenarios(cmd.OutOrStdout())
			}
			if len(names) > 1 {
				return errors.New("scenarios prints one at a time; give one name, or none for the list")
			}
			text, err := catalog().BuiltinText(names[0])
			if err != nil {
				return err
			}
			_, err = cmd.OutOrStdout().Write(text)
			return err
		},
	}
}

func listScenarios(w io.Writer) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, name := range catalog().Builtins() {
		s, err := scenario.Load(name, catalog())
		if err != nil {
			return err
		}
		fmt.Fprintf(table, "%s\t%s", name, s.Lesson)
		if len(s.Models) > 0 {
			fmt.Fprintf(table, " (%s)", strings.Join(s.Models, ", "))
		}
		fmt.Fprintln(table)
	}
	return table.Flush()
}
