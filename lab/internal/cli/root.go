// Package cli is the command line.
package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/synclab-dev/synclab/internal/scenario"
)

// Exit statuses.
const (
	exitFailed   = 1
	exitBadInput = 2
)

// failure is an error in a run. Any other error is in what the user gave.
type failure struct{ error }

// Main runs the command that the program's arguments name, and exits if that fails or
// the catalog came with an error.
func Main(c scenario.Catalog, err error) {
	if installed = c; err == nil {
		err = rootCommand().Execute()
	}
	if err == nil {
		return
	}
	if pathErr, ok := errors.AsType[*os.PathError](err); ok && pathErr.Path == os.Stdout.Name() {
		err = failure{fmt.Errorf("cannot write the results: %w", err)}
	}
	say(os.Stderr, "synclab: ", err.Error())
	if errors.As(err, new(failure)) {
		os.Exit(exitFailed)
	}
	os.Exit(exitBadInput)
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "synclab",
		Short: "Compare ways of keeping a multiplayer game in sync",
		Long: `Synclab runs a small game under several sync models over the same simulated
network, and shows who pays for the lag.

Exit status: 0 on success; 1 if a run failed, desynced or broke an expect; 2 for bad input.`,
		Example: `  synclab web             the lab in a browser
  synclab run spear       one throw under every model, side by side
  synclab watch spear     the same on every player's screen
  synclab sweep duel --vary P2.ping=20:300:40 --matches 100 --out out`,
		SilenceErrors: true,
		SilenceUsage:  true,

		PersistentPreRunE: refuseEmptyFlags,
	}
	addVersionFlag(root)
	root.SetFlagErrorFunc(explainFlagError)
	root.AddCommand(scenariosCommand(), runCommand(), gamesCommand(), presetsCommand(), modelsCommand(), linkCommand(), proxyCommand(), serveCommand())
	root.AddCommand(windowCommands()...)
	root.AddCommand(sweepCommands()...)
	root.AddCommand(assessCommand())
	completeFlags(root)
	refuseUnknownTopics(root)
	return root
}

func explainFlagError(cmd *cobra.Command, err error) error {
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		switch flag := invalid.GetFlag(); flag.Value.Type() {
		case "int", "uint64":
			return fmt.Errorf("--%s %s: write a whole number that is not negative", flag.Name, invalid.GetValue())
		case "bool":
			return fmt.Errorf("--%s=%s: write --%[1]s alone, or leave it out", flag.Name, invalid.GetValue())
		}
	}
	return fmt.Errorf("%w; see `%s --help`", err, cmd.CommandPath())
}

// refuseUnknownTopics is for cobra's own commands, which answer a mistyped topic or shell with help and status 0.
func refuseUnknownTopics(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	for _, cmd := range root.Commands() {
		switch cmd.Name() {
		case "help":
			cmd.Args = func(_ *cobra.Command, topic []string) error {
				_, _, err := root.Find(topic)
				return err
			}
		case "completion":
			cmd.Args = cobra.ArbitraryArgs
			cmd.RunE = func(*cobra.Command, []string) error {
				return errors.New("name a shell: bash, fish, powershell or zsh")
			}
		}
	}
}

// refuseEmptyFlags keeps an unset shell variable, as in --plot "$DIR", from passing for no flag.
func refuseEmptyFlags(cmd *cobra.Command, _ []string) (err error) {
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		if flag.Value.String() == "" {
			placeholder, _ := pflag.UnquoteUsage(flag)
			err = fmt.Errorf("--%s is empty; give it a %s", flag.Name, placeholder)
		} else if strings.HasPrefix(flag.Value.String(), "--") {
			placeholder, _ := pflag.UnquoteUsage(flag)
			err = fmt.Errorf("--%s is followed by %s; give it a %s first", flag.Name, flag.Value, placeholder)
		}
	})
	return err
}

// say writes a message a line at a time. It may quote a path or a flag, so anything
// that a terminal would act on is replaced.
func say(w io.Writer, prefix, message string) {
	for line := range strings.Lines(strings.TrimSpace(message)) {
		fmt.Fprintln(w, prefix+strings.Map(func(r rune) rune {
			if r == '\t' || unicode.IsGraphic(r) {
				return r
			}
			return unicode.ReplacementChar
		}, strings.TrimSuffix(line, "\n")))
		prefix = strings.Repeat(" ", len(prefix))
	}
}

func warn(cmd *cobra.Command, message string) { say(cmd.ErrOrStderr(), "warning: ", message) }
