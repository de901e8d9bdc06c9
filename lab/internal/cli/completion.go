package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/synclab-dev/synclab/internal/scenario"
)

// completeFlags lets a shell offer the values of a flag, on every command that has it.
func completeFlags(root *cobra.Command) {
	values := map[string]cobra.CompletionFunc{
		"model":     completeModels,
		"transport": cobra.FixedCompletions([]string{simulated, overQUIC}, cobra.ShellCompDirectiveNoFileComp),
		"preset":    cobra.FixedCompletions(scenario.Presets(), cobra.ShellCompDirectiveNoFileComp),
		"link":      cobra.FixedCompletions(scenario.Profiles(), cobra.ShellCompDirectiveDefault),
	}
	for _, cmd := range root.Commands() {
		for flag, complete := range values {
			_ = cmd.RegisterFlagCompletionFunc(flag, complete) // It fails where there is no such flag.
		}
	}
}

// completeModels completes the last name of a list.
func completeModels(_ *cobra.Command, _ []string, typed string) (lists []string, _ cobra.ShellCompDirective) {
	earlier := typed[:strings.LastIndex(typed, ",")+1]
	for _, name := range modelNames() {
		lists = append(lists, earlier+name)
	}
	return lists, cobra.ShellCompDirectiveNoFileComp
}
