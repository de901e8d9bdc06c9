package cli

import (
	"strings"

	"al.essio.dev/pkg/shellescape"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// matchFlagsGiven returns those of a command's flags that were given and that decide a match.
func matchFlagsGiven(cmd *cobra.Command) (given []*pflag.Flag) {
	var blank cobra.Command
	new(matchFlags).addTo(&blank)
	blank.Flags().VisitAll(func(known *pflag.Flag) {
		if flag := cmd.Flags().Lookup(known.Name); flag.Changed && flag.Name != "jobs" {
			given = append(given, flag)
		}
	})
	return given
}

// commandLine returns the command with the flags that decide its matches, ready for a shell.
func commandLine(cmd *cobra.Command, nameOrPath string) string {
	words := []string{cmd.CommandPath(), shellescape.Quote(nameOrPath)}
	for _, flag := range matchFlagsGiven(cmd) {
		values := []string{flag.Value.String()}
		if list, repeats := flag.Value.(pflag.SliceValue); repeats {
			if values = list.GetSlice(); flag.Value.Type() == "stringSlice" {
				values = []string{strings.Join(values, ",")}
			}
		}
		for _, value := range values {
			words = append(words, "--"+flag.Name, shellescape.Quote(value))
		}
	}
	return strings.Join(words, " ")
}
